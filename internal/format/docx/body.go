package docx

import (
	"encoding/xml"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"limeric/internal/format/archive"
)

var errEmbedded = errors.New("this file embeds its text in another format: open it in Word, and save it again")

// characters are the elements of a run that stand for one.
var characters = map[string]string{"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}

// unread hold text that is deleted, is a reading aid, or repeats what a newer form says.
var unread = []string{"del", "moveFrom", "rt", "Fallback", "pPrChange", "rPrChange"}

// body gathers paragraphs.
type body struct {
	styles     styles
	paragraphs []string
	// open has more than one inside a text box, whose paragraphs follow the one that holds it.
	open []*paragraph
	// joined is the text of paragraphs that go on in the next.
	joined []byte
	// path has the names of the open elements.
	path []string
	// hidden tells that the current run is, and prompt that the form's next blank is unfilled.
	hidden, prompt bool
}

type paragraph struct {
	text  []byte
	boxed []string
	// deleted tells that its mark is, and hidden that its style is. A drop cap is a paragraph
	// of its own, with the first letter of the next.
	deleted, hidden, dropCap bool
	// fields has, for each open one, where in text its code starts, or pastCode.
	fields []int
}

const pastCode = -1

// field takes the mark of a field. What stands between "begin" and the next is its code,
// which may hold the results of other fields, and is not shown.
func (p *paragraph) field(mark string) {
	if mark == "begin" {
		p.fields = append(p.fields, len(p.text))
		return
	}
	last := len(p.fields) - 1
	if last < 0 {
		return
	}
	if start := p.fields[last]; start != pastCode {
		p.text, p.fields[last] = p.text[:start], pastCode
	}
	if mark == "end" {
		p.fields = p.fields[:last]
	}
}

// read adds the paragraphs of a part.
func (b *body) read(tokens *archive.Tokens) error {
	skipping := 0
	for token := range tokens.All {
		switch t := token.(type) {
		case xml.StartElement:
			switch name := t.Name.Local; {
			case skipping > 0:
			case tokens.Depth == 1 && !strings.Contains(t.Name.Space, "wordprocessingml"):
				return errOther
			case name == "altChunk":
				return errEmbedded
			case name == "sdtContent" && b.prompt:
				skipping, b.prompt = tokens.Depth, false
			case slices.Contains(unread, name):
				if skipping = tokens.Depth; b.within("pPr", "rPr") && name != "rPrChange" && len(b.open) > 0 {
					b.innermost().deleted = true
				}
			default:
				b.start(t)
			}
		case xml.EndElement:
			switch skipping {
			case 0:
				b.end()
			case tokens.Depth:
				skipping = 0
			}
		case xml.CharData:
			if skipping == 0 && b.within("r", "t") {
				b.write(string(t))
			}
		}
	}
	b.add(b.joined)
	b.joined = nil
	return nil
}

// within reports whether the innermost elements have these names.
func (b *body) within(names ...string) bool {
	return slices.Equal(b.path[max(len(b.path)-len(names), 0):], names)
}

func (b *body) innermost() *paragraph { return b.open[len(b.open)-1] }

// symbol reads the number of a character, as Word writes an emoji. One that means
// something only in its font still parts its neighbours.
func symbol(hex string) string {
	if n, err := strconv.ParseInt(hex, 16, 32); err == nil && unicode.IsGraphic(rune(n)) {
		return string(rune(n))
	}
	return " "
}

func (b *body) start(e xml.StartElement) {
	switch name := e.Name.Local; {
	case name == "p":
		b.open, b.joined = append(b.open, &paragraph{text: b.joined}), nil
	case name == "sdt" || name == "showingPlcHdr":
		b.prompt = name != "sdt" && isOn(e)
	case len(b.open) == 0:
	case name == "pStyle" && b.within("p", "pPr"):
		b.innermost().hidden = b.styles.hides(archive.Attribute(e, "val"))
		b.innermost().dropCap = b.styles.says(archive.Attribute(e, "val"), func(s *style) *bool { return s.dropCap })
	case name == "framePr" && b.within("p", "pPr") && archive.Attribute(e, "dropCap") != "":
		b.innermost().dropCap = isDropCap(e)
	case name == "r":
		b.hidden = b.innermost().hidden
	case name == "rStyle" && b.within("r", "rPr"): // Two styles that hide undo each other.
		b.hidden = b.innermost().hidden != b.styles.hides(archive.Attribute(e, "val"))
	case name == "vanish" && b.within("r", "rPr"):
		b.hidden = isOn(e)
	case name == "fldChar":
		b.innermost().field(archive.Attribute(e, "fldCharType"))
	case name == "sym" || name == "symEx":
		b.write(symbol(archive.Attribute(e, "char")))
	case b.within("r"): // Elsewhere a tab is a tab stop.
		b.write(characters[name])
	}
	b.path = append(b.path, e.Name.Local)
}

func (b *body) end() {
	if b.within("p") {
		p := b.innermost()
		if b.open = b.open[:len(b.open)-1]; p.deleted || p.dropCap {
			b.joined = p.text
		} else {
			b.add(p.text)
		}
		b.addAll(p.boxed...)
	}
	b.path = b.path[:len(b.path)-1]
}

func (b *body) write(text string) {
	if len(b.open) > 0 && !b.hidden {
		p := b.innermost()
		p.text = append(p.text, text...)
	}
}

func (b *body) add(text []byte) {
	if trimmed := strings.TrimSpace(string(text)); trimmed != "" {
		b.addAll(trimmed)
	}
}

func (b *body) addAll(paragraphs ...string) {
	if len(b.open) == 0 {
		b.paragraphs = append(b.paragraphs, paragraphs...)
	} else {
		b.open[0].boxed = append(b.open[0].boxed, paragraphs...)
	}
}
