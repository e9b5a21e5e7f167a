package corpus

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"limeric/internal/doc"
)

// Novel is a book of the Project Dialogism Novel Corpus (PDNC), which is for measuring only.
type Novel struct {
	Name, Text string
	Characters []Character
	Quotations []Quotation
}

// Character is one of a Novel's.
type Character struct {
	Name    string
	Aliases []string
	// Gender is "M" or "F" where it is known. Category is "major", "intermediate" or "minor".
	Gender, Category string
}

// Quotation is a turn of speech. Its parties are named as a Character is.
type Quotation struct {
	// Parts are the bytes between the marks. There are several where a tag interrupts it.
	Parts      []doc.Span
	Speaker    string
	Addressees []string
	// Type is "Explicit" where a tag names the speaker, "Anaphoric" where it has a pronoun or
	// a description, and "Implicit" where there is none.
	Type string
}

// PDNC returns the novels whose folders' names match, or with nil all.
func (f Folder) PDNC(only *regexp.Regexp) (novels []Novel, err error) {
	folders, err := os.ReadDir(f.Path("pdnc", "data"))
	for _, folder := range folders {
		if !folder.IsDir() || only != nil && !only.MatchString(folder.Name()) {
			continue
		}
		novel, err := readNovel(f.Path("pdnc", "data", folder.Name()))
		if err != nil {
			return nil, fmt.Errorf("PDNC's %s: %w", folder.Name(), err)
		}
		novels = append(novels, novel)
	}
	if err == nil && novels == nil {
		err = fmt.Errorf("%s has no such novel", f.Path("pdnc", "data"))
	}
	return novels, err
}

func readNovel(folder string) (n Novel, err error) {
	text, err := readMaybeGzipped(filepath.Join(folder, "novel_text.txt"))
	if err != nil {
		return n, err
	}
	n.Name, n.Text = filepath.Base(folder), string(text)
	characters, err := readRows(filepath.Join(folder, "character_info.csv"))
	if err != nil {
		return n, err
	}
	for _, row := range characters {
		n.Characters = append(n.Characters,
			Character{row["Main Name"], pythonStrings(row["Aliases"]), row["Gender"], row["Category"]})
	}
	quotations, err := readRows(filepath.Join(folder, "quotation_info.csv"))
	var starts []int // The "byte spans" count characters.
	for i := range n.Text + " " {
		starts = append(starts, i)
	}
	for _, row := range quotations {
		q := Quotation{Speaker: row["speaker"], Addressees: pythonStrings(row["addressees"]), Type: row["quoteType"]}
		var spans [][2]uint
		if err := json.Unmarshal([]byte(row["quoteByteSpans"]), &spans); err != nil {
			return n, fmt.Errorf("quotation %s: %w", row["quoteID"], err)
		}
		for _, s := range spans {
			if max(s[0], s[1]) >= uint(len(starts)) {
				return n, fmt.Errorf("quotation %s lies beyond the text", row["quoteID"])
			}
			q.Parts = append(q.Parts, doc.Span{Start: starts[s[0]], End: starts[s[1]]})
		}
		n.Quotations = append(n.Quotations, q)
	}
	return n, err
}

func readMaybeGzipped(path string) ([]byte, error) {
	packed, err := os.ReadFile(path + ".gz")
	if errors.Is(err, fs.ErrNotExist) {
		return os.ReadFile(path)
	} else if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, fmt.Errorf("%s.gz: %w", path, err)
	}
	return io.ReadAll(r)
}

// readRows returns the rows of a CSV file by the names in its header.
func readRows(path string) (rows []map[string]string, err error) {
	data, err := readMaybeGzipped(path)
	if err != nil {
		return nil, err
	}
	records, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	for i := 1; i < len(records); i++ {
		row := map[string]string{}
		for j, name := range records[0] {
			row[name] = records[i][j]
		}
		rows = append(rows, row)
	}
	return rows, err
}

var pythonString = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`)

// pythonStrings returns the items of a list or a set as Python prints it.
func pythonStrings(printed string) (items []string) {
	for _, s := range pythonString.FindAllString(printed, -1) {
		items = append(items, strings.NewReplacer(`\'`, `'`, `\n`, " ").Replace(s[1:len(s)-1]))
	}
	return items
}
