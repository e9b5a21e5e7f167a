package conllu

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/source"
	"limeric/internal/format/words"
)

// Encoder makes the documents of one file, in order.
type Encoder struct {
	lose words.Lose
	// entities counts those written, as CorefUD's ids are unique in a file.
	entities int
	// layout is the one in force, and is empty before the first document.
	layout string
	// owed ends the last sentence, where its file did not.
	owed string
}

// NewEncoder returns an encoder that tells lose what it cannot write.
func NewEncoder(lose words.Lose) *Encoder { return &Encoder{lose: lose} }

// Encode returns the lines of d, which must have its sentences.
func (e *Encoder) Encode(d *doc.Document) []byte {
	if len(d.Sentences) == 0 {
		e.lose("documents with no words")
		return nil
	}
	var (
		blocks []block
		kept   bool // whether the file's own coreference still holds
		opens  bool // whether its own comments, or the lack of them, still open the document
	)
	o, _ := d.Origin.(*origin)
	if o != nil {
		if read, b, err := o.parse(); err == nil && words.SameForms(read.Sentences, d.Sentences) {
			blocks, kept = b, !o.dropped && reflect.DeepEqual(read.Entities, d.Entities)
			_, starts := b[0].comment("newdoc", "newdoc id")
			opens = d.ID == o.id && (starts || e.layout == "")
			if kept && d.ID == o.id && reflect.DeepEqual(read.Sentences, d.Sentences) && e.canFollow(o, &b[0]) {
				return e.verbatim(o)
			}
		}
	}
	if blocks == nil {
		blocks = newBlocks(d)
	}
	if kept {
		e.layout = o.layout
	} else {
		e.layout = defaultLayout
		stripCoreference(blocks)
		e.markEntities(blocks, d)
	}
	if !opens {
		blocks[0].name(d.ID)
	}
	blocks[0].declare(e.layout)

	out := bytes.NewBufferString(e.owed)
	e.owed = ""
	for i := range blocks {
		blocks[i].setWords(d.Sentences[i].Words)
		blocks[i].write(out)
	}
	return out.Bytes()
}

// canFollow reports whether o's lines would mean the same after those already written.
func (e *Encoder) canFollow(o *origin, first *block) bool {
	_, starts := first.comment("newdoc", "newdoc id")
	_, declares := first.comment("global.Entity")
	return (starts || e.layout == "") && (declares || o.layout == cmp.Or(e.layout, defaultLayout))
}

func (e *Encoder) verbatim(o *origin) []byte {
	prefix := e.owed
	if o.bom && e.layout == "" {
		prefix = source.BOM
	}
	breaks := strings.Count(o.raw[len(strings.TrimRight(o.raw, " \t\r\n")):], "\n")
	e.layout, e.owed = o.layout, strings.Repeat("\n", max(2-breaks, 0))
	return []byte(prefix + o.raw)
}

// name makes b open the document id.
func (b *block) name(id string) {
	b.dropComments("newdoc", "newdoc id")
	b.comments = slices.Insert(b.comments, b.after("global.columns"), "# newdoc id = "+oneLine(id))
}

// declare states the layout of the entities, below the opening of the document.
func (b *block) declare(layout string) {
	b.dropComments("global.Entity")
	b.comments = slices.Insert(b.comments, b.after("global.columns", "newdoc", "newdoc id"), "# global.Entity = "+layout)
}

// after is the place that follows the last comment with one of the keys. CoNLL-U Plus wants its list of
// columns on the first line.
func (b *block) after(keys ...string) (place int) {
	for i, c := range b.comments {
		if key, _ := splitComment(c); slices.Contains(keys, key) {
			place = i + 1
		}
	}
	return place
}

func (b *block) dropComments(keys ...string) {
	b.comments = slices.DeleteFunc(b.comments, func(c string) bool {
		key, _ := splitComment(c)
		return slices.Contains(keys, key)
	})
}

// newBlocks lays out a document that did not come from CoNLL-U: its comments,
// ids, forms and spacing.
func newBlocks(d *doc.Document) []block {
	blocks := make([]block, len(d.Sentences))
	prose, spans := proseOf(d)
	for i, s := range d.Sentences {
		b := &blocks[i]
		var text strings.Builder
		for j, w := range s.Words {
			r := row{cols: [columns]string{strconv.Itoa(j + 1), oneLine(w.Form), "_", "_", "_", "_", "_", "_", "_", "_"}}
			switch {
			case len(spans) == 1:
			case j+1 == len(s.Words) && d.Sentences[i+1].NewParagraph:
				r.cols[colMisc] = spacing(prose, spans[0], spans[1], "\n\n")
			default:
				r.cols[colMisc] = spacing(prose, spans[0], spans[1], " ")
			}
			spans = spans[1:]
			text.WriteString(r.cols[colForm])
			if spaceAfter(&r) != "" {
				text.WriteByte(' ')
			}
			b.rows = append(b.rows, r)
		}
		if s.FStructure != nil {
			b.addFunctions(s.FStructure)
		}
		if s.NewParagraph {
			b.comments = append(b.comments, "# newpar")
		}
		// A slash in the id of a sentence is reserved for parallel treebanks.
		b.comments = append(b.comments,
			fmt.Sprintf("# sent_id = %s-%d", strings.ReplaceAll(words.Solid(d.ID), "/", "_"), i+1))
		if s.Speaker != "" {
			b.comments = append(b.comments, "# speaker = "+oneLine(s.Speaker))
		}
		if s.Addressee != "" {
			b.comments = append(b.comments, "# addressee = "+oneLine(s.Addressee))
		}
		b.comments = append(b.comments, "# text = "+strings.TrimSpace(text.String()))
	}
	return blocks
}

func oneLine(s string) string { return cmp.Or(strings.Join(strings.Fields(s), " "), "_") }

// setWords writes the layers of the words into their rows.
func (b *block) setWords(ws []doc.Word) {
	predicted := slices.ContainsFunc(b.rows, func(r row) bool { return r.kind == wordRow && r.value(colDeprel) == "" })
	if predicted && (&doc.Sentence{Words: ws}).Parsed() {
		ws = withinGuidelines(ws)
	}
	for i := range b.rows {
		r := &b.rows[i]
		if r.kind != wordRow {
			continue
		}
		w := ws[0]
		ws = ws[1:]
		r.cols[colLemma], r.cols[colUPOS], r.cols[colXPOS], r.cols[colFeats] = oneLine(w.Lemma), oneLine(w.UPOS),
			oneLine(w.XPOS), oneLine(w.Feats)
		if w.Deprel != "" {
			r.cols[colHead], r.cols[colDeprel] = strconv.Itoa(w.Head+1), w.Deprel
		}
	}
}

func (b *block) write(out *bytes.Buffer) {
	for _, c := range b.comments {
		out.WriteString(c)
		out.WriteByte('\n')
	}
	for i := range b.rows {
		out.WriteString(strings.Join(b.rows[i].cols[:], "\t"))
		out.WriteByte('\n')
	}
	out.WriteByte('\n')
}
