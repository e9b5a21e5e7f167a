package mentionpair

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
	"limeric/internal/nn/hash"
	"limeric/internal/papers/deniskuhn/syntax"
)

// scope is what a question depends on, as a set.
type scope uint8

const (
	// The distances and the anaphor's type are in no scope: they are few enough to cache by.
	ofAnaphor scope = 1 << iota
	ofAntecedent
	ofBoth = ofAnaphor | ofAntecedent
)

// question is a row of Figure 3 or 4 in Denis and Kuhn (2006), under its name there.
type question struct {
	scope scope
	depth syntax.Depth
	deep  bool
	// ask gives absent where the question does not apply, or where a test fails.
	// That needs no weight, as the bias and the distances alone already have one.
	ask func(*Pair) int
	say func(value int) string
}

const absent = -1

func test(s scope, words string, holds func(*Pair) bool) *question {
	return &question{scope: s, say: func(int) string { return words }, ask: func(p *Pair) int {
		if holds(p) {
			return 1
		}
		return absent
	}}
}

// side is the anaphor or the antecedent.
type side struct {
	prefix, words string
	scope         scope
	of            func(*Pair) *mention.Mention
}

var (
	anaphor    = side{"ANA_", "the mention", ofAnaphor, func(p *Pair) *mention.Mention { return p.Anaphor }}
	antecedent = side{"ANTE_", "the earlier mention", ofAntecedent, func(p *Pair) *mention.Mention { return p.Antecedent }}
)

func (s side) test(words string, holds func(*mention.Mention) bool) *question {
	return test(s.scope, s.words+" "+words, func(p *Pair) bool { return holds(s.of(p)) })
}

// bins has the least value of each bin.
type bins []int

var (
	sentenceBins = bins{0, 1, 2, 4}
	mentionBins  = bins{0, 1, 3, 6, 12}
	countBins    = bins{0, 1, 2, 3, 6}
	lengthBins   = bins{0, 1, 2, 3, 4, 5, 7, 10}
)

func (b bins) of(n int) int {
	i := len(b) - 1
	for i > 0 && n < b[i] {
		i--
	}
	return i
}

// say puts a bin's number of some unit into a format.
func (b bins) say(format, unit string) func(int) string {
	return func(i int) string {
		amount := fmt.Sprint(b[i], " ", unit, "s")
		switch {
		case i == len(b)-1:
			amount += " or more"
		case b[i+1] > b[i]+1:
			amount = fmt.Sprint(b[i], " to ", b[i+1]-1, " ", unit, "s")
		case b[i] == 1:
			amount = "1 " + unit
		}
		return fmt.Sprintf(format, amount)
	}
}

var anaphorTypes = [...]string{
	"a third-person pronoun", "a speech pronoun", "a reflexive", "a name", "a definite description", "another description",
}

func typeOf(m *mention.Mention) int {
	return slices.Index([]bool{
		pronoun(m) && !speech(m) && !m.Reflexive, speech(m) && !m.Reflexive, m.Reflexive, name(m), definite(m), true,
	}, true)
}

var (
	the            = hash.String("the")
	comma, bracket = hash.String(","), hash.String("(")
)

func pronoun(m *mention.Mention) bool  { return m.Kind == mention.Pronoun }
func speech(m *mention.Mention) bool   { return m.Pronoun.Person() < 3 }
func name(m *mention.Mention) bool     { return m.Kind == mention.Name }
func definite(m *mention.Mention) bool { return m.Landmarks[mention.FirstWord].Text == the }

// wording is the string that is matched: without its article, as in Soon et al.
// (2001), and for a pronoun in any case.
func wording(m *mention.Mention) uint64 {
	if m.Pronoun != grammar.NoPronoun {
		return uint64(m.Pronoun)
	}
	return m.Stem
}

// agreement has a third value, for what is unknown of either mention.
func agreement(attribute string, values func(*mention.Mention) int) *question {
	return &question{
		scope: ofBoth,
		ask: func(p *Pair) int {
			if a, b := values(p.Anaphor), values(p.Antecedent); a != 0 && b != 0 {
				return min(a&b, 1)
			}
			return absent
		},
		say: func(v int) string { return [...]string{"they differ in ", "they agree in "}[v] + attribute },
	}
}

// entityType is an index of doc.Types, or the number of them for a pronoun that does not tell.
func entityType(m *mention.Mention) int {
	if m.Opaque() {
		return len(doc.Types)
	}
	return int(m.Type)
}

