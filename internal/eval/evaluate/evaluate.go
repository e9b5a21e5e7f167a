// Package evaluate scores a corpus: in all, by document and by genre, with the
// measures of GAP and WinoBias where the key is one of those, and against the
// scores of another system.
package evaluate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/eval/headword"
	"limeric/internal/eval/match"
	"limeric/internal/eval/metric"
	"limeric/internal/format/conllu"
	"limeric/internal/format/gap"
)

// Totals adds up documents for every measure. The zero value is an empty corpus.
type Totals struct {
	metric.Tally
	// Overlap is the mention overlap ratio, and Zeros the score of zero anaphors.
	Overlap, Zeros metric.Counts
	GAP            GAP
	WinoBias       WinoBias
	Documents      int
}

func (t *Totals) add(u *Totals) {
	t.Merge(&u.Tally)
	t.Overlap.Add(u.Overlap)
	t.Zeros.Add(u.Zeros)
	t.GAP.add(&u.GAP)
	t.WinoBias.add(&u.WinoBias)
	t.Documents += u.Documents
}

// HasZeros reports whether either side has a zero that is an anaphor.
func (t *Totals) HasZeros() bool { return t.Zeros.Key+t.Zeros.Response > 0 }

// Group is the totals of one document, or of one genre.
type Group struct {
	Name string
	Totals
}

// Report is the scores of a corpus.
type Report struct {
	Totals
	// ByDocument is in the key's order.
	ByDocument []Group
	// Repeated counts the mentions that a side had more than once.
	Repeated int
	// Heads lists what heads were found from, where the annotation named none.
	Heads []headword.Source
}

// Score scores every pair. It fails where the method needs heads and a document
// has none.
func Score(pairs []align.Pair, settings match.Settings) (*Report, error) {
	r := &Report{ByDocument: make([]Group, len(pairs))}
	for i, pair := range pairs {
		settings := settings
		// GAP has its own rule for matching, and no heads.
		if _, ok := gap.RowOf(pair.Key); ok {
			settings.Method = match.Exact
		}
		matched, err := match.Mentions(pair, settings)
		if err != nil {
			return nil, fmt.Errorf("document %s: %w", pair.Key.ID, err)
		}
		g := &r.ByDocument[i]
		g.Name, g.Documents = pair.Key.ID, 1
		g.AddPartitions(matched.Key, matched.Response)
		g.Overlap, g.Zeros = matched.Overlap, matched.Zeros
		// The reference scorer neither reads CoNLL-U nor matches by heads.
		g.CorefUD = conllu.IsSourceOf(pair.Key) || settings.Method != match.Exact
		g.GAP.score(pair)
		g.WinoBias.score(pair, matched)

		r.add(&g.Totals)
		r.Repeated += matched.Repeated
		if matched.Heads != "" && !slices.Contains(r.Heads, matched.Heads) {
			r.Heads = append(r.Heads, matched.Heads)
		}
	}
	return r, nil
}

// ByGenre adds up the documents of each genre, in order of name.
func (r *Report) ByGenre() []Group {
	var groups []Group
	for i := range r.ByDocument {
		genre := Genre(r.ByDocument[i].Name)
		at, found := slices.BinarySearchFunc(groups, genre, func(g Group, name string) int {
			return strings.Compare(g.Name, name)
		})
		if !found {
			groups = slices.Insert(groups, at, Group{Name: genre})
		}
		groups[at].add(&r.ByDocument[i].Totals)
	}
	return groups
}

// unknownGenre is the genre of a document whose id names none.
const unknownGenre = "unknown"

var folderPattern = regexp.MustCompile(`([^/\\]+)[/\\][^/\\]+$`)

// Genre is the genre that a document's id names, or else its folder.
func Genre(id string) string {
	if genre := doc.Genre(id); genre != "" {
		return genre
	}
	if m := folderPattern.FindStringSubmatch(id); m != nil {
		return m[1]
	}
	return unknownGenre
}
