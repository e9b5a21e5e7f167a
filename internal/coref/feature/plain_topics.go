package feature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// Topic is a kind of evidence as a reader would put it, which several features make up.
type Topic struct {
	classes  []Class
	features []string
	// For and Against say what is true of a pair's entity, in words that follow its name, or else nothing.
	// Each starts with its verb, in the singular.
	// other is the pair that it is compared with, or nil.
	For, Against func(p, other *Pair) string
}

// Topics are in the order in which a sentence gives them.
var Topics = []Topic{
	{[]Class{SurfaceCohesion}, []string{"pair.head-match-rank"}, sameWords, otherWords},
	{[]Class{LexicalCohesion}, nil, closeMeaning, otherMeaning},
	{[]Class{AttributeCohesion}, []string{"pair.agreement-rank"}, suits, doesNotSuit},
	{[]Class{Conversation}, nil, speaks, func(_, _ *Pair) string { return "" }},
	{[]Class{Grammar}, nil, isSubject, isNoSubject},
	{[]Class{Proximity}, []string{"pair.own-last-mention"}, isNear, isFar},
	{[]Class{Discourse}, nil, recurs, recursLess},
	{
		nil, []string{"pair.likeness", "pair.last-similarity", "pair.described-similarity", "entity.context"},
		func(_, _ *Pair) string { return "makes sense in this place" },
		func(_, _ *Pair) string { return "makes less sense in this place" },
	},
}

// Vague holds for what a network made of the words, which a reader cannot check.
func (t Topic) Vague() bool { return t.classes == nil }

var pluralVerbs = map[string]string{
	"is": "are", "was": "were", "has": "have", "comes": "come", "fits": "fit", "makes": "make", "means": "mean",
	"seems": "seem", "shares": "share",
}

// Agreeing makes the words of a topic agree in number with the pair's entity.
func (p *Pair) Agreeing(words string) string {
	if p.Described == nil || p.Described.Number != grammar.Plural && p.Described.Conjuncts == 0 {
		return words
	}
	verb, rest, _ := strings.Cut(words, " ")
	return cmp.Or(pluralVerbs[verb], verb) + " " + rest
}

// TopicOf returns the index in Topics for the feature of a reason, or -1 for one that is not about the entity.
func TopicOf(name string) int {
	i := slices.IndexFunc(Topics, func(t Topic) bool { return slices.Contains(t.features, name) })
	if f := Find(name); i < 0 && f != nil && !strings.HasPrefix(name, "anaphor.") {
		return slices.IndexFunc(Topics, func(t Topic) bool { return slices.Contains(t.classes, f.Class) })
	}
	return i
}

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func (p *Pair) namesOverlap() int {
	return p.Best(func(a, b *mention.Mention) int {
		return is(len(a.NameWords) > 0 && len(b.NameWords) > 0) * inclusion(a.NameWords, b.NameWords)
	})
}

func sameWords(p, _ *Pair) string {
	switch named := p.Anaphor.Kind == mention.Name; {
	case !p.BothDescribed:
		return ""
	case named && p.namesOverlap() == alike:
		return "has the same name"
	case p.Any(func(a, b *mention.Mention) bool { return a.Abbreviates(&b.Wording) || b.Abbreviates(&a.Wording) }):
		return "has the same initials"
	case named && p.namesOverlap() != apart:
		return "shares a part of the name"
	}
	return when(p.matched != nil, "has been called by the same word")
}

func otherWords(p, _ *Pair) string {
	switch {
	case !p.BothDescribed:
		return ""
	case p.Any(namesClash):
		return "has a different name"
	case p.Any(func(a, b *mention.Mention) bool { return a.Stem == b.Stem }) || p.namesOverlap() != apart:
		return ""
	}
	return "was described in other words"
}

// closeBin is the least of LinBin for words that a reader would call close.
const closeBin = 3

func closeMeaning(p, _ *Pair) string {
	if !p.BothDescribed || p.matched != nil {
		return ""
	}
	if p.Described.Lineage.Under(p.Anaphor.Lineage) {
		return "is of that kind"
	}
	return when(LinBin(p.Anaphor, p.Described) >= closeBin, "is close in meaning")
}

func otherMeaning(p, _ *Pair) string {
	differs := p.BothDescribed && p.matched == nil && closeMeaning(p, nil) == "" && LinBin(p.Anaphor, p.Described) > 0
	return when(differs, "means something else")
}

func (p *Pair) pronoun() string {
	return "“" + strings.Trim(pronounWords[p.Anaphor.Pronoun], `"`) + "”"
}

func suits(p, _ *Pair) string {
	switch {
	case p.Anaphor.Pronoun == grammar.NoPronoun || !p.agrees:
		return ""
	case p.HasPronoun(p.Anaphor.Pronoun):
		return "has been called " + p.pronoun() + " before"
	}
	return "can be called " + p.pronoun()
}

func doesNotSuit(p, _ *Pair) string {
	switch {
	case p.agrees || p.Described == nil:
		return ""
	case p.Anaphor.Pronoun != grammar.NoPronoun:
		return when(p.Anaphor.Pronoun.Third(), "would not usually be called "+p.pronoun())
	case Agreement(p.Anaphor.Number, p.Plurality()) != Disagree:
		return "seems to be someone or something else"
	case p.Plurality() == grammar.Plural:
		return "is more than one"
	}
	return "is only one"
}

func speaks(p, _ *Pair) string {
	m := p.Anaphor
	if m.Pronoun == grammar.You {
		addressed := slices.Contains(p.Hears, m.Hears) || slices.Contains(p.Speaks, m.Hears)
		return when(m.Hears != 0 && addressed, "is being spoken to")
	}
	return when(m.Pronoun == grammar.I && slices.Contains(p.Speaks, m.Speaker), "is speaking")
}

func (p *Pair) sentencesBack() int { return p.Anaphor.Sentence - p.Closest.Sentence }

func isSubject(p, _ *Pair) string {
	if back := p.sentencesBack(); p.Closest.IsSubject() && (back == 0 || back == 1) {
		return "is the subject in " + [...]string{"this sentence", "the sentence before"}[back]
	}
	return ""
}

func isNoSubject(p, other *Pair) string {
	return when(other != nil && other.Closest.IsSubject() && !p.Closest.IsSubject(), "played a smaller part")
}

func isNear(p, other *Pair) string {
	switch back := p.sentencesBack(); {
	case other != nil && other.Closest.Index > p.Closest.Index:
		return ""
	case isSubject(p, nil) != "": // That says where it is.
	case back <= 0:
		return "comes up in the same sentence"
	case back == 1:
		return "came up in the sentence before"
	}
	return when(other != nil, "came up more recently")
}

func isFar(p, other *Pair) string {
	if other != nil {
		return when(p.Closest.Index < other.Closest.Index, "came up longer ago")
	}
	return when(p.sentencesBack() > 1, fmt.Sprintf("last came up %d sentences ago", p.sentencesBack()))
}

func recurs(p, other *Pair) string {
	times := cmp.Or(when(p.Size == 2, "twice"), fmt.Sprint(p.Size, " times"))
	return when(p.Size > 1 && (other == nil || p.Size > other.Size), "has come up "+times+" already")
}

func recursLess(p, other *Pair) string {
	if other != nil {
		return when(p.Size < other.Size, "has come up less often")
	}
	return when(p.Size == 1 && !p.Closest.IsSubject(), "came up only in passing")
}
