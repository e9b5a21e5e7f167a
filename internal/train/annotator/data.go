package annotator

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/lexicon"
	"limeric/internal/lang/lexicon/compile"
	"limeric/internal/nn/hash"
	"limeric/internal/text/annotate"
	"limeric/internal/train/distil"
)

const (
	// An input needs minCount for an embedding, and a tag leastTagUses for a column.
	minCount     = 3
	leastTagUses = 30
	// labelledUses of an input in the teacher's text count as one in a treebank, to keep the file small.
	labelledUses = 4
)

// Data is what an annotator learns from.
type Data struct {
	Lexicon    *lexicon.Lexicon
	Irregulars []compile.Irregular
	// Every sentence of Treebanks has tags and a tree. Documents whose entities have types teach those too.
	Treebanks []*doc.Document
	// Mentions has those of some of their sentences.
	Mentions map[*doc.Sentence][]annotate.Proposal
	// The first Shards of Labels teach mentions, types, links and vectors. There may be none.
	Labels distil.Folder
	Shards int
}

// dataset is Data as numbers. The teacher's labels stay on disk.
type dataset struct {
	lex        *lexicon.Lexicon
	examples   []*example
	labels     distil.Folder
	shards     int
	tags       []annotate.Tag
	relations  []string
	vocabulary []byte
	index      hash.Index
	// uses counts the words that have each embedding row.
	uses []int
	// pretrained has the teacher's embedding for each row of annotate.InputWritten, and else nil.
	pretrained [][]int8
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

func newDataset(d Data) (*dataset, error) {
	tags, relations, total := map[annotate.Tag]int{}, map[string]int{}, 0
	for _, document := range d.Treebanks {
		for _, s := range document.Sentences {
			for _, w := range s.Words {
				total++
				tags[annotate.Tag{UPOS: w.UPOS, XPOS: w.XPOS}]++
				relations[w.Deprel]++
			}
		}
	}
	delete(relations, "root")
	data := &dataset{
		lex: d.Lexicon, labels: d.Labels, shards: d.Shards,
		tags: commonest(tags, min(leastTagUses, total/10000), annotate.MaxTags, func(t annotate.Tag) string {
			return t.UPOS + t.XPOS
		}),
		relations: commonest(relations, 1, annotate.MaxRelations, func(r string) string { return r }),
	}
	if err := data.chooseInputs(d.Treebanks); err != nil {
		return nil, err
	}
	for _, document := range d.Treebanks {
		types := headTypes(document)
		for _, s := range document.Sentences {
			e := data.parsedExample(s, types)
			if proposals, ok := d.Mentions[s]; ok {
				e.mentions = make([]target, len(proposals))
				for i, p := range proposals {
					e.mentions[i].Proposal = p
				}
			}
			data.examples = append(data.examples, e)
		}
	}
	var names []doc.Word
	for _, name := range d.Lexicon.CommonNames() {
		names = append(names, doc.Word{Form: name})
	}
	data.names = data.inputRows(names)
	return data, nil
}

// chooseInputs gives an embedding to the inputs that are common enough, and to the teacher's words.
func (data *dataset) chooseInputs(treebanks []*doc.Document) (err error) {
	uses, pretrained := map[uint64]int{}, map[uint64][]int8{}
	count := func(words []doc.Word, worth int) {
		for i := range words {
			keys := annotate.WordKeys(data.lex, words, i)
			for _, key := range keys[:annotate.InputWritten] {
				uses[key] += worth
			}
		}
	}
	for _, d := range treebanks {
		for _, s := range d.Sentences {
			count(s.Words, labelledUses)
		}
	}
	for shard := range data.shards {
		passages, err := data.labels.Passages(shard)
		if err != nil {
			return err
		}
		for _, p := range passages {
			for _, s := range p.Sentences {
				count(s.Words, 1)
			}
		}
	}
	maps.DeleteFunc(uses, func(_ uint64, n int) bool { return n < minCount*labelledUses })
	if data.shards > 0 {
		embeddings, err := data.labels.Embeddings()
		if err != nil {
			return err
		}
		for i, word := range embeddings.Words {
			key := annotate.WordKeys(data.lex, []doc.Word{{Form: word}}, 0)[annotate.InputWritten]
			uses[key], pretrained[key] = 0, embeddings.Vectors[i*distil.Width:][:distil.Width]
		}
	}
	keys := slices.Collect(maps.Keys(uses))
	data.vocabulary = hash.BuildIndex(keys)
	for _, k := range keys {
		data.uses, data.pretrained = append(data.uses, uses[k]/labelledUses), append(data.pretrained, pretrained[k])
	}
	data.index, err = hash.OpenIndex(data.vocabulary)
	return err
}

// inputRows returns the rows of words as they are written, and in lower case.
// An input that has no embedding is -1.
func (data *dataset) inputRows(written []doc.Word) (rows [2][][annotate.Inputs]int32) {
	lower := lowered(written)
	rows[0] = make([][annotate.Inputs]int32, len(written))
	rows[1] = slices.Clone(rows[0])
	for i := range written {
		for variant, words := range [...][]doc.Word{written, lower} {
			if rows[variant][i] = rows[0][i]; variant > 0 && lower[i].Form == written[i].Form {
				continue
			}
			for input, key := range annotate.WordKeys(data.lex, words, i) {
				rows[variant][i][input] = int32(data.index.Find(key))
			}
		}
	}
	return rows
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
