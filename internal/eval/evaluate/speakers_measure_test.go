package evaluate

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/eval/assignment"
)

// Speakers counts the quotations of a key by what a response makes of them. The
// zero value is an empty corpus.
type Speakers struct {
	// Quotations is all that the key has. Found is those that the response has
	// too, with exactly the same letters and digits, and Attributed those of them
	// that it gives a speaker.
	Quotations, Found, Attributed int
	// Right is those whose speaker's entity is paired with the key's. Entities are
	// paired one to one, so as to share the most mentions: where a response splits
	// a character in two, only one half can be right.
	Right int
	// Lenient is Right where several entities may stand for one of the key's: each
	// for the one that has the most of its mentions.
	Lenient int
}

// Accuracy is the percentage of the key's quotations that have the right speaker.
func (s Speakers) Accuracy() float64 { return 100 * float64(s.Right) / float64(s.Quotations) }

// Add scores a document. The two texts may differ in all but their letters and
// digits, so that a tokenised key can score its untouched source.
func (s *Speakers) Add(key, response *doc.Document) error {
	keyText, responseText := lettersOf(key.Text), lettersOf(response.Text)
	if !slices.Equal(keyText.letters, responseText.letters) {
		return errors.New("the key and the response are of different texts")
	}
	speakers := map[doc.Span]*doc.Reference{}
	for _, q := range response.Quotations {
		speakers[responseText.span(q.Span)] = q.Speaker
	}
	shared := sharedMentions(key, response, keyText, responseText)
	partners := assignment.Maximize(shared, len(key.Entities))
	for _, q := range key.Quotations {
		s.Quotations++
		speaker, found := speakers[keyText.span(q.Span)]
		if !found {
			continue
		}
		if s.Found++; speaker == nil {
			continue
		}
		if s.Attributed++; speaker.Entity == doc.Unreported || shared[speaker.Entity] == nil {
			continue
		}
		if partners[speaker.Entity] == q.Speaker.Entity {
			s.Right++
		}
		if slices.MaxFunc(shared[speaker.Entity], byWeight).Column == q.Speaker.Entity {
			s.Lenient++
		}
	}
	return nil
}

func byWeight(a, b assignment.Edge) int { return cmp.Compare(a.Weight, b.Weight) }

// sharedMentions counts, for each entity of the response, its mentions in each
// of the key's. Two mentions are one where they have the same letters and digits.
func sharedMentions(key, response *doc.Document, keyText, responseText lettered) [][]assignment.Edge {
	entityAt := map[doc.Span]int{}
	for i, e := range key.Entities {
		for _, m := range e.Mentions {
			entityAt[keyText.span(m.Span)] = i
		}
	}
	rows := make([][]assignment.Edge, len(response.Entities))
	for i, e := range response.Entities {
		shared := map[int]float64{}
		for _, m := range e.Mentions {
			if j, ok := entityAt[responseText.span(m.Span)]; ok {
				shared[j]++
			}
		}
		for _, j := range slices.Sorted(maps.Keys(shared)) {
			rows[i] = append(rows[i], assignment.Edge{Column: j, Weight: shared[j]})
		}
	}
	return rows
}

// lettered is a text's letters and digits, with the byte at which each starts.
type lettered struct {
	letters []rune
	starts  []int
}

func lettersOf(text string) (l lettered) {
	for i, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			l.letters, l.starts = append(l.letters, r), append(l.starts, i)
		}
	}
	return l
}

// span turns a span of bytes into one of letters.
func (l lettered) span(s doc.Span) doc.Span {
	start, _ := slices.BinarySearch(l.starts, s.Start)
	end, _ := slices.BinarySearch(l.starts, s.End)
	return doc.Span{Start: start, End: end}
}
