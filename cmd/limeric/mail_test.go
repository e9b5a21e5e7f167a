package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// mentionsByName resolves a file, and lists each entity's mentions, with "@" and the line of each.
func mentionsByName(t *testing.T, file string, flags ...string) map[string]string {
	t.Helper()
	got := execute(t, file, append([]string{"resolve"}, flags...)...)
	var d struct {
		Text     string
		Entities []struct {
			Name     string
			Mentions []struct {
				Start int
				Text  string
			}
		}
	}
	if err := json.Unmarshal([]byte(got.out), &d); err != nil {
		t.Fatalf("%v: %s", err, got.err)
	}
	entities := map[string]string{}
	for _, e := range d.Entities {
		var mentions []string
		for _, m := range e.Mentions {
			mentions = append(
				mentions,
				fmt.Sprintf("%s@%d", m.Text, 1+strings.Count(string([]rune(d.Text)[:m.Start]), "\n")),
			)
		}
		entities[e.Name] = strings.Join(mentions, " ")
	}
	return entities
}

func TestEveryIOfAThreadHasItsWriter(t *testing.T) {
	thread, err := os.ReadFile("testdata/thread.txt")
	if err != nil {
		t.Fatal(err)
	}
	entities := mentionsByName(t, string(thread))
	for name, want := range map[string]string{
		"Priya Nair": "Priya Nair@1 priya@harbor.test@1 I@9 I@9 my@9 you@15 I@17 " +
			"I@28 Priya@31 Priya Nair@37 priya@harbor.test@37",
		"Tom Reed": "Reed, Tom@2 tom.reed@mill.test@2 Tom@7 you@10 Tom Reed@12 tom.reed@mill.test@12 " +
			"I@14 I@14 me@15 I@19 my@19 yours@22 I@26",
		"Bo Lind": "bo@mill.test@3 Bo Lind@21 bo@mill.test@21 I@22 my@22 Bo@24 bo@mill.test@28 Bo Lind@37 bo@mill.test@37",
		"Marta Ruiz": "Marta Ruiz@9 She@9 her@10 marta@law.test@10 Marta Ruiz@34 marta@law.test@34 I@39 I@39 " +
			"Ruiz, Marta@44 Marta@47 you@47",
		"Sam Okafor": "Okafor, Sam@42 mailto:sam@land.test@42 I@47 me@47",
	} {
		if entities[name] != want {
			t.Errorf("%s:\n got %s\nwant %s", name, entities[name], want)
		}
	}
}

func TestAPartyIsTheHintedEntityThatItNames(t *testing.T) {
	workIn(t, map[string]string{"hints.json": `{"entities": [{"id": 7, "aliases": ["T. Reed", "Tom"]}]}`})
	got := mentionsByName(t, "From: Reed, Tom <t@x.test>\n\nI left.\n", "--hints", "hints.json")
	if len(got) != 1 || got["T. Reed"] != "Reed, Tom@1 Tom@1 t@x.test@1 I@3" {
		t.Errorf("got %q", got)
	}
}

func TestHeIsNoPartyToTheMessage(t *testing.T) {
	entities := mentionsByName(t, "From: Tom Reed <tom@x.test>\nTo: Carl Berg <carl@x.test>\n\nHe called again.\n")
	if entities["Tom Reed"] != "Tom Reed@1 tom@x.test@1" || entities["Carl Berg"] != "Carl Berg@2 carl@x.test@2" {
		t.Errorf("got %q", entities)
	}
}

func TestMIME(t *testing.T) {
	const (
		header = "Received: by x.test\nFrom: =?utf-8?q?Zo=C3=AB_Roth?= <zoe@x.test>\nSubject: Keys\n"
		shown  = "From: Zoë Roth <zoe@x.test>\nSubject: Keys\n\n"
		body   = "René’s key is mine.\n"
		latin  = "Ren\xe9\x92s key is mine.\n"
		plain  = "Content-Type: text/plain; charset=utf-8\n"
		mixed  = "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n" + body
	)
	for _, c := range []struct{ name, rest, want, warning string }{
		{"base64", plain + "Content-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString([]byte(body)),
			body, ""},
		{"quoted-printable", plain +
			"Content-Transfer-Encoding: quoted-printable\n\nRen=C3=A9=E2=80=99s k=\ney is mine.\n", body, ""},
		{"a charset", "Content-Type: text/plain; charset=iso-8859-1\n\n" + latin, body, ""},
		{"another", "Content-Type: text/plain; charset=macintosh\n\nRen\x8e\xd5s key is mine.\n", body, ""},
		{"none", "\n" + latin, body, "Windows-1252"},
		{"flowed", "Content-Type: text/plain; format=flowed; delsp=yes\n\n> My k \n> ey.\nYes  \nit is.\n",
			"> My key.\nYes it is.\n", ""},
		{"alternatives", "Content-Type: multipart/alternative; boundary=b\n\n--b\n\n" + body +
			"--b\nContent-Type: text/html\n\n<p>x\n--b--\n", body, ""},
		{"HTML", "Content-Type: text/html\n\n<p>Yes.<blockquote type=cite>Mine<br>too</blockquote>No.",
			"Yes.\n\n> Mine\n> too\n\nNo.\n", ""},
		{"an attachment", mixed + "--b\nContent-Disposition: attachment; filename=a.txt\n\nx\n--b--\n", body,
			`"a.txt" is not read`},
		{"an attached message", mixed + "--b\nContent-Type: message/rfc822\n\nFrom: bo@x.test\n\nMine.\n--b--\n",
			body + "\n---------- Forwarded message ----------\n\nFrom: bo@x.test\n\nMine.\n", ""},
		{"no last boundary", mixed, body, "cut short"},
	} {
		for _, ending := range []string{"\n", "\r\n"} {
			got := invoke(t, strings.ReplaceAll(header+c.rest, "\n", ending), "convert --to text")
			if got.out != shown+c.want || !strings.Contains(got.err, c.warning) || c.warning == "" && got.err != "" {
				t.Errorf("%s: got %q, %s", c.name, got.out, got.err)
			}
		}
	}
}

