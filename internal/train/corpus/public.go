package corpus

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
)

// Public is a corpus of the data folder that a resolver can learn from.
type Public struct {
	Name     string
	Scheme   scorer.Scheme
	Coverage Coverage
	// Tokenised says that its text is words with spaces between, so they are given in measuring.
	Tokenised bool
	Split     func(Folder, Split) ([]*doc.Document, error)
}

// All is every one.
var All = []Public{
	{Name: "OntoGUM", Split: Folder.OntoGUM},
	{Name: "GUM", Scheme: scorer.GUM, Split: Folder.GUM},
	{Name: "LitBank", Scheme: scorer.LitBank, Coverage: SomeEntities, Tokenised: true, Split: Folder.LitBank},
	{Name: "GAP", Coverage: SomeLinks, Split: Folder.GAP},
	{Name: "WinoGrande", Coverage: SomeLinks, Split: Folder.WinoGrande},
	{Name: "novels", Coverage: Nothing, Split: Folder.Novels},
}

// Named returns the public corpus of that name, in any case.
func Named(name string) (Public, error) {
	var names []string
	for _, p := range All {
		if strings.EqualFold(p.Name, name) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Public{}, fmt.Errorf("no public corpus is named %q: choose from %s", name, strings.Join(names, ", "))
}

// Read returns a split of the corpus.
func (p Public) Read(f Folder, split Split) (Corpus, error) {
	docs, err := p.Split(f, split)
	return Corpus{Name: p.Name, Documents: docs, Scheme: p.Scheme, Coverage: p.Coverage}, err
}

// Without drops the documents whose ids match a pattern, in which * stands for anything but a slash.
func Without(docs []*doc.Document, patterns []string) []*doc.Document {
	return slices.DeleteFunc(docs, func(d *doc.Document) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			matched, _ := path.Match(pattern, d.ID) // A malformed pattern matches nothing.
			return matched
		})
	})
}
