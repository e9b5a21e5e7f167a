package feature

import (
	"fmt"
	"strings"
	"sync"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
)

// Say puts a value in words for someone who knows no linguistics. It is empty for a
// value that only says that the question does not arise.
func (f *Feature) Say(value uint64) string {
	words := f.plainWords()
	if words == nil {
		return f.Describe(value)
	}
	side, _, _ := strings.Cut(f.Name, ".")
	if text := words(int(value)); text != "" {
		return subjects[side] + text
	}
	return ""
}

func (f *Feature) plainWords() words {
	side, name, _ := strings.Cut(f.Name, ".")
	if side == "pair" {
		return pairWords()[name]
	}
	if own := profileWords()[side+" "+name]; own != nil {
		return own
	}
	return profileWords()[name]
}

var subjects = map[string]string{
	"anaphor": "the mention", "closest": "the entity's latest mention", "entity": "the entity",
}

// words says a value.
type words func(value int) string

func oneOf(texts ...string) words { return func(v int) string { return texts[v] } }
func always(text string) words    { return func(int) string { return text } }

// unlessZero is for a feature whose first value says that it does not apply.
func unlessZero(w words) words {
	return func(v int) string {
		if v == 0 {
			return ""
		}
		return w(v - 1)
	}
}

// amount undoes coarse, as in "4 to 5 sentences".
func amount(v, limit int, unit string) string {
	least := func(v int) int {
		if v <= 3 {
			return v
		}
		return (2 + v&1) << (v/2 - 1)
	}
	switch low, high := least(v), least(v+1)-1; {
	case v == limit-1:
		return fmt.Sprintf("%d or more %ss", low, unit)
	case low < high:
		return fmt.Sprintf("%d to %d %ss", low, high, unit)
	case low == 1:
		return "1 " + unit
	case low == 0:
		return "no " + unit
	default:
		return fmt.Sprintf("%d %ss", low, unit)
	}
}

// flags joins the texts of the bits that are set, or gives none.
func flags(v int, none string, texts ...string) string {
	var set []string
	for bit, text := range texts {
		if v>>bit&1 == 1 && text != "" {
			set = append(set, text)
		}
	}
	if set == nil {
		return none
	}
	return strings.Join(set, " and ")
}

var pronounWords = [grammar.Nominatives]string{
	`"this" or "that"`, `"I"`, `"we"`, `"you"`, `"he"`, `"she"`, `"it"`, `"they"`,
}

var roleWords = [mention.Roles]string{
	"a subject", "a passive subject", "an object", "an indirect object", "a preposition's object", "a noun's modifier",
	"a possessor",
	"part of a compound", "an appositive", "an item of a list", "a predicate", "a form of address", "a dummy subject",
	"a fragment", "a minor phrase",
}

func formWords(v int) string {
	const determiners = int(grammar.Determiners)
	if v >= 2*determiners {
		return [...]string{"a form of ", "the reflexive of "}[v%2] + pronounWords[(v-2*determiners)/2]
	}
	return [...]string{"a name", "a description"}[v/determiners] +
		[...]string{
			" with no article", ` with "a"`, ` with "the"`, ` with "this" or "that"`, " with a possessor", " with a quantity",
		}[v%determiners]
}

func genderWords(v int) string {
	if v >= 8 {
		return " has a first name that is usually " + flags(v-7, "", "male", "female")
	}
	return " is " + flags(v, "of no stated gender", "masculine", "feminine", "neuter")
}

func usageWords(v int) string {
	if v == 0 {
		return " has a rare main word"
	}
	switch personal, plural := (v-1)/3, (v-1)%3; {
	case plural == 2:
		return ` is of a kind that is usually called "they"`
	case personal >= 3:
		return ` is of a kind that is usually called "he" or "she"`
	case personal == 0:
		return ` is of a kind that is usually called "it"`
	}
	return " is of a kind that takes several pronouns"
}

// profileWords describe one side, and follow its name.
var profileWords = sync.OnceValue(func() map[string]words {
	typeWords := func(t int) string {
		if t >= len(doc.Types) {
			return " could stand for anything"
		}
		return " seems to be of the type " + doc.Types[t]
	}
	named := func(v int) string {
		return [...]string{
			" has no known first name", " has a rare first name", " has a common first name",
		}[(v+2)/3-is(v == 7)]
	}
	all := map[string]words{
		"form":           func(v int) string { return " is " + formWords(v) },
		"first-form":     func(v int) string { return " was introduced by " + formWords(v) },
		"role":           func(v int) string { return " is " + roleWords[v] },
		"host-role":      func(v int) string { return " is, or is in, " + roleWords[v] },
		"described-role": unlessZero(func(v int) string { return " was last named or described as " + roleWords[v] }),
		"parenthetical":  oneOf(" is outside brackets", " is in brackets"),
		"opening": oneOf(" came in as no subject", " came in as a subject", " came in with the first sentence",
			" is the subject of the first sentence"),
		"embedding": oneOf(" is in no clause", " is in a main clause", " is in a subordinate clause",
			" is in a deeply nested clause"),
		"rank": func(v int) string { return " has " + amount(v, 6, "mention") + " before it in its sentence" },
		"referring": func(v int) string {
			return [...]string{" hardly looks", " somewhat looks", " clearly looks"}[v/2] + " like a reference"
		},
		"found": func(v int) string {
			return [...]string{" may be", " is probably", " is clearly"}[v/3] + " a whole phrase"
		},
		"content-words": func(v int) string { return " has " + amount(v, 7, "content word") },
		"length":        func(v int) string { return fmt.Sprintf(" has a length of %d", v) },
		"conjuncts":     func(v int) string { return [...]string{" is no list", " is a list"}[min(v, 1)] },
		"coordination":  oneOf(" is no list", " is a list"),
		"sentence": oneOf(" is at the start of the text", " is near the start of the text", " is early in the text",
			" is well into the text"),
		"governor":    always("'s verb or governing word"),
		"preposition": always("'s preposition, or lack of one"),
		"cluster":     always("'s kind of word"),
		"supersense":  always("'s broad meaning"),
		"pronouns": func(v int) string {
			return " has been called " + flags(v>>1, "by no pronoun", pronounWords[1:]...)
		},
		"gender": genderWords,
		"number": func(v int) string { return " is " + flags(v, "of unknown number", "singular", "plural") },
		"modifiers": func(v int) string {
			return " has " + flags(v, "no distinguishing modifier", "an appositive", "a number or contrast",
				"a trailing modifier")
		},
		"coarse-size": func(v int) string { return " has " + amount(v, 10, "mention") },
		"kinds": func(v int) string {
			return " is known by " + flags(v, "nothing", "a name", "a description", "a pronoun")
		},
		"setting": oneOf(" is in narration", " is in a speaker's turn", " is in a quotation",
			" is in a quotation of unknown speaker"),
		"party": func(v int) string {
			return " " + flags(v, "takes no part in a conversation", "speaks", "is spoken to", "labels a turn")
		},
		"listener-known": oneOf(" answers nobody", " answers another speaker"),

		"anaphor type": func(v int) string { return typeWords(v / 2) }, "entity type": typeWords,
		"anaphor usage": usageWords, "entity usage": unlessZero(usageWords),
		"anaphor first-name": named, "entity first-name": unlessZero(named),
	}
	for landmark, text := range map[string]string{
		"head": "'s main word", "first": "'s first word", "last": "'s last word", "before": "'s preceding word",
		"after": "'s following word",
	} {
		all[landmark+"-text"], all[landmark+"-tag"] = always(text), always(text)
	}
	return all
})
