package mentionpair

import (
	"strconv"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/papers/deniskuhn/syntax"
)

var depths = [syntax.Depths]struct{ prefix, source, command string }{
	syntax.Tags:       {"tags.", "the tags", ""},
	syntax.Tree:       {"tree.", "the tree", "c-commands"},
	syntax.FStructure: {"lfg.", "the f-structure", "f-commands"},
}

var functions = [...]struct {
	syntax.Label
	words string
}{{syntax.Subj, "a subject"}, {syntax.Obj, "an object"}, {syntax.Obl, "an oblique"}}

// deepQuestions are those of Figure 4. Tags answer only the ones about functions.
func deepQuestions(depth syntax.Depth) map[string]*question {
	by := " by " + depths[depth].source
	all := map[string]*question{
		"BOTH_SUBJ": test(ofBoth, "both are subjects"+by, func(p *Pair) bool {
			return syntax.PlaceOf(p.Anaphor, depth).Function == syntax.Subj &&
				syntax.PlaceOf(p.Antecedent, depth).Function == syntax.Subj
		}),
		"SAME_GR": test(ofBoth, "they have the same function"+by, func(p *Pair) bool {
			f := syntax.PlaceOf(p.Anaphor, depth).Function
			return f != syntax.None && f != syntax.Other && f == syntax.PlaceOf(p.Antecedent, depth).Function
		}),
	}
	for _, s := range [...]side{anaphor, antecedent} {
		for _, f := range functions {
			all[s.prefix+f.String()] = s.test("is "+f.words+by, func(m *mention.Mention) bool {
				return syntax.PlaceOf(m, depth).Function == f.Label
			})
		}
	}
	if depth == syntax.Tags {
		return all
	}
	all["COMMAND"] = test(ofBoth, "the earlier mention "+depths[depth].command+" the mention", func(p *Pair) bool {
		return p.Anaphor.Sentence == p.Antecedent.Sentence &&
			syntax.PlaceOf(p.Antecedent, depth).Commands(syntax.PlaceOf(p.Anaphor, depth))
	})
	all["ANTE_PATH_LN"] = &question{
		scope: ofAntecedent, say: lengthBins.say("the earlier mention is %s from the root of "+depths[depth].source, "step"),
		ask: func(p *Pair) int {
			if place := syntax.PlaceOf(p.Antecedent, depth); place.Known {
				return lengthBins.of(place.Length)
			}
			return absent
		},
	}
	for n := 1; n <= syntax.Suffix; n++ {
		for _, s := range [...]side{anaphor, antecedent} {
			all[s.prefix+"PATH_SUFFIX_"+strconv.Itoa(n)] = s.pathSuffix(depth, n)
		}
	}
	return all
}

// pathSuffix has a byte for each of the last n steps, the last step lowest.
func (s side) pathSuffix(depth syntax.Depth, n int) *question {
	return &question{
		scope: s.scope,
		ask: func(p *Pair) (value int) {
			place := syntax.PlaceOf(s.of(p), depth)
			if !place.Known {
				return absent
			}
			for i, step := range place.Path[:n] {
				value |= int(step) << (8 * i)
			}
			return value
		},
		say: func(value int) string {
			var steps []string
			for i := n - 1; i >= 0; i-- {
				if step := syntax.Label(value >> (8 * i)); step != syntax.None {
					steps = append(steps, step.String())
				} else {
					steps = []string{"ROOT"}
				}
			}
			return "the path to " + s.words + " in " + depths[depth].source + " ends in " + strings.Join(steps, " ")
		},
	}
}
