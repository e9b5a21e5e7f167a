package redact

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
	"limeric/internal/text/annotate"
	"limeric/internal/text/segment"
)

// name is one use of a name.
type name struct {
	// spans are its words in the text. A name from elsewhere has none.
	spans []doc.Span
	text  string
	kind  string
	// keys are those of its words, less titles and initials.
	keys   []string
	gender grammar.Gender
	// entity is an index in the document's entities, or doc.Unreported.
	entity int
	// hinted marks a hint's alias, and doubted a name that is more likely no person's.
	hinted, doubted bool
}

// finder finds the names to hide.
type finder struct {
	vocabulary
	annotator *annotate.Annotator
	types     []string
	names     []name
	// in is the document being read, and headed has the index of the entity that each head word of it is in.
	in     *doc.Document
	headed map[doc.Span]int
}

func (f *finder) wants(kind string) bool { return slices.Contains(f.types, kind) }

// all returns the names of the context, and then those of the text.
func (f *finder) all(ctx context.Context, d *doc.Document) ([]name, error) {
	earlier := &doc.Document{Text: d.Context, Turns: d.ContextTurns}
	segment.Document(earlier)
	if err := f.read(ctx, earlier); err != nil {
		return nil, err
	}
	for i := range f.names {
		f.names[i].spans = nil
	}
	err := f.read(ctx, d)
	return f.names, err
}

// read judges each name by all of its uses.
func (f *finder) read(ctx context.Context, d *doc.Document) error {
	type verdict struct{ odds, uses float64 }
	type use struct {
		*doc.Sentence
		run    doc.Range
		entity int
		other  string
		*verdict
	}
	var uses []use
	verdicts := map[string]*verdict{}
	if err := f.eachRun(ctx, d, func(s annotate.Sentence, run doc.Range) {
		u, keys := use{Sentence: s.Sentence, run: run, entity: f.entityOf(s, run)}, keysIn(s, run)
		if u.other = f.otherKind(s, run, u.entity); f.wants(person) && !f.nameless(s, run, keys) {
			name := strings.Join(keys, " ")
			u.verdict = cmp.Or(verdicts[name], &verdict{})
			verdicts[name], u.odds, u.uses = u.verdict, u.odds+people().Score(f.features(s, run, keys)), u.uses+1
		}
		uses = append(uses, u)
	}); err != nil {
		return err
	}
	for _, u := range uses {
		switch doubted := u.verdict == nil || u.odds < 0; {
		case doubted && u.other != "":
			f.addWords(u.Sentence, u.run, u.other, u.entity)
		case u.verdict != nil && u.odds/u.uses >= people()[Threshold]:
			f.addWords(u.Sentence, u.run, person, u.entity)
			f.names[len(f.names)-1].doubted = doubted
		}
	}
	f.addEntities()
	f.addSpeakers()
	return nil
}

// eachRun visits each run of words that looks like a name.
func (f *finder) eachRun(ctx context.Context, d *doc.Document, visit func(annotate.Sentence, doc.Range)) error {
	f.in, f.headed = d, map[doc.Span]int{}
	for i, e := range d.Entities {
		for _, m := range e.Mentions {
			if _, taken := f.headed[m.Head]; !taken || e.Number != "plural" {
				f.headed[m.Head] = i
			}
		}
	}
	const sentencesPerBatch = 64
	for batch := range slices.Chunk(d.Sentences, sentencesPerBatch) {
		annotated := f.annotator.AnnotateAll(ctx, batch)
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, s := range annotated {
			for i := 0; i < len(s.Words); i++ {
				if !f.namelike(s, i) {
					continue
				}
				run := doc.Range{First: i, End: i + 1}
				for next := f.continues(s, run); next > 0; next = f.continues(s, run) {
					run.End = next + 1
				}
				visit(s, run)
				i = run.End - 1
			}
		}
	}
	return nil
}

// namelike reports whether word i may be part of a name, whatever its tag.
func (f *finder) namelike(s annotate.Sentence, i int) bool {
	w, key := &s.Words[i], keyOf(s.Words[i].Form)
	switch {
	case !strings.ContainsFunc(key, unicode.IsLetter) || strings.ContainsAny(key, "@/") ||
		placeholderPattern.MatchString(w.Form) || english.IsClitic(key):
		return false
	case english.IsGreeting(key) || key == "dear" || i == 0 && f.commands(s):
		return false
	case annotate.Proper(w), english.Capitalized(w.Form) && (english.IsHonorific(key) || english.IsNobleTitle(key)):
		return true
	case !strings.ContainsFunc(w.Form, unicode.IsUpper):
		return f.commonFirstName(key) && !f.ordinary(key) && w.UPOS != "INTJ"
	case english.NominativeOf(key) != grammar.NoPronoun || english.OpensSentence(key):
		return false
	}
	opens := !slices.ContainsFunc(s.Words[max(i-2, 0):i], func(b doc.Word) bool { return b.UPOS != "PUNCT" })
	if opens || i > 0 && s.Words[i-1].XPOS == "``" {
		return f.commonFirstName(key) && !slices.Contains([]string{"VERB", "AUX", "ADV"}, w.UPOS) ||
			!f.ordinary(key) && f.Cluster(key) == 0
	}
	return !f.ordinary(key) || f.commonFirstName(key) ||
		i > 0 && annotate.Proper(&s.Words[i-1]) && w.Form != strings.ToUpper(w.Form)
}

