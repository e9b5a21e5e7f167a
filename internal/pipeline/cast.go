package pipeline

import (
	"context"
	"slices"
	"strconv"

	"limeric/internal/base/pace"
	"limeric/internal/coref/hint"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/text/cast"
)

// firstPass returns the cast to resolve a whole text with, or nil. A caller's takes the place of the text's own,
// unless it has no sections, which it then gets from that.
func (m *Model) firstPass(ctx context.Context, d *doc.Document, opts Options) *doc.Cast {
	given := opts.Hints.Cast
	if given != nil && given.Sections != nil || opts.OnePass {
		return given
	}
	sentences := func(yield func(*doc.Sentence) bool) {
		for s := range Sentences(d) {
			if s.NewParagraph && pace.Pause(ctx) != nil || !yield(s) {
				return
			}
		}
	}
	// A model without the rules is a paper's, and spans that a caller gives already say who is who.
	found := cast.Find(d, sentences, m.Lexicon, m.Candidates.Constraints && !opts.GivenMentions && !opts.Hints.HasSpans())
	switch {
	case given == nil:
		return found
	case found == nil:
		return given
	}
	for i := range found.Sections {
		s := &found.Sections[i]
		at := slices.IndexFunc(found.Characters, func(c doc.Character) bool { return c.Name == s.Narrator })
		if at < 0 {
			continue
		}
		s.Narrator = doc.UnnamedNarrator + " " + strconv.Itoa(len(found.Sections)+2+at)
		for _, alias := range found.Characters[at].Aliases {
			if name, err := hint.Bearer(given.Characters, alias); err == nil {
				s.Narrator = name
				break
			}
		}
	}
	return &doc.Cast{Characters: given.Characters, Sections: found.Sections}
}

// book follows the sections of a text that has a cast.
type book struct {
	cast     *hint.Cast
	sections []doc.CastSection
	// number is that of the current section, and chapter the index of its chapter.
	number, chapter, chapters int
	// whole is set where boilerplate is resolved too, as the caller may have spans in it.
	whole    bool
	narrator *mention.Hint
}

// entry is how a passage stands in its book.
type entry struct {
	// opens is the section that it starts, or nil.
	opens *doc.Section
	// inSection is false without a book, and in its context.
	inSection, newNarrator, omitted bool
}

// enter sets the scene in which a passage's mentions are found.
func (r *reader) enter(p *passage) (e entry, err error) {
	b := r.book
	if b == nil {
		return e, nil
	}
	if p.source.Context {
		r.extractor.SetScene(b.cast.Scene(p.source.Excerpt, p.span, 0))
		return e, nil
	}
	before := b.number
	for b.number < len(b.sections) && b.sections[b.number].Line <= p.line {
		b.number++
	}
	if b.number > before {
		if err := b.cast.Opens(b.number, p.source.Slice(p.span)); err != nil {
			return e, err
		}
		e.opens = new(b.start(p.span))
	}
	scene := b.cast.Scene(p.source.Excerpt, p.span, b.number)
	if r.extractor.SetScene(scene); scene.Narrator != b.narrator && !scene.Quoted {
		b.narrator, e.newNarrator = scene.Narrator, true
	}
	e.inSection, e.omitted = true, b.number > 0 && b.sections[b.number-1].Kind == doc.SectionBoilerplate && !b.whole
	return e, nil
}

// follow tells the later stages of a passage's entry, and returns the records of the section that it ends.
func (r *reader) follow(e entry, passage doc.Span) (records []doc.Record) {
	if e.opens != nil {
		records = r.recorder.StartSection(*e.opens)
	}
	if e.inSection {
		r.recorder.ExtendSection(passage)
	}
	if e.newNarrator {
		r.machine.EndNarration()
	}
	return records
}

func (b *book) start(at doc.Span) doc.Section {
	s := b.sections[b.number-1]
	switch s.Kind {
	case doc.SectionChapter:
		b.chapter = b.chapters
		b.chapters++
	case doc.SectionPart, doc.SectionBoilerplate:
		b.chapter = doc.NoChapter
	default:
	}
	return doc.Section{Span: at, Number: b.number, Kind: s.Kind, Title: s.Title, Chapter: b.chapter}
}
