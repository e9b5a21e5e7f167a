package rewrite

import (
	"sort"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// Reason is why a pronoun was left.
type Reason string

// The reasons for a pronoun that seems to refer.
const (
	NoAntecedent Reason = "no_antecedent"
	NoName       Reason = "no_name"
	Grammar      Reason = "grammar"
	Markup       Reason = "markup"
	// Unsure is given only where a lower MinConfidence would replace the pronoun.
	Unsure Reason = "unsure"
)

// The reasons for a pronoun that is meant to stay.
const (
	NoReferent   Reason = "no_referent"
	Reflexive    Reason = "reflexive"
	Dialogue     Reason = "dialogue"
	NamedAlready Reason = "named_already"
)

// Left is a pronoun that no edit replaces.
type Left struct {
	doc.Span
	Reason Reason
	// Confidence is what its edit would have had, where the reason is Unsure.
	Confidence float64
}

// Unresolved reports whether the pronoun seems to refer, and the options asked for its name.
func (l Left) Unresolved() bool {
	return l.Reason != NoReferent && l.Reason != Reflexive && l.Reason != Dialogue && l.Reason != NamedAlready
}

// left lists the personal pronouns outside the edits, which are still in the prose.
func (r *rewriter) left(edits []Edit) (all []Left) {
	for _, s := range r.Sentences {
		for i := range s.Words {
			w := word{s, i}
			if english.NominativeOf(w.form()) == grammar.NoPronoun || w.span().Len() == 0 {
				continue
			}
			ref := r.pronouns[w.span().Start]
			next := sort.Search(len(edits), func(i int) bool { return edits[i].End > w.span().Start })
			if ref == nil && !strings.HasPrefix(w.tag(), "PRP") || next < len(edits) && edits[next].Overlaps(w.span()) ||
				r.SourceMap != nil && r.SourceMap.Holds(w.span(), doc.Code) {
				continue
			}
			l := Left{Span: w.span(), Reason: r.reason(w, ref)}
			if l.Reason == Unsure {
				l.Confidence = ref.confidence
			}
			if r.SourceMap != nil {
				l.Span = r.SourceMap.Locate(l.Span)
			}
			all = append(all, l)
		}
	}
	return all
}

// reason takes a nil ref for a pronoun that is in no entity.
func (r *rewriter) reason(w word, ref *reference) Reason {
	pronoun := english.NominativeOf(w.form())
	switch {
	case english.IsReflexive(w.folded()):
		return Reflexive
	case pronoun.Person() < 3 && (!r.Dialogue || pronoun == grammar.We || r.voiceAt(w) == voice{}):
		return Dialogue
	case len(w.s.Words) <= longestSentence && !refers(w):
		return NoReferent
	case ref == nil:
		return NoAntecedent
	case ref.namedAlready:
		return NamedAlready
	}
	if n, ok := r.nameOf(ref); !ok || !agrees(ref, n) {
		return NoName
	}
	switch edits := r.replacePronoun(ref); {
	case !r.editable(edits):
		return Markup
	case edits != nil && !ref.nested && ref.confidence < r.least(ref):
		return Unsure
	}
	return Grammar
}
