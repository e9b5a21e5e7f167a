package limeric_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"limeric"
	"limeric/internal/nn/kernel"
	"limeric/internal/testutil/modeltest"
)

var update = flag.Bool("update", false, "rewrite testdata/*.golden, as a new model requires")

// A file holds what one processor gave, confidences included, for the others to match.
func TestSameOnEveryProcessor(t *testing.T) {
	for _, path := range kernel.Paths() {
		t.Run(path, func(t *testing.T) {
			defer kernel.Use(path)()
			checkGolden(t, "testdata/examples.golden", modeltest.Examples(t))
			// Emulation makes the encoder slow.
			useAccurate(t)
			checkGolden(t, "testdata/accurate.golden", []string{
				"Ana Reyes keeps a dog. She feeds it at dawn.\n\n“I like your dog,” Tom told her, and the animal licked his hand.",
			})
		})
	}
}

func checkGolden(t *testing.T, path string, texts []string) {
	var got strings.Builder
	for _, text := range texts {
		for _, e := range resolve(t, text, &limeric.Options{Singletons: true}).Entities {
			fmt.Fprintf(&got, "%q %s:", e.Name, e.Type)
			for _, m := range e.Mentions {
				fmt.Fprintf(&got, " %q@%d=%.2f", m.Text, m.StartByte, m.Confidence)
			}
			got.WriteByte('\n')
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got.String() != string(want) {
		t.Errorf("got\n%s\nwant\n%s(%v)", &got, want, err)
	}
}
