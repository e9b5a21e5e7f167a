// Package chunk cuts a text into pieces of a bounded size: between paragraphs where it can, and else between
// sentences, lines, words or characters. Time is linear in the text.
package chunk

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/doc"
)

// Sentence is what the cutting needs to know of one. Between two there may be markup.
type Sentence struct {
	doc.Span
	NewParagraph bool
	// Label marks a speaker's name, which stays with their words.
	Label bool
}

// rank is how good a place is for a cut.
type rank uint8

const (
	betweenWords rank = iota
	betweenLines
	// atBlankLine is inside markup, such as a block of code.
	atBlankLine
	betweenSentences
	// afterHeading is better than to cut a paragraph that could be whole.
	afterHeading
	betweenParagraphs
)

// gap is the blanks, if any, that a cut leaves out.
type gap struct {
	doc.Span
	rank rank
}

// Cut returns pieces of at most size code points, which must be positive. They are in order, none starts or
// ends with a blank, and there are only blanks between them.
func Cut(text string, sentences []Sentence, size int) []doc.Span {
	chunks, gaps := []doc.Span{}, rankGaps(text, sentences, size)
	end := len(strings.TrimRightFunc(text, unicode.IsSpace))
	for start := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace)); start < end; {
		limit := advance(text[:end], start, size)
		best := gap{Span: doc.Span{Start: limit, End: limit}}
		for len(gaps) > 0 && gaps[0].Start <= start {
			gaps = gaps[1:]
		}
		for i := 0; limit < end && i < len(gaps) && gaps[i].Start <= limit; i++ {
			if gaps[i].rank >= best.rank {
				best = gaps[i]
			}
		}
		chunks, start = append(chunks, doc.Span{Start: start, End: best.Start}), best.End
	}
	return chunks
}

// advance returns the offset n code points after start, or the end of the text.
func advance(text string, start, n int) int {
	for ; n > 0 && start < len(text); n-- {
		_, size := utf8.DecodeRuneInString(text[start:])
		start += size
	}
	return start
}

// blanks lists the runs of them.
func blanks(text string) (gaps []gap) {
	for i, c := range text {
		if !unicode.IsSpace(c) {
			continue
		}
		if n := len(gaps); n == 0 || gaps[n-1].End < i {
			gaps = append(gaps, gap{Span: doc.Span{Start: i}})
		}
		last := &gaps[len(gaps)-1]
		if last.End = i + utf8.RuneLen(c); c == '\n' {
			last.rank = min(last.rank+1, atBlankLine)
		}
	}
	return gaps
}

var openingTag = regexp.MustCompile(`<[^/]`)

func rankGaps(text string, sentences []Sentence, size int) []gap {
	gaps := blanks(text)
	var added []gap
	rest := gaps
	// Markup may follow the last sentence.
	end := doc.Span{Start: len(text), End: len(text)}
	sentences = append(slices.Clip(sentences), Sentence{Span: end, NewParagraph: true})
	for i := 1; i < len(sentences); i++ {
		between := doc.Span{Start: sentences[i-1].End, End: max(sentences[i-1].End, sentences[i].Start)}
		for len(rest) > 0 && rest[0].Start < between.Start {
			rest = rest[1:]
		}
		n := 0
		for n < len(rest) && rest[n].Start < between.End {
			n++
		}
		own, r := rest[:n], rankBefore(text, sentences, i, size)
		first := slices.IndexFunc(own, func(g gap) bool { return g.rank >= betweenLines })
		tag := openingTag.FindStringIndex(text[between.Start:between.End])
		switch {
		case first >= 0:
			// A block of code between two paragraphs may go with either.
			for j, g := range slices.Backward(own) {
				if g.rank == atBlankLine && i+1 < len(sentences) {
					own[j].rank = r
					break
				}
			}
			own[first].rank = r
		case n > 0 && (tag == nil || own[0].Start < between.Start+tag[0]):
			own[0].rank = r
		case tag != nil:
			added = append(added, gap{doc.Span{Start: between.Start + tag[0], End: between.Start + tag[0]}, r})
		default:
			added = append(added, gap{doc.Span{Start: between.End, End: between.End}, r})
		}
	}
	// A sentence of the input's own may start or end with a blank.
	added = slices.DeleteFunc(added, func(g gap) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:g.Start])
		after, _ := utf8.DecodeRuneInString(text[g.Start:])
		return unicode.IsSpace(before) || unicode.IsSpace(after)
	})
	gaps = append(gaps, added...)
	slices.SortStableFunc(gaps, func(a, b gap) int { return a.Start - b.Start })
	return gaps
}

// rankBefore is that of the place before sentence i.
func rankBefore(text string, sentences []Sentence, i, size int) rank {
	previous := sentences[i-1]
	last, _ := utf8.DecodeLastRuneInString(text[previous.Start:previous.End])
	heading := (i == 1 || previous.NewParagraph) && (unicode.IsLetter(last) || unicode.IsDigit(last) || last == ':')
	switch {
	case previous.Label:
		return betweenLines
	case !sentences[i].NewParagraph:
		return betweenSentences
	case !heading:
		return betweenParagraphs
	}
	end := i
	for end+1 < len(sentences) && !sentences[end+1].NewParagraph {
		end++
	}
	if utf8.RuneCountInString(text[sentences[i].Start:sentences[end].End]) > size {
		return betweenSentences
	}
	return afterHeading
}
