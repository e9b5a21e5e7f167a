package annotate

import (
	"sort"

	"limeric/internal/nn/kernel"
)

// The columns of a word's output for mentions, which has SideColumns for their first words and
// then for their last. An edge scores the dot product of the anchor's query and its own key, plus
// the anchor's score for that EdgeOffset.
const (
	PointerWidth = 24
	EdgeOffsets  = 15

	EdgeQueryColumn  = 0
	EdgeKeyColumn    = EdgeQueryColumn + PointerWidth
	EdgeOffsetColumn = EdgeKeyColumn + PointerWidth
	// AnchorColumn, of the first side, is the log odds that the word anchors a mention.
	AnchorColumn   = EdgeOffsetColumn + EdgeOffsets
	SideColumns    = AnchorColumn + 1
	MentionColumns = 2 * SideColumns

	// LinkWidth is the length of the query and of the key that a mention's anchor is mapped to. The dot
	// product of a query and an earlier key, times LinkScale, grows with the odds that the two corefer.
	LinkWidth = 64
	LinkScale = 0.125
)

// Reach is the most words that a mention has before its anchor, and after it.
var Reach = [2]int{40, 100}

// EdgeOffset numbers the distance of an edge from its anchor: exactly where it is near.
func EdgeOffset(distance int) int { return int(edgeOffsets[distance]) }

var edgeOffsets = func() (table [101]uint8) {
	bounds := [EdgeOffsets - 1]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 17, 24, 40}
	for distance := range table {
		table[distance] = uint8(sort.SearchInts(bounds[:], distance))
	}
	return table
}()

// FindsMentions reports whether the network was trained on mentions and links, as well as on trees.
func (a *Annotator) FindsMentions() bool { return a.network.Coreference }

// Links is the map from a Token's Context to a query and a key, or nil unless FindsMentions.
func (a *Annotator) Links() *Linear {
	if !a.FindsMentions() {
		return nil
	}
	return &a.network.Links
}

// MentionScores is what the network makes of the mentions of one sentence. Its memory can be used again.
type MentionScores struct {
	contexts, halved []int8
	output           []float32
}

// ScoreMentions sets dst to the scores of a sentence. It needs FindsMentions.
func (a *Annotator) ScoreMentions(dst *MentionScores, s *Sentence) {
	dst.contexts, dst.output = dst.contexts[:0], kernel.Resize(dst.output, len(s.Tokens)*MentionColumns)
	for i := range s.Tokens {
		dst.contexts = append(dst.contexts, s.Tokens[i].Context...)
	}
	a.network.Mentions.Apply(dst.output, a.network.Mentions.Bias, a.network.read(&dst.halved, dst.contexts))
}

// Words is the length of the sentence.
func (m *MentionScores) Words() int { return len(m.output) / MentionColumns }

// Anchor is the log odds that a word anchors a mention.
func (m *MentionScores) Anchor(word int) float32 { return m.output[word*MentionColumns+AnchorColumn] }

// Edge scores a word as the first (side 0) or the last (side 1) of an anchor's mention.
func (m *MentionScores) Edge(anchor, side, word int) float32 {
	own := m.output[anchor*MentionColumns+side*SideColumns:]
	key := m.output[word*MentionColumns+side*SideColumns+EdgeKeyColumn:]
	return kernel.DotFloats(own[EdgeQueryColumn:][:PointerWidth], key) +
		own[EdgeOffsetColumn+EdgeOffset(max(word-anchor, anchor-word))]
}
