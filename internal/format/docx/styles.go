package docx

import (
	"encoding/xml"

	"limeric/internal/format/archive"
)

// styles has, by their ids, what styles say of hidden text and drop caps.
type styles map[string]*style

type style struct {
	basedOn string
	// Each is nil where the style leaves that to its base.
	hidden, dropCap *bool
}

func (s styles) read(tokens *archive.Tokens) error {
	// A style's own properties are at styles/style/rPr. Deeper ones are conditional, or former.
	const styleDepth = 2
	current := new(style)
	for token := range tokens.All {
		e, _ := token.(xml.StartElement)
		switch name := e.Name.Local; {
		case name != "" && tokens.Depth == styleDepth:
			if current = new(style); name == "style" && archive.Attribute(e, "styleId") != "" {
				s[archive.Attribute(e, "styleId")] = current
			}
		case name == "basedOn":
			current.basedOn = archive.Attribute(e, "val")
		case name == "vanish" && tokens.Depth == styleDepth+2:
			current.hidden = new(isOn(e))
		case name == "framePr" && tokens.Depth == styleDepth+2 && archive.Attribute(e, "dropCap") != "":
			current.dropCap = new(isDropCap(e))
		}
	}
	return nil
}

func isDropCap(frame xml.StartElement) bool { return archive.Attribute(frame, "dropCap") != "none" }

func (s styles) hides(id string) bool { return s.says(id, func(s *style) *bool { return s.hidden }) }

// says returns a property of the style, or of the nearest of its bases that has it.
func (s styles) says(id string, property func(*style) *bool) bool {
	const mostBases = 32 // It also ends a cycle.
	for i := 0; i < mostBases && s[id] != nil; i, id = i+1, s[id].basedOn {
		if value := property(s[id]); value != nil {
			return *value
		}
	}
	return false
}
