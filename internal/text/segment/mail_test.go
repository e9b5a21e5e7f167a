package segment_test

import (
	"strings"
	"testing"
)

// writers lists, for each sentence with the word "I", who writes it and to whom.
func writers(text string) string {
	var found []string
	for _, s := range sentences(text) {
		if strings.Contains(" "+forms(s)+" ", " I ") {
			found = append(found, s.Speaker+">"+s.Addressee)
		}
	}
	return strings.Join(found, " | ")
}

func TestWhoWritesMail(t *testing.T) {
	const header = "From: Ana Ruiz <ana@x.test>\nTo: Tom Reed <tom@x.test>\nSubject: Keys\n\n"
	const ana, tom = "Ana Ruiz>Tom Reed", "Tom Reed>Ana Ruiz"
	for _, c := range []struct{ name, text, want string }{
		{"a header", header + "I left.\n\nNote: I am back.", ana + " | " + ana},
		{"a memo", "TO: Tom Reed\nFROM: Ana Ruiz\nRE: Keys\n\nI left.", ana},
		{"bold fields", "*From:* Ruiz, Ana\n*Sent:* Monday\n*To:* Tom Reed\nI left.", ana},
		{"fields as paragraphs", "From: Ana Ruiz\n\nSent: Monday\n\nTo: Tom Reed\n\nI left.", ana},
		{"an archive", "From: ana at x.test (Ana Ruiz)\nSubject: Keys\n\nI left.", "Ana Ruiz>"},
		{"on behalf", "From: list@x.test On Behalf Of Ana Ruiz\nSent: Monday\n\nI left.", "Ana Ruiz>"},
		{"Notes", "Ana Ruiz/HQ/MILL\n03/04/2001 05:10 PM\nTo: Tom \nReed/HQ/MILL\ncc:\nSubject: Keys\n\nI left.", ana},
		{"several recipients", "From: ana@x.test\nTo: bo@x.test,\n tom@x.test\n\nI left.", "ana@x.test>"},
		{"one of them greeted", "From: ana@x.test\nTo: bo@x.test, tom@x.test\n\nHi Tom,\n\nI left.",
			"ana@x.test>tom@x.test"},
		{"more recipients than a sentence holds", "From: ana@x.test\nTo: " + strings.Repeat("bo@x.test, ", 200) +
			"\n\nI left.", "ana@x.test>bo@x.test"},
		{"an inline reply", header + "On 3/3/25 9:14 AM, Tom Reed wrote:\n> I came.\nI saw.\n> I went.", tom + " | " +
			ana + " | " + tom},
		{"a quote with no attribution", header + "> I came.\n\nI saw.", tom + " | " + ana},
		{"no marks of quoting", header + "I saw.\n\nOn Mon, 3 Mar 2025 at 09:14, <tom@x.test> wrote:\n\nI came.", ana +
			" | " + tom},
		{"a reply with no header", "I saw.\n\nTom Reed <tom@x.test> writes:\n> I came.\n\nI left.",
			"> | Tom Reed> | >Tom Reed"},
		{"the verb before the date", header + "Bo Lind wrote on 03/03/2025 09:14:\n> I came.", "Bo Lind>Ana Ruiz"},
		{"no verb", header + "2025-03-03 9:14 GMT+01:00 Bo Lind <bo@x.test>:\n> I came.", "Bo Lind>Ana Ruiz"},
		{"you wrote", header + "At 09:14 AM 3/3/2025, you wrote:\n>I came.", tom},
		{"a quoted header", "Begin forwarded message:\n\n> From: Ana Ruiz <ana@x.test>\n> To: Tom Reed\n>\n> I left.",
			ana},
		{"a list's one address", "From: Ana Ruiz <l@x.test>\n\nI left.\n\nFrom: Tom Reed <l@x.test>\n\nI came.",
			"Ana Ruiz> | Tom Reed>"},
		{"a chat in a message", header + "Bo: I came.\nCy: I saw.\n\nI left.", "Bo> | Cy> | " + ana},
		{"a message in a story", "I read it.\n\n" + header + "I left.\n\nAna\n\nP.S. I lied.\n\nI wept.", "> | " + ana +
			" | " + ana + " | >"},
		{"a timetable", "From: Leeds\nTo: York\nDate: Monday\n\nI left.", ">"},
		{"prose", "On 5 May 1890, Darwin wrote:\n\nI left.\n\nAs I wrote:\n> I came.", "> | > | >"},
	} {
		if got := writers(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestQuotedSentencesRunOverTheirLines(t *testing.T) {
	got := sentences(
		"Tom Reed <tom@x.test> wrote:\n> I read the letter that came from the\n> bank, and 3 > 2.\n>\n> Bye.",
	)
	if len(got) != 3 || forms(got[1]) != "I read the letter that came from the bank , and 3 > 2 ." ||
		!got[2].NewParagraph {
		t.Errorf("got %d sentences, and %q", len(got), forms(got[1]))
	}
}

func TestHeadersOfMeetingTools(t *testing.T) {
	for _, layout := range []string{
		"NAME   0:03\n", "NAME (00:01:23)\n", "NAME | 00:03\n\n", "[NAME] 10:32:01\n", "00:01:23 NAME\n",
		"NAME\n0:03\n",
		"[10:32 AM] NAME\n", "NAME  [10:32 AM]\n", "NAME — Today at 10:32 AM\n", "NAME (Guest)  12:45\n",
		"**NAME** 0:03\n",
		"0:0:1.0 --> 0:0:5.0\nNAME\n", "10:32:01 From NAME to Everyone:\n\t",
	} {
		turn := func(name, speech string) string { return strings.Replace(layout, "NAME", name, 1) + speech + "\n" }
		text := turn("Ana Ruiz", "I left. Then I came back") + turn("Speaker 2", "I stayed.")
		if got := writers(text); got != "Ana Ruiz> | Ana Ruiz> | Speaker 2>" {
			t.Errorf("%q: got %q", layout, got)
		}
	}
	for _, text := range []string{
		"John 3:16\nAnd I say unto you.", "Opening Remarks 10:30\nLunch Break 12:00\nClosing Talk 14:00\n",
		"10:30 Opening Remarks\nWe welcome you.", "Garden Tour 10:30\nThe roses are in bloom.",
	} {
		if got := outline(text); strings.Contains(got, "{") {
			t.Errorf("a label in %s", got)
		}
	}
}
