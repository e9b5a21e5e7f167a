package quote_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/text/quote"
	"limeric/internal/text/segment"
)

// lexicon tags the words of these tests. Any other word has the tag X.
var lexicon = map[string]string{
	"PROPN NNP": "Tom Ana Bob Mr. Hale",
	"NOUN NN":   "man mother voice mayor disgrace door sir report letter reply",
	"PRON PRP":  "I you he He she She it him her",
	"PRON PRP$": "his my",
	"PRON WP":   "who",
	"PART POS":  "'s",
	"DET DT":    "the The a",
	"ADJ JJ":    "old",
	"ADV RB":    "softly",
	"AUX VBZ":   "is am was will",
	"VERB VB":   "say",
	"VERB VBG":  "turning saying",
	"VERB VBD":  "said asked told cried replied added frowned turned smiled heard left called read put spoke",
}

// parse segments and tags a text. An arc such as "nsubj left Tom" joins those
// words in each sentence that has both; the rest of the tree is left out.
func parse(text string, arcs ...string) []*doc.Sentence {
	sentences := slices.Collect(segment.Sentences(text, nil))
	for _, s := range sentences {
		for i := range s.Words {
			w := &s.Words[i]
			w.UPOS, w.XPOS = "X", "X"
			for tags, words := range lexicon {
				if slices.Contains(strings.Fields(words), w.Form) {
					w.UPOS, w.XPOS, _ = strings.Cut(tags, " ")
				}
			}
		}
		index := func(form string) int {
			return slices.IndexFunc(s.Words, func(w doc.Word) bool { return w.Form == form })
		}
		for _, arc := range arcs {
			f := strings.Fields(arc)
			if head, i := index(f[1]), index(f[2]); head >= 0 && i >= 0 {
				s.Words[i].Head, s.Words[i].Deprel = head, f[0]
			}
		}
	}
	return sentences
}

// track gives a tracker the paragraphs, in parts of at most limit sentences.
func track(sentences []*doc.Sentence, limit int) (quotations []quote.Quotation) {
	var tracker quote.Tracker
	for len(sentences) > 0 {
		n := 1
		for n < min(len(sentences), limit) && !sentences[n].NewParagraph {
			n++
		}
		quotations = append(quotations, tracker.Passage(sentences[:n])...)
		sentences = sentences[n:]
	}
	return quotations
}

