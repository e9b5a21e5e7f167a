package casttable

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/source"
)

// Table is the casts of one or more documents.
type Table struct {
	ids   []string
	casts map[string]*doc.Cast
}

// Parse reads a table with commas, semicolons or tabs. Columns may be in any order, and
// only "name" and "aliases" are needed.
func Parse(text string) (*Table, error) {
	all, err := rows(text)
	if err != nil {
		return nil, err
	}
	t, byID := &Table{casts: map[string]*doc.Cast{}}, map[string][]row{}
	// A row that someone adds belongs with those above it.
	id := ""
	if i := slices.IndexFunc(all, func(r row) bool { return r.cells["document"] != "" }); i >= 0 {
		id = all[i].cells["document"]
	}
	for _, r := range all {
		if id = cmp.Or(r.cells["document"], id); byID[id] == nil {
			t.ids = append(t.ids, id)
		}
		byID[id] = append(byID[id], r)
	}
	for _, id := range t.ids {
		if t.casts[id], err = parseCast(byID[id]); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// For returns the cast of a document, or nil. The table of one document holds for any. In that of several, a file
// is also found from another folder.
func (t *Table) For(id string) *doc.Cast {
	if t == nil {
		return nil
	}
	if len(t.ids) == 1 {
		return t.casts[t.ids[0]]
	}
	if cast, ok := t.casts[id]; ok {
		return cast
	}
	base := func(id string) string { return path.Base(strings.ReplaceAll(id, `\`, "/")) }
	same := slices.DeleteFunc(slices.Clone(t.ids), func(other string) bool { return base(other) != base(id) })
	if len(same) != 1 {
		return nil
	}
	return t.casts[same[0]]
}

// parseCast returns nil for rows that say nothing new.
func parseCast(all []row) (*doc.Cast, error) {
	var characters, sections []row
	for _, r := range all {
		kind := strings.ToLower(oneLine(r.cells["kind"]))
		switch r.cells["kind"] = kind; {
		case kind == kindCharacter || kind == "" && r.cells["line"] == "":
			characters = append(characters, r)
		case kind == "" || slices.Contains(doc.SectionKinds[:], doc.SectionKind(kind)):
			sections = append(sections, r)
		default:
			return nil, r.errorf("unknown kind %.40q: choose %s or one of %q", kind, kindCharacter, doc.SectionKinds)
		}
	}
	cast := &doc.Cast{}
	numbers, err := parseSections(cast, sections)
	if err != nil {
		return nil, err
	}
	edited, genders := false, map[string]string{}
	for _, r := range characters {
		c, err := parseCharacter(r, numbers)
		if err != nil {
			return nil, err
		}
		if other := genders[c.Name]; other != "" && c.Gender != "" && other != c.Gender {
			return nil, r.errorf("%q is %s here, and %s in an earlier row of that name", c.Name, c.Gender, other)
		}
		genders[c.Name], edited = cmp.Or(c.Gender, genders[c.Name]), edited || r.cells["check"] != checksum(c)
		cast.Characters = append(cast.Characters, c)
	}
	// The people of a short text are a result, and no evidence until someone corrects them.
	if !edited && !slices.ContainsFunc(cast.Sections, func(s doc.CastSection) bool { return s.Narrator != "" }) {
		cast.Characters = nil
	}
	if cast.Characters == nil && cast.Sections == nil {
		return nil, nil
	}
	return cast, nil
}

// parseSections puts them in the text's order. It returns the number that each has in the cast by the one that it
// has in the table, or nil where there are none.
func parseSections(cast *doc.Cast, all []row) (numbers map[int]int, err error) {
	lines := map[int]int{}
	for _, r := range all {
		// A spreadsheet may group the digits, or add decimals.
		digits := strings.Map(func(r rune) rune {
			if strings.ContainsRune(",.' \u00a0\u202f", r) {
				return -1
			}
			return r
		}, noDecimals().ReplaceAllString(r.cells["line"], ""))
		if lines[r.line], err = strconv.Atoi(digits); err != nil || lines[r.line] < 1 {
			return nil, r.errorf("a section needs the number of its first line in the text, and has %.40q", r.cells["line"])
		}
	}
	slices.SortStableFunc(all, func(a, b row) int { return lines[a.line] - lines[b.line] })
	for i, r := range all {
		if i > 0 && lines[r.line] == lines[all[i-1].line] {
			return nil, r.errorf("another section starts at line %d of the text too", lines[r.line])
		}
		own, err := parseList(r)
		if err != nil {
			return nil, err
		}
		if numbers == nil {
			numbers = map[int]int{}
		}
		if len(own) == 1 && numbers[own[0]] == 0 {
			numbers[own[0]] = i + 1
		}
		cast.Sections = append(cast.Sections, doc.CastSection{
			Kind: cmp.Or(doc.SectionKind(r.cells["kind"]), doc.SectionText), Title: oneLine(r.cells["name"]),
			Line: lines[r.line], Opening: r.cells["opening"], Narrator: oneLine(r.cells["narrator"]),
		})
	}
	return numbers, nil
}

var (
	noDecimals = source.Pattern(`[.,]00?\z`)
	listItem   = source.Pattern(`(?i)\A(?:sections?\s*)?(\d{1,5})(?:\.0)?` +
		`(?:\s*(?:[-–—]|to)\s*(?:sections?\s*)?(\d{1,5}))?\z`)
)

// mostListed bounds the sections that one row names.
const mostListed = 10_000

// parseList reads a cell such as "sections 1-4, 9".
func parseList(r row) (numbers []int, err error) {
	for _, item := range splitAliases(strings.ReplaceAll(r.cells["sections"], " and ", ",")) {
		m := listItem().FindStringSubmatch(item)
		if m == nil {
			return nil, r.errorf(`cannot read the sections %.40q: write them as "sections 1-4, 9", with the numbers `+
				`of their own rows. Without the word, a spreadsheet may make a date of them`, r.cells["sections"])
		}
		first, _ := strconv.Atoi(m[1]) // They are digits.
		last, _ := strconv.Atoi(cmp.Or(m[2], m[1]))
		if last < first || len(numbers)+last-first > mostListed {
			return nil, r.errorf("the sections %.40q run backwards, or are more than %d", item, mostListed)
		}
		for n := first; n <= last; n++ {
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}

func splitAliases(text string) (aliases []string) {
	for alias := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("|;,\n", r) }) {
		if alias = oneLine(alias); alias != "" {
			aliases = append(aliases, alias)
		}
	}
	return aliases
}

var genders = map[string][]string{
	"masculine": {"m", "male", "man", "he", "he/him"}, "feminine": {"f", "female", "woman", "she", "she/her"},
	"neuter": {"n", "it"}, "": {"-", "?", "u", "unknown", "none", "null", "they", "they/them"},
}

func parseCharacter(r row, numbers map[int]int) (c doc.Character, err error) {
	c = doc.Character{Name: oneLine(r.cells["name"]), Aliases: splitAliases(r.cells["aliases"])}
	switch {
	case c.Name == "" && c.Aliases == nil:
		return c, r.errorf("a character needs a name")
	case c.Name == "":
		c.Name = c.Aliases[0]
	case c.Aliases == nil:
		c.Aliases = []string{c.Name}
	}
	written, known := strings.ToLower(r.cells["gender"]), false
	for gender, others := range genders {
		if gender == written || slices.Contains(others, written) {
			c.Gender, known = gender, true
		}
	}
	if !known {
		return c, r.errorf("unknown gender %.40q: choose masculine, feminine or neuter, or leave it empty", written)
	}
	if r.cells["narrator"] != "" {
		return c, r.errorf("%q is a character: write a narrator's name in the rows of the sections", c.Name)
	}
	listed, err := parseList(r)
	if numbers == nil || listed == nil {
		c.Sections = listed
		return c, err
	}
	// A range may span rows that were deleted.
	for _, n := range listed {
		if numbers[n] > 0 {
			c.Sections = append(c.Sections, numbers[n])
		}
	}
	if c.Sections == nil {
		return c, r.errorf("no row is that of %.40q", r.cells["sections"])
	}
	return c, nil
}
