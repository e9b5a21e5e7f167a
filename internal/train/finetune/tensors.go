package finetune

import (
	"maps"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/nn/safetensors"
	"limeric/internal/text/window"
	"limeric/internal/train/distil"
	"limeric/internal/train/example"
)

// unknown is a label that a corpus does not have.
const unknown = -1

// maxClasses is the most tags, and the most relations, that the side tasks tell apart.
const maxClasses = 64

// classes numbers the tags and the relations that the corpora have.
type classes struct{ tags, relations []string }

func newClasses(sources []example.Source) classes {
	tags, relations := map[string]bool{}, map[string]bool{}
	for _, s := range sources {
		if s.Document == nil {
			continue
		}
		for _, sentence := range s.Document.Sentences {
			for _, w := range sentence.Words {
				tags[w.XPOS], relations[w.Deprel] = true, true
			}
		}
	}
	return classes{slices.Sorted(maps.Keys(tags)), slices.Sorted(maps.Keys(relations))}
}

func classOf(sorted []string, name string) int32 {
	if i, ok := slices.BinarySearch(sorted, name); ok && name != "" && i < maxClasses {
		return int32(i)
	}
	return unknown
}

// tensors is a batch in the making. Words and mentions are numbered across all its texts.
type tensors struct {
	features *feature.Set
	members  int

	lengths                            []int32
	wordToken, wordSentence, syntax    []int32
	marked, targets, types             []int32
	mentionWords, anaphors, entities   []int32
	described, kept                    []int32
	decisions, pairs, pairRows, clozes []int32
	taught                             []int32
	vectors                            []float32
	windows                            [][]window.Token
	tokens                             int
	sentences                          int32
}

func ints(dst []int32, values ...int) []int32 {
	for _, v := range values {
		dst = append(dst, int32(v))
	}
	return dst
}

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (b *tensors) mentions() int { return len(b.described) }

// addSentence is called before the annotator has filled in any layer.
func (b *tensors) addSentence(s *doc.Sentence, c classes) {
	first := len(b.wordSentence)
	for i, w := range s.Words {
		head := unknown
		if w.Deprel != "" {
			if head = first + w.Head; w.Head == doc.Root {
				head = first + i
			}
		}
		b.wordSentence = append(b.wordSentence, b.sentences)
		b.syntax = append(b.syntax, classOf(c.tags, w.XPOS), int32(head), classOf(c.relations, w.Deprel))
	}
	b.sentences++
}

func (b *tensors) addWindows(parts []window.Part) {
	for i, part := range parts {
		for _, at := range part.Words {
			b.wordToken = ints(b.wordToken, b.tokens+at)
		}
		if i+1 < len(parts) && parts[i+1].Window == part.Window {
			continue
		}
		b.tokens += len(part.Tokens)
		b.lengths, b.windows = ints(b.lengths, len(part.Tokens)), append(b.windows, slices.Clone(part.Tokens))
	}
}

func (b *tensors) mask(word int, id int32) {
	for at, i := int(b.wordToken[word]), 0; ; at, i = at-len(b.windows[i]), i+1 {
		if at < len(b.windows[i]) {
			b.windows[i][at].ID = id
			return
		}
	}
}

// mark asks for the finder's outputs on the text's words, and returns the row of the first. With
// nil targets it learns nothing there.
func (p *encodedText) mark(scheme scorer.Scheme, targets [][]target) (firstRow int) {
	firstRow = len(p.marked) / 3
	for i, s := range p.document.Sentences {
		first := len(p.marked) / 3
		for w := range s.Words {
			p.marked = ints(p.marked, p.firstWords[i]+w, int(scheme), flag(targets != nil))
		}
		for j := 0; targets != nil && j < len(targets[i]); j++ {
			t := targets[i][j]
			p.targets = ints(p.targets, first+t.Anchor, first+t.First, first+t.End-1)
		}
	}
	return firstRow
}

