package main

import (
	"strings"
	"testing"
)

func TestAParserForOneCommandGivesTheSameHelp(t *testing.T) {
	for _, command := range quietParser(t).Model.Children {
		args := []string{command.Name, "--help"}
		var got, want strings.Builder
		one := newParser(t.Context(), &streams{out: &got}, func() {}, args...)
		_, _ = one.Parse(args) // It prints, and may then miss an argument.
		_, _ = newParser(t.Context(), &streams{out: &want}, func() {}).Parse(args)
		if len(one.Model.Children) != 1 || got.Len() == 0 || got.String() != want.String() {
			t.Errorf("%s: got %d commands and\n%s\nwant\n%s", command.Name, len(one.Model.Children), &got, &want)
		}
	}
}
