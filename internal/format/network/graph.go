package network

import (
	"cmp"
	"strconv"
	"strings"

	"limeric/internal/doc"
)

// Graph is all that a file needs of one document.
type Graph struct {
	nodes []node
	// edges have indices in nodes.
	edges []edge
}

type node struct {
	label string
	// values go with nodeAttributes, and are empty where they are unknown.
	values []string
}

type edge struct {
	source, target, weight int
	// values go with edgeAttributes.
	values []string
}

// attribute has a type that both formats know.
type attribute struct{ name, kind string }

var (
	nodeAttributes = []attribute{
		{"document", "string"}, {"entity", "long"}, {"gender", "string"}, {"named", "boolean"},
		{"mentions", "long"}, {"spoken", "long"},
	}
	edgeAttributes = []attribute{{"quotations", "long"}, {"paragraphs", "long"}}
)

// NewGraph returns the graph of d's characters.
func NewGraph(d *doc.Document) *Graph {
	spoken := make([]int, len(d.Entities))
	for _, q := range d.Quotations {
		if isReported(q.Speaker) {
			spoken[q.Speaker.Entity]++
		}
	}
	g, nodeOf := &Graph{}, make([]int, len(d.Entities))
	for i, isCharacter := range Characters(d) {
		if e := &d.Entities[i]; isCharacter {
			label := strings.Join(strings.Fields(cmp.Or(e.Name, d.Slice(e.Mentions[0].Span))), " ")
			nodeOf[i], g.nodes = len(g.nodes), append(g.nodes, node{label, []string{
				d.ID, strconv.Itoa(i), e.Gender, strconv.FormatBool(IsNamed(e)),
				strconv.Itoa(len(e.Mentions)), strconv.Itoa(spoken[i]),
			}})
		}
	}
	for _, e := range Of(d) {
		g.edges = append(g.edges, edge{
			nodeOf[e.Source], nodeOf[e.Target], e.Quotations + e.Paragraphs,
			[]string{strconv.Itoa(e.Quotations), strconv.Itoa(e.Paragraphs)},
		})
	}
	return g
}
