package mentionpair

import (
	"fmt"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/nn/hash"
	"limeric/internal/papers/deniskuhn/syntax"
)

// cross joins the questions of a composite feature, as in "S_DIST&ANA_TYPE".
const cross = "&"

var distances = []string{"S_DIST", "NP_DIST"}

// crossed names the composite of each of a with each of b.
func crossed(a, b []string) (names []string) {
	for _, x := range a {
		for _, y := range b {
			names = append(names, x+cross+y)
		}
	}
	return names
}

// Features names the baseline of Figure 3 with its crosses, and then for each depth
// the features of Figure 4 and the five kinds of composite in section 4.2.
func Features(asked ...syntax.Depth) []string {
	anaphorType := []string{"ANA_TYPE"}
	names := slices.Concat(
		strings.Fields(`BIAS ANA_PRO ANA_SPEECH_PRO ANA_REFL_PRO ANA_PN ANA_DEF ANTE_PRO ANTE_PN ANTE_DEF
		S_DIST NP_DIST NUM_AGR GEN_AGR PERS_AGR ANA_M_CT STR_MATCH NE_AGR ANTE_NE_ANA_GEN ANA_IN_QUOTES ANTE_IN_QUOTES
		ACRONYM APPOSITION`), crossed(distances, anaphorType))
	for _, depth := range asked {
		at := func(list string) []string {
			return strings.Fields(depths[depth].prefix + strings.ReplaceAll(list, " ", " "+depths[depth].prefix))
		}
		functions := at("ANA_SUBJ ANA_OBJ ANA_OBL ANTE_SUBJ ANTE_OBJ ANTE_OBL BOTH_SUBJ SAME_GR")
		if names = slices.Concat(names, functions, crossed(distances, functions)); depth == syntax.Tags {
			continue
		}
		binding, embedding := at("COMMAND"), at("ANTE_PATH_LN")
		context := at("ANTE_PATH_SUFFIX_1 ANTE_PATH_SUFFIX_2 ANTE_PATH_SUFFIX_3")
		names = slices.Concat(names, binding, context, embedding, at("ANA_PATH_SUFFIX_1 ANA_PATH_SUFFIX_2 ANA_PATH_SUFFIX_3"),
			crossed(distances, context), crossed(distances, binding), crossed(anaphorType, embedding),
			crossed(crossed(distances, anaphorType), context))
	}
	return names
}

// feature is one question, or the composite of several. Each of its values has a weight.
type feature struct {
	name      string
	key       uint64
	questions []*question
}

// value returns the key of the feature's value, unless one of its questions is absent.
func (f *feature) value(p *Pair) (key uint64, active bool) {
	key = f.key
	for _, q := range slices.Backward(f.questions) { // The last is the likeliest to be absent.
		v := q.ask(p)
		if v == absent {
			return 0, false
		}
		key = hash.Join(key, uint64(v))
	}
	return key, true
}

func (f *feature) say(p *Pair) string {
	words := make([]string, len(f.questions))
	for i, q := range f.questions {
		words[i] = q.say(q.ask(p))
	}
	return strings.Join(words, " and ")
}

// Set is a model's features.
type Set struct {
	byScope [ofBoth + 1][]*feature
	// Depths are those that extraction must be asked for.
	Depths mention.Depths
}

// Select returns the named features. A name may cross any of the questions.
func Select(names []string) (*Set, error) {
	s := &Set{}
	needed := [syntax.Depths]*bool{&s.Depths.Tags, &s.Depths.Trees, &s.Depths.FStructures}
	for _, name := range names {
		f, within := &feature{name: name, key: hash.String(name)}, scope(0)
		for part := range strings.SplitSeq(name, cross) {
			q := questions()[part]
			if q == nil {
				return nil, fmt.Errorf("unknown mention-pair feature %q: it may be misspelt, or from a newer Limeric", part)
			}
			if f.questions, within = append(f.questions, q), within|q.scope; q.deep {
				*needed[q.depth] = true
			}
		}
		s.byScope[within] = append(s.byScope[within], f)
	}
	return s, nil
}

// Value is one value of one feature.
type Value struct {
	// Key identifies it in a model file.
	Key       uint64
	Composite bool
}

// Values appends those that a pair has.
func (s *Set) Values(values []Value, p *Pair) []Value {
	for _, features := range s.byScope {
		for _, f := range features {
			if key, active := f.value(p); active {
				values = append(values, Value{key, len(f.questions) > 1})
			}
		}
	}
	return values
}
