package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// namesAndPronouns resolves a file, checks its offsets, and gives each entity's name and pronouns.
func namesAndPronouns(t *testing.T, path string) string {
	t.Helper()
	got := execute(t, "", "resolve", path)
	var d struct {
		Text     string
		Entities []struct {
			Name     string
			Mentions []struct {
				Start, End int
				Text, Kind string
			}
		}
	}
	if err := json.Unmarshal([]byte(got.out), &d); err != nil || got.status != exitDone {
		t.Fatalf("%s: %v in %+v", path, err, got)
	}
	var b strings.Builder
	for _, e := range d.Entities {
		fmt.Fprintf(&b, "%s (%d):", norm.NFC.String(e.Name), len(e.Mentions))
		for _, m := range e.Mentions {
			if selected := string([]rune(d.Text)[m.Start:m.End]); selected != m.Text {
				t.Errorf("%s: %d-%d selects %q, not %q", path, m.Start, m.End, selected, m.Text)
			}
			if m.Kind == "pronoun" {
				b.WriteString(" " + m.Text)
			}
		}
		b.WriteString("\n")
	}
	return b.String()
}

func TestTheSameTextGivesTheSameEntities(t *testing.T) {
	const text = "Zoë Müller bought a café in 2019. It had stood empty for years. She hired a carpenter, and he didn't " +
		"stop all winter.\n\n" +
		"\"I never thought it would open,\" Müller told reporters.\n"
	curly := strings.NewReplacer(`"I`, "“I", `,"`, ",”", "'", "’").Replace(text)
	windows, _ := charmap.Windows1252.NewEncoder().String(strings.ReplaceAll(curly, "\n", "\r\n"))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	files := map[string]string{
		"clean.txt": text, "cr.txt": strings.ReplaceAll(text, "\n", "\r"), "mark.txt": "\ufeff" + text, "wide.txt": wide,
		"windows.txt":    windows,
		"decomposed.txt": norm.NFD.String(text), "no-break.txt": strings.ReplaceAll(text, " ", "\u00a0"), "curly.txt": curly,
		"wrapped.txt": strings.NewReplacer(" stood ", " stood\n", " and ", " and\n", " Müller told", "\nMüller told").
			Replace(text),
		"titled.txt": "Winter Notes\n" + text,
		"marked.md": "```\nshe = it\n```\n" +
			strings.NewReplacer("Zoë ", "**Zo&euml;** ", "café", "[café](https://it.example/her)", "She", "_She_").Replace(text),
		"page.html": "<script>she</script><p>" + strings.NewReplacer("Zoë ", "<b>Zo&euml;</b>\n", "\n\n", "<p>").
			Replace(text),
		"table.csv":  "id;text\r\n1;\"" + strings.ReplaceAll(text, `"`, `""`) + "\"\r\n",
		"array.json": fmt.Sprintf("[\n  {\n    \"text\": %q\n  }\n]", text),
	}
	workIn(t, files)
	want := namesAndPronouns(t, "clean.txt")
	if !strings.Contains(want, "Zoë Müller (4): She I\n") {
		t.Errorf("got %s", want)
	}
	for name := range files {
		if got := namesAndPronouns(t, name); got != want {
			t.Errorf("%s: got\n%swant\n%s", name, got, want)
		}
	}
}

func TestRewritingMarkdownChangesOnlyProse(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë lost [her key](her/it.md \"her\").\r\n\r\n```\r\nshe = her\r\n```": "Zoë lost [Zoë's key](her/it.md " +
			"\"her\").\r\n\r\n```\r\nshe = her\r\n```",
		"**Zo&euml;** ran. *She* typed `she`.": "**Zo&euml;** ran. *Zo&euml;* typed `she`.",
		"Zoë wrote [her book].\n\n[her book]: http://x.org": "Zoë wrote [her book].\n\n[her book]: " +
			"http://x.org",
		"The `parse_all` function reads files. It is fast.": "The `parse_all` function reads files. The `parse_all` " +
			"function is fast.",
		"The twins came. Zoë saw **them** all.": "The twins came. Zoë saw **them** all.",
	} {
		workIn(t, map[string]string{"a.md": text})
		invoke(t, "", "rewrite a.md --min-confidence 0").mustBe(t, outcome{out: want})
	}
	got := invoke(t, "Zoë ran. `x` *She* fell.", "rewrite --to jsonl --min-confidence 0")
	if !strings.Contains(got.out, `"edits":[{"start":14,"end":17,"text":"She"`) {
		t.Errorf("got %+v", got)
	}
}

