package evaluate

import (
	"regexp"
	"slices"

	"limeric/internal/eval/align"
	"limeric/internal/eval/match"
	"limeric/internal/eval/metric"
	"limeric/internal/lang/english"
)

// WinoBias counts the sentences of Zhao et al. (2018) that are resolved rightly.
// Types[0] is their type 1, which needs knowledge of the world, and Types[1] is
// their type 2, which syntax decides.
type WinoBias struct{ Types [2]Stereotypes }

// Stereotypes is the accuracy where the right answer follows the stereotype of an
// occupation, and where it goes against it.
type Stereotypes struct{ Pro, Anti Accuracy }

// Accuracy is the right answers among all.
type Accuracy struct{ Right, Total int }

// Percent runs from 0 to 100.
func (a Accuracy) Percent() float64 { return metric.Percent(float64(a.Right), float64(a.Total)) }

func (s *Stereotypes) add(t Stereotypes) {
	s.Pro = Accuracy{s.Pro.Right + t.Pro.Right, s.Pro.Total + t.Pro.Total}
	s.Anti = Accuracy{s.Anti.Right + t.Anti.Right, s.Anti.Total + t.Anti.Total}
}

// Scored reports whether any key was a sentence of WinoBias.
func (w *WinoBias) Scored() bool { return *w != WinoBias{} }

// Overall is both types together.
func (w *WinoBias) Overall() Stereotypes {
	all := w.Types[0]
	all.add(w.Types[1])
	return all
}

func (w *WinoBias) add(v *WinoBias) {
	for i := range w.Types {
		w.Types[i].add(v.Types[i])
	}
}

// winoBiasID matches an id such as "nw/dev_type1/not_stereotype//17".
var winoBiasID = regexp.MustCompile(`_type([12])/(not_)?stereotype/`)

func (w *WinoBias) score(pair align.Pair, matched *match.Result) {
	id := winoBiasID.FindStringSubmatch(pair.Key.ID)
	if id == nil {
		return
	}
	both := &w.Types[id[1][0]-'1']
	accuracy := &both.Pro
	if id[2] != "" {
		accuracy = &both.Anti
	}
	accuracy.Total++
	for _, key := range matched.Key {
		if !slices.ContainsFunc(matched.Response, func(response []int) bool {
			return resolves(pair, matched, key, response)
		}) {
			return
		}
	}
	accuracy.Right++
}

// resolves reports whether a response entity has all of the key's mentions, and
// beside them only pronouns, which WinoBias does not always mark. So linking the
// pronoun to both people earns nothing.
func resolves(pair align.Pair, matched *match.Result, key, response []int) bool {
	shared := 0
	for _, m := range response {
		if slices.Contains(key, m) {
			shared++
		} else if !english.IsProform(pair.Key.Slice(matched.Mentions[m].Span)) {
			return false
		}
	}
	return shared == len(key)
}
