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

// LinkScore grows with the odds that a word corefers with an earlier one. It needs FindsMentions.
func (a *Annotator) LinkScore(later, earlier *Token) float32 {
	query, key := a.Links().apply(nil, later.Context)[:LinkWidth], a.Links().apply(nil, earlier.Context)[LinkWidth:]
	return LinkScale * kernel.DotFloats(query, key)
}

// The columns for mentions are worked out in two blocks: those that every word needs, and those that only an
// anchor does. The first side's offsets fill the former.
const (
	keysAt, anchorAt, firstOffsetsAt = 0, 2 * PointerWidth, 2*PointerWidth + 1
	queriesAt, lastOffsetsAt         = 0, 2 * PointerWidth
)

// mentionMaps is Weights.Mentions in those two blocks.
type mentionMaps struct{ ofWords, ofAnchors Linear }

func (n *network) splitMentions() *mentionMaps {
	var ofWords, ofAnchors [kernel.Block]int
	take := func(block []int, first, count int) {
		for i := range count {
			block[i] = first + i
		}
	}
	for side := range 2 {
		take(ofWords[keysAt+side*PointerWidth:], side*SideColumns+EdgeKeyColumn, PointerWidth)
		take(ofAnchors[queriesAt+side*PointerWidth:], side*SideColumns+EdgeQueryColumn, PointerWidth)
	}
	ofWords[anchorAt] = AnchorColumn
	take(ofWords[firstOffsetsAt:], EdgeOffsetColumn, EdgeOffsets)
	take(ofAnchors[lastOffsetsAt:], SideColumns+EdgeOffsetColumn, EdgeOffsets)
	only := func(columns []int) Linear {
		l := Linear{Matrix: n.Mentions.Select(columns)}
		for _, column := range columns {
			l.Bias = append(l.Bias, n.Mentions.Bias[column])
		}
		return l
	}
	return &mentionMaps{only(ofWords[:]), only(ofAnchors[:])}
}

// MentionScores is what the network makes of the mentions of one sentence. Its memory can be used again.
type MentionScores struct {
	maps  *mentionMaps
	input []int8
	// words has a block for each word. own has the other block of each anchor, and places an anchor's place there.
	words, own []float32
	places     []int
}

// ScoreMentions sets dst to the scores of a sentence. It needs FindsMentions.
func (a *Annotator) ScoreMentions(dst *MentionScores, s *Sentence) {
	width := a.ContextWidth()
	dst.maps, dst.input = a.network.mentionMaps(), kernel.Resize(dst.input, len(s.Tokens)*width)
	for i := range s.Tokens {
		a.network.readInto(dst.input[i*width:], s.Tokens[i].Context)
	}
	dst.words = dst.maps.ofWords.apply(dst.words, dst.input)
}

// Words is the length of the sentence.
func (m *MentionScores) Words() int { return len(m.words) / kernel.Block }

// Anchor is the log odds that a word anchors a mention.
func (m *MentionScores) Anchor(word int) float32 { return m.words[word*kernel.Block+anchorAt] }

// Follow readies Edges for some anchors, which are in order. It is called once for a sentence.
func (m *MentionScores) Follow(anchors []int) {
	l := &m.maps.ofAnchors
	m.places = kernel.Resize(m.places, m.Words())
	for i, anchor := range anchors {
		copy(m.input[i*l.In:][:l.In], m.input[anchor*l.In:])
		m.places[anchor] = i
	}
	m.own = l.apply(m.own, m.input[:len(anchors)*l.In])
}

// Edges scores the words from an anchor outwards as the first (side 0) or the last (side 1) of its mention.
func (m *MentionScores) Edges(scores []float32, anchor, side int) {
	own := m.own[m.places[anchor]*kernel.Block:]
	query, offsets := own[queriesAt+side*PointerWidth:][:PointerWidth], own[lastOffsetsAt:]
	if side == 0 {
		offsets = m.words[anchor*kernel.Block+firstOffsetsAt:]
	}
	kernel.DotRows(scores, query, m.words, anchor*kernel.Block+keysAt+side*PointerWidth, (2*side-1)*kernel.Block)
	for distance := range scores {
		scores[distance] += offsets[EdgeOffset(distance)]
	}
}
