package attribution

import (
	"context"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
	"limeric/internal/pipeline"
)

// A tag is one that plainly names the speaker of the quotation before it. Its spans are in a paragraph.
type tag struct {
	// mark closes the quotation, and subject is a name, "I", or "the" and a noun.
	mark, subject doc.Span
}

const (
	verbs    = `said|went on|[a-z]+ed`
	subjects = `I|(?:(?:Mr|Mrs|Dr)\.? )?[A-Z][a-z]{2,}(?: [A-Z][a-z]+){0,2}|the (?:old |young )?[A-Za-z][a-z]+`
)

var (
	tagPattern = regexp.MustCompile(
		`^(["'”’]) (?:(` + verbs + `) (` + subjects + `)|(` + subjects + `) (` + verbs + `))(?:[,.;:]| [a-z]{2})`)
	// restPattern runs to the end of the tag's sentence, or to where the quotation goes on.
	restPattern = regexp.MustCompile(`^[^"“”‘.!?]*?(?:([.!?])(?: |$)|[,;:] (["'“‘]))`)
	titleEnd    = regexp.MustCompile(`\b(?:Mr|Mrs|Dr|St)\. ?$`)
)

// findTag returns the first in a paragraph, which is on one line.
func findTag(paragraph string) (tag, bool) {
	for i := 1; i < len(paragraph); i++ {
		if !strings.ContainsRune(",?!-", rune(paragraph[i-1])) || paragraph[i] == ' ' {
			continue
		}
		at := tagPattern.FindStringSubmatchIndex(paragraph[i:min(len(paragraph), i+80)])
		if at == nil {
			continue
		}
		either := func(a, b int) doc.Span {
			return doc.Span{Start: i + max(at[2*a], at[2*b]), End: i + max(at[2*a+1], at[2*b+1])}
		}
		t, text := tag{mark: either(1, 1), subject: either(3, 4)}, doc.Excerpt{Text: paragraph}
		subject, verb, rest := text.Slice(t.subject), text.Slice(either(2, 5)), paragraph[t.subject.End:]
		first, _, _ := strings.Cut(subject, " ")
		named := subject == "I" || first == "the" ||
			english.NominativeOf(first) == grammar.NoPronoun && !english.OpensSentence(first) && !english.PassesForName(subject)
		return t, named && (verb == "went on" || english.IsSpeechVerb(verb)) && !strings.HasPrefix(rest, " and ") &&
			!strings.HasPrefix(rest, " of ")
	}
	return tag{}, false
}

// cut returns the paragraph without the tag's sentence, or "" where its end is not plain.
func (t tag) cut(paragraph string) string {
	before, rest := paragraph[:t.mark.Start], paragraph[t.subject.End:]
	at := restPattern.FindStringSubmatchIndex(rest)
	switch {
	case at == nil || titleEnd.MatchString(rest[:at[1]]):
		return ""
	case at[4] >= 0:
		return before + " " + rest[at[5]:]
	}
	if stem, ok := strings.CutSuffix(before, ","); ok {
		before = stem + "."
	}
	rest = rest[at[1]:]
	for _, mark := range [...]string{`"`, `'`, "“", "‘"} {
		if speech, ok := strings.CutPrefix(rest, mark); ok {
			return before + " " + speech
		}
	}
	return strings.TrimSpace(before + paragraph[t.mark.Start:t.mark.End] + " " + rest)
}

// standIns has a pronoun for each gender, and then descriptions.
var standIns = map[grammar.Gender][]string{
	grammar.Masculine: {
		"he", "the young man", "the gentleman", "the old man", "the lad", "the other", "his companion", "her father",
	},
	grammar.Feminine: {
		"she", "the young lady", "the girl", "the old lady", "the woman", "the other", "her friend", "his wife",
	},
}

// standIn returns a pronoun or a description for a name, or "" where the name does not show its gender.
func standIn(name string, lex *lexicon.Lexicon, random *rand.Rand) string {
	first, _, _ := strings.Cut(name, " ")
	gender := english.GenderOf(first)
	if gender == 0 && first != "the" && first != "I" {
		gender = lex.FirstName(english.Fold(first)).Gender()
	}
	switch words := standIns[gender]; {
	case words == nil:
		return ""
	case random.Float64() < describedShare:
		return words[1+random.IntN(len(words)-1)]
	default:
		return words[0]
	}
}

