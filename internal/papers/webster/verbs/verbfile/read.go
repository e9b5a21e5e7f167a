// Package verbfile reads and writes lexical resources in the formats of their
// makers: Brown clusters as Turian et al. (2010) publish them, the narrative schemas
// and verb pairs of Chambers and Jurafsky (2010), and FrameNet's index of lexical units.
package verbfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"limeric/internal/format/fault"
	"limeric/internal/format/source"
	"limeric/internal/papers/webster/verbs"
)

// Read reads files, and the files directly in folders, and tells each one's kind by
// its content. It is an error to give a resource twice. A file in a folder that is of
// no known kind is passed over.
func Read(paths ...string) (*verbs.Sources, error) {
	r := reader{origins: map[verbs.Resource]string{}}
	for _, path := range paths {
		if err := r.readPath(path); err != nil {
			return nil, err
		}
	}
	return &r.Sources, nil
}

type reader struct {
	verbs.Sources
	origins map[verbs.Resource]string
}

var errUnknown = errors.New("not Brown clusters, narrative schemas, verb pairs or FrameNet's luIndex.xml")

func (r *reader) readPath(path string) error {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return r.readFile(path)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return fault.CannotRead(path, err)
	}
	before := len(r.origins)
	for _, entry := range entries {
		if entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if err := r.readFile(filepath.Join(path, entry.Name())); err != nil && !errors.Is(err, errUnknown) {
			return err
		}
	}
	if len(r.origins) == before {
		return fmt.Errorf("%s: its files are %w", path, errUnknown)
	}
	return nil
}

func (r *reader) readFile(path string) error {
	f, err := source.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	var resource verbs.Resource
	start := strings.TrimSpace(string(f.Peek(4096)))
	first, _, _ := strings.Cut(start, "\n")
	switch fields := fieldsOf(first); {
	case strings.HasPrefix(start, schemaStart):
		resource.Kind = verbs.Schemas
		resource.Size, err = r.readSchemas(f)
	case strings.HasPrefix(start, "<") && strings.Contains(start, "<luIndex"):
		resource.Kind, err = verbs.FrameNet, r.readFrames(f)
	case isClustered(fields):
		resource.Kind, err = verbs.Brown, r.readClusters(f)
	case isPair(fields):
		resource.Kind, err = verbs.Pairs, r.readPairs(f)
	default:
		return fmt.Errorf("%s: %w", path, errUnknown)
	}
	if err != nil {
		return f.Fail("", err)
	}
	if earlier, ok := r.origins[resource]; ok {
		return fmt.Errorf("%s and %s both hold %v: give one of them", earlier, path, resource)
	}
	r.origins[resource] = path
	return nil
}

// fieldsOf splits at tabs, or at spaces where there are none.
func fieldsOf(line string) []string {
	if line = strings.TrimSpace(line); strings.Contains(line, "\t") {
		return strings.Split(line, "\t")
	}
	return strings.Fields(line)
}

func eachLine(f *source.File, read func(text string) error) error {
	for line, err := range f.Lines() {
		if err != nil {
			return err
		}
		if line.Blank() {
			continue
		}
		if err := read(line.Text); err != nil {
			return fault.Errorf(line.Number, "%v", err)
		}
	}
	return nil
}

func isCount(field string) bool {
	n, err := strconv.Atoi(field)
	return err == nil && n >= 0
}

func isClustered(fields []string) bool {
	return (len(fields) == 2 || len(fields) == 3 && isCount(fields[2])) && strings.Trim(fields[0], "01") == ""
}

func isPair(fields []string) bool { return len(fields) == 3 && isCount(fields[2]) }

func (r *reader) readClusters(f *source.File) error {
	return eachLine(f, func(text string) error {
		fields := fieldsOf(text)
		if !isClustered(fields) {
			return errors.New("want a path of zeros and ones, a word and its count")
		}
		count, _ := strconv.Atoi(append(fields, "0")[2])
		r.Clusters = append(r.Clusters, verbs.ClusteredWord{Path: fields[0], Word: fields[1], Count: count})
		return nil
	})
}

func (r *reader) readPairs(f *source.File) error {
	r.Pairs = map[[2]string]int{}
	return eachLine(f, func(text string) error {
		fields := fieldsOf(strings.ToLower(text))
		if !isPair(fields) {
			return errors.New("want two verbs and a count")
		}
		count, _ := strconv.Atoi(fields[2])
		r.Pairs[[2]string{fields[0], fields[1]}] += count
		return nil
	})
}
