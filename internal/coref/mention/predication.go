package mention

import (
	"cmp"
	"strings"

	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
)

// Predication is the predicate of which a mention is a numbered argument, as the
// resources of Webster (2016), chapter 7, know it.
type Predication struct {
	// Lemma and Form are keys of words in lower case.
	Lemma, Form uint64
	Argument    Argument
	// Cluster is the form's, in the model's lexicon.
	Cluster lexicon.Cluster
}

// The arguments that stand for a subject and for an object.
const (
	SubjectArgument Argument = 1
	ObjectArgument  Argument = 2
)

// predication returns nil for a mention that is no numbered argument. In a tree,
// the agent of a passive counts as the subject.
func (s *sentence) predication(m *Mention, lex *lexicon.Lexicon) *Predication {
	argument := m.Argument
	if len(s.Predicates) == 0 && m.Role == Oblique && s.Words[m.Head].Deprel == "obl:agent" {
		argument = SubjectArgument
	}
	if m.Verb < 0 || argument == NoArgument || argument == ModifierArgument {
		return nil
	}
	// A verb's capital is that of its sentence or its headline.
	form := s.Tokens[m.Verb].Folded
	lemma := cmp.Or(strings.ToLower(s.Words[m.Verb].Lemma), form)
	return &Predication{Lemma: hash.String(lemma), Form: hash.String(form), Argument: argument, Cluster: lex.Cluster(form)}
}
