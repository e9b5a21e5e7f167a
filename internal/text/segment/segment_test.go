package segment_test

import (
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/text/segment"
)

func forms(s *doc.Sentence) string {
	words := make([]string, len(s.Words))
	for i, w := range s.Words {
		words[i] = w.Form
	}
	return strings.Join(words, " ")
}

// outline writes the text's sentences as they stand in it, with " | " between
// sentences, " ¶ " between paragraphs, labels in braces and speakers in angles.
func outline(text string, turns ...doc.Turn) string {
	var b strings.Builder
	for s := range segment.Sentences(text, turns) {
		switch {
		case b.Len() == 0:
		case s.NewParagraph:
			b.WriteString(" ¶ ")
		default:
			b.WriteString(" | ")
		}
		span := s.Span(s.All())
		source := strings.Join(strings.Fields(text[span.Start:span.End]), " ")
		switch {
		case s.Label:
			b.WriteString("{" + source + "}")
		case s.Speaker != "":
			b.WriteString("<" + s.Speaker + "> " + source)
		default:
			b.WriteString(source)
		}
	}
	return b.String()
}

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{"I don't think she’ll say it's Tom’s", "I do n't think she ’ll say it 's Tom ’s"},
		{"can't won't cannot gonna shouldn't've DON'T", "ca n't wo n't can not gon na should n't 've DO N'T"},
		{"im sure i dont, its well", "i m sure i do nt , its well"},
		{"its a shame about its tail", "it s a shame about its tail"},
		{"O'Brien's five o'clock, the boys' rock'n'roll", "O'Brien 's five o'clock , the boys ' rock'n'roll"},
		{"'Tis the '90s, get 'em goin' now", "'T is the '90s , get 'em goin' now"},
		{"he said 'come in' twice", "he said ' come in ' twice"},
		{"a well-known non-profit e-mail, pre- and post-war", "a well - known non-profit e-mail , pre- and post-war"},
		{"$3.50, €1,200 or 15% of 5km at 9:30am on the 3rd", "$ 3.50 , € 1,200 or 15 % of 5 km at 9:30 am on the 3rd"},
		{"pages 10-12, call 555-0134 on 2024-05-01 or 1/2/24", "pages 10 - 12 , call 555-0134 on 2024-05-01 or 1/2/24"},
		{"Dr. J. R. Lee, Ph.D., of the U.S.'s AT&T Inc. etc.", "Dr. J. R. Lee , Ph.D. , of the U.S. 's AT&T Inc. etc."},
		{"No. 5 said no.", "No. 5 said no ."},
		{"(see https://example.org/a_(b)?q=1).", "( see https://example.org/a_(b)?q=1 ) ."},
		{"mail a.b@example.org, @ana_9 or #help at example.com.", "mail a.b@example.org , @ana_9 or #help at example.com ."},
		{"ok👩‍👩‍👧👍🏽🇳🇿1️⃣ :-) wow!!!", "ok 👩‍👩‍👧 👍🏽 🇳🇿 1️⃣ :-) wow !!!"},
		{"Zoe\u0308's cafe\u0301\u00a0is\u200bco\u00adzy", "Zoe\u0308 's cafe\u0301 is co\u00adzy"},
		{"_very_ odd--or not—snake_case", "_ very _ odd -- or not — snake_case"},
		{"one,two;three and/or...four", "one , two ; three and / or ... four"},
		{"\ufeffbad\xffbyte\xe2\x80", "bad \xff byte \xe2 \x80"},
	} {
		var got []string
		for s := range segment.Sentences(c[0], nil) {
			got = append(got, forms(s))
		}
		if got := strings.Join(got, " "); got != c[1] {
			t.Errorf("%q\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestSentences(t *testing.T) {
	for _, want := range []string{
		"It rained. | Did it? | Yes!",
		"Mr. Smith met Gen. Lee at 5 p.m. on Jan. 3 in St. Louis.",
		"She moved to the U.S. | The U.S. Army hired her.",
		"J. K. Rowling and John F. Kennedy chose plan B. | It failed.",
		"So did I. | Tom left.",
		"See Fig. 2 and Roe v. Wade, e.g. The Times.",
		`"Why?" Tom asked. | "Go!" she said. | "No." | He stayed.`,
		`“Stop!” | The car stopped.`,
		`"But I--" | He stopped.`,
		"Oh! what a day.",
		"He was born there.[17][18] | He left. [3] | She stayed.",
		"It works. | (We checked.) | Good.",
		"Well... maybe. | I wonder... | Never mind.",
		"ok so i went. | it was shut! | why? | no idea",
		"Loved it 😍 | See you soon. :) | Bye.",
		"It was _odd._ | Then it stopped.",
	} {
		if got := outline(strings.ReplaceAll(want, " | ", " ")); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
	if got, want := outline("It broke.Then we left!We ran."), "It broke. | Then we left! | We ran."; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestLines(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"blank line", "One\n \t\ntwo\r\n\r\nthree\r\rfour", "One ¶ two ¶ three ¶ four"},
		{"title", "The Lost Key\nMaria went home.", "The Lost Key ¶ Maria went home."},
		{"headline", "Mayor resigns after long dispute over budget\nJane Smith left on Monday.",
			"Mayor resigns after long dispute over budget ¶ Jane Smith left on Monday."},
		{"long headline", "Harbour Company Announces Record Profits For Its Third Quarter Running\nAcme won.",
			"Harbour Company Announces Record Profits For Its Third Quarter Running ¶ Acme won."},
		{"wrapped",
			"On her way home the doctor met\nMaria, who had just left the\nlibrary with two heavy books.\nThey " +
				"talked.\nNight fell.",
			"On her way home the doctor met Maria, who had just left the library with two heavy books. | They talked. " +
				"¶ Night fell."},
		{"a paragraph a line", "\"Are you coming?\"\n\"No.\"\nShe left. He stayed.",
			`"Are you coming?" ¶ "No." ¶ She left. | He stayed.`},
		{"a sentence a line", "“I came.\nI saw.”\n“Why?”\nTom asked.\nHe left.",
			"“I came. | I saw.” ¶ “Why?” Tom asked. ¶ He left."},
		{"tokenised", "\" I came .\n\" I saw .\nWho won ? \"\nsaid he .", `" I came . ¶ " I saw . | Who won ? " said he .`},
		{"unclosed quotation", "\"I came.\nHe left.\nShe said \"no\".", `"I came. ¶ He left. ¶ She said "no".`},
		{"bullets", "Bring these:\n- a pen\n- some paper and\n  an envelope\n• Milk",
			"Bring these: ¶ - a pen ¶ - some paper and an envelope ¶ • Milk"},
		{"numbers", "1. Mix the flour\n2. Bake it. Wait.\n3) Eat", "1. Mix the flour ¶ 2. Bake it. | Wait. ¶ 3) Eat"},
		{"markdown", "# Setting up\nnpm is needed.\n---\nDone", "# Setting up ¶ npm is needed. ¶ --- ¶ Done"},
		{"letter", "Dear Ana,\nWe are back.\nBest wishes,\nTom", "Dear Ana, ¶ We are back. ¶ Best wishes, ¶ Tom"},
		{"chat", "hey\nare you coming\nyeah soon", "hey ¶ are you coming ¶ yeah soon"},
	} {
		if got := outline(c.text); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestLabels(t *testing.T) {
	for _, c := range [][2]string{
		{"Ana: It broke. Again.\nBob: That is bad.", "{Ana:} | <Ana> It broke. | <Ana> Again. ¶ {Bob:} | <Bob> That is bad."},
		{"Ana: I lost my key.", "{Ana:} | <Ana> I lost my key."},
		{"Q: Where?\nA: At home.", "{Q:} | <Q> Where? ¶ {A:} | <A> At home."},
		{"DR. SMITH: It is late.\n\nIt is dark.\n\nTHE COURT: Go on.",
			"{DR. SMITH:} | <DR. SMITH> It is late. ¶ <DR. SMITH> It is dark. ¶ {THE COURT:} | <THE COURT> Go on."},
		{"[10:32] ana_9: brb\n[10:33] <bob> ok", "{[10:32] ana_9:} | <ana_9> brb ¶ {[10:33] <bob>} | <bob> ok"},
		{"1/2/24, 9:05 PM - Li Wei: on the bus", "{1/2/24, 9:05 PM - Li Wei:} | <Li Wei> on the bus"},
		{"Speaker 1 (00:12): Right.", "{Speaker 1 (00:12):} | <Speaker 1> Right."},
		{"ana: running late\nbob: same", "{ana:} | <ana> running late ¶ {bob:} | <bob> same"},
		{"NORA (smiling):\nIt is done.\n\nIVO:\nGood.", "{NORA (smiling):} ¶ <NORA> It is done. ¶ {IVO:} ¶ <IVO> Good."},
		{"Jo-Ann Li: Morning all\nWill: hi", "{Jo-Ann Li:} | <Jo-Ann Li> Morning all ¶ {Will:} | <Will> hi"},
		{"**Ana:** Hi.\n**Bob**: Hello.", "{**Ana:**} | <Ana> Hi. ¶ {**Bob**:} | <Bob> Hello."},
		{"Ana: I quit.\n\nThe firm had no comment.", "{Ana:} | <Ana> I quit. ¶ The firm had no comment."},
	} {
		if got := outline(c[0]); got != c[1] {
			t.Errorf("\n got %s\nwant %s", got, c[1])
		}
	}
}

func TestColonsThatAreNotLabels(t *testing.T) {
	for _, text := range []string{
		"Note: you must save first.\nSource: my notes.",
		"Step 1: Open your door.\nStep 2: Leave.",
		"Brexit: What We Know So Far\n\nTalks went on.",
		"Ukraine: talks stall as winter nears\n\nTalks went on.",
		"Tesla: Why is the stock falling?\n\nI sold mine.",
		"Star Wars: The Last Jedi is a film that I liked.",
		"KABUL: A bridge fell on Monday.",
		"He came in by the side door and walked slowly up to the\nchurch: you know the one.",
		"Dear Ana:\nI am back.",
		"He said: I am back.",
		"Evaporation: Water turns to vapour.\nCondensation: Vapour turns to water.",
	} {
		for s := range segment.Sentences(text, nil) {
			if s.Label || s.Speaker != "" {
				t.Errorf("%q has a speaker: %s", text, outline(text))
				break
			}
		}
	}
}

func TestGivenTurns(t *testing.T) {
	turn := func(start, end int, speaker string) doc.Turn {
		return doc.Turn{Span: doc.Span{Start: start, End: end}, Speaker: speaker}
	}
	got := outline("so I told the\nTom: I see. Fine\nlater", turn(0, 13, "Ana"), turn(14, 30, "Bob"))
	if want := "<Ana> so I told the ¶ <Bob> Tom: I see. | <Bob> Fine ¶ later"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	got = outline("one two", turn(-3, 3, "Ana"), turn(1, 99, "Bob"))
	if want := "<Ana> one ¶ <Bob> two"; got != want {
		t.Errorf("turns out of range\n got %s\nwant %s", got, want)
	}
}

func TestLongSentenceIsCutAtSemicolon(t *testing.T) {
	d := doc.Document{Text: strings.Repeat("word ", 100) + "; " + strings.Repeat("and, ", 50)}
	segment.Document(&d)
	if len(d.Sentences) != 2 || len(d.Sentences[0].Words) != 101 || d.Sentences[1].NewParagraph {
		t.Errorf("got %s", outline(d.Text))
	}
}

func TestEmptyTextIsSegmented(t *testing.T) {
	d := doc.Document{Text: " \n"}
	segment.Document(&d)
	if d.Sentences == nil || len(d.Sentences) > 0 {
		t.Errorf("got %#v, want an empty layer", d.Sentences)
	}
}
