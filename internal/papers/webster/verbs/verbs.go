// Package verbs tells how two predicates are related, by the resources of Webster
// (2016), chapter 7: Brown clusters, FrameNet, narrative schemas and verb pairs.
//
// A Library is immutable, and is used in place in a model file. A look-up does not
// allocate.
package verbs

import "fmt"

// Kind is a kind of resource.
type Kind uint8

// The kinds.
const (
	Brown Kind = iota
	FrameNet
	Pairs
	Schemas
	// FrameClusters are FrameNet's frames, joined where a schema relates their verbs.
	FrameClusters
	// PairsOrBrown is those two together, and has no table of its own.
	PairsOrBrown
	kinds
)

// MaxSchemaSize is the most events that a schema may have.
const MaxSchemaSize = 32

// Resource names one table of a library. Size is that of its schemas, or 0.
type Resource struct {
	Kind Kind
	Size int
}

func (r Resource) String() string {
	name := [kinds]string{"brown", "framenet", "verb-pairs", "schemas", "frame-clusters", "verb-pairs-or-brown"}[r.Kind]
	if r.Size > 0 {
		return fmt.Sprintf("%s-%d", name, r.Size)
	}
	return name
}

// Library is some resources. The zero value has only the Brown clusters of the
// model's lexicon, which any others replace.
type Library struct {
	tables     [kinds][MaxSchemaSize + 1]*table
	frameNames []string
}

func (l *Library) find(r Resource, key uint64) ([]uint32, bool) {
	return l.tables[r.Kind][r.Size].find(key)
}

// Given lists the resources that came from files.
func (l *Library) Given() (all []Resource) {
	for kind := range kinds {
		for size, t := range l.tables[kind] {
			if t != nil {
				all = append(all, Resource{kind, size})
			}
		}
	}
	return all
}

// Missing is an error that names a resource.
type Missing string

func (m Missing) Error() string { return "needs " + string(m) }

// Require explains what is missing, unless the library can answer for r.
func (l *Library) Require(r Resource) error {
	if r.Kind == PairsOrBrown {
		r.Kind = Pairs
	}
	if r.Kind == Brown || l.tables[r.Kind][r.Size] != nil {
		return nil
	}
	schemas := fmt.Sprintf("narrative schemas of size %d", r.Size)
	return Missing([kinds]string{
		FrameNet: "FrameNet's luIndex.xml", Pairs: "verb pairs", Schemas: schemas,
		FrameClusters: "FrameNet's luIndex.xml and " + schemas,
	}[r.Kind])
}

// Only returns a library with no more than the given resources.
func (l *Library) Only(resources ...Resource) *Library {
	only := &Library{}
	for _, r := range resources {
		switch only.tables[r.Kind][r.Size] = l.tables[r.Kind][r.Size]; r.Kind {
		case FrameNet, FrameClusters:
			only.tables[FrameNet], only.frameNames = l.tables[FrameNet], l.frameNames
		case PairsOrBrown:
			only.tables[Pairs], only.tables[Brown] = l.tables[Pairs], l.tables[Brown]
		}
	}
	return only
}

// Without returns the library less one resource.
func (l *Library) Without(r Resource) *Library {
	less := *l
	less.tables[r.Kind][r.Size] = nil
	return &less
}

// Same reports whether two libraries have the very same tables for r.
func (l *Library) Same(other *Library, r Resource) bool {
	return l.Only(r).tables == other.Only(r).tables
}
