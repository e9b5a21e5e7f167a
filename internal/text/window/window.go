// Package window lays a document's words out as overlapping windows of subwords, for an
// encoder to read.
//
// A window is a run of blocks, each of which is a passage or part of one. A token sees its
// own block and the earlier ones. So a passage can be encoded as soon as it has ended,
// with the result that it would have in the whole document.
package window

import (
	"errors"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/nn/subword"
)

// Config is the sizes of windows, in tokens.
type Config struct {
	Size int `json:"size"`
	// Overlap is the most that a window repeats of the one before.
	Overlap int `json:"overlap"`
}

// Validate reports sizes that leave a window no room, or that an encoder with that many
// positions cannot read.
func (c Config) Validate(positions int) error {
	if c.Overlap < 0 || c.Size < 8 || c.Overlap > c.Size/2 || c.Size > positions {
		return errors.New("impossible sizes of windows")
	}
	return nil
}

// Token is a subword in a window.
type Token struct {
	ID int32
	// Block counts from 0 in each window.
	Block uint16
	// Shape is below Shapes.
	Shape uint8
}

// Part is what a passage adds to one window: a block.
type Part struct {
	// Window counts from 0 in a document.
	Window int
	// Tokens is the window so far. It is never changed.
	Tokens []Token
	// Words has the position in Tokens of the passage's next words.
	Words []int
}

// Layout places the passages of one document.
type Layout struct {
	config     Config
	vocabulary *subword.Vocabulary
	open       Part
	block      uint16
	// repeated is how many tokens the open window had before any of its own.
	repeated int
	sentence sentence
}

// New returns the layout at the start of a document.
func New(config Config, vocabulary *subword.Vocabulary) *Layout {
	return &Layout{
		config: config, vocabulary: vocabulary, open: Part{Tokens: []Token{{ID: vocabulary.Start}}}, repeated: 1,
	}
}

// Passage returns the parts that hold the next sentences. A sentence is cut only where
// it is too long for any window.
func (l *Layout) Passage(sentences []*doc.Sentence) (parts []Part) {
	for _, s := range sentences {
		tokens, words := l.sentence.read(l.vocabulary, s)
		for at := 0; at < len(tokens); {
			if len(tokens)-at > l.room() && len(l.open.Tokens) > l.repeated {
				parts = l.endBlock(parts)
				l.advance()
			}
			end := min(len(tokens), at+l.room())
			for ; len(words) > 0 && words[0] < end; words = words[1:] {
				l.open.Words = append(l.open.Words, len(l.open.Tokens)+words[0]-at)
			}
			for ; at < end; at++ {
				l.push(tokens[at])
			}
		}
	}
	return l.endBlock(parts)
}

// Restart makes the next passage open a window that repeats nothing, as at the start of a document.
func (l *Layout) Restart() { l.begin(nil) }

// room leaves a place for the separator.
func (l *Layout) room() int { return l.config.Size - len(l.open.Tokens) - 1 }

func (l *Layout) push(t Token) {
	t.Block = l.block
	l.open.Tokens = append(l.open.Tokens, t)
}

func (l *Layout) endBlock(parts []Part) []Part {
	if len(l.open.Tokens) == l.repeated || l.open.Tokens[len(l.open.Tokens)-1].Block != l.block {
		return parts
	}
	l.push(Token{ID: l.vocabulary.Separator})
	parts = append(parts, l.open)
	l.open.Words = nil
	l.block++
	return parts
}

// advance opens the next window with the end of the last, from the start of a sentence
// if that keeps half of it.
func (l *Layout) advance() {
	tail := l.open.Tokens[max(1, len(l.open.Tokens)-l.config.Overlap):]
	if i := slices.IndexFunc(tail[:len(tail)/2], Token.opensSentence); i > 0 {
		tail = tail[i:]
	}
	// A separator that only ends the window would look like the end of a paragraph.
	l.begin(tail[:max(len(tail)-1, 0)])
}

// begin opens the next window, with the tokens that it repeats.
func (l *Layout) begin(tail []Token) {
	l.open = Part{
		Window: l.open.Window + 1, Tokens: append(make([]Token, 0, l.config.Size), Token{ID: l.vocabulary.Start}),
	}
	l.block = 0
	for _, t := range tail {
		l.push(t)
	}
	l.repeated = len(l.open.Tokens)
}
