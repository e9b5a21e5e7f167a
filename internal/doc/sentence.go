package doc

// Root is the Head of a sentence's topmost word.
const Root = -1

// Word is a syntactic word in the sense of Universal Dependencies: "don't" is two.
type Word struct {
	Span
	// Form is the word as the source writes it.
	Form  string
	Lemma string
	// UPOS is the universal tag and XPOS the Penn Treebank one.
	UPOS, XPOS string
	Feats      string
	// Head is the index of the governing word in the sentence, or Root. It
	// means nothing while Deprel is empty.
	Head   int
	Deprel string
}

// Range is the words [First, End) of one sentence.
type Range struct{ First, End int }

// Len is the number of words.
func (r Range) Len() int { return r.End - r.First }

// Has reports whether word i is in r.
func (r Range) Has(i int) bool { return r.First <= i && i < r.End }

// Crosses reports whether the two overlap, and neither holds the other.
func (r Range) Crosses(q Range) bool {
	return r.First < q.First && q.First < r.End && r.End < q.End || q.First < r.First && r.First < q.End && q.End < r.End
}

// Sentence is one or more words with the layers that stay inside a sentence.
type Sentence struct {
	Words        []Word
	NewParagraph bool
	// NextLine tells that the sentence opens the line after the one before, with no indent.
	// It is set where text is split here, however its lines end.
	NextLine bool
	// Speaker is who says the sentence, and Addressee to whom, where the source tells.
	Speaker, Addressee string
	// Label marks the "Ana:" that opens a turn, which is a sentence of its own, and a line of a message's header.
	Label bool
	// Mail is nil outside mail.
	Mail *Mail
	// Tree is the phrase-structure tree.
	Tree *Phrase
	// FStructure is an LFG parser's analysis, and is nil where none was run.
	FStructure *FStructure
	// Names is nil where the layer is absent, and empty where there are none.
	Names      []Name
	Predicates []Predicate
}

// Phrase is a node of a phrase-structure tree. Words are not nodes: those that
// no child covers hang directly from the phrase.
type Phrase struct {
	Range
	Label    string
	Children []*Phrase
}

// Name is a named entity, typed as its source types it: "PERSON" or "GPE" in
// OntoNotes, and one of Types where it is predicted.
type Name struct {
	Range
	Type string
}

// Predicate is a word with its PropBank arguments.
type Predicate struct {
	Word      int
	Arguments []Argument
}

// Argument is a span with its role, such as "ARG0".
type Argument struct {
	Range
	Role string
}

// Span returns the bytes that the words r cover. r must not be empty.
func (s *Sentence) Span(r Range) Span {
	return Span{s.Words[r.First].Start, s.Words[r.End-1].End}
}

// All is the range of every word.
func (s *Sentence) All() Range { return Range{0, len(s.Words)} }

// Parsed reports whether every word has its dependency.
func (s *Sentence) Parsed() bool {
	for i := range s.Words {
		if s.Words[i].Deprel == "" {
			return false
		}
	}
	return true
}
