package main

import (
	"testing"

	"limeric/internal/doc"
	"limeric/internal/train/corpus"
)

func TestACharacterIsCleanUnlessSplitOrMerged(t *testing.T) {
	var characters []corpus.Character
	for _, name := range []string{"Clean", "Split", "Merged", "Absent"} {
		characters = append(characters, corpus.Character{Name: name, Aliases: []string{"Shared"}, Gender: "F"})
	}
	characters = append(characters, corpus.Character{Name: "Minor", Category: "minor"})
	var got castTally
	got.add(characters, []doc.Entity{
		{Gender: "masculine", Aliases: []doc.Alias{{Name: "Clean", Count: 20}, {Name: "Split", Count: 9}}},
		{Aliases: []doc.Alias{{Name: "Split", Count: 20}, {Name: "Clean", Count: 9}}},
		{Aliases: []doc.Alias{{Name: "Split", Count: 10}, {Name: "Shared", Count: 50}}},
		{Aliases: []doc.Alias{{Name: "Merged", Count: 20}, {Name: "Minor", Count: 10}}},
	})
	if want := (castTally{main: 4, clean: 1, wrongGender: 1}); got != want {
		t.Errorf("got %+v", got)
	}
}