func (p *encodedText) addTypes(targets [][]target, entities []doc.Entity) {
	for i := range targets {
		for _, t := range targets[i] {
			if t.Entity != example.Spurious && slices.Contains(doc.Types[:], entities[t.Entity].Type) {
				p.types = ints(p.types, p.firstWords[i]+t.Anchor, slices.Index(doc.Types[:], entities[t.Entity].Type))
			}
		}
	}
}

func (b *tensors) addMention(m *mention.Mention, firstWord int) {
	b.mentionWords = ints(b.mentionWords, firstWord+m.Anchor, firstWord+m.Words.First, firstWord+m.Words.End-1)
}

// addState adds the rows of an entity's last mention, and of the entity as that left it.
func (b *tensors) addState(first int, rows *scorer.Rows, scheme scorer.Scheme, e *forest.Entity) {
	b.anaphors, b.entities = rows.Anaphor(b.anaphors, scheme, e.Last()), rows.Antecedent(b.entities, e)
	described := unknown
	if e.Described != nil {
		described = first + e.Described.Index
	}
	b.described = ints(b.described, described)
	for i := range b.members {
		member := unknown
		if i < len(e.Mentions) {
			member = first + e.Mentions[i].Index
		}
		b.kept = ints(b.kept, member)
	}
}

// addNoState is for a mention that is in no decision.
func (b *tensors) addNoState() {
	b.anaphors = append(b.anaphors, make([]int32, 1+len(b.features.Anaphor))...)
	b.entities = append(b.entities, make([]int32, len(b.features.Antecedent))...)
	b.described, b.kept = append(b.described, unknown), append(b.kept, make([]int32, b.members)...)
}

func (b *tensors) addDecision(
	first int, c *shiftreduce.Choice, pairRows []int32, right []bool, partial bool, weight float32,
) {
	for i, candidate := range c.Candidates {
		b.pairs = ints(b.pairs, len(b.decisions)/4, 1+i, first+candidate.Last().Index, flag(right[1+i]))
	}
	b.decisions = ints(b.decisions, first+c.Mention.Index, flag(right[shiftreduce.Shift]), flag(partial),
		int(100*weight+0.5))
	b.pairRows = append(b.pairRows, pairRows...)
}

func (b *tensors) addChoiceOfName(masked, earlier int, right bool) {
	b.clozes = ints(b.clozes, masked, earlier, flag(right))
}

func tokenTensor(tokens []window.Token) safetensors.Tensor {
	var rows []int32
	for _, t := range tokens {
		rows = append(rows, t.ID, int32(t.Shape), int32(t.Block))
	}
	return safetensors.Of(rows, 3)
}

// text is training/batch.py's Text, but for the frozen layers' output.
func (b *tensors) text() safetensors.Set {
	of := safetensors.Of[int32]
	return safetensors.Set{
		"tokens": tokenTensor(slices.Concat(b.windows...)), "lengths": of(b.lengths),
		"word_token": of(b.wordToken), "word_sentence": of(b.wordSentence), "syntax": of(b.syntax, 3),
		"marked": of(b.marked, 3), "targets": of(b.targets, 3), "types": of(b.types, 2),
		"taught": of(b.taught), "vectors": safetensors.Of(b.vectors, distil.Width),
	}
}

// links is training/batch.py's Links.
func (b *tensors) links() safetensors.Set {
	of := safetensors.Of[int32]
	return safetensors.Set{
		"mention_words": of(b.mentionWords, 3), "described": of(b.described), "kept": of(b.kept, b.members),
		"anaphor_rows": of(b.anaphors, 1+len(b.features.Anaphor)), "entity_rows": of(b.entities, len(b.features.Antecedent)),
		"decisions": of(b.decisions, 4), "pairs": of(b.pairs, 4), "pair_rows": of(b.pairRows, len(b.features.Pair)),
		"clozes": of(b.clozes, 3),
	}
}