// stretch is paragraphs of a novel, each on one line.
type stretch struct {
	id         string
	paragraphs []string
	tags       int
}

// stretchBytes is enough text for a cast to settle.
const stretchBytes = 40_000

// richest returns the n stretches of a novel that have the most tags.
func richest(novel *doc.Document, n int) []stretch {
	var all []stretch
	open, bytes := stretch{id: novel.ID}, 0
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(novel.Text, "\r\n", "\n"), "\n\n") {
		if paragraph = strings.Join(strings.Fields(paragraph), " "); paragraph == "" {
			continue
		}
		if _, ok := findTag(paragraph); ok {
			open.tags++
		}
		open.paragraphs = append(open.paragraphs, paragraph)
		if bytes += len(paragraph); bytes >= stretchBytes {
			all, open, bytes = append(all, open), stretch{id: novel.ID}, 0
		}
	}
	slices.SortStableFunc(all, func(a, b stretch) int { return b.tags - a.tags })
	return all[:min(n, len(all))]
}

const (
	// Of the hidden tags, cutShare are cut. The rest get a pronoun, or for describedShare a description.
	cutShare, describedShare = 0.55, 0.2
	// The share that is hidden changes every so many paragraphs, as authors name their speakers often or seldom.
	runParagraphs = 30
)

var hiddenShares = [...]float64{0.35, 0.6, 0.8, 0.95}

// hiddenTag is the last word before a tag that was hidden, with the tag's subject.
type hiddenTag struct {
	doc.Span
	subject string
}

// hide returns the text with some of its tags hidden.
func (s *stretch) hide(lex *lexicon.Lexicon, random *rand.Rand) (string, []hiddenTag) {
	// A description stands for one person only where it is a usual tag.
	const usual = 6
	uses := map[string]int{}
	for _, paragraph := range s.paragraphs {
		if t, ok := findTag(paragraph); ok {
			uses[paragraph[t.subject.Start:t.subject.End]]++
		}
	}
	var text strings.Builder
	var hidden []hiddenTag
	share := 0.0
	for i, paragraph := range s.paragraphs {
		if i%runParagraphs == 0 {
			share = hiddenShares[random.IntN(len(hiddenShares))]
		}
		t, ok := findTag(paragraph)
		subject, changed := paragraph[t.subject.Start:t.subject.End], ""
		switch other := standIn(subject, lex, random); {
		case !ok || strings.HasPrefix(subject, "the ") && uses[subject] < usual || random.Float64() >= share:
		case other == "" || random.Float64() < cutShare:
			changed = t.cut(paragraph)
		default:
			changed = paragraph[:t.subject.Start] + other + paragraph[t.subject.End:]
		}
		if changed != "" {
			at := text.Len() + t.mark.Start - 1
			paragraph, hidden = changed, append(hidden, hiddenTag{doc.Span{Start: at - 1, End: at}, subject})
		}
		text.WriteString(paragraph + "\n\n")
	}
	return text.String(), hidden
}

// resolve labels each turn whose tag is hidden with the entities that the text elsewhere calls by the tag's subject.
func (s *stretch) resolve(ctx context.Context, m *pipeline.Model, random *rand.Rand) (*Document, error) {
	response := &doc.Document{ID: s.id}
	var hidden []hiddenTag
	response.Text, hidden = s.hide(m.Lexicon, random)
	d, err := Resolve(ctx, *m, response)
	if err != nil {
		return nil, err
	}
	uses := map[string]map[int]int{}
	for i, e := range response.Entities {
		for _, mention := range e.Mentions {
			text := strings.ToLower(response.Slice(mention.Span))
			quotes := func(q doc.Quotation) bool { return q.Contains(mention.Span) }
			if text == "i" && slices.ContainsFunc(response.Quotations, quotes) {
				continue
			}
			if uses[text] == nil {
				uses[text] = map[int]int{}
			}
			uses[text][i]++
		}
	}
	for _, h := range hidden {
		counts := uses[strings.ToLower(h.subject)]
		entities := slices.Sorted(maps.Keys(counts))
		slices.SortStableFunc(entities, func(a, b int) int { return counts[b] - counts[a] })
		d.Labels = append(d.Labels, Label{Span: h.Span, Entities: entities, Hidden: true})
	}
	return d, nil
}