// summary writes "Tom>Ana#1" for speaker, addressee and voice, and "-" for a
// quotation that is not speech.
func summary(sentences []*doc.Sentence, limit int) string {
	form := func(p quote.Position) string {
		if p == quote.Nobody {
			return "?"
		}
		return sentences[p.Sentence].Words[p.Word].Form
	}
	var parts []string
	for _, q := range track(sentences, limit) {
		part := "-"
		if q.Speech {
			part = fmt.Sprintf("%s>%s#%d", form(q.Speaker), form(q.Addressee), q.Voice)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestMarks(t *testing.T) {
	for _, c := range [][2]string{
		{`He said "no" and “yes” and «oui» and „ja“.`, `"no"|“yes”|«oui»|„ja“`},
		{`"He said 'go' to me," she said.`, `"He said 'go' to me,"|1:'go'`},
		{`“He said “go” to me.”`, `“He said “go” to me.”|1:“go”`},
		{`‘The boys’ hats aren’t here,’ she said.`, `‘The boys’ hats aren’t here,’`},
		{`'I'm goin' to the 'ouse,' he said.`, `'I'm goin' to the 'ouse,'`},
		{`They were 'friends' once, and 'allies' too.`, `'friends'|'allies'`},
		{`The boys' hats from the '90s are 6" tall.`, ``},
		{`" Yes , " he said . " Go . "`, `" Yes , "|" Go . "`},
		{`Her film "Go Home "was a hit, a "big one".`, `"Go Home "|"big one"`},
		{"“It never ends.\n\nHe left. “Good.”", `“It never ends.|“Good.”`},
		{`“One, he said. “Two.”`, `“One, he said.|“Two.”`},
	} {
		sentences := parse(c[0])
		var got []string
		for _, q := range track(sentences, 48) {
			text := c[0][sentences[q.First.Sentence].Words[q.First.Word].Start:sentences[q.Last.Sentence].Words[q.Last.Word].End]
			if q.Depth > 0 {
				text = fmt.Sprintf("%d:%s", q.Depth, text)
			}
			got = append(got, text)
		}
		if got := strings.Join(got, "|"); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestAttribution(t *testing.T) {
	for _, c := range []struct {
		name, text, want string
		arcs             []string
	}{
		{"inverted", `"I will," said Tom's old mother.`, "mother>?#1", nil},
		{"title", `"Why?" Mr. Hale softly asked.`, "Hale>?#1", nil},
		{"two halves", `"I am," she told Tom, "quite sure."`, "she>Tom#1 she>Tom#1", nil},
		{"before", `Ana said to him, "I will."`, "Ana>him#1", nil},
		{"shared subject", `Ana turned to the door and said, "I will."`, "Ana>?#1", []string{
			"nsubj turned Ana", "conj turned said",
		}},
		{"relative", `I met the man who said, "I will."`, "man>?#1", []string{"nsubj said who", "acl:relcl man said"}},
		{"overheard", `"I will," Tom heard her say.`, "her>?#1", nil},
		{"voice", `"I will," cried Ana's voice.`, "Ana>?#1", []string{"nmod:poss voice Ana"}},
		{"turning", `"I will," said Ana, turning to the man.`, "Ana>man#1", nil},
		{"according to", `"It is over," according to the mayor.`, "mayor>?#1", nil},
		{"fragment", `It was "a disgrace to my town" at best, the mayor said.`, "mayor>?#1", []string{
			"ccomp said town", "nsubj said mayor",
		}},
		{"like", `And she was like, "I will."`, "she>?#1", nil},
		{"epigraph", `"I am what I am." — Tom`, "Tom>?#1", nil},
		{"vocative", `"You are late, Bob," said Ana.`, "Ana>Bob#1", nil},
		{"action", `Tom frowned. "I will not."`, "Tom>?#1", []string{"nsubj frowned Tom"}},
		{"action after", `"I will not." Tom frowned.`, "Tom>?#1", []string{"nsubj frowned Tom"}},
		{"later tag", `"Wait." It rained. "I will come," said Tom.`, "Tom>?#1 Tom>?#1", nil},
		{"two in a paragraph", `"Go," said Tom. "No," said Ana.`, "Tom>?#1 Ana>Tom#2", nil},
		{"announced", "Ana said:\n\n\"I will.\"", "Ana>?#1", nil},
		{"reopened", "Ana said, \"I will.\n\n\"And I am glad.\"\n\n\"Good!\"", "Ana>?#1 Ana>?#1 ?>Ana#2", nil},
		{"nested", `"Bob said, 'I will,' and left," said Ana.`, "Ana>?#1 Bob>?#2", nil},
		{"alternation", "\"Ready?\" asked Tom.\n\n\"No,\" said Ana.\n\n\"Why?\"\n\n\"I am ill.\"",
			"Tom>?#1 Ana>Tom#2 Tom>Ana#1 Ana>Tom#2", nil},
		{"a pronoun in turn", "\"Ready?\" asked Tom.\n\n\"No,\" said Ana.\n\n\"Why?\" he asked.",
			"Tom>?#1 Ana>Tom#2 he>Ana#1", nil},
		{"sir is whoever is there", "Tom turned.\n\n\"Ready, sir?\" asked Ana.\n\n\"No.\"", "Ana>sir#1 Tom>Ana#2",
			[]string{"nsubj turned Tom"}},
		{"nameless", "\"Ready?\"\n\n\"No.\"\n\n\"Why?\"", "?>?#1 ?>?#2 ?>?#1", nil},
		{"called by name", "\"Are you ready, Ana?\" asked Tom.\n\n\"I am.\"", "Tom>Ana#1 Ana>Tom#2", nil},
		{"scene ends", "\"Ready?\" asked Tom.\n\n\"No,\" said Ana.\n\n" + strings.Repeat("It rained. ", 7) + "\n\n\"Why?\"",
			"Tom>?#1 Ana>Tom#2 ?>?#3", nil},
		{"news", "\"The plan is sound and it will work,\" the mayor said. \"It is time.\"\n\n\"I am sure that the town " +
			"will agree.\"\n\n\"The plan is the worst in years,\" Hale said.",
			"mayor>?#1 mayor>?#1 mayor>?#1 Hale>?#2", nil},
		{"odd verb", `"No," fleered Tom.`, "Tom>?#1", nil},
		{"reported reply", "Ana said:\n\n\"Is it late?\" I replied that it was.", "Ana>?#1", nil},
		{"another acts", `"Go," said Tom. Ana frowned. "No."`, "Tom>?#1 Ana>Tom#2", []string{"nsubj frowned Ana"}},
		{"not whom it calls", "\"Ready?\" asked Tom.\n\n\"No,\" said Ana.\n\nAna frowned.\n\n\"Smile, Ana!\"",
			"Tom>?#1 Ana>Tom#2 Tom>Ana#1", []string{"nsubj frowned Ana"}},
		{"the narrator is there", "I turned.\n\n\"Why?\" he asked.\n\n\"It rained.\"\n\n\"When?\"", "he>?#1 I>he#2 he>I#1",
			[]string{"nsubj turned I"}},
		{"twice one speaker", "\"Well?\" asked she.\n\nMr. Hale smiled.\n\n\"Well?\" cried his mother.\n\n\"No.\"",
			"she>?#1 mother>?#2 Mr.>mother#3", []string{"nsubj smiled Mr.", "flat Mr. Hale"}},
		{"dashes", "— I will, Tom said softly. It is late.\n\n— Why?\n\n— I am ill.", "Tom>?#1 Tom>?#1 ?>Tom#2 Tom>?#1", nil},
		{"a list with dashes", "Bring these:\n\n— A door.\n\n— A report.", "", nil},
		{"no paragraphs", `"Ready?" asked Tom. "No," said Ana. "I am ill." "Why?" "It rained."`,
			"Tom>?#1 Ana>Tom#2 Ana>Tom#2 Tom>Ana#1 Ana>Tom#2", nil},
		{"a sentence a line",
			"It rained.\nIt was late.\nIt was cold.\nIt was dark.\n“Ready?” asked Tom.\n“No,” said Ana.\n“I am ill.”\n“Why?”",
			"Tom>?#1 Ana>Tom#2 Ana>Tom#2 Tom>Ana#1", nil},
		{"the same, with other line ends",
			"It rained.\r\nIt was late. \r\nIt was cold.\r\nIt was dark.\r\n“Ready?” asked Tom.\r\n“No,” said Ana.\r\n“I am " +
				"ill.”\r\n“Why?”",
			"Tom>?#1 Ana>Tom#2 Ana>Tom#2 Tom>Ana#1", nil},
		{"a reply that is someone's", `"No," was Ana's reply.`, "Ana>?#1", nil},
		{"phrasal verb", `"No," put in Tom.`, "Tom>?#1", nil},
		{"a name, broken off", `"Mr. Hale"--he turned--"I will."`, "he>?#1 he>?#1", []string{"nsubj turned he"}},
		{"signed", `Ana frowned. "I am ill. Yours ever, Tom."`, "Tom>?#1", []string{"nsubj frowned Ana"}},
		{"signed below", "Ana frowned. \"I am ill.\n\n\"Tom.\"", "Ana>?#1 Tom>?#1", []string{"nsubj frowned Ana"}},
		{"no signature", `Ana frowned. "I am yours, Tom."`, "Ana>Tom#1", []string{"nsubj frowned Ana"}},
		{"read out", "It was a letter from Tom. Ana read:\n\n\"I am ill.\"", "Tom>?#1", []string{"nsubj read Ana"}},
		{"not read out", "It was a letter from Tom. Ana frowned.\n\n\"I am ill.\"", "Ana>?#1", []string{"nsubj frowned Ana"}},
		{"named afterwards", "\"Ready?\"\n\nIt was Ana who spoke.\n\n\"No,\" said Tom.\n\n\"Why?\"",
			"?>?#1 Tom>Ana#2 Ana>Tom#1", nil},
		{"not speech", `She said the "experts" had read "War and Peace" and a song called "I Am Here".`, "- - -", nil},
	} {
		if got := summary(parse(c.text, c.arcs...), 48); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestCuesAndAnswers(t *testing.T) {
	text := "\"Ready, Ana?\" asked Tom. \"It is late.\"\n\n\"No.\"\n\n\"Why?\"\n\nAna frowned. \"I am ill.\""
	var got []string
	for _, q := range track(parse(text, "nsubj frowned Ana"), 48) {
		got = append(got, fmt.Sprintf("%v/%v %d<%d", q.Cue, q.AddresseeCue, q.Voice, q.Answers))
	}
	want := []string{
		"speech verb/vocative 1<0", "continuation/vocative 1<0", "vocative/alternation 2<1",
		"alternation/alternation 1<2", "nearby subject/alternation 2<1",
	}
	if !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestParagraphInParts(t *testing.T) {
	sentences := parse(`Ana said, "I came. I saw. I won." It rained. "Then I left."`)
	if got, want := summary(sentences, 1), "Ana>?#1 Ana>?#1 Ana>?#1 Ana>?#1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
