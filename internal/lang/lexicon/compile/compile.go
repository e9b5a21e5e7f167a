// Package compile turns the published lexical resources into a model's lexicon.
package compile

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/bits"
	"os"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
)

// Sources are the paths of the resources.
type Sources struct {
	// Brown has lines of a bit path, a word and a count.
	Brown string
	// BergsmaLin are the parts of the gender and number counts.
	BergsmaLin []string
	// FirstNames has lines of a name and its male and female counts.
	FirstNames string
	// WordNet is the folder of WordNet 3.0's database.
	WordNet string
}

// Rarer rows are left out: they are most of the bytes and little evidence.
const (
	leastWordUses   = 8
	leastPhraseUses = 50
	leastChildren   = 10
	commonChildren  = 12_000
)

// Lexicon returns the sections that lexicon.Open reads.
func Lexicon(src Sources) (modelfile.Sections, error) {
	s := modelfile.Sections{}
	return s, errors.Join(brown(s, src.Brown), usage(s, src.BergsmaLin), firstNames(s, src.FirstNames),
		wordNet(s, src.WordNet))
}

func storeTable[T modelfile.Number](s modelfile.Sections, name string, records map[uint64][]T) {
	keys := slices.Collect(maps.Keys(records))
	s[name+lexicon.IndexSuffix] = hash.BuildIndex(keys)
	var flat []T
	for _, k := range keys {
		flat = append(flat, records[k]...)
	}
	s[name] = modelfile.Bytes(flat)
}

// eachLine reads a plain or gzipped file, and gives an error of do its place.
func eachLine(path string, do func(line string) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	var r io.Reader = f
	if strings.HasSuffix(path, ".gz") {
		if r, err = gzip.NewReader(f); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	lines := bufio.NewScanner(r)
	for n := 1; lines.Scan(); n++ {
		if err := do(lines.Text()); err != nil {
			return fmt.Errorf("%s:%d: %w", path, n, err)
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// counted splits a line into a phrase and the n counts after its tab.
func counted(line string, n int) (phrase string, counts []int, total int, err error) {
	phrase, rest, _ := strings.Cut(line, "\t")
	for field := range strings.FieldsSeq(rest) {
		c, err := strconv.Atoi(field)
		if err != nil {
			return "", nil, 0, fmt.Errorf("%q is not a count", field)
		}
		counts, total = append(counts, c), total+c
	}
	if len(counts) != n {
		return "", nil, 0, fmt.Errorf("%d counts after the tab, want %d", len(counts), n)
	}
	return phrase, counts, total, nil
}

func share(count, total int) uint8 { return uint8((255*count + total/2) / total) }
func evidence(total int) uint8     { return uint8(bits.Len(uint(total))) }

func brown(s modelfile.Sections, path string) error {
	records := map[uint64][]uint32{}
	err := eachLine(path, func(line string) error {
		fields := strings.Split(line, "\t")
		padded := "1" + fields[0] + strings.Repeat("0", lexicon.ClusterBits)
		cluster, err := strconv.ParseUint(padded[:1+lexicon.ClusterBits], 2, 32)
		if err != nil || len(fields) < 2 {
			return errors.New("want a bit path, a tab and a word")
		}
		records[hash.String(fields[1])] = []uint32{uint32(cluster)}
		return nil
	})
	storeTable(s, lexicon.BrownTable, records)
	return err
}

func usage(s modelfile.Sections, paths []string) error {
	records := map[uint64][]uint8{}
	for _, path := range paths {
		err := eachLine(path, func(line string) error {
			phrase, c, total, err := counted(line, 4)
			least := leastWordUses
			if strings.Contains(strings.Trim(phrase, "! "), " ") {
				least = leastPhraseUses
			}
			if total >= least {
				records[hash.String(phrase)] = []uint8{
					share(c[0], total), share(c[1], total), share(c[2], total), share(c[3], total), evidence(total),
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	storeTable(s, lexicon.UsageTable, records)
	return nil
}

func firstNames(s modelfile.Sections, path string) error {
	records := map[uint64][]uint8{}
	var common []string
	err := eachLine(path, func(line string) error {
		name, c, total, err := counted(line, 2)
		if total >= leastChildren {
			records[hash.String(strings.ToLower(name))] = []uint8{share(c[1], total), evidence(total)}
		}
		if total >= commonChildren && name != "" {
			common = append(common, strings.ToUpper(name[:1])+name[1:])
		}
		return err
	})
	storeTable(s, lexicon.FirstNameTable, records)
	s[lexicon.CommonNamesSection] = []byte(strings.Join(common, "\n"))
	return err
}
