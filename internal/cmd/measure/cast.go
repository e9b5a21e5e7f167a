package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
)

// bookMeasures read whole novels, which takes long, so each runs only where --only names it.
func (c *command) bookMeasures() []measure {
	if c.Only.String() == "." {
		return nil
	}
	return []measure{{"pdnc-cast", c.cast}, {"pdnc-first-pass", c.firstPass}, {"litbank-chapters", c.chapters}}
}

// manyUses is how many uses of a character's names in the wrong entity make it split or merged.
const manyUses = 10

// cast measures the main characters of PDNC, and lists those that are not clean.
func (c *command) cast(ctx context.Context) ([]figure, error) {
	novels, err := c.Data.PDNC(c.Novels)
	if err != nil {
		return nil, err
	}
	var all castTally
	for _, n := range novels {
		d, err := c.novel(ctx, n.Text)
		if err != nil {
			return nil, err
		}
		for _, fault := range all.add(n.Characters, d.Entities) {
			fmt.Fprintf(os.Stderr, "%s: %s\n", n.Name, fault)
		}
	}
	return []figure{
		{"clean", metric.Percent(all.clean, all.main)}, {"wrong-gender", metric.Percent(all.wrongGender, all.main)},
	}, nil
}

// novel resolves each text once, since the larger models take minutes.
func (c *command) novel(ctx context.Context, text string) (*doc.Document, error) {
	if c.novels[text] == nil {
		d := &doc.Document{Text: text}
		if err := c.model.Resolve(ctx, d, pipeline.Options{Jobs: c.Jobs}); err != nil {
			return nil, err
		}
		c.novels[text] = d
	}
	return c.novels[text], nil
}

// firstPass gives the time for the novels as a percentage of that in one pass, and the cast without it.
func (c *command) firstPass(ctx context.Context) ([]figure, error) {
	novels, err := c.Data.PDNC(c.Novels)
	if err != nil {
		return nil, err
	}
	var without castTally
	spent := map[bool]float64{}
	for _, n := range novels {
		for _, onePass := range [...]bool{true, false} {
			d, start := &doc.Document{Text: n.Text}, time.Now()
			if err := c.model.Resolve(ctx, d, pipeline.Options{OnePass: onePass}); err != nil {
				return nil, err
			}
			if spent[onePass] += time.Since(start).Seconds(); onePass {
				without.add(n.Characters, d.Entities)
			}
		}
	}
	return []figure{
		{"time", metric.Percent(spent[false], spent[true])}, {"clean-without", metric.Percent(without.clean, without.main)},
	}, nil
}

type castTally struct{ main, clean, wrongGender float64 }

// nameUses counts the uses of each character's names by entity. A name that two characters have counts for neither.
func nameUses(characters []corpus.Character, entities []doc.Entity) []map[int]int {
	const shared = -1
	owners, uses := map[string]int{}, make([]map[int]int, len(characters))
	for i, c := range characters {
		uses[i] = map[int]int{}
		for _, name := range append(c.Aliases, c.Name) {
			if owner, taken := owners[strings.ToLower(name)]; taken && owner != i {
				owners[strings.ToLower(name)] = shared
			} else {
				owners[strings.ToLower(name)] = i
			}
		}
	}
	for i, e := range entities {
		for _, a := range e.Aliases {
			if owner, ok := owners[strings.ToLower(a.Name)]; ok && owner != shared {
				uses[owner][i] += a.Count
			}
		}
	}
	return uses
}

// add takes a character's entity to be the one with most uses of their names.
func (t *castTally) add(characters []corpus.Character, entities []doc.Entity) (faults []string) {
	uses := nameUses(characters, entities)
	for i, c := range characters {
		if c.Category == "minor" {
			continue
		}
		t.main++
		own, before := 0, len(faults)
		for e := range entities {
			if uses[i][e] > uses[i][own] {
				own = e
			}
		}
		if uses[i][own] == 0 {
			faults = append(faults, c.Name+" is not found")
			continue
		}
		for e := range entities {
			if e != own && uses[i][e] >= manyUses {
				faults = append(faults, fmt.Sprintf("%s is split: %d uses are in %q", c.Name, uses[i][e], entities[e].Name))
			}
		}
		for j, other := range characters {
			if j != i && uses[j][own] >= manyUses {
				faults = append(faults, fmt.Sprintf("%s is merged with %d uses of %s", c.Name, uses[j][own], other.Name))
			}
		}
		if len(faults) == before {
			t.clean++
		}
		want := map[string]string{"M": "masculine", "F": "feminine"}[c.Gender]
		if got := entities[own].Gender; want != "" && got != "" && got != want {
			t.wrongGender++
			faults = append(faults, fmt.Sprintf("%s is %s", c.Name, got))
		}
	}
	return faults
}
