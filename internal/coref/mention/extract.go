package mention

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"limeric/internal/base/arena"
	"limeric/internal/doc"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
	"limeric/internal/text/annotate"
	"limeric/internal/text/quote"
)

// Config is the choices in extraction that a model is trained with.
type Config struct {
	// NestedNames also makes a mention of each name that is no phrase of its own,
	// as Webster (2016) does.
	NestedNames bool `json:"nested_names"`
	// SpeakersFirst lets the queue leave reading order for a quotation's speaker.
	SpeakersFirst bool `json:"speakers_first"`
	// SubjectsFirst lets it do so for the subject that an earlier pronoun may mean.
	SubjectsFirst bool `json:"subjects_first,omitempty"`
	// FixParseErrors allows for a parser's common mistakes: "Sir" is no name, an emoji is no noun,
	// and in "I tell you, Ana" the name is no part of "you".
	FixParseErrors bool `json:"wary,omitempty"`
	// LookAhead fills Mention.Later.
	LookAhead bool `json:"look_ahead,omitempty"`
	// Anchors says that a network finds the mentions, by their anchors.
	Anchors bool `json:"anchors,omitempty"`
	// Definitions fills Mention.Term. It goes with the rules, and is not stored.
	Definitions bool `json:"-"`
	// Lean leaves out what only the papers' features read: Indicators, Premodifiers, NounPhrase, and the
	// landmarks' tags and shapes. It is not stored.
	Lean bool `json:"-"`
	// These ask for the parts of Extras.
	Accessibility bool `json:"accessibility,omitempty"`
	Predicates    bool `json:"predicates,omitempty"`
	Genre         bool `json:"genre,omitempty"`
	Depths
	// Locator is needed where there are Depths.
	Locator Locator `json:"-"`
}

// Extractor makes the queue of one document, a passage at a time.
type Extractor struct {
	config Config
	lex    *lexicon.Lexicon
	genre  uint64
	// given holds the spans that are still to come, where useGiven is set.
	given    []doc.Span
	useGiven bool
	required []Required
	scene    Scene

	tracker                         quote.Tracker
	quotations                      []Quotation
	turns                           turns
	definitions                     definitions
	titles                          Titles
	mentionsInTitles                int
	mentions, sentences, paragraphs int

	sentence sentence
	phrases  []phrase
	made     arena.Arena[Mention]
}

// A text of a few pages has about so many.
var (
	mentions = arena.Pool[Mention]{Size: 512}
	keyLists = arena.Pool[uint64]{Size: 8192}
	lineages = arena.Pool[lexicon.Ancestor]{Size: 4096}
)

// Borrow makes the first mentions last only until the lease ends.
func (x *Extractor) Borrow(l *arena.Lease) {
	x.made, x.sentence.keyLists, x.sentence.lineages = mentions.Lend(l), keyLists.Lend(l), lineages.Lend(l)
}

// NewExtractor returns an extractor at the start of a document.
func NewExtractor(lex *lexicon.Lexicon, config Config) *Extractor {
	return &Extractor{config: config, lex: lex, sentence: config.sentence()}
}

func (c *Config) sentence() sentence { return sentence{fixParseErrors: c.FixParseErrors, lean: c.Lean} }

// Sentences is the number of sentences that have been read.
func (x *Extractor) Sentences() int { return x.sentences }

// Passage returns the mentions of the next paragraph, or part of one, in the order
// of the queue: by first word and the longer first, but for those that Config moves ahead.
func (x *Extractor) Passage(passage []annotate.Sentence) []*Mention {
	proposals := 0
	for i := range passage {
		proposals += len(passage[i].Proposals)
	}
	queue, plain := slices.Grow([]*Mention(nil), proposals), annotate.Plain(passage)
	x.expect(passage)
	for i, s := range passage {
		s, names := x.takeNames(s)
		queue, plain[i] = x.appendMentions(queue, s, names), s.Sentence
	}
	quotations := x.tracker.Passage(plain)
	x.quotations = place(x.quotations[:0], quotations, plain, x.sentences-len(plain))
	giveVoices(queue, quotations)
	reveal(queue, x.tracker.Revelations())
	pointAtParties(queue)
	x.scene.giveNarrator(queue, quotations)
	if x.config.LookAhead {
		lookAhead(queue)
	}
	if x.config.SubjectsFirst {
		subjectsFirst(queue)
	}
	if x.config.SpeakersFirst {
		speakersFirst(queue, quotations)
	}
	if x.titles.Next(plain) {
		x.mentionsInTitles += len(queue)
	}
	for _, m := range queue {
		m.Index = x.mentions
		m.BodyIndex, m.BodySentence = max(m.Index-x.mentionsInTitles, 0), max(m.Sentence-x.titles.count, 0)
		x.mentions++
	}
	return queue
}