// commands reports the "Ask" of "Ask Ana Ruiz", which the tagger may take for a first name.
func (f *finder) commands(s annotate.Sentence) bool {
	key := keyOf(s.Words[0].Form)
	parts, _ := f.WordNet(key)
	return parts&lexicon.Verb != 0 && !f.commonFirstName(key) && !f.title(key) && len(s.Words) > 1 &&
		f.commonFirstName(keyOf(s.Words[1].Form))
}

// longestName bounds a run, in words.
const longestName = 16

// continues returns the next word of the name, beyond any hyphen, particle or quotation mark, or else 0.
func (f *finder) continues(s annotate.Sentence, run doc.Range) int {
	quoted := false
	for i := run.End; i < min(len(s.Words), run.End+4, run.First+longestName); i++ {
		w, key := &s.Words[i], english.Fold(s.Words[i].Form)
		switch {
		case f.namelike(s, i) && i == run.End && f.opensTitle(s, run):
			return 0
		case f.namelike(s, i), english.Capitalized(w.Form) && w.UPOS != "PRON" && !english.OpensSentence(key):
			return i
		case i > run.End && s.Words[i-1].Form == "-" && s.Words[i-1].End == w.Start && !f.ordinary(keyOf(key)):
			return i // "Ban Ki-hwan"
		case key == "-" && (w.Start == s.Words[i-1].End || w.XPOS == "HYPH"), english.BeginsSurname(key), f.foreign(w):
		case key == "." && isInitial(s.Words[i-1].Form):
		case key == "'" && i == run.End && isInitial(s.Words[i-1].Form):
		case key == `"` && !quoted && f.nicknameAt(s, run, i):
			quoted = true
		case (key == "of" || key == "the") && f.takesEpithet(s, run):
		case key == "," && i == run.End && styledAt(s, i+1), i > run.End && s.Words[run.End].Form == "," && styledAt(s, i):
		default:
			return 0
		}
	}
	return 0
}

// foreign reports a short word that may be another language's particle: "y", "zu", "bint".
func (f *finder) foreign(w *doc.Word) bool {
	key := keyOf(w.Form)
	parts, _ := f.WordNet(key)
	return len(key) <= 4 && len(keysOf(key)) == 1 && !english.IsClitic(key) && (w.UPOS == "X" || key == "y" ||
		parts == 0 && slices.Contains([]string{"NOUN", "ADJ"}, w.UPOS))
}

// opensTitle reports whether a title follows the run, and a name that: "Acme" in "Acme Chairman Leo Roth".
func (f *finder) opensTitle(s annotate.Sentence, run doc.Range) bool {
	i := run.End
	return f.title(keyOf(s.Words[i].Form)) && !f.title(keyOf(s.Words[i-1].Form)) && i+1 < len(s.Words) &&
		f.namelike(s, i+1) && doc.Types[s.Tokens[i-1].Type] != person && f.FirstName(keyOf(s.Words[i-1].Form)).Evidence == 0
}

// styledAt reports what goes on a name after its comma: "Jr.", "Duke of", "2nd Baronet".
func styledAt(s annotate.Sentence, i int) bool {
	if i+1 < len(s.Words) && s.Words[i].UPOS == "ADJ" && strings.ContainsFunc(s.Words[i].Form, unicode.IsDigit) {
		i++
	}
	return i < len(s.Words) && english.Capitalized(s.Words[i].Form) &&
		(english.IsNobleTitle(s.Words[i].Form) || english.IsGenerational(s.Words[i].Form))
}

// nicknameAt reports whether the quotation mark at i is one of those in: Edward "Ned" Hale.
func (f *finder) nicknameAt(s annotate.Sentence, run doc.Range, i int) bool {
	mark := func(w doc.Word) bool { return english.Fold(w.Form) == `"` }
	return slices.ContainsFunc(s.Words[run.First:run.End], mark) || i+3 < len(s.Words) && mark(s.Words[i+2]) &&
		f.namelike(s, i+3)
}

// takesEpithet reports a name that needs its "of Aragon" or "the Great": a noble title, first names with no
// surname, or one with a number.
func (f *finder) takesEpithet(s annotate.Sentence, run doc.Range) bool {
	last := s.Words[run.End-1].Form
	noble := func(w doc.Word) bool { return english.IsNobleTitle(w.Form) }
	if slices.ContainsFunc(s.Words[run.First:run.End], noble) || run.Len() > 1 && strings.Trim(last, "IVX") == "" {
		return true
	}
	for _, w := range s.Words[run.First : run.End-1] {
		if key := keyOf(w.Form); !f.title(key) && (!f.commonFirstName(key) || !f.commonFirstName(keyOf(last))) {
			return false
		}
	}
	return !f.title(keyOf(last)) && !determined(s, run) &&
		(f.commonFirstName(keyOf(last)) || doc.Types[s.Tokens[run.End-1].Type] == person)
}

