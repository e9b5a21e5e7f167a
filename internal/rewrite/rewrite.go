// Package rewrite replaces pronouns with the names of their entities, and keeps
// the sentences grammatical.
//
// It changes nothing outside its edits. Where it knows of no grammatical
// replacement, it leaves the pronoun.
//
// It may import: base, coref, doc, lang, nn, text.
package rewrite

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/nn/mlp"
	"limeric/internal/text/annotate"
)

// DefaultConfidence is the least confidence for a caller who names none.
const DefaultConfidence = 0.85

// Scope is a stretch of text.
type Scope string

// The scopes.
const (
	Mention   Scope = "mention"
	Sentence  Scope = "sentence"
	Paragraph Scope = "paragraph"
	// EachChunk is the whole text where there are no chunks.
	EachChunk Scope = "chunk"
)

// Options says what to replace, and how.
type Options struct {
	// MinConfidence is the least confidence of a reference that is replaced.
	MinConfidence float64
	// FollowUpConfidence, unless it is zero, takes its place in a follow-up question.
	FollowUpConfidence float64
	// OncePer replaces only an entity's first reference in each scope. Empty is Mention.
	OncePer Scope
	// Descriptions also replaces "the company", where the entity has a proper name.
	Descriptions bool
	// Dialogue also replaces "I" and "you" in turns and quotations.
	Dialogue bool
	// Annotate keeps each reference, and adds the name in brackets.
	Annotate bool
	// ChunkSize, unless it is zero, cuts the text into chunks of at most that many code points.
	// A scope ends with its chunk.
	ChunkSize int
	// SourceMap is set where the document is its prose. The edits then point into its source,
	// and none touches markup or code.
	SourceMap *doc.Markup
	// Trace has observed the document being resolved, and Classifier is that model's. Where
	// either is nil, a reference is as sure as the weakest link between it and its name.
	Trace      *Trace
	Classifier *mlp.Classifier
}

// Kind is what an edit replaces.
type Kind string

// The kinds of edit. A Verb is spelled out, or made to agree with its new subject.
const (
	Pronoun     Kind = "pronoun"
	Description Kind = "description"
	Verb        Kind = "verb"
)

// Edit replaces a span of the text.
type Edit struct {
	doc.Span
	Replacement string
	Kind        Kind
	// Entity is an index in the document's entities, or doc.Unreported. It and
	// Confidence are those of the reference, also on the edit of its verb.
	Entity     int
	Confidence float64
}

// Result has lists that are in reading order, and in which nothing overlaps.
type Result struct {
	Edits []Edit
	Left  []Left
	// Chunks is nil unless the options ask for them.
	Chunks []Chunk
}

// Document returns the edits of d, and the pronouns that they leave. d must be resolved, and have
// kept its parsed sentences. The annotator parses the names that come from outside its text.
func Document(d *doc.Document, annotator *annotate.Annotator, opts Options) Result {
	r := newRewriter(d, annotator, opts)
	r.followTopics()
	edits := []Edit{}
	// told is the scope in which each entity or group last had its name.
	told, done := map[*referent]scope{}, 0
	limited := opts.OncePer != "" && opts.OncePer != Mention
	for _, ref := range r.references {
		scope := r.scopeOf(ref)
		ref.namedAlready = limited && told[ref.referent] == scope && !ref.conversational()
		if ref.Start < done || ref.namedAlready {
			continue
		}
		own := r.replace(ref)
		if !r.editable(own) || r.straddles(own) {
			own = nil
		}
		if len(own) > 0 {
			done = own[0].End
		}
		if len(own) > 0 || ref.kind != doc.KindPronoun {
			told[ref.referent] = scope
		}
		for _, e := range own {
			// One stop serves both "Inc." and the sentence.
			if len(e.Replacement) > 1 && strings.HasPrefix(r.Text[e.End:], ".") {
				e.Replacement = strings.TrimSuffix(e.Replacement, ".")
			}
			e.Entity, e.Confidence = ref.reported, ref.confidence*(1-ref.innerDoubt)
			edits = append(edits, e)
		}
	}
	// A wrong parse can give one verb two subjects, or put it inside a description.
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Compare(b.Span) })
	done = 0
	edits = slices.DeleteFunc(edits, func(e Edit) bool {
		overlaps := e.Start < done
		done = max(done, e.End)
		return overlaps
	})
	left := r.left(edits)
	edits = r.locate(edits)
	return Result{edits, left, r.rewrittenChunks(edits)}
}

// Apply returns text with the edits made.
func Apply(text string, edits []Edit) string {
	var b strings.Builder
	done := 0
	for _, e := range edits {
		b.WriteString(text[done:e.Start])
		b.WriteString(e.Replacement)
		done = e.End
	}
	b.WriteString(text[done:])
	return b.String()
}

// rewriter holds what the edits of one document share.
type rewriter struct {
	*doc.Document
	Options
	annotator *annotate.Annotator
	// references are in reading order, and pronouns has some of them by their start.
	references []*reference
	pronouns   map[int]*reference
	// paragraphs numbers each sentence's paragraph, from 1.
	paragraphs []int
	chunks     []doc.Span
	// around has the index of the quotation around each one, or -1.
	around     []int
	apostrophe string
	// context is Context with its sentences, once a name has been sought there.
	context *doc.Document
	// inner counts the forms of the nouns inside sentences, once a capital has been in doubt.
	inner map[string]int
	// nouns and routes are by the Trace's steps, and censuses by entity.
	nouns    map[int32]*referent
	routes   map[int32]route
	censuses map[int]*census
}

func newRewriter(d *doc.Document, annotator *annotate.Annotator, opts Options) *rewriter {
	r := &rewriter{
		Document: d, Options: opts, annotator: annotator, pronouns: map[int]*reference{}, around: nest(d.Quotations),
		apostrophe: apostropheOf(d.Text), nouns: map[int32]*referent{}, routes: map[int32]route{},
		censuses: map[int]*census{},
	}
	paragraph := 1
	for _, s := range d.Sentences {
		if s.NewParagraph {
			paragraph++
		}
		r.paragraphs = append(r.paragraphs, paragraph)
	}
	r.chunks = r.cut()
	r.findReferences()
	r.estimate()
	return r
}

// scope is a sentence or a paragraph, as far as it lies in one chunk.
type scope struct{ chunk, part int }

// scopeOf is never zero.
func (r *rewriter) scopeOf(ref *reference) scope {
	s := scope{r.chunkOf(ref.Span), 1}
	switch r.OncePer {
	case Paragraph:
		s.part = r.paragraphs[ref.sentence]
	case Sentence:
		s.part = ref.sentence + 1
	}
	return s
}

// replace returns the edit of a reference and then those of its verbs, or nothing.
func (r *rewriter) replace(ref *reference) []Edit {
	if ref.confidence < r.least(ref) || ref.nested || ref.kind == doc.KindNominal && !r.Descriptions {
		return nil
	}
	return r.replaceAnyway(ref)
}

// replaceAnyway is replace whatever the confidence, and for descriptions too.
func (r *rewriter) replaceAnyway(ref *reference) []Edit {
	switch ref.kind {
	case doc.KindPronoun:
		return r.replacePronoun(ref)
	case doc.KindNominal:
		return r.replaceDescription(ref)
	}
	return nil
}

// annotation adds a name after span.
func (r *rewriter) annotation(span doc.Span, n name, kind Kind) []Edit {
	return []Edit{{Span: span, Replacement: r.Slice(span) + " [" + n.text + "]", Kind: kind}}
}
