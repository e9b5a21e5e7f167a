package compile

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
)

// classRoots names each class's topmost synsets by lemma and sense number.
var classRoots = [lexicon.Classes][]struct {
	lemma string
	sense int
}{
	lexicon.Female:       {{"female_person", 1}},
	lexicon.Male:         {{"male_person", 1}},
	lexicon.Person:       {{"person", 1}},
	lexicon.Organization: {{"organization", 1}},
	lexicon.Location:     {{"location", 1}},
	lexicon.Date:         {{"date", 1}, {"time_period", 1}},
	lexicon.Time:         {{"clock_time", 1}, {"time_unit", 1}},
	lexicon.Money:        {{"money", 1}, {"monetary_unit", 1}},
	lexicon.Percent:      {{"percent", 1}},
	lexicon.Object:       {{"physical_object", 1}},
}

var wordClassFiles = []struct {
	name string
	pos  lexicon.PartsOfSpeech
}{{"noun", lexicon.Noun}, {"verb", lexicon.Verb}, {"adj", lexicon.Adjective}, {"adv", lexicon.Adverb}}

var errRecord = errors.New("not a WordNet 3.0 record")

type synset struct {
	supersense int
	hypernyms  []string
	uses       int
}

// taxonomy is WordNet's nouns. A synset is known by its offset in data.noun.
type taxonomy struct {
	offsets []string
	synsets map[string]*synset
	senses  map[string][]string
	classes map[string]lexicon.PartsOfSpeech
}

// eachRecord gives do the fields of each line of a database file, less its
// gloss. A record has at least the given number of fields.
func eachRecord(dir, name string, least int, do func(fields []string) error) error {
	return eachLine(filepath.Join(dir, name), func(line string) error {
		if strings.HasPrefix(line, " ") { // the licence
			return nil
		}
		line, _, _ = strings.Cut(line, " | ")
		if fields := strings.Fields(line); len(fields) >= least {
			return do(fields)
		}
		return errRecord
	})
}

func (t *taxonomy) readSynset(f []string) error {
	file, err := strconv.Atoi(f[1])
	if err != nil || file < 0 || file >= lexicon.Supersenses {
		return errRecord
	}
	s := &synset{supersense: file, uses: 1} // add-one smoothing
	for i := 4; i+2 < len(f); i++ {
		if (f[i] == "@" || f[i] == "@i") && f[i+2] == "n" {
			s.hypernyms = append(s.hypernyms, f[i+1])
		}
	}
	t.offsets, t.synsets[f[0]] = append(t.offsets, f[0]), s
	return nil
}

func (t *taxonomy) readLemma(f []string, pos lexicon.PartsOfSpeech) error {
	n, err := strconv.Atoi(f[2])
	if err != nil || n < 0 || n > len(f) {
		return errRecord
	}
	t.classes[f[0]] |= pos
	if pos == lexicon.Noun {
		t.senses[f[0]] = f[len(f)-n:]
	}
	return nil
}

func (t *taxonomy) readCount(f []string) error {
	lemma, key, _ := strings.Cut(f[0], "%")
	sense, err1 := strconv.Atoi(f[1])
	count, err2 := strconv.Atoi(f[2])
	if err1 != nil || err2 != nil {
		return errRecord
	}
	if s := t.synsets[t.sense(lemma, sense)]; s != nil && strings.HasPrefix(key, "1:") {
		s.uses += count
	}
	return nil
}

func (t *taxonomy) sense(lemma string, number int) string {
	if senses := t.senses[lemma]; 1 <= number && number <= len(senses) {
		return senses[number-1]
	}
	return ""
}

// lineage is a synset and its hypernyms.
func (t *taxonomy) lineage(offset string) []string {
	all := []string{offset}
	for i := 0; i < len(all); i++ {
		for _, h := range t.synsets[all[i]].hypernyms {
			if t.synsets[h] != nil && !slices.Contains(all, h) {
				all = append(all, h)
			}
		}
	}
	return all
}

func (t *taxonomy) class(lineage []string) lexicon.Class {
	for class, roots := range classRoots {
		for _, root := range roots {
			if slices.Contains(lineage, t.sense(root.lemma, root.sense)) {
				return lexicon.Class(class)
			}
		}
	}
	return lexicon.NoClass
}

func readTaxonomy(dir string) (*taxonomy, error) {
	t := &taxonomy{
		synsets: map[string]*synset{}, senses: map[string][]string{}, classes: map[string]lexicon.PartsOfSpeech{},
	}
	if err := eachRecord(dir, "data.noun", 4, t.readSynset); err != nil {
		return nil, err
	}
	for _, file := range wordClassFiles {
		err := eachRecord(dir, "index."+file.name, 3, func(f []string) error { return t.readLemma(f, file.pos) })
		if err != nil {
			return nil, err
		}
	}
	return t, eachRecord(dir, "cntlist.rev", 3, t.readCount)
}

func wordNet(s modelfile.Sections, dir string) error {
	t, err := readTaxonomy(dir)
	if err != nil {
		return fmt.Errorf("WordNet: %w", err)
	}
	number, uses, total := map[string]uint32{}, map[string]int{}, 0
	for i, offset := range t.offsets {
		number[offset] = uint32(i + 1)
		total += t.synsets[offset].uses
		for _, ancestor := range t.lineage(offset) {
			uses[ancestor] += t.synsets[offset].uses
		}
	}
	synsets := make([]uint32, lexicon.SynsetWidth)
	for _, offset := range t.offsets {
		hypernyms := append(slices.Clone(t.synsets[offset].hypernyms), "", "")
		information := math.Log(float64(total)/float64(uses[offset])) * lexicon.InformationUnit
		synsets = append(synsets, number[hypernyms[0]], number[hypernyms[1]], uint32(t.class(t.lineage(offset)))|
			uint32(t.synsets[offset].supersense)<<lexicon.SupersenseShift|uint32(information)<<lexicon.InformationShift)
	}
	var senses []uint32
	records := map[uint64][]uint32{}
	for _, lemma := range slices.Sorted(maps.Keys(t.classes)) {
		records[hash.String(strings.ReplaceAll(lemma, "_", " "))] = []uint32{
			uint32(t.classes[lemma]) | uint32(len(t.senses[lemma]))<<lexicon.SenseCountShift | uint32(
				len(senses))<<lexicon.SenseOffsetShift,
		}
		for _, offset := range t.senses[lemma] {
			senses = append(senses, number[offset])
		}
	}
	storeTable(s, lexicon.WordNetTable, records)
	s[lexicon.SensesSection], s[lexicon.SynsetsSection] = modelfile.Bytes(senses), modelfile.Bytes(synsets)
	return nil
}

// Irregular is an inflected form that no regular ending explains.
type Irregular struct {
	Form, Lemma string
	Class       lexicon.PartsOfSpeech
}

// Irregulars reads the exception lists in WordNet's folder.
func Irregulars(dir string) ([]Irregular, error) {
	var all []Irregular
	for _, file := range wordClassFiles {
		err := eachRecord(dir, file.name+".exc", 2, func(f []string) error {
			all = append(all, Irregular{f[0], f[1], file.pos})
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("WordNet: %w", err)
		}
	}
	return all, nil
}