// entityOf returns that of a mention whose head is in the run, a person if it can.
func (f *finder) entityOf(s annotate.Sentence, run doc.Range) int {
	entity := doc.Unreported
	for _, w := range s.Words[run.First:run.End] {
		if i, ok := f.headed[w.Span]; ok && (entity < 0 || f.in.Entities[entity].Type != person) {
			entity = i
		}
	}
	return entity
}

// otherKind returns a type to hide, other than person, that the resolver or the annotator gives the run, or "".
func (f *finder) otherKind(s annotate.Sentence, run doc.Range, entity int) string {
	kinds := []string{doc.Types[s.Tokens[s.HeadOf(run)].Type]}
	if entity != doc.Unreported {
		kinds = slices.Insert(kinds, 0, f.in.Entities[entity].Type)
	}
	if i := slices.IndexFunc(kinds, func(k string) bool { return k != person && f.wants(k) }); i >= 0 {
		return kinds[i]
	}
	return ""
}

func (f *finder) addWords(s *doc.Sentence, run doc.Range, kind string, entity int) {
	for kind == person && run.Len() > 2 && f.nationality(keyOf(s.Words[run.First].Form)) {
		run.First++
	}
	var text strings.Builder
	var spans []doc.Span
	for i, w := range s.Words[run.First:run.End] {
		if i > 0 && w.Start > spans[i-1].End {
			text.WriteByte(' ')
		}
		text.WriteString(w.Form)
		spans = append(spans, w.Span)
	}
	f.add(name{spans: spans, text: text.String(), kind: kind, entity: entity})
}

// add fills in the keys and the gender.
func (f *finder) add(n name) {
	keys := keysOf(n.text)
	for i, key := range keys {
		if n.kind == person && len(n.keys) > 0 && (key == "of" || key == "the") {
			break // The "Aragon" of "Catherine of Aragon" is no name of hers.
		}
		leading := len(n.keys) == 0 && i < len(keys)-1
		switch {
		case n.kind == person && leading && f.title(key):
			n.gender = cmp.Or(n.gender, english.GenderOf(key))
		case isInitial(key), english.IsArticle(key), english.IsNameParticle(key) && i < len(keys)-1:
		case key == "of", english.IsGenerational(key), n.kind != person && i > 0 && english.IsCompanyForm(key):
		default:
			n.keys = append(n.keys, key)
		}
	}
	if n.kind == person && len(n.keys) > 1 {
		n.gender = cmp.Or(n.gender, f.FirstName(n.keys[0]).Gender())
	}
	f.names = append(f.names, n)
}

// addEntities adds what only the resolver or the caller knows: a name with ordinary words in it, as in "Bank of
// Ghana", a date, and a hint's aliases.
func (f *finder) addEntities() {
	for i, e := range f.in.Entities {
		if !f.wants(e.Type) {
			continue
		}
		var aliases []string
		if e.Hint != nil {
			aliases = e.Hint.Aliases
		}
		for _, alias := range aliases {
			f.add(name{text: alias, kind: e.Type, entity: i, hinted: true})
		}
		for _, m := range e.Mentions {
			span, core := m.Name, cmp.Or(m.Core, m.Span)
			isAlias := func(alias string) bool { return strings.EqualFold(alias, f.in.Slice(core)) }
			hinted := slices.ContainsFunc(aliases, isAlias)
			if hinted || e.Type == "time" && strings.ContainsFunc(f.in.Slice(core), unicode.IsDigit) {
				span = core
			} else if e.Type == person || m.Kind != doc.KindName || span.Len() == 0 ||
				strings.ContainsAny(f.in.Slice(span), "@/") {
				continue
			}
			if sentence, words, ok := f.in.Locate(span); ok && words.Len() <= longestName {
				f.addWords(f.in.Sentences[sentence], words, e.Type, i)
				f.names[len(f.names)-1].hinted = hinted
			}
		}
	}
}

// addSpeakers adds those of the turns, and those that the text itself labels.
func (f *finder) addSpeakers() {
	seen := map[string]bool{}
	add := func(speaker string, role func(string) bool) {
		named := func(key string) bool { return !english.IsRole(key) && !isInitial(key) && !role(key) }
		if !seen[speaker] && f.wants(person) && !placeholderPattern.MatchString(speaker) &&
			slices.ContainsFunc(keysOf(speaker), named) {
			f.add(name{text: speaker, kind: person, entity: doc.Unreported})
		}
		seen[speaker] = true
	}
	for _, t := range f.in.Turns {
		add(t.Speaker, func(string) bool { return false })
	}
	for _, s := range f.in.Sentences {
		add(s.Speaker, func(key string) bool { return f.ordinary(key) && !f.commonFirstName(key) })
	}
}