func TestARewriteOfMailIsNotNamedAsMIME(t *testing.T) {
	workIn(t, map[string]string{"in.eml": "From: a@x.test\n\nBye.\n"})
	if got := invoke(t, "", "rewrite in.eml -o out.eml"); !strings.Contains(got.err, ".eml files cannot be written") {
		t.Errorf("got status %d, %s", got.status, got.err)
	}
}

func TestAMessageOfAnMboxFailsAlone(t *testing.T) {
	const opening = "From a@x.test Mon Mar  3 09:14:00 2025\nFrom: a@x.test\n"
	workIn(t, map[string]string{"in.mbox": opening + "\n>From here.\n\nFrom there.\n\n" +
		opening + "Content-Type: text/plain; charset=none\n\nx\n\n" + opening + "\nBye.\n"})
	got := invoke(t, "", "convert in.mbox --to jsonl")
	want := []string{
		`"in.mbox:1","text":"From: a@x.test\n\nFrom here.\n\nFrom there.\n"`,
		`"in.mbox:8","error"`,
		`Bye.`,
	}
	if lines := strings.Split(
		strings.TrimSpace(got.out),
		"\n",
	); got.status != exitFailed ||
		!slices.EqualFunc(lines, want, strings.Contains) {
		t.Errorf("got status %d\n%s%s", got.status, got.out, got.err)
	}
}

func TestCaptionsComeBackWithOnlyTheirWordsChanged(t *testing.T) {
	const srt = "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}We heard that Priya\r\n\r\n" +
		"2\r\n00:00:02,000 --> 00:00:04,000\r\nNair lost <i>her</i>\r\nkey. [door shuts]"
	workIn(t, map[string]string{"in.srt": srt})
	invoke(t, "", "rewrite in.srt -o out.srt").mustBe(t, outcome{})
	fileHolds(t, "out.srt", strings.Replace(srt, ">her<", ">Priya Nair's<", 1))
	if got := invoke(
		t,
		srt,
		"convert --to conllu",
	); !strings.Contains(
		got.out,
		"# text = We heard that Priya Nair lost her key.\n",
	) {
		t.Errorf("got %s%s", got.out, got.err)
	}
}

func TestTheVoicesOfCaptionsAreSpeakers(t *testing.T) {
	for _, voice := range []string{"<v NAME>", "<v.loud NAME>", "NAME: ", ">> NAME: "} {
		file := "WEBVTT\n\nNOTE I made this\n"
		for i, cue := range [][2]string{{"Ana Ruiz", "I sold"}, {"Ana Ruiz", "my bike."}, {"Bo Lind",
			"I kept my car &amp; van."}} {
			file += fmt.Sprintf(
				"\nc%d\n00:0%[1]d.000 --> 00:0%d.000 align:start\n%s\n",
				i,
				i+1,
				strings.Replace(voice, "NAME", cue[0], 1)+cue[1],
			)
		}
		got := mentionsByName(t, file)
		if len(got) != 2 || got["Ana Ruiz"] != "Ana Ruiz@7 I@7 my@11" || got["Bo Lind"] != "Bo Lind@15 I@15 my@15" {
			t.Errorf("%s: got %q", voice, got)
		}
	}
}

func TestAutomaticCaptionsAreReadOnce(t *testing.T) {
	const file = "WEBVTT\n\n00:00.000 --> 00:01.000\n \nwe<00:00.500><c> went</c>\n\n" +
		"00:01.000 --> 00:01.010\nwe went\n \n\n" +
		"00:01.010 --> 00:02.000\nwe went\nback<00:01.500><c> home</c>\n"
	if got := invoke(t, file, "convert --to conllu"); !strings.Contains(got.out, "# text = we went back home\n") {
		t.Errorf("got %s%s", got.out, got.err)
	}
}

func TestFaultsOfCaptionsHaveTheirLine(t *testing.T) {
	for file, want := range map[string]string{
		"Hello.\n": ":1: captions need a line of times",
		"1\n00:00:01,000 --> 00:00:02,000\nHi.\n\n2\n00:00:0x,000 --> 00:00:04,000\nBye.\n": ":6: these times cannot be read",
	} {
		if got := invoke(t, file, "resolve --from srt"); got.status != exitFailed || !strings.Contains(got.err, want) {
			t.Errorf("%q: got status %d, %s", file, got.status, got.err)
		}
	}
}
