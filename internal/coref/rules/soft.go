package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
)

// The rules that require a candidate, or that there be none.
const (
	pleonastic Rule = "it refers to nothing"
	speaks     Rule = "it is the speaker"
	namesake   Rule = "someone already goes by that name"
	spokenTo   Rule = "it is who is spoken to in the turn, or the one before"
	turnTaking Rule = "the speakers take turns"
)

// The rules that forbid one.
const (
	genders         Rule = "the text shows different genders"
	animacy         Rule = "one is a person and the other a thing"
	numbers         Rule = "one is singular and the other plural"
	names           Rule = "they have different names"
	parties         Rule = "one is speaking to the other"
	narration       Rule = `a narrator is "I" in the narration, and nobody else is`
	modifiers       Rule = "their modifiers set them apart"
	appositive      Rule = "an appositive goes by its whole phrase"
	expletive       Rule = "that word refers to nothing"
	nesting         Rule = "one phrase is inside the other"
	coargument      Rule = "an object is not its own subject unless it is reflexive"
	frontedArgument Rule = "a subject is not its own verb's other argument"
)

type numberedRule struct {
	name string
	rule Rule
}

// numbered has the rules by the numbers and the names that model files know them by.
var numbered = [...]numberedRule{
	{},
	{"pleonastic", pleonastic}, {"speaker", speaks}, {"namesake", namesake}, {"addressee", spokenTo},
	{"turn-taking", turnTaking}, {"narrator", Narrates}, {"group", Together},
	{"preference", Preferred}, {"gender", genders}, {"animacy", animacy}, {"number", numbers}, {"name", names},
	{"party", parties}, {"narration", narration}, {"modifier", modifiers}, {"appositive", appositive},
	{"expletive", expletive}, {"nesting", nesting}, {"coargument", coargument}, {"fronting", frontedArgument},
}

const (
	// Count bounds the rules' numbers, of which 0 is none.
	Count = len(numbered)
	// Requiring bounds the numbers of the rules that require.
	Requiring = 8
)

// Numbered returns the rule that has a number.
func Numbered(n int) Rule { return numbered[n].rule }

func (r Rule) number() uint8 {
	return uint8(slices.IndexFunc(numbered[:], func(n numberedRule) bool { return n.rule == r }))
}

// Set is some of the rules. In JSON it is a list of their names.
type Set uint32

// All is every rule.
const All Set = 1<<Count - 2

// Fallible is the rules that rest on a parse or on a guess, which a small scorer can tell when to overrule.
var Fallible = setOf(modifiers, appositive, expletive, nesting, frontedArgument)

func setOf(rules ...Rule) (s Set) {
	for _, r := range rules {
		s |= 1 << r.number()
	}
	return s
}

func (s Set) has(number uint8) bool { return s>>number&1 != 0 }

// MarshalJSON implements json.Marshaler.
func (s Set) MarshalJSON() ([]byte, error) {
	list := []string{}
	for n, r := range numbered {
		if s.has(uint8(n)) {
			list = append(list, r.name)
		}
	}
	return json.Marshal(list)
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *Set) UnmarshalJSON(data []byte) error {
	var list []string
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	*s = 0
	for _, name := range list {
		n := slices.IndexFunc(numbered[:], func(r numberedRule) bool { return r.name == name })
		if n < 1 {
			all, _ := All.MarshalJSON() // Strings cannot fail.
			return fmt.Errorf("no rule is named %q: choose from %s", name, all)
		}
		*s |= 1 << n
	}
	return nil
}

// Relax undoes what the rules of s did in narrowing all to left, and marks on each candidate
// what the rules say of it. It returns the candidates, in the memory of left, and the rule
// that still requires one.
func (s Set) Relax(m *mention.Mention, all, left []forest.Candidate, required Rule) ([]forest.Candidate, Rule) {
	if required == "" && len(left) == len(all) {
		return left, ""
	}
	if len(left) == 1 && !slices.ContainsFunc(all, func(c forest.Candidate) bool { return c.Entity == left[0].Entity }) {
		all = append(all, left[0]) // The narrator may lie deep in the forest.
	}
	number, next := required.number(), 0
	for i := range all {
		c := &all[i]
		if next < len(left) && left[next].Entity == c.Entity { // No rule changes their order.
			c.For, next = number, next+1
		} else {
			c.Against = cmp.Or(Forbids(m, c.Entity), required, Preferred).number()
		}
	}
	if s.has(number) {
		required = ""
	}
	left = left[:0]
	for _, c := range all {
		if c.Against == 0 || required == "" && s.has(c.Against) {
			left = append(left, c)
		}
	}
	return left, required
}
