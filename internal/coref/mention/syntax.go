package mention

import (
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
)

// Role is a mention's grammatical function.
type Role uint8

// The roles. Those up to Oblique are a predicate's arguments.
const (
	Subject Role = iota
	PassiveSubject
	Object
	IndirectObject
	Oblique
	NounModifier
	Possessor
	Compound
	Appositive
	Conjunct
	Predicate
	Vocative
	Expletive
	Fragment
	OtherRole
	Roles
)

func roleOf(relation string) Role {
	switch relation {
	case "nsubj:pass":
		return PassiveSubject
	case "nmod:poss":
		return Possessor
	}
	switch relation, _, _ = strings.Cut(relation, ":"); relation {
	case "nsubj":
		return Subject
	case "obj":
		return Object
	case "iobj":
		return IndirectObject
	case "obl":
		return Oblique
	case "nmod":
		return NounModifier
	case "compound":
		return Compound
	case "appos":
		return Appositive
	case "conj":
		return Conjunct
	case "xcomp":
		return Predicate
	case "vocative":
		return Vocative
	case "expl":
		return Expletive
	case "root":
		return Fragment
	}
	return OtherRole
}

// Argument numbers a predicate's argument as PropBank does, from ARG0 at 1.
type Argument uint8

// The values of Argument that are not numbered arguments.
const (
	NoArgument       Argument = 0
	ModifierArgument Argument = 7
	Arguments                 = 8
)

// Syntax is a mention's place in its sentence. Positions are -1 where there is none.
type Syntax struct {
	// Host is the role of the largest noun phrase that holds the mention.
	Role, Host    Role
	Parenthetical bool
	// Pleonastic is set on an "it" that plainly refers to nothing.
	Pleonastic bool
	Ancestors  Ancestors
	// Governor is the word that the mention depends on, and Domain the words
	// that the mention commands.
	Governor      int
	GovernorLemma uint64
	Domain        doc.Range
	// Agent is the head of the governor's subject, stated or understood, where the
	// mention is another of its arguments. Controlled says that only control supplies it.
	Agent      int
	Controlled bool
	// Preposition is the key of the word that marks the mention's case, or 0.
	Preposition uint64
	// Clause is the predicate of the smallest clause around the mention, and
	// Embedding the number of clauses around that one.
	Clause, Embedding int
	// Argument is the mention's relation to the verb at Verb.
	Argument  Argument
	Verb      int
	VerbLemma uint64
	// NounPhrase is the first word of the largest noun phrase that holds the mention.
	NounPhrase int
	// Rank is the number of earlier mentions in the sentence.
	Rank int
}

// IsSubject reports whether the mention is the subject of a clause.
func (x *Syntax) IsSubject() bool { return x.Role <= PassiveSubject }

func (s *sentence) clausal(i int) bool { return s.Words[i].UPOS == "VERB" || s.predicative(i) }

func (s *sentence) setSyntax(m *Mention, p phrase) {
	w := &s.Words[p.head]
	x := Syntax{
		Role: roleOf(w.Deprel), Governor: w.Head, Domain: s.All(), Agent: -1, Clause: -1, Verb: -1, Rank: m.Rank,
	}
	if !s.lean {
		x.NounPhrase = s.topNounPhrase(p)
	}
	if s.predicative(p.head) {
		x.Role, x.Governor = Predicate, p.head
	} else if conjunct := s.child(p.head, "conj"); p.conjuncts == 0 && conjunct >= p.End && s.nounlike(conjunct) {
		x.Role, x.Governor = Conjunct, p.head
	}
	if s.fixParseErrors && m.Pronoun == grammar.It && (x.Role == Subject || x.Role == Expletive) &&
		Impersonal(s.Sentence.Sentence, x.Governor) {
		x.Role, x.Pleonastic = Expletive, true
	}
	x.Host, x.Parenthetical, x.Ancestors = s.hostRole(p.head), s.parenthetical(p.head), s.ancestors(p.head)
	if x.Governor != doc.Root {
		x.GovernorLemma, x.Domain = s.lemmaKey(x.Governor), s.yields[x.Governor]
	}
	if Object <= x.Role && x.Role <= Oblique && x.Governor != doc.Root {
		x.Agent, x.Controlled = s.subjectOf(x.Governor)
	}
	if marker := s.child(p.head, "case"); marker >= 0 && !s.genitive(marker) {
		x.Preposition = s.keys[marker]
	}
	for i := x.Governor; i != doc.Root; i = s.Words[i].Head {
		switch {
		case !s.clausal(i):
		case x.Clause < 0:
			x.Clause = i
		case s.Words[i].Deprel != "conj":
			x.Embedding++
		}
	}
	if x.Argument, x.Verb = s.argument(p, &x); x.Verb >= 0 {
		x.VerbLemma = s.lemmaKey(x.Verb)
	}
	m.Syntax = x
}

