package experiment

import (
	"slices"
	"strings"
	"testing"

	"limeric/internal/eval/metric"
	"limeric/internal/papers/presets"
	"limeric/internal/papers/webster/study"
	"limeric/internal/papers/webster/verbs"
)

func TestEachComparisonHasDistinctSystems(t *testing.T) {
	ablation, err := Ablation(presets.Config{Preset: "thesis-4"})
	if err != nil || len(ablation.Systems) != 1+7 {
		t.Fatalf("got %v and %v", ablation, err)
	}
	plan := Plan{Verbs: (&verbs.Sources{
		Clusters: []verbs.ClusteredWord{{Path: "0", Word: "a"}}, Frames: map[string][]string{}, Pairs: map[[2]string]int{},
		Schemas: map[int][]verbs.Schema{6: nil, 10: nil},
	}).Compile()}
	keys := map[string]string{}
	for _, c := range append(Thesis(), ablation) {
		var seen []string
		for _, s := range c.Systems {
			trial, err := plan.trial(c, s)
			if err != nil || slices.Contains(seen, trial.key()) {
				t.Fatalf("table %s, %s: it repeats a system, or %v", c.Name, s.Name, err)
			}
			if c.Name == "6.14" && strings.Contains(trial.key(), "+") {
				t.Errorf("%s has secondary features", s.Name)
			}
			seen, keys[c.Name+" "+s.Name] = append(seen, trial.key()), trial.key()
		}
	}
	if keys["6.9 all but surface + depth"] != keys["6.16 secondary features"] ||
		keys["6.16 anaphoricity"] != keys["7.5 thesis-6"] {
		t.Error("a table does not start where the one before it ends")
	}
}

// tallies is four documents that each have one link, and that response.
func tallies(response metric.Partition) []metric.Tally {
	var t metric.Tally
	t.AddPartitions(metric.Partition{{0, 1}}, response)
	return slices.Repeat([]metric.Tally{t}, 4)
}

var right, wrong = tallies(metric.Partition{{0, 1}}), tallies(metric.Partition{{2, 3}})

func TestTabulate(t *testing.T) {
	plan := Plan{Annotations: []study.Annotation{study.Gold}, Seeds: 2}
	got, _ := plan.tabulate(Comparison{OnTest: true, Systems: make([]System, 3)}, resultGrid{
		{{wrong, wrong}, {right, wrong}, {right, right}},
	})
	for column, want := range map[int]string{
		5: "0.00 50.00 100.00", 6: "0.00 70.71 0.00", 7: " 50.00 100.00", 10: " 0.1250 0.1250", 11: " 50.00 50.00",
	} {
		if cells := strings.Join(got.Labels(column), " "); cells != want {
			t.Errorf("%s: got %q, want %q", got.Columns[column].Name, cells, want)
		}
	}
}

func TestBothPrefixesAreAStepFromChapter6(t *testing.T) {
	final := Thesis()[len(Thesis())-1]
	var lastFeatures []string
	for _, s := range final.Systems[3:] {
		r, err := s.Config.Recipe()
		if err != nil {
			t.Fatal(err)
		}
		lastFeatures = append(lastFeatures, r.Features[len(r.Features)-1])
	}
	if got := strings.Join(lastFeatures, " "); got != "pair.same-brown-12.collapsed pair.same-brown-8.collapsed" {
		t.Errorf("the last systems add %s", got)
	}
	plan := Plan{Annotations: []study.Annotation{study.Gold}, Seeds: 1}
	got, _ := plan.tabulate(final, resultGrid{{{wrong}, {wrong}, {wrong}, {right}, {right}}})
	if steps := strings.Join(got.Labels(11), " "); steps != " 0.00 0.00 100.00 100.00" {
		t.Errorf("the steps are %q", steps)
	}
}
