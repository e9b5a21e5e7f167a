package explain

import (
	"slices"
	"testing"

	"limeric/internal/doc"
)

func TestStrongestKeepsTheBestOfEachWording(t *testing.T) {
	reasons := []doc.Reason{
		{Feature: "pair.a", Text: "a", Weight: 0.5}, {Text: "b", Weight: 1}, {Text: "c", Weight: 1},
		{Text: "", Weight: 9}, {Feature: "pair.slight", Text: "slight", Weight: 0.09}, {Text: "d", Weight: -3},
		{Text: "e", Weight: 0.2}, {Text: "f", Weight: 0.3}, {Text: "g", Weight: 0.3}, {Text: "a", Weight: 2},
		{Text: "b", Weight: 0.9},
	}
	for _, c := range []struct {
		eitherWay bool
		prefix    string
		want      []string
	}{
		{false, "", []string{"a", "b", "c", "f", "g"}},
		{true, "", []string{"d", "a", "b", "c", "f"}},
		{false, "pair.", []string{"a"}},
	} {
		var got []string
		for _, r := range strongest(reasons, c.eitherWay, c.prefix) {
			got = append(got, r.Text)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