// subjectOf returns the head of a predicate's subject, or -1. A predicate that
// has none shares that of an earlier conjunct, or takes it from the clause above
// by control, which is a guess: "She promised him to go" and "She asked him to go".
func (s *sentence) subjectOf(predicate int) (head int, controlled bool) {
	for {
		for child := range s.children(predicate) {
			if roleOf(s.Words[child].Deprel) <= PassiveSubject {
				return child, controlled
			}
		}
		w := &s.Words[predicate]
		if w.Head == doc.Root {
			return -1, false
		}
		switch w.Deprel {
		case "conj":
		case "acl":
			return w.Head, true
		case "xcomp":
			if object := max(s.child(w.Head, "obj"), s.child(w.Head, "iobj")); object >= 0 {
				return object, true
			}
			controlled = true
		case "advcl":
			controlled = true
		default:
			return -1, false
		}
		predicate = w.Head
	}
}

// argument reads the input's predicates where it has them, and else the tree.
func (s *sentence) argument(p phrase, x *Syntax) (Argument, int) {
	if len(s.Predicates) == 0 {
		if x.Role > Oblique || x.Governor == doc.Root {
			return NoArgument, -1
		}
		return [...]Argument{Subject: 1, PassiveSubject: 2, Object: 2, IndirectObject: 3, Oblique: ModifierArgument}[x.Role],
			x.Governor
	}
	for _, predicate := range s.Predicates {
		for _, a := range predicate.Arguments {
			number, ok := strings.CutPrefix(a.Role, "ARG")
			if !ok || a.End != p.End || a.First != p.First && (a.First != p.First-1 || s.Words[a.First].UPOS != "ADP") {
				continue
			}
			if number != "" && '0' <= number[0] && number[0] <= '5' {
				return Argument(1 + number[0] - '0'), predicate.Word
			}
			return ModifierArgument, predicate.Word
		}
	}
	return NoArgument, -1
}

func (s *sentence) topNounPhrase(p phrase) int {
	if s.Tree != nil {
		for node := []*doc.Phrase{s.Tree}; len(node) > 0; {
			switch {
			case !node[0].Has(p.head):
				node = node[1:]
			case nounPhrase(node[0]):
				return node[0].First
			default:
				node = node[0].Children
			}
		}
		return p.First
	}
	top := p.head
	for i := p.head; s.Words[i].Head != doc.Root; i = s.Words[i].Head {
		head := s.Words[i].Head
		if s.nounlike(head) && (s.modifies(i, head) || s.Words[i].Deprel == "conj" && s.nounlike(i)) {
			top = head
		}
	}
	return s.leftEdge(top)
}

// hostRole is the role of the largest noun phrase that a word is within.
func (s *sentence) hostRole(word int) Role {
	for range len(Ancestors{}) {
		switch role, head := roleOf(s.Words[word].Deprel), s.Words[word].Head; {
		case s.predicative(word):
			return Predicate
		case head == doc.Root || role < NounModifier || role > Conjunct || !s.nounlike(head):
			return role
		default:
			word = head
		}
	}
	return OtherRole
}

// parenthetical reports whether a bracket is open at a word.
func (s *sentence) parenthetical(word int) bool {
	for i := word - 1; i >= 0 && s.Words[i].XPOS != "-RRB-"; i-- {
		if s.Words[i].XPOS == "-LRB-" {
			return true
		}
	}
	return false
}
