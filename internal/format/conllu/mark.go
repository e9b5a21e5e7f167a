package conllu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/words"
)

// These hold coreference or give it away. GUM's transitions and salient entities
// are computed from it, and its discourse relations cite it as their signals.
var (
	coreferenceComments   = []string{"global.Entity", "meta::salientEntities", "transition"}
	coreferenceAttributes = []string{
		"Entity", "Bridge", "SplitAnte", "Split", "Discourse", "PDTB",
		"ClusterId", "ClusterType", "MentionSpan", "MentionMisc", "Bridging", // CorefUD before 1.0
	}
)

func stripCoreference(blocks []block) {
	for i := range blocks {
		b := &blocks[i]
		b.dropComments(coreferenceComments...)
		for j := range b.rows {
			misc := &b.rows[j].cols[colMisc]
			kept := slices.DeleteFunc(strings.Split(*misc, "|"), func(attribute string) bool {
				end := strings.IndexAny(attribute, "=[")
				return end > 0 && slices.Contains(coreferenceAttributes, attribute[:end])
			})
			*misc = cmp.Or(strings.Join(kept, "|"), "_")
		}
	}
}

// marker places mentions on a document's nodes.
type marker struct {
	lose  words.Lose
	doc   *doc.Document
	index words.Index
	// rows has a row for each node. nodeOfWord and nodeOfEmpty point into it.
	rows        []*row
	nodeOfWord  []int
	nodeOfEmpty map[emptyKey]int
}

type emptyKey struct {
	sentence int
	id       string
}

// placed is a mention as ranges of nodes.
type placed struct {
	parts []doc.Range
	// head is a node, or -1.
	head int
}

func (p placed) hull() doc.Range {
	return doc.Range{First: p.parts[0].First, End: p.parts[len(p.parts)-1].End}
}

// markEntities writes d's entities into the MISC column.
func (e *Encoder) markEntities(blocks []block, d *doc.Document) {
	mk := newMarker(blocks, d, e.lose)
	var brackets []words.Bracket
	for _, entity := range d.Entities {
		var mentions []placed
		for _, m := range entity.Mentions {
			if p := mk.place(m); p.parts != nil {
				mentions = append(mentions, p)
			}
		}
		if mentions == nil {
			continue
		}
		e.entities++
		slices.SortStableFunc(mentions, func(a, b placed) int { return words.Compare(a.hull(), b.hull()) })
		whole, broken := words.Nester{Touch: true}, words.Nester{}
		for _, p := range mentions {
			nester := &whole
			if len(p.parts) > 1 {
				nester = &broken
			}
			if nester.Admit(p.hull(), e.lose) {
				brackets = append(brackets, p.brackets("e"+strconv.Itoa(e.entities), entity.Type)...)
			}
		}
	}
	for i, c := range words.Cells(brackets, len(mk.rows)) {
		order := slices.Concat(c.Closing, c.Opening, c.Whole)
		if c.Opening == nil {
			order = slices.Concat(c.Whole, c.Closing)
		}
		if order != nil {
			mk.rows[i].addMisc("Entity=" + strings.Join(order, ""))
		}
	}
}

func newMarker(blocks []block, d *doc.Document, lose words.Lose) *marker {
	mk := &marker{lose: lose, doc: d, index: words.NewIndex(d.Sentences), nodeOfEmpty: map[emptyKey]int{}}
	for i, b := range blocks {
		for j := range b.rows {
			switch r := &b.rows[j]; r.kind {
			case wordRow:
				mk.nodeOfWord, mk.rows = append(mk.nodeOfWord, len(mk.rows)), append(mk.rows, r)
			case emptyRow:
				mk.nodeOfEmpty[emptyKey{i, r.cols[colID]}], mk.rows = len(mk.rows), append(mk.rows, r)
			}
		}
	}
	return mk
}

// place finds a mention's nodes. There are no parts where it has none.
func (mk *marker) place(m doc.Mention) placed {
	spans := m.Parts
	if spans == nil {
		spans = []doc.Span{m.Span}
	}
	p := placed{head: -1}
	for _, s := range spans {
		if r, ok := mk.index.Place(s, mk.lose); ok {
			p.parts = append(p.parts, doc.Range{First: mk.nodeOfWord[r.First], End: mk.nodeOfWord[r.End-1] + 1})
			if p.head < 0 {
				p.head = mk.topmost(r)
			}
		}
	}
	if r, ok := mk.index.Cover(m.Head); ok {
		p.head = mk.nodeOfWord[r.End-1]
	}
	if m.Zero != nil {
		if n, ok := mk.nodeOfEmpty[emptyKey{m.Zero.Sentence, m.Zero.ID}]; ok {
			p.head, p.parts = n, append(p.parts, doc.Range{First: n, End: n + 1})
		} else {
			mk.lose("zero mentions")
		}
	}
	for _, empty := range m.Empty {
		if n, ok := mk.nodeOfEmpty[emptyKey{empty.Sentence, empty.ID}]; ok {
			p.parts = append(p.parts, doc.Range{First: n, End: n + 1})
		}
	}
	p.parts = union(p.parts)
	return p
}

// topmost is the node of the head of the words r, or -1 where they are not
// parsed. Where r spans sentences, the first decides.
func (mk *marker) topmost(r doc.Range) int {
	i, first, ok := mk.doc.Locate(mk.index[r.First])
	if !ok || !mk.doc.Sentences[i].Parsed() {
		return -1
	}
	s := mk.doc.Sentences[i]
	local := doc.Range{First: first.First, End: min(first.First+r.Len(), len(s.Words))}
	return mk.nodeOfWord[r.First+s.HeadOf(local)-local.First]
}

// union sorts ranges, and joins those that meet.
func union(ranges []doc.Range) []doc.Range {
	slices.SortFunc(ranges, words.Compare)
	var out []doc.Range
	for _, r := range ranges {
		if last := len(out) - 1; last >= 0 && r.First <= out[last].End {
			out[last].End = max(out[last].End, r.End)
		} else {
			out = append(out, r)
		}
	}
	return out
}

var fieldEscaper = strings.NewReplacer("%", "%25", "-", "%2D", "(", "%28", ")", "%29", "|", "%7C", "=",
	"%3D", " ", "%20")

// brackets gives a bracket for each part, in the default layout.
func (p placed) brackets(id, entityType string) []words.Bracket {
	head, before := "", 0
	for _, r := range p.parts {
		if r.Has(p.head) {
			head = strconv.Itoa(before + p.head - r.First + 1)
		}
		before += r.Len()
	}
	entityType = fieldEscaper.Replace(strings.Join(strings.Fields(entityType), " "))
	fields := strings.TrimRight("-"+entityType+"-"+head, "-")
	brackets := make([]words.Bracket, len(p.parts))
	for i, r := range p.parts {
		label := id
		if len(p.parts) > 1 {
			label = fmt.Sprintf("%s[%d/%d]", id, i+1, len(p.parts))
		}
		brackets[i] = words.Bracket{Range: r, Open: label + fields, Close: label}
	}
	return brackets
}

// addMisc puts an attribute before the first that sorts after it.
func (r *row) addMisc(attribute string) {
	if r.cols[colMisc] == "_" {
		r.cols[colMisc] = attribute
		return
	}
	all := strings.Split(r.cols[colMisc], "|")
	at := slices.IndexFunc(all, func(a string) bool { return a > attribute })
	if at < 0 {
		at = len(all)
	}
	r.cols[colMisc] = strings.Join(slices.Insert(all, at, attribute), "|")
}
