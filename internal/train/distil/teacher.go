package distil

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/base/atomicfile"
	"limeric/internal/base/parallel"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/position"
	"limeric/internal/nn/encoder"
	"limeric/internal/pipeline"
	"limeric/internal/text/annotate"
	"limeric/internal/train/corpus"
)

// Teacher labels text with a model that has an encoder.
type Teacher struct {
	Model *pipeline.Model
	// ShardSize is the number of passages in a shard, and Jobs that of the cores to use.
	ShardSize, Jobs int
	// Report, if set, is told of each shard that is written.
	Report func(shards, words int)
}

// Label fills f with whole shards of texts, until they hold that many words. It goes on from those that f has.
func (t Teacher) Label(ctx context.Context, f Folder, texts []corpus.Text, words int) error {
	encoding, ok := t.Model.Proposer.(*pipeline.Encoding)
	if !ok {
		return errors.New("the teacher needs an encoder")
	}
	if err := os.MkdirAll(string(f), 0o755); err != nil {
		return err
	}
	if f.Shards() == 0 {
		if err := save(f.path(embeddingsFile), embeddingsOf(encoding, texts)); err != nil {
			return err
		}
	}
	labelled := 0
	for n, shard := range slices.Collect(slices.Chunk(texts, t.ShardSize)) {
		if labelled >= words {
			break
		}
		for _, text := range shard {
			labelled += text.Words()
		}
		if n < f.Shards() {
			continue
		}
		if err := t.labelShard(ctx, f, n, shard, encoding.Encoder.Width()); err != nil {
			return err
		}
		if t.Report != nil {
			t.Report(n+1, labelled)
		}
	}
	return nil
}

// embeddingsOf keeps the words that the texts have twice, and that are one subword to the encoder.
func embeddingsOf(e *pipeline.Encoding, texts []corpus.Text) (kept Embeddings) {
	uses := map[string]int{}
	for _, t := range texts {
		for _, turn := range append(slices.Clip(t.Turns), corpus.Turn{Text: t.Text}) {
			for word := range strings.FieldsFuncSeq(turn.Text, func(r rune) bool { return !unicode.IsLetter(r) }) {
				uses[word]++
			}
		}
	}
	var vectors []float32
	for _, word := range slices.Sorted(maps.Keys(uses)) {
		if pieces := e.Vocabulary.Append(nil, " "+word); uses[word] > 1 && len(pieces) == 1 {
			kept.Words = append(kept.Words, word)
			vectors = append(vectors, e.Encoder.(*encoder.Encoder).Embedding(pieces[0].ID)...)
		}
	}
	kept.Vectors = fitComponents(vectors, e.Encoder.Width()).reduce(vectors)
	return kept
}

// recorder is a Proposer that keeps the sentences of one document, as its own left them.
type recorder struct {
	pipeline.Proposer
	pipeline.DocumentProposer
	sentences []annotate.Sentence
}

func (r *recorder) Begin(d *pipeline.Design, s pipeline.Setting) pipeline.DocumentProposer {
	r.DocumentProposer = r.Proposer.Begin(d, s)
	return r
}

func (r *recorder) Next(sentences []*doc.Sentence) pipeline.Propose {
	propose, first := r.DocumentProposer.Next(sentences), len(r.sentences)
	r.sentences = append(r.sentences, make([]annotate.Sentence, len(sentences))...)
	return func(ctx context.Context, passage []annotate.Sentence) {
		propose(ctx, passage)
		copy(r.sentences[first:], passage)
	}
}

func (t Teacher) labelShard(ctx context.Context, f Folder, n int, texts []corpus.Text, width int) error {
	var lines strings.Builder
	for _, text := range texts {
		if err := json.NewEncoder(&lines).Encode(text); err != nil {
			return err
		}
	}
	docs, err := corpus.Read(format.ReadOptions{From: "jsonl", Stdin: strings.NewReader(lines.String())}, "-")
	if err != nil {
		return err
	}
	read := make([]recorder, len(docs))
	err = parallel.Try(ctx, t.Jobs, len(docs), func(i int) error {
		m := *t.Model
		read[i].Proposer, m.Proposer = m.Proposer, &read[i]
		return m.Resolve(ctx, docs[i], pipeline.Options{Singletons: true})
	})
	if err != nil {
		return err
	}
	c, err := f.components(read, width)
	if err != nil {
		return err
	}
	var labels []byte
	var passages []Passage
	for i, d := range docs {
		labels = append(labels, jsonl.Encode(d, position.CodePoints)...)
		passages = append(passages, newPassage(d, read[i].sentences, c))
	}
	if err := atomicfile.WriteFile(f.Documents(n), labels); err != nil {
		return err
	}
	return save(f.shard(n, "gob"), passages)
}

// components returns those of the folder, which are fitted to its first shard.
func (f Folder) components(read []recorder, width int) (*components, error) {
	c, err := load[*components](f.path(componentsFile))
	if !errors.Is(err, fs.ErrNotExist) {
		return c, err
	}
	var vectors []float32
	for _, r := range read {
		for _, s := range r.sentences {
			vectors = append(vectors, s.Vectors...)
		}
	}
	c = fitComponents(vectors, width)
	return c, save(f.path(componentsFile), c)
}

func newPassage(d *doc.Document, sentences []annotate.Sentence, c *components) Passage {
	reported := make([][]Mention, len(sentences))
	for entity, e := range d.Entities {
		for _, m := range e.Mentions {
			s := sentences[m.Sentence]
			p := annotate.Proposal{Range: s.Touching(m.Span), Probability: 1}
			p.Anchor = mention.Anchor(s.Sentence, p.Range)
			if i := slices.IndexFunc(s.Proposals, func(q annotate.Proposal) bool { return q.Range == p.Range }); i >= 0 {
				p = s.Proposals[i]
			}
			reported[m.Sentence] = append(reported[m.Sentence],
				Mention{p, entity, slices.Index(doc.Types[:], e.Type), float32(m.Confidence)})
		}
	}
	passage := Passage{ID: d.ID}
	for i, s := range sentences {
		if s.Label {
			continue
		}
		mentions := reported[i]
		for _, p := range s.Proposals {
			if !slices.ContainsFunc(mentions, func(m Mention) bool { return m.Anchor == p.Anchor || m.Crosses(p.Range) }) {
				mentions = append(mentions, Mention{Proposal: p, Entity: NoEntity, Type: int(s.Tokens[p.Anchor].Type)})
			}
		}
		slices.SortFunc(mentions, func(a, b Mention) int { return s.Span(a.Range).Compare(s.Span(b.Range)) })
		passage.Sentences = append(passage.Sentences, Sentence{s.Bare().Words, c.reduce(s.Vectors), mentions})
	}
	return passage
}
