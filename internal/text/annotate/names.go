package annotate

import (
	"math"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
)

// organizationPrior is added to that type's score for a name. GUM, which teaches the types, names
// under half as many organisations as people or places, and news and business name as many.
const organizationPrior = 1

var organization = slices.Index(doc.Types[:], "organization")

// chooseType changes scores.
func (t *Token) chooseType(scores []float32, name bool) {
	if name {
		scores[organization] += organizationPrior
	}
	best := kernel.Argmax(scores)
	top := scores[best]
	scores[best] = -math.MaxFloat32
	t.Type, t.Certainty = uint8(best), min(top-scores[kernel.Argmax(scores)], 1e9)
	scores[best] = top
}

// Retype replaces the predicted entity types. It takes a score for each of doc.Types, for one
// word after another.
func (s *Sentence) Retype(scores []float32) {
	for i := range s.Tokens {
		s.Tokens[i].chooseType(scores[i*len(doc.Types):][:len(doc.Types)], Proper(&s.Words[i]))
	}
	if s.Retyped = true; s.predictedNames {
		s.Names = findNames(s.Words, s.Tokens)
	}
}

// Proper reports whether a word is tagged as part of a name.
func Proper(w *doc.Word) bool { return strings.HasPrefix(w.XPOS, "NNP") || w.UPOS == "PROPN" }

// withinName reports whether a word's relation keeps it in its head's name.
func withinName(w *doc.Word) bool {
	switch w.Deprel {
	case "flat", "flat:name", "goeswith":
		return true
	case "compound", "amod":
		return Proper(w)
	case "nummod", "dep":
		return w.UPOS == "NUM"
	}
	return false
}

// findNames returns the runs of proper words that the tree binds to one head,
// each with its head's type. Titles such as "Dr." stay outside.
func findNames(words []doc.Word, tokens []Token) []doc.Name {
	names := []doc.Name{}
	owner := func(i int) int {
		for withinName(&words[i]) && words[i].Head != doc.Root && Proper(&words[words[i].Head]) {
			i = words[i].Head
		}
		return i
	}
	for head := 0; head < len(words); head++ {
		if !Proper(&words[head]) || owner(head) != head || words[head].Deprel == "nmod:desc" {
			continue
		}
		// reach extends the name word by word, and over a hyphen inside it.
		reach := func(step int) int {
			edge := head
			for i := head + step; i >= 0 && i < len(words); i += step {
				if owner(i) == head {
					edge = i
				} else if words[i].XPOS != "HYPH" || i != edge+step {
					break
				}
			}
			return edge
		}
		names = append(names, doc.Name{
			Range: doc.Range{First: reach(-1), End: reach(1) + 1}, Type: doc.Types[tokens[head].Type],
		})
	}
	return names
}
