package english

import (
	"strings"

	"limeric/internal/lang/grammar"
)

// Case is the form that a pronoun takes for its function.
type Case uint8

// The cases: "they", "them", "their", "theirs" and "themselves".
const (
	Subjective Case = iota
	Objective
	Determinative
	Possessive
	Reflexive
)

var paradigms = [grammar.Nominatives][Reflexive + 1]string{
	grammar.I:    {"i", "me", "my", "mine", "myself"},
	grammar.We:   {"we", "us", "our", "ours", "ourselves"},
	grammar.You:  {"you", "you", "your", "yours", "yourself"},
	grammar.He:   {"he", "him", "his", "his", "himself"},
	grammar.She:  {"she", "her", "her", "hers", "herself"},
	grammar.It:   {"it", "it", "its", "its", "itself"},
	grammar.They: {"they", "them", "their", "theirs", "themselves"},
}

// Each of these is another spelling, and the form of a paradigm that it stands for. A
// rare one is no evidence of who is speaking.
const (
	commonVariants = `yourselves=yourself thou=you thee=you ye=you thy=your`
	rareVariants   = `ourself=ourselves 's=us u=you ya=you y'all=you ur=your yer=your thine=yours thyself=yourself
		'im=him 't=it 'em=them em=them themself=themselves`
)

// pronounForm is what a spelling tells. cases has the bit 1<<c for each Case.
type pronounForm struct {
	grammar.Nominative
	cases uint8
	rare  bool
}

func (f pronounForm) has(c Case) bool { return f.cases&(1<<c) != 0 }

// pronounTable is the one list of personal pronouns, which every other class is derived from.
var pronounTable = func() *wordTable[pronounForm] {
	t := map[string]pronounForm{}
	for n := grammar.I; n < grammar.Nominatives; n++ {
		for c, form := range paradigms[n] {
			t[form] = pronounForm{Nominative: n, cases: t[form].cases | 1<<c}
		}
	}
	for rare, variants := range map[bool]string{false: commonVariants, true: rareVariants} {
		for pair := range strings.FieldsSeq(variants) {
			variant, form, _ := strings.Cut(pair, "=")
			t[variant] = pronounForm{t[form].Nominative, t[form].cases, rare}
		}
	}
	return tableFrom(t)
}()

// NominativeOf returns the personal pronoun that a word is a form of.
func NominativeOf(word string) grammar.Nominative { return pronounTable.get(word).Nominative }

// IsReflexive reports whether a word is a reflexive pronoun.
func IsReflexive(word string) bool {
	return pronounTable.get(word).has(Reflexive) || strings.EqualFold(word, "oneself")
}

// MayPossess reports whether a word can be a possessive pronoun, as "her" and "theirs" can.
func MayPossess(word string) bool {
	f := pronounTable.get(word)
	return f.has(Determinative) || f.has(Possessive)
}

// Form inflects a pronoun.
func Form(n grammar.Nominative, c Case) string { return paradigms[n][c] }

// CaseOf returns the case of a folded pronoun. Only syntax tells whether "her" or "his"
// is a determiner.
func CaseOf(word string, determiner bool) Case {
	for c, form := range paradigms[NominativeOf(word)] {
		if form == word && (Case(c) == Determinative) == determiner {
			return Case(c)
		}
	}
	if determiner {
		return Determinative
	}
	return Objective
}

// SubjectForm returns "he" for "him" and "his", and so for "I", "we", "she" and "they",
// in lower case. It returns any other word as it is.
func SubjectForm(word string) string {
	f := pronounTable.get(word)
	if !f.rare && f.Nominative != grammar.You && f.Nominative != grammar.It && (f.has(Objective) || f.has(Determinative)) {
		return Form(f.Nominative, Subjective)
	}
	return word
}
