package main

import (
	"slices"
	"strings"

	"limeric/internal/doc"
)

// overlap tells, for the text of each dev document, whether a training document has it too. Ids would not do:
// a copy may have another, and two files may both number their documents from 1.
type overlap map[string]bool

// unspaced is the same for a text and its tokens.
func unspaced(d *doc.Document) string { return strings.Join(strings.Fields(d.Text), "") }

func newOverlap(dev []*doc.Document) overlap {
	o := overlap{}
	for _, d := range dev {
		o[unspaced(d)] = false
	}
	return o
}

// see is told of a training document.
func (o overlap) see(d *doc.Document) {
	if len(o) == 0 {
		return
	}
	text := unspaced(d)
	if _, inDev := o[text]; inDev {
		o[text] = true
	}
}

// heldOut returns the dev documents that training does not have, and fails where there are only others.
func (o overlap) heldOut(std *streams, path string, dev []*doc.Document) ([]*doc.Document, error) {
	trainedOn := func(d *doc.Document) bool { return o[unspaced(d)] }
	first := slices.IndexFunc(dev, trainedOn)
	if first < 0 {
		return dev, nil
	}
	rest := slices.DeleteFunc(slices.Clone(dev), trainedOn)
	if len(rest) == 0 {
		return nil, usagef("--dev %s: all its documents are also training documents, so its scores would mean nothing: "+
			"hold some out of training, or leave out --dev", path)
	}
	std.warnf("--dev %s: %d of its %d documents, such as %s, are also training documents, and so are not scored",
		path, len(dev)-len(rest), len(dev), dev[first].ID)
	return rest, nil
}
