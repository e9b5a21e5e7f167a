package format

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/conllu"
	"limeric/internal/format/html"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/network"
)

// Encoder turns documents into the successive parts of one file. Any goroutine may
// call Prepare, and one calls the rest.
type Encoder struct {
	opts   WriteOptions
	writer *writer
	conllu *conllu.Encoder
	// graphs is nil unless the format is one of networks.
	graphs *network.Encoder
	// started tells whether the file has any bytes.
	started bool
	lost    losses
}

// NewEncoder fails only on a format that cannot be written.
func NewEncoder(opts WriteOptions) (*Encoder, error) {
	i := slices.Index(Writable(), opts.To)
	if i < 0 {
		return nil, fmt.Errorf("unknown output format %q: choose from %s", opts.To, strings.Join(Writable(), ", "))
	}
	e := &Encoder{opts: opts, writer: &writers[i]}
	e.conllu = conllu.NewEncoder(e.lost.add)
	if e.writer.graph != nil {
		e.graphs = network.NewEncoder(e.writer.graph)
	}
	return e, nil
}

// NeedsWords reports whether documents must have their sentences.
func (e *Encoder) NeedsWords() bool { return e.writer.words }

// NeedsProfiles reports whether the format shows the entities' profiles.
func (e *Encoder) NeedsProfiles() bool { return e.writer.profiles }

// Resumable reports whether State is all that the rest of the file depends on.
func (e *Encoder) Resumable() bool { return e.graphs == nil }

// Part is a document that is ready to join a file. A caller with an encoding of
// its own sets Data.
type Part struct {
	Data []byte
	// Write, where it is set, gives the bytes of a long document, in pieces of whole characters. They
	// come before those of Join.
	Write func(io.Writer) error
	lost  losses
	// waiting is a document, and graph a network, that can only be encoded in its turn.
	waiting *doc.Document
	graph   *network.Graph
}

// Long reports whether d's encoding is better written as it is made. Explanations make it far longer than the text.
func Long(d *doc.Document) bool {
	return len(d.Text) >= 256<<10 || d.Decisions != nil && len(d.Text) >= 16<<10
}

// Prepare does what can be done of encoding d without the documents before it.
func (e *Encoder) Prepare(d *doc.Document) (Part, error) {
	if e.writer.write != nil && Long(d) {
		return Part{Write: func(w io.Writer) error { return e.writer.write(w, d, e.opts) }}, nil
	}
	return e.prepareWhole(d)
}

func (e *Encoder) prepareWhole(d *doc.Document) (p Part, err error) {
	if e.graphs != nil {
		return Part{graph: network.NewGraph(d)}, nil
	}
	if e.writer.encode == nil {
		return Part{waiting: d}, nil
	}
	p.Data, err = e.writer.encode(d, e.opts, p.lost.add)
	return p, err
}

// Join returns the next bytes of the file.
func (e *Encoder) Join(p Part) []byte {
	if p.waiting != nil {
		p.Data = e.conllu.Encode(p.waiting)
	}
	if p.graph != nil {
		p.Data = e.graphs.Encode(p.graph)
	}
	for _, what := range p.lost {
		e.lost.add(what)
	}
	if e.started = e.started || p.Write != nil; len(p.Data) == 0 {
		return nil
	}
	before := e.writer.between
	if !e.started {
		before, e.started = e.head(), true
	}
	return slices.Insert(p.Data, 0, []byte(before)...)
}

// Encode is Prepare and Join. For brat it returns the .ann file, and d's text goes beside it.
func (e *Encoder) Encode(d *doc.Document) ([]byte, error) {
	p, err := e.prepareWhole(d)
	if err != nil {
		return nil, err
	}
	return e.Join(p), nil
}

// End returns the last bytes of the file.
func (e *Encoder) End() (end []byte) {
	if !e.started {
		end = []byte(e.head())
	}
	switch {
	case e.graphs != nil:
		return append(end, e.graphs.End()...)
	case e.writer.tail != nil:
		return append(end, e.writer.tail()...)
	}
	return end
}

func (e *Encoder) head() string {
	if e.writer.head == nil {
		return ""
	}
	return e.writer.head(e.opts)
}

// State is what an Encoder knows of the documents before.
type State struct {
	Started bool         `json:"started,omitempty"`
	Lost    []string     `json:"lost,omitempty"`
	CoNLLU  conllu.State `json:"conllu,omitzero"`
}

// State returns what another Encoder needs to go on with the file.
func (e *Encoder) State() State { return State{e.started, slices.Clip(e.lost), e.conllu.State()} }

// Restore goes on from a state.
func (e *Encoder) Restore(s State) {
	e.started, e.lost = s.Started, s.Lost
	e.conllu.Restore(s.CoNLLU)
}

// EncodeError returns what stands for a document that failed, which in most formats is nothing.
func (e *Encoder) EncodeError(failure *Error) []byte {
	switch e.opts.To {
	case "jsonl":
		return jsonl.EncodeError(failure)
	case "html":
		return e.Join(Part{Data: html.EncodeError(failure)})
	}
	return nil
}

// Audit adds to Lost the layers of d that the format has no place for.
func (e *Encoder) Audit(d *doc.Document) {
	if !e.writer.summary {
		for _, what := range unheld(d, e.opts.To) {
			e.lost.add(what)
		}
	}
}

// Lost names, once each, what has been left out so far.
func (e *Encoder) Lost() []string { return e.lost }

// losses names things once each, in the order in which they were lost.
type losses []string

func (l *losses) add(what string) {
	if !slices.Contains(*l, what) {
		*l = append(*l, what)
	}
}
