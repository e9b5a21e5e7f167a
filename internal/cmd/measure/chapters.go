package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/format"
	"limeric/internal/text/chapter"
	"limeric/internal/train/corpus"
)

// chapters reads LitBank's whole novels, whose tables of contents have been cut off. So it gives the share of
// those with numbered chapters in which no number is missed or out of place, and the share of those with any
// whose chapters stay the same under a table of contents that lists them.
func (c *command) chapters(context.Context) ([]figure, error) {
	docs, err := corpus.Read(format.ReadOptions{From: "text"}, c.Data.Path("litbank", "original"))
	if err != nil {
		return nil, err
	}
	var divided, numbered, unbroken, steady float64
	for _, d := range docs {
		found := chaptersOf(d.Text)
		if len(found) == 0 {
			continue
		}
		if slices.ContainsFunc(found, func(h chapter.Heading) bool { return h.Number > 0 }) {
			if numbered++; inOrder(found) {
				unbroken++
			} else {
				fmt.Fprintf(os.Stderr, "%s: the numbers are broken\n", filepath.Base(d.ID))
			}
		}
		var front strings.Builder
		front.WriteString("CONTENTS\n\n")
		for _, h := range found {
			front.WriteString("  " + h.Title + "\n")
		}
		front.WriteString("\n\n\n")
		same := func(a, b chapter.Heading) bool { return a.Start+front.Len() == b.Start }
		if divided++; slices.EqualFunc(found, chaptersOf(front.String()+d.Text), same) {
			steady++
		} else {
			fmt.Fprintf(os.Stderr, "%s: a table of contents changes the chapters\n", filepath.Base(d.ID))
		}
	}
	return []figure{
		{"divided", metric.Percent(divided, float64(len(docs)))}, {"unbroken", metric.Percent(unbroken, numbered)},
		{"under-contents", metric.Percent(steady, divided)},
	}, nil
}

func chaptersOf(text string) []chapter.Heading {
	return slices.DeleteFunc(chapter.Find(text, nil), func(h chapter.Heading) bool { return h.Kind != doc.SectionChapter })
}

func inOrder(chapters []chapter.Heading) bool {
	before := 0
	for _, h := range chapters {
		if h.Number > 1 && h.Number != before+1 {
			return false
		}
		if h.Number > 0 {
			before = h.Number
		}
	}
	return true
}
