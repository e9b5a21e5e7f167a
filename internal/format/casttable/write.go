// Package casttable writes a book's cast as a table for a spreadsheet, and reads it back as people save it.
//
// A table has a row for each character, and below those one for each section.
package casttable

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/cell"
	"limeric/internal/format/source"
)

// Header names the columns. Without its byte-order mark, Excel reads UTF-8 as a legacy code page.
const Header = source.BOM +
	"document,kind,name,aliases,gender,mentions,quotations,sections,narrator,line,opening,check\n"

const (
	kindCharacter = "character"
	// between parts aliases. A semicolon would start a cell in much of Europe.
	between = " | "
)

// Encode returns the rows of a resolved document.
func Encode(d *doc.Document, separator rune) []byte {
	var out bytes.Buffer
	w := csv.NewWriter(&out)
	w.Comma = separator
	write := func(cells ...string) {
		_ = w.Write(append([]string{cell.Text(d.ID)}, cells...)) // A buffer takes everything.
	}
	cast := doc.Cast{}
	if d.Cast != nil {
		cast = *d.Cast
	}
	spoken := map[int]int{}
	for _, q := range d.Quotations {
		if q.Speaker != nil {
			spoken[q.Speaker.Entity]++
		}
	}
	listed := cast.Characters == nil
	characters, entities := cast.Characters, entitiesOf(d, cast.Characters)
	if listed {
		characters, entities = people(d)
	}
	for i, c := range characters {
		mentions, quotations, check := 0, 0, ""
		if e := entities[i]; e != doc.Unreported {
			mentions, quotations = len(d.Entities[e].Mentions), spoken[e]
		}
		if listed {
			check = checksum(c)
		}
		write(kindCharacter, cell.Text(c.Name), cell.Text(strings.Join(c.Aliases, between)), c.Gender, strconv.Itoa(mentions),
			strconv.Itoa(quotations), sectionList(c.Sections), "", "", "", check)
	}
	for i, s := range cast.Sections {
		write(string(s.Kind), cell.Text(s.Title), "", "", "", "", sectionList([]int{i + 1}), cell.Text(s.Narrator),
			strconv.Itoa(s.Line), cell.Text(s.Opening), "")
	}
	w.Flush()
	return out.Bytes()
}

// entitiesOf returns the index of each character's entity, which is the largest of that name.
func entitiesOf(d *doc.Document, characters []doc.Character) (entities []int) {
	largest := map[string]int{}
	for i, e := range d.Entities {
		if j, ok := largest[e.Name]; !ok || len(e.Mentions) > len(d.Entities[j].Mentions) {
			largest[e.Name] = i
		}
	}
	for _, c := range characters {
		e, ok := largest[c.Name]
		if !ok {
			e = doc.Unreported
		}
		entities = append(entities, e)
	}
	return entities
}

// people lists the named people of a text that was resolved with no cast, the most mentioned first.
func people(d *doc.Document) (characters []doc.Character, entities []int) {
	for i, e := range d.Entities {
		if e.Type == "person" && e.Number != "plural" && e.Aliases != nil && e.Name != "" {
			entities = append(entities, i)
		}
	}
	slices.SortStableFunc(entities, func(a, b int) int {
		return len(d.Entities[b].Mentions) - len(d.Entities[a].Mentions)
	})
	taken := map[string]int{}
	for _, i := range entities {
		e := &d.Entities[i]
		c := doc.Character{Name: oneLine(e.Name), Gender: e.Gender}
		if taken[c.Name]++; taken[c.Name] > 1 {
			c.Name += fmt.Sprintf(" (%d)", taken[c.Name])
		}
		for _, a := range e.Aliases {
			c.Aliases = append(c.Aliases, splitAliases(a.Name)...)
		}
		characters = append(characters, c)
	}
	return characters, entities
}

// checksum tells whether a row has been edited. It starts with a letter that no number has.
func checksum(c doc.Character) string {
	cells := fmt.Appendf(nil, "%q %q %q %v", c.Name, c.Aliases, c.Gender, c.Sections)
	return fmt.Sprintf("k%08x", crc32.ChecksumIEEE(cells))
}

// sectionList starts with a word, or a spreadsheet would take "1-4" for a date.
func sectionList(numbers []int) string {
	var ranges []string
	for i := 0; i < len(numbers); i++ {
		first := numbers[i]
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		if ranges = append(ranges, strconv.Itoa(first)); numbers[i] > first {
			ranges[len(ranges)-1] += "-" + strconv.Itoa(numbers[i])
		}
	}
	switch len(numbers) {
	case 0:
		return ""
	case 1:
		return "section " + ranges[0]
	}
	return "sections " + strings.Join(ranges, ", ")
}
