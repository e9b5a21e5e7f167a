package verbfile

import (
	"encoding/xml"
	"errors"
	"slices"
	"strings"

	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// readFrames keeps the verbs. A frame is the commoner, the more sentences FrameNet
// has annotated for the verb in it.
func (r *reader) readFrames(f *source.File) error {
	type unit struct {
		Name      string `xml:"name,attr"`
		Frame     string `xml:"frameName,attr"`
		Sentences int    `xml:"numAnnotInstances,attr"`
	}
	var index struct {
		Units []unit `xml:"lu"`
	}
	text, err := f.Text()
	if err != nil {
		return err
	}
	if err := xml.Unmarshal([]byte(text), &index); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return fault.Errorf(syntax.Line, "%s", syntax.Msg)
		}
		return err
	}
	slices.SortStableFunc(index.Units, func(a, b unit) int { return b.Sentences - a.Sentences })
	r.Frames = map[string][]string{}
	for _, u := range index.Units {
		frame := strings.Join(strings.Fields(u.Frame), " ")
		verb, ok := strings.CutSuffix(strings.ToLower(u.Name), ".v")
		if ok && frame != "" && !slices.Contains(r.Frames[verb], frame) {
			r.Frames[verb] = append(r.Frames[verb], frame)
		}
	}
	if len(r.Frames) == 0 {
		return errors.New("no lexical unit is a verb")
	}
	return nil
}