// expect readies the lexicon for the heads of a passage's proposals.
func (x *Extractor) expect(passage []annotate.Sentence) {
	const most = 64
	words, spellings := make([]uint64, 0, most), make([]uint64, 0, most)
	for _, s := range passage {
		for _, p := range s.Proposals {
			if w := &s.Words[p.Anchor]; w.UPOS != "PRON" && len(words) < most {
				words, spellings = append(words, hash.String(s.Tokens[p.Anchor].Folded)), append(spellings, hash.String(w.Form))
			}
		}
	}
	x.lex.Expect(words, spellings)
}

// Quotations returns the direct speech of the last passage.
func (x *Extractor) Quotations() []Quotation { return x.quotations }

func (x *Extractor) appendMentions(queue []*Mention, a annotate.Sentence, names []castName) []*Mention {
	s := &x.sentence
	s.reset(a)
	if s.NewParagraph {
		x.paragraphs++
	}
	voice := x.turns.next(a.Sentence, x.lex)
	if x.useGiven {
		x.phrases = x.takeGiven(x.phrases[:0])
	} else {
		x.phrases = s.withParties(x.find(x.phrases[:0]))
	}
	x.phrases = x.takeRequired(s.withNames(x.phrases, names, x.useGiven))
	if x.config.Definitions && len(s.Words) <= LongestCompared {
		x.phrases = x.definitions.read(s, x.phrases, x.useGiven)
	}
	s.hintParties(x.phrases)
	for i, p := range x.phrases {
		m, core := x.made.New(), s.core(p)
		m.Span, m.HeadSpan, m.Core = s.Span(p.Range), s.Words[p.head].Span, s.Span(core)
		m.Span = cmp.Or(p.given, m.Span)
		m.Tail = m.End - m.Core.End
		for j := core.End; j < p.End; j++ {
			m.Tail -= len(s.Words[j].Form) - utf8.RuneCountInString(s.Words[j].Form) +
				max(s.Words[j].Start-s.Words[j-1].End-1, 0)
		}
		m.Sentence, m.Paragraph, m.Words, m.Head, m.Rank = x.sentences, x.paragraphs, p.Range, p.head, i
		m.TreeHead, m.Anchor, m.Term, m.Found = s.treeHead(p), p.head, p.term, 1
		if p.proposal != nil {
			m.Found = p.proposal.Probability
		}
		if t := &s.Tokens[p.head]; s.Label {
			t.Type, t.Certainty, t.Referring = TypePerson, certain, certain
		}
		m.Kind, m.Voice = s.kind(p), voice
		m.Referring = s.Tokens[p.head].Referring
		m.Refers = max(m.Referring, s.Tokens[m.TreeHead].Referring) > 0 ||
			p.proposal != nil && m.Kind == Name && s.Words[p.head].Deprel != "compound"
		s.setWording(m, p, core, x.lex)
		s.attribute(m, p, core, x.lex)
		s.nameParty(m, x.lex)
		m.applyHint(p.hint)
		s.setSyntax(m, p)
		if !s.lean {
			s.setIndicators(m)
		}
		if x.config.Anchors {
			m.Anchor = s.anchorOf(p)
		} else { // A finder judges this better than the tree.
			m.Subsumed = m.Role == Appositive && m.Kind != Pronoun
		}
		s.applyName(m, p, queue[len(queue)-i:])
		x.addExtras(m)
		queue = append(queue, m)
	}
	if x.config.Locator != nil {
		x.config.Locator.Locate(a.Sentence, queue[len(queue)-len(x.phrases):], x.config.Depths)
	}
	x.sentences++
	return queue
}

func (x *Extractor) find(phrases []phrase) []phrase {
	s := &x.sentence
	switch {
	case s.Label && s.Mail != nil:
		return phrases
	case s.Label:
		return s.label(phrases)
	case s.Proposals != nil:
		phrases = s.fromProposals(phrases)
	case s.Tree != nil:
		phrases = s.fromConstituents(phrases)
	default:
		phrases = s.fromDependencies(phrases)
	}
	if x.config.NestedNames {
		phrases = s.fromNames(phrases)
	}
	if x.config.FixParseErrors { // The "sha" of "sha'n't" is nobody.
		phrases = slices.DeleteFunc(phrases, func(p phrase) bool {
			return p.head+1 < len(s.Words) && s.Tokens[p.head+1].Folded == "n't" &&
				s.Words[p.head].End == s.Words[p.head+1].Start
		})
	}
	slices.SortStableFunc(phrases, phrase.compare)
	return slices.CompactFunc(phrases, func(a, b phrase) bool { return a.Range == b.Range })
}

// label appends the speaker's name in a label, which may have a time beside it.
func (s *sentence) label(phrases []phrase) []phrase {
	r := doc.Range{First: len(s.Words)}
	for i, w := range s.Words {
		// "From Victor to Everyone:"
		if r.Len() > 0 && strings.EqualFold(w.Form, "to") && !strings.Contains(s.Speaker+" ", " "+w.Form+" ") {
			break
		}
		if w.Form != ":" && strings.Contains(s.Speaker, w.Form) {
			r = doc.Range{First: min(r.First, i), End: i + 1}
		}
	}
	if r.Len() <= 0 {
		return phrases
	}
	return append(phrases, phrase{Range: r, head: s.HeadOf(r)})
}
