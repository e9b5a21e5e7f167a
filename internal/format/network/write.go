package network

import (
	"encoding/xml"
	"fmt"
	"strings"
)

// Encoder writes the graphs of a batch as one, with the nodes of each document apart from the rest. It holds the
// edges back until the end, since NetworkX reads only a GEXF file's first list of nodes and its first of edges.
type Encoder struct {
	syntax       *Syntax
	nodes, edges int
	held         []byte
}

// NewEncoder returns an encoder at the start of a file, whose first bytes are the syntax's Head.
func NewEncoder(s *Syntax) *Encoder { return &Encoder{syntax: s} }

// Encode returns the nodes of g.
func (e *Encoder) Encode(g *Graph) (out []byte) {
	s := e.syntax
	for _, link := range g.edges {
		e.held = fmt.Appendf(e.held, s.edge, e.edges, e.nodes+link.source, e.nodes+link.target, link.weight,
			s.values(edgeAttributes, link.values))
		e.edges++
	}
	for _, n := range g.nodes {
		out = fmt.Appendf(out, s.node, e.nodes, escape(n.label), s.values(nodeAttributes, n.values))
		e.nodes++
	}
	return out
}

// End returns the rest of the file.
func (e *Encoder) End() []byte { return fmt.Appendf(nil, e.syntax.tail, e.held) }

// Syntax is a file format, as templates for fmt.
type Syntax struct {
	// head takes the declarations for nodes and those for edges, and declaration a name, a type and its owner.
	head, declaration string
	// node takes an id, a label and values, edge an id, two nodes, a weight and values, and value a name and a text.
	node, edge, value string
	// tail takes the edges.
	tail string
}

// GEXF is version 1.2, which more programs read than 1.3.
var GEXF = &Syntax{
	head: xml.Header + `<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">
<graph defaultedgetype="directed" mode="static">
<attributes class="node">
%s</attributes>
<attributes class="edge">
%s</attributes>
<nodes>
`,
	declaration: `<attribute id="%[1]s" title="%[1]s" type="%[2]s"/>` + "\n",
	node:        `<node id="%d" label="%s"><attvalues>%s</attvalues></node>` + "\n",
	edge:        `<edge id="%d" source="%d" target="%d" weight="%d"><attvalues>%s</attvalues></edge>` + "\n",
	value:       `<attvalue for="%s" value="%s"/>`,
	tail:        "</nodes>\n<edges>\n%s</edges>\n</graph>\n</gexf>\n",
}

// GraphML has the label and the weight under the names that Gephi looks for.
var GraphML = &Syntax{
	head: xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
%s<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
%s<graph edgedefault="directed">
`,
	declaration: `<key id="%[1]s" for="%[3]s" attr.name="%[1]s" attr.type="%[2]s"/>` + "\n",
	node:        `<node id="%d"><data key="label">%s</data>%s</node>` + "\n",
	edge:        `<edge id="%d" source="%d" target="%d"><data key="weight">%d</data>%s</edge>` + "\n",
	value:       `<data key="%s">%s</data>`,
	tail:        "%s</graph>\n</graphml>\n",
}

// Head is a file up to its first node.
func (s *Syntax) Head() string {
	declare := func(owner string, attributes []attribute) string {
		var out strings.Builder
		for _, a := range attributes {
			fmt.Fprintf(&out, s.declaration, a.name, a.kind, owner)
		}
		return out.String()
	}
	return fmt.Sprintf(s.head, declare("node", nodeAttributes), declare("edge", edgeAttributes))
}

func (s *Syntax) values(attributes []attribute, values []string) (out []byte) {
	for i, value := range values {
		if value != "" {
			out = fmt.Appendf(out, s.value, attributes[i].name, escape(value))
		}
	}
	return out
}

// escape also replaces the characters that XML cannot hold.
func escape(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // A builder takes everything.
	return out.String()
}
