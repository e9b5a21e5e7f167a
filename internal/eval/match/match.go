// Package match decides which mention of a response stands for which mention of
// its key, by the rules of the CorefUD scorer 1.2.
//
// Matching is one to one. Zeros are matched first, by their dependencies; then
// equal mentions; then, unless the method is exact, those that differ in extent.
package match

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/eval/assignment"
	"limeric/internal/eval/headword"
	"limeric/internal/eval/metric"
	"limeric/internal/format/conllu"
	"limeric/internal/format/words"
	"limeric/internal/text/segment"
)

// Method is the test that two mentions must pass.
type Method string

// The methods.
const (
	// Exact matches mentions that cover the same characters.
	Exact Method = "exact"
	// Head matches mentions that have the same head.
	Head Method = "head"
	// Partial matches a response that lies within the key and holds its head.
	Partial Method = "partial"
)

// Settings say what is matched, and how.
type Settings struct {
	Method Method `json:"match"`
	// Singletons keeps the entities that have one mention.
	Singletons bool `json:"singletons"`
}

// Result is the two sides of a document in one numbering of mentions.
type Result struct {
	Key, Response metric.Partition
	// Mentions holds each number's mention, as the key has it where both do.
	Mentions []doc.Mention
	// Repeated counts the mentions dropped because their side had them already.
	Repeated int
	// Heads is where heads came from, and is empty if the annotation gave all
	// that were needed.
	Heads headword.Source
	// Overlap counts the words of mentions, and Zeros the zeros that are anaphors.
	Overlap, Zeros metric.Counts
}

// Mentions matches the mentions of a pair. It fails only with [ErrNoHeads].
func Mentions(pair align.Pair, settings Settings) (*Result, error) {
	// Other formats cannot say which empty nodes lie in a mention.
	allEmpty := conllu.IsSourceOf(pair.Key) && conllu.IsSourceOf(pair.Response)
	key := newSide(pair.Key, settings.Singletons, allEmpty)
	response := newSide(pair.Response, settings.Singletons, allEmpty)
	result := &Result{Mentions: make([]doc.Mention, 0, len(key.mentions)), Repeated: key.repeated + response.repeated}

	if len(response.mentions) == 0 {
		settings.Method = Exact // Nothing can match, so no head is needed.
	}
	index := wordsOf(pair)
	for _, s := range [...]*side{key, response} {
		s.findWords(index)
		s.sort()
	}
	result.Overlap = mentionOverlap(key, response)
	if settings.Method != Exact {
		finder := headword.New(pair.Key, pair.Response)
		key.findWords(finder.Index)
		response.findWords(finder.Index)
		derived, err := findHeads(finder, key, response, settings.Method)
		if err != nil {
			return nil, err
		}
		if derived {
			result.Heads = finder.Source
		}
	}

	if response.hasZeros() {
		assign(key, response, zeroCandidates(response), zeroSimilarity)
	}
	matchEqual(key, response, settings.Method)
	switch settings.Method {
	case Head:
		assign(key, response, sameHead(response), sharedWords)
	case Partial:
		assign(key, response, holdingHead(response), sharedWords)
	}

	if key.hasZeros() || response.hasZeros() {
		result.Zeros = zeroAnaphors(key, response)
	}
	result.Key, result.Response = result.number(key), result.number(response)
	return result, nil
}

// wordsOf returns the key's words, and splits its text where it has none, so that every response is counted alike.
func wordsOf(pair align.Pair) words.Index {
	if index := words.IndexOf(pair.Key); len(index) > 0 {
		return index
	}
	return words.NewIndex(slices.Collect(segment.Sentences(pair.Key.Text, nil)))
}

func matchEqual(key, response *side, method Method) {
	for _, k := range key.mentions {
		r := response.byExtent[k.extent]
		if r != nil && k.twin == nil && r.twin == nil && (method != Head || k.head == r.head) {
			k.twin, r.twin = r, k
		}
	}
}

// assign matches the mentions that are still free so that the total similarity
// is greatest. Of equals, the one that starts earlier wins, and then the one that ends earlier.
func assign(key, response *side, candidates func(k *mention) []*mention, similarity func(k, r *mention) float64) {
	const tieBreak = 1e-7
	earliness := func(m *mention, s *side) float64 { return 1 - float64(m.index)/float64(len(s.mentions)) }
	rows := make([][]assignment.Edge, len(key.mentions))
	for i, k := range key.mentions {
		if k.twin != nil {
			continue
		}
		for _, r := range candidates(k) {
			if weight := similarity(k, r); r.twin == nil && weight > 0 {
				weight += float64(tieBreak * (earliness(k, key) + earliness(r, response)))
				rows[i] = append(rows[i], assignment.Edge{Column: r.index, Weight: weight})
			}
		}
	}
	for i, j := range assignment.Maximize(rows, len(response.mentions)) {
		if j != assignment.Unmatched {
			k, r := key.mentions[i], response.mentions[j]
			k.twin, r.twin = r, k
		}
	}
}

// number gives each mention of a side its twin's number, or the next one.
func (result *Result) number(s *side) metric.Partition {
	p := make(metric.Partition, len(s.entities))
	for i, entity := range s.entities {
		p[i] = make([]int, len(entity))
		for j, m := range entity {
			if m.twin != nil && m.twin.number != unnumbered {
				m.number = m.twin.number
			} else {
				m.number = len(result.Mentions)
				result.Mentions = append(result.Mentions, m.Mention)
			}
			p[i][j] = m.number
		}
	}
	return p
}
