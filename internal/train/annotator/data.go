package annotator

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/lexicon"
	"limeric/internal/lang/lexicon/compile"
	"limeric/internal/nn/hash"
	"limeric/internal/text/annotate"
)

const (
	// unlabelled is a target that adds no loss.
	unlabelled = -1
	// An input needs minCount for an embedding, and a tag leastTagUses for a column.
	minCount     = 3
	leastTagUses = 30
)

// example is a sentence with its targets. A root is its own head.
type example struct {
	// inputs has each word's embedding rows, as written and in lower case.
	inputs                        [2][][annotate.Inputs]int32
	tags, heads, relations, types []int
	// firstNames marks the words that are a person's first name.
	firstNames []bool
}

// dataset is a treebank as numbers.
type dataset struct {
	examples   []*example
	tags       []annotate.Tag
	relations  []string
	vocabulary []byte
	// uses counts the words that have each embedding row.
	uses []int
	// names has the inputs of common first names, as example.inputs has.
	names [2][][annotate.Inputs]int32
}

// commonest returns at most n keys of counts that were seen often enough.
func commonest[K comparable](counts map[K]int, least, n int, name func(K) string) []K {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b K) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(name(a), name(b)))
	})
	keys = slices.DeleteFunc(keys, func(k K) bool { return counts[k] < least })
	return keys[:min(n, len(keys))]
}

func lowered(words []doc.Word) []doc.Word {
	words = slices.Clone(words)
	for i := range words {
		words[i].Form = strings.ToLower(words[i].Form)
	}
	return words
}

func newDataset(lex *lexicon.Lexicon, docs []*doc.Document) (*dataset, error) {
	tags, relations, inputs, total := map[annotate.Tag]int{}, map[string]int{}, map[uint64]int{}, 0
	for _, d := range docs {
		for _, s := range d.Sentences {
			for i, w := range s.Words {
				total++
				tags[annotate.Tag{UPOS: w.UPOS, XPOS: w.XPOS}]++
				relations[w.Deprel]++
				for _, key := range annotate.WordKeys(lex, s.Words, i) {
					inputs[key]++
				}
			}
		}
	}
	delete(relations, "root")
	maps.DeleteFunc(inputs, func(_ uint64, n int) bool { return n < minCount })
	keys := slices.Collect(maps.Keys(inputs))
	data := &dataset{
		tags: commonest(tags, min(leastTagUses, total/10000), annotate.MaxTags, func(t annotate.Tag) string {
			return t.UPOS + t.XPOS
		}),
		relations:  commonest(relations, 1, annotate.MaxRelations, func(r string) string { return r }),
		vocabulary: hash.BuildIndex(keys),
	}
	for _, k := range keys {
		data.uses = append(data.uses, inputs[k])
	}
	index, err := hash.OpenIndex(data.vocabulary)
	if err != nil {
		return nil, err
	}
	for _, d := range docs {
		types := headTypes(d)
		for _, s := range d.Sentences {
			e := data.newExample(lex, s, types)
			e.inputs = inputRows(lex, &index, s.Words)
			data.examples = append(data.examples, e)
		}
	}
	var names []doc.Word
	for _, name := range lex.CommonNames() {
		names = append(names, doc.Word{Form: name})
	}
	data.names = inputRows(lex, &index, names)
	return data, nil
}

// inputRows returns the rows of words as they are written, and in lower case.
// An input that has no embedding is -1.
func inputRows(lex *lexicon.Lexicon, index *hash.Index, written []doc.Word) (rows [2][][annotate.Inputs]int32) {
	for variant, words := range [...][]doc.Word{written, lowered(written)} {
		rows[variant] = make([][annotate.Inputs]int32, len(words))
		for i := range words {
			for input, key := range annotate.WordKeys(lex, words, i) {
				rows[variant][i][input] = int32(index.Find(key))
			}
		}
	}
	return rows
}

func (data *dataset) newExample(lex *lexicon.Lexicon, s *doc.Sentence, types map[doc.Span]int) *example {
	e := &example{}
	for i, w := range s.Words {
		head, entityType := w.Head, unlabelled
		if head == doc.Root {
			head = i
		}
		if t, ok := types[w.Span]; ok {
			entityType = t
		} else if len(types) > 0 {
			entityType = annotate.NoEntity
		}
		e.heads, e.types = append(e.heads, head), append(e.types, entityType)
		person := entityType >= 0 && entityType < annotate.NoEntity && doc.Types[entityType] == "person"
		e.firstNames = append(e.firstNames, person && w.XPOS == "NNP" && english.GenderOf(w.Form) == 0 &&
			!english.IsHonorific(w.Form) && lex.FirstName(english.Fold(w.Form)).Evidence > 0)
		e.tags = append(e.tags, slices.Index(data.tags, annotate.Tag{UPOS: w.UPOS, XPOS: w.XPOS}))
		e.relations = append(e.relations, slices.Index(data.relations, w.Deprel))
	}
	return e
}

// headTypes maps each word that heads a typed mention to the type of the
// shortest such mention.
func headTypes(d *doc.Document) map[doc.Span]int {
	types, lengths := map[doc.Span]int{}, map[doc.Span]int{}
	for _, e := range d.Entities {
		t := slices.Index(doc.Types[:], e.Type)
		for _, m := range e.Mentions {
			sentence, words, ok := d.Locate(m.Span)
			if t < 0 || !ok {
				continue
			}
			s := d.Sentences[sentence]
			head := s.Words[s.HeadOf(words)].Span
			if n, seen := lengths[head]; !seen || words.Len() < n {
				types[head], lengths[head] = t, words.Len()
			}
		}
	}
	return types
}

// inflectedTags are the tags that WordNet's exception lists speak of.
var inflectedTags = []string{"NNS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS", "RBR", "RBS"}

// lemmas gives each form and tag its commonest lemma in the treebank, or else
// WordNet's.
func lemmas(docs []*doc.Document, irregulars []compile.Irregular) map[annotate.Inflected]string {
	all := map[annotate.Inflected]string{}
	for _, w := range irregulars {
		for _, tag := range inflectedTags {
			fits := w.Class != lexicon.Verb ||
				strings.HasSuffix(w.Form, "ing") == (tag == "VBG") && strings.HasSuffix(w.Form, "s") == (tag == "VBZ")
			if annotate.WordClass(tag) == w.Class && fits && !strings.Contains(w.Form, "_") {
				all[annotate.Inflected{Form: w.Form, Tag: tag}] = w.Lemma
			}
		}
	}
	counts := map[annotate.Inflected]map[string]int{}
	for _, d := range docs {
		for _, s := range d.Sentences {
			for _, w := range s.Words {
				if w.Lemma == "" || strings.HasPrefix(w.XPOS, "NNP") || strings.Contains(w.Feats, "Typo=Yes") {
					continue
				}
				f := annotate.Inflected{Form: english.Fold(w.Form), Tag: w.XPOS}
				if counts[f] == nil {
					counts[f] = map[string]int{}
				}
				counts[f][w.Lemma]++
			}
		}
	}
	for f, seen := range counts {
		all[f] = commonest(seen, 1, 1, func(lemma string) string { return lemma })[0]
	}
	return all
}
