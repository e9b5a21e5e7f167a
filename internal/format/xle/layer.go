package xle

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// Layer is a folder of XLE's parses. Those of a document are the files in the
// subfolder that is named by its id, or else the terms of the one file ID.pl.
type Layer string

// Attach gives each sentence of d an f-structure, which is empty where XLE has no parse.
//
// A parse is placed by its letters and digits, so the files may have any names, and
// XLE may have split the text in its own way. One that is nowhere in d is an error.
func (l Layer) Attach(d *doc.Document) error {
	err := l.attach(d)
	if e, ok := errors.AsType[*fault.Error](err); ok {
		e.ID, e.Origin = d.ID, d.Origin
	}
	return err
}

func (l Layer) attach(d *doc.Document) error {
	paths, err := l.files(d.ID)
	if err != nil {
		return err
	}
	a := alignment{sentences: d.Sentences, spelling: spell(d.Sentences...), fits: make([]fit, len(d.Sentences))}
	for _, s := range d.Sentences {
		s.FStructure = &doc.FStructure{}
	}
	for _, path := range paths {
		parsed, err := readFile(path)
		if err != nil {
			return err
		}
		for _, parse := range parsed.Sentences {
			if !a.place(parse) {
				err := fmt.Errorf("its sentence %.60q is not in the document %s", parsed.Slice(parse.Span(parse.All())), d.ID)
				return &fault.Error{Code: fault.Malformed, Path: path, Err: err}
			}
		}
	}
	return nil
}

// files tries the id, and then its last part without a suffix, as "story" for
// "texts/story.txt". No id leads out of the folder.
func (l Layer) files(id string) ([]string, error) {
	base := filepath.Base(source.Uncompressed(id))
	stem := strings.TrimSuffix(base, filepath.Ext(base))
	for _, name := range []string{id, stem} {
		if !filepath.IsLocal(name) || filepath.Clean(name) == "." {
			continue
		}
		path := filepath.Join(string(l), name)
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return list(path)
		}
		if file, ok := source.Sibling(path, "", Suffix); ok {
			return []string{file}, nil
		}
	}
	err := fmt.Errorf("no parses: %s has no folder %q and no file %q", l, stem, stem+Suffix)
	return nil, &fault.Error{Code: fault.Unreadable, Err: err}
}

func list(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fault.CannotRead(folder, err)
	}
	for _, entry := range entries {
		if name := strings.ToLower(entry.Name()); strings.HasSuffix(source.Uncompressed(name), Suffix) && name[0] != '.' {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths, nil
}

func readFile(path string) (*doc.Document, error) {
	f, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Read(f)
}

// spelling is the letters and digits of some sentences, run together in lower case.
type spelling struct {
	letters string
	// starts has, for each sentence, where each of its words starts in letters, and where the last ends.
	starts [][]int
}

func spell(sentences ...*doc.Sentence) (s spelling) {
	var letters strings.Builder
	for _, sentence := range sentences {
		starts := []int{letters.Len()}
		for _, w := range sentence.Words {
			for _, r := range w.Form {
				if unicode.IsLetter(r) || unicode.IsDigit(r) {
					letters.WriteRune(unicode.ToLower(r))
				}
			}
			starts = append(starts, letters.Len())
		}
		s.starts = append(s.starts, starts)
	}
	s.letters = letters.String()
	return s
}

// fit is how well a parse suits a sentence: by the letters that they share, and then by the fewest others.
type fit struct{ shared, others int }

type alignment struct {
	sentences []*doc.Sentence
	spelling
	fits []fit
}

// place offers a parse to each sentence in which it occurs as whole words, so that
// a repeated one needs only one file. It reports whether there is any.
func (a *alignment) place(parse *doc.Sentence) (found bool) {
	own := spell(parse)
	for at := 0; own.letters != ""; at++ {
		next := strings.Index(a.letters[at:], own.letters)
		if next < 0 {
			return found
		}
		at += next
		end := at + len(own.letters)
		first := sort.Search(len(a.starts), func(i int) bool { return slices.Max(a.starts[i]) > at })
		last := sort.Search(len(a.starts), func(i int) bool { return slices.Max(a.starts[i]) >= end })
		if !slices.Contains(a.starts[first], at) || !slices.Contains(a.starts[last], end) {
			continue
		}
		found = true
		for i := first; i <= last; i++ {
			a.offer(i, parse.FStructure, own.starts[0], at)
		}
	}
	return true
}

// offer gives sentence i a parse that starts at a letter, unless it has one that fits as well.
func (a *alignment) offer(i int, f *doc.FStructure, parseStarts []int, at int) {
	starts, length := a.starts[i], slices.Max(parseStarts)
	shared := min(slices.Max(starts), at+length) - max(starts[0], at)
	if best := a.fits[i]; shared < best.shared || shared == best.shared && length-shared >= best.others {
		return
	}
	a.fits[i] = fit{shared, length - shared}
	mapped := *f
	mapped.Phi = slices.Repeat([]int{doc.NoMatrix}, len(starts)-1)
	for word := range mapped.Phi {
		if letter := starts[word] - at; starts[word+1] > starts[word] && 0 <= letter && letter < length {
			mapped.Phi[word] = f.Phi[sort.SearchInts(parseStarts, letter+1)-1]
		}
	}
	a.sentences[i].FStructure = &mapped
}