func TestADocumentSaysThatItIsMarkdown(t *testing.T) {
	const text = `"text":"Zoë lost [her key](her.md).\n\n    her = 1"`
	for request, want := range map[string]string{
		`{` + text + `,"options":{"from":"markdown"}}`: `"rewritten":"Zoë lost ` +
			`[Zoë's key](her.md).\n\n    her = 1","edits":[{"start":10,"end":13,`,
		`{` + text + `,"options":{"from":"markdown","hints":{"mentions":[{"start":0,"end":3}]}}}`: `"code":"invalid_option"`,
		`{"turns":[{"text":"Hi."}],"options":{"from":"markdown"}}`:                                `"code":"invalid_option"`,
		`{"text":"` + strings.Repeat("[", 6000) + `","options":{"from":"markdown"}}`:              `"code":"too_large"`,
	} {
		if got := invoke(t, request, "rewrite --min-confidence 0"); !strings.Contains(got.out, want) {
			t.Errorf("%.100s: got %+v", request, got)
		}
	}
}

func TestHTMLInATextIsNoWords(t *testing.T) {
	for request, want := range map[string]string{
		`{"text":"<p>Zoë lost her key.</p>"}`: `"rewritten":"<p>Zoë lost Zoë's ` +
			`key.</p>","edits":[{"start":12,"end":15,`,
		`{"text":"Zo&euml; O&#39;Neil lost her key."}`: `lost Zo&euml; O&#39;Neil's key."`,
		"id,text\n1,<b>Zoë</b> lost her key.\n":        `"rewritten":"<b>Zoë</b> lost Zoë's key."`,
		`{"text":"<p hidden>Mia ran.<p>Zoë lost <a href=her>her key</a> in ` +
			`<code>her</code>.","options":{"from":"html"}}`: `` +
			`<a href=her>Zoë's key</a> in <code>her</code>."`,
		`{"turns":[{"speaker":"Zoë","text":"<p>I&#39;m late.</p>"},{"speaker":"Leo","text":"<p>I ran.</p>"}],` +
			`"options":{"dialogue":true}}`: `late.</p>\n<p>Leo ran.</p>"`,
	} {
		if got := invoke(t, request, "rewrite --min-confidence 0"); !strings.Contains(got.out, want) {
			t.Errorf("%s: got %+v", request, got)
		}
	}
}

func TestADocumentSaysThatItsTagsAreWords(t *testing.T) {
	for from, want := range map[string]bool{`"text"`: true, "null": false} {
		got := invoke(t, `{"text":"<b>Hi</b>","options":{"from":`+from+`}}`, "resolve --to conllu")
		if strings.Contains(got.out, "b>") != want || !strings.Contains(got.out, "Hi") {
			t.Errorf("from %s: got %+v", from, got)
		}
	}
}

func TestRewritingATableGivesJSONLines(t *testing.T) {
	got := invoke(t, "n\tbody\n7\tZoë lost her key.\n", "rewrite --text-field body")
	if !strings.HasPrefix(got.out, `{"id":"-:2","n":"7","text":"Zoë lost her key."`) ||
		!strings.Contains(got.out, `"rewritten":"Zoë lost Zoë's key."`) {
		t.Errorf("got %+v", got)
	}
}

func TestInputFlagsAndWarnings(t *testing.T) {
	const spanish, foreign = "Ana compró el faro. Ella contrató a un carpintero.",
		"limeric: <stdin>: this does not look like English"
	for _, c := range []struct {
		stdin, commandLine string
		status             int
		out, err           string
	}{
		{spanish, "resolve", exitDone, `"entities"`, foreign},
		{spanish, "rewrite", exitDone, "Ana", foreign},
		{spanish, "resolve --stream", exitDone, `"end"`, foreign},
		{spanish, "convert", exitDone, "Ana", ""},
		{"Zo\x91 lost her key.", "rewrite --encoding macintosh", exitDone, "Zoë's key", ""},
		{"Zo\x91 lost her key.", "resolve --stream --encoding macintosh", exitDone, `"name":"Zoë"`, ""},
		{"Zo\xeb lost her key.", "resolve --stream", exitDone, `"name":"Zoë"`, "limeric: <stdin>:1: this is not UTF-8"},
		{"%PDF-1.7", "resolve --stream", exitFailed, `"code":"unsupported"`, "limeric: <stdin>: this is a PDF file"},
		{"", "resolve --encoding klingon", exitUsage, "", `limeric: --encoding: unknown encoding "klingon"`},
		{"", "resolve --stream --text-field a", exitUsage, "", "limeric: --stream reads plain text"},
		{"", "rewrite -o a.docx", exitUsage, "", "limeric: a rewrite is written as text or jsonl"},
	} {
		got := invoke(t, c.stdin, c.commandLine)
		if got.status != c.status || !strings.Contains(got.out, c.out) || !strings.HasPrefix(got.err, c.err) ||
			c.err == "" && got.err != "" {
			t.Errorf("%s: got %+v", c.commandLine, got)
		}
	}
	if got := invoke(t, strings.Repeat(`{"text":"`+spanish+`"}`+"\n", 20), "resolve"); strings.Count(got.err, "\n") != 6 {
		t.Errorf("a batch warned of each document: %s", got.err)
	}
}