const genderSets = 8

func sayTypeAndGender(v int) string {
	kind, genders := "of no known type", []string(nil)
	if t := v / genderSets; t < len(doc.Types) {
		kind = "of the type " + doc.Types[t]
	}
	for i, gender := range [...]string{"masculine", "feminine", "neuter"} {
		if v&(1<<i) != 0 {
			genders = append(genders, gender)
		}
	}
	if genders == nil {
		genders = []string{"of no known gender"}
	}
	return "the earlier mention is " + kind + ", and the mention " + strings.Join(genders, " or ")
}

// apposed needs no parse: a comma or a bracket parts the two, and one is a name.
// The earlier may also hold the later, as it does in OntoNotes and ACE.
func apposed(p *Pair) bool {
	a, b := p.Anaphor, p.Antecedent
	if before := a.Landmarks[mention.WordBefore].Text; a.Sentence != b.Sentence || before != comma && before != bracket {
		return false
	}
	return (b.Words.End == a.Words.First-1 || b.Core.End < a.Start && b.Contains(a.Span)) &&
		(name(a) || name(b)) && !pronoun(a)
}

// shallowQuestions are those of Figure 3, and person, which its text adds.
func shallowQuestions() map[string]*question {
	all := map[string]*question{
		"BIAS":           test(0, "any pair starts from these odds", func(*Pair) bool { return true }),
		"ANA_SPEECH_PRO": anaphor.test("is a first- or second-person pronoun", speech),
		"ANA_REFL_PRO":   anaphor.test("is a reflexive", func(m *mention.Mention) bool { return m.Reflexive }),
		"ANA_TYPE": {ask: func(p *Pair) int { return p.anaphorType }, say: func(v int) string {
			return "the mention is " + anaphorTypes[v]
		}},
		"S_DIST": {ask: func(p *Pair) int { return p.sentences }, say: sentenceBins.say("they are %s apart", "sentence")},
		"NP_DIST": {
			ask: func(p *Pair) int { return p.mentions }, say: mentionBins.say("they have %s between them", "mention"),
		},
		"NUM_AGR":  agreement("number", func(m *mention.Mention) int { return int(m.Number) }),
		"GEN_AGR":  agreement("gender", func(m *mention.Mention) int { return int(m.Gender()) }),
		"PERS_AGR": agreement("person", func(m *mention.Mention) int { return 1 << m.Pronoun.Person() }),
		"NE_AGR": agreement("entity type", func(m *mention.Mention) int {
			return 1 << entityType(m) &^ (1 << len(doc.Types))
		}),
		"ANA_M_CT": {
			scope: ofAnaphor, ask: func(p *Pair) int { return p.seen },
			say: countBins.say("the mention's words have occurred %s", "time"),
		},
		"STR_MATCH": test(ofBoth, "their words match", func(p *Pair) bool {
			return wording(p.Anaphor) == wording(p.Antecedent)
		}),
		"ANTE_NE_ANA_GEN": {
			scope: ofBoth, say: sayTypeAndGender,
			ask: func(p *Pair) int { return entityType(p.Antecedent)*genderSets + int(p.Anaphor.Gender()) },
		},
		"ACRONYM": test(ofBoth, "one is an acronym of the other", func(p *Pair) bool {
			return p.Anaphor.Abbreviates(&p.Antecedent.Wording) || p.Antecedent.Abbreviates(&p.Anaphor.Wording)
		}),
		"APPOSITION": test(ofBoth, "they are in apposition", apposed),
	}
	for _, s := range [...]side{anaphor, antecedent} {
		all[s.prefix+"PRO"] = s.test("is a pronoun", pronoun)
		all[s.prefix+"PN"] = s.test("is a name", name)
		all[s.prefix+"DEF"] = s.test(`starts with "the"`, definite)
		all[s.prefix+"IN_QUOTES"] = s.test("is in a quotation", func(m *mention.Mention) bool { return m.Quoted })
	}
	return all
}

// questions has those of Figure 4 under the prefix of each depth, as in "tree.ANA_SUBJ".
var questions = sync.OnceValue(func() map[string]*question {
	all := shallowQuestions()
	for depth := range syntax.Depths {
		for name, q := range deepQuestions(depth) {
			q.depth, q.deep = depth, true
			all[depths[depth].prefix+name] = q
		}
	}
	return all
})
