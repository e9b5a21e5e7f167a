// Package xle reads the Prolog output of the XLE parser, as in Figure 2 of Denis and
// Kuhn (2006): a sentence with its c-structure and its f-structure.
//
// Of a packed parse it takes the selected reading, or else the first consistent one.
package xle

import (
	"cmp"
	"slices"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// Suffix ends the name of an XLE file.
const Suffix = ".pl"

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", source.BOM, "")

// Read makes a document of f, with a sentence and a line of text for each fstructure term.
func Read(f *source.File) (*doc.Document, error) {
	d := &doc.Document{ID: f.Stem()}
	prolog, err := f.Text()
	if err != nil {
		return nil, f.Fail(d.ID, err)
	}
	prolog = strings.TrimSuffix(lineEnds.Replace(prolog), "\n")
	var text strings.Builder
	p, terms := parser{text: prolog, line: 1}, 0
	for ; p.skip(); terms++ {
		// A file that was saved from a web interface may end with a line of prose.
		if line, _, _ := strings.Cut(p.text, "\n"); terms > 0 && strings.Contains(line, " ") &&
			!strings.ContainsAny(line, "()[]") {
			p.take(len(line))
			continue
		}
		t, err := p.clause()
		if err != nil {
			return nil, f.Fail(d.ID, err)
		}
		line, s, err := readSentence(t)
		if err != nil {
			return nil, f.Fail(d.ID, err)
		}
		if len(s.Words) == 0 {
			continue
		}
		if d.Sentences = append(d.Sentences, s); text.Len() > 0 {
			text.WriteByte('\n')
		}
		for i := range s.Words {
			s.Words[i].Start += text.Len()
			s.Words[i].End += text.Len()
		}
		text.WriteString(line)
	}
	if terms == 0 && strings.TrimSpace(prolog) != "" {
		return nil, f.Fail(d.ID, fault.Errorf(p.line, "the file is cut short: it ends before any fstructure term"))
	}
	d.Text = text.String()
	return d, nil
}

// maxReadings bounds the search for a consistent one. XLE itself writes no other kind.
const maxReadings = 1000

// readSentence returns the text of a term, and its sentence with spans in that text.
func readSentence(t term) (string, *doc.Sentence, error) {
	if t.name != "fstructure" || len(t.args) < 2 || !t.args[0].atomic() {
		return "", nil, fault.Errorf(t.line,
			"this is not XLE's output, which is terms of the form fstructure('sentence', [...], ...)")
	}
	// A fact's name tells which list it belongs to, so their order does not matter.
	var facts []term
	for _, list := range t.args[1:] {
		facts = append(facts, list.args...)
	}
	// A longer chain of them could exhaust the stack.
	if err := fault.Within(limit.Facts, len(facts), t.line); err != nil {
		return "", nil, err
	}
	text := t.args[0].name
	for _, f := range facts {
		if f.is("markup_free_sentence", 1) {
			text = f.args[0].name
		}
	}
	readings, err := newSpace(facts)
	if err != nil {
		return "", nil, err
	}
	var first error
	for n := 0; n < maxReadings && (n == 0 || readings.next()); n++ {
		held, err := readings.reading(facts)
		if err == nil {
			var s *doc.Sentence
			if s, err = readReading(text, held); err == nil {
				return text, s, nil
			}
		}
		first = cmp.Or(first, err)
	}
	return "", nil, first
}

func readReading(text string, facts []term) (*doc.Sentence, error) {
	values, err := solve(facts)
	if err != nil {
		return nil, err
	}
	f, matrixOf, err := values.fstructure()
	if err != nil {
		return nil, err
	}
	c, err := newCStructure(facts)
	if err != nil {
		return nil, err
	}
	tokens, err := c.place(text)
	if err != nil {
		return nil, err
	}
	b := treeBuilder{cstructure: c, sentence: &doc.Sentence{FStructure: f}, built: map[string]bool{}}
	s := b.sentence
	s.Words, b.words = split(text, tokens)
	f.Phi = slices.Repeat([]int{doc.NoMatrix}, len(s.Words))
	for id, r := range b.words {
		for i := r.First; i < r.End; i++ {
			w := &s.Words[i]
			// A token's terminals are its stem, whose matrix it takes, and tags such as +Sg.
			for _, terminal := range c.byToken[id] {
				name := terminal.args[1].name
				stem := !strings.HasPrefix(name, "+")
				if matrix, ok := matrixOf[values.valueOf(c.phi[terminal.args[0].name])]; ok && (stem || f.Phi[i] == doc.NoMatrix) {
					f.Phi[i] = matrix
				}
				if stem && r.Len() == 1 {
					w.Lemma = name
				} else if name == "+Prop" {
					w.UPOS = "PROPN"
				}
			}
		}
	}
	if tree := b.phrase(c.root()); tree.Label != "" && tree.Len() > 0 {
		tree.Range, s.Tree = s.All(), tree
	}
	for i, matrix := range f.Phi {
		if matrix != doc.NoMatrix {
			inflect(&s.Words[i], &f.Matrices[matrix])
		}
	}
	f.Fragments = len(f.Matrices) > 0 && f.Matrices[0].Value("FIRST") != doc.NoMatrix ||
		slices.ContainsFunc(c.ids, func(id string) bool {
			return strings.HasPrefix(c.subtrees[id].args[1].name, "FRAGMENTS")
		})
	return s, nil
}
