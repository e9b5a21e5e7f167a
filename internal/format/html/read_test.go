package html_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/format/html"
	"limeric/internal/format/source"
)

func textOf(markup string) (string, error) {
	f, err := source.Options{}.New("a.html", strings.NewReader(markup))
	if err != nil {
		return "", err
	}
	d, err := html.Read(f)
	if err != nil {
		return "", err
	}
	return d.Text, nil
}

var pages = map[string]string{
	"<title>Site</title><style>p{}</style><script>'<p>it'</script><h1>A</h1>\r\n<p>B\r\n  <b>c</b>d</p>": "A\n\nB cd",
	"Zo&euml; &amp; Al&#8217;s&nbsp;&#x80; " +
		"<!-- it -->R&D": "Zoë & Al’s\u00a0€ R&D",
	`<?xml version="1.0"?><TEI><p>a <![CDATA[< b]]></p></TEI>`:                       "a < b",
	`<?xml version="1.0"?><title>a</title><p>Read <title><hi>Emma</hi></title>.</p>`: "Read Emma.",
	`<?xml version="1.0"?><lg><l>a</l><l>b</l>` + "\n<l>c</l></lg>":                  "a\nb\nc",
	"a<br>b <br> <br/>c<hr>d": "a\nb\n\nc\n\nd",
	"<ul><li>a<li hidden>b<li>c</ul><table><tr><td>d<td>e<tr><td>f":                            "a\n\nc\n\nd\n\ne\n\nf",
	"<p hidden><i>a<p>b<div style='x:y; DISPLAY: none'><p>c</div>d":                            "b\n\nd",
	"<li hidden><ul><li>a</ul><li>b":                                                           "b",
	"<pre>\n a\n  b</pre><pre><code>it = 1</code></pre><code>f</code>":                         " a\n  b\n\nf",
	"Ana<sup><a href=#n>[1]</a></sup> came 1<sup>st</sup>.":                                    "Ana came 1st.",
	"Ida Roth<sup><a href=#n><span>[</span>b<span>]</span></a></sup> ran.<sup>[note 2]</sup>":  "Ida Roth ran.",
	"Roth<a href=#n><sup>iv</sup></a>, Bo<a href=#_ftn1><b>[1]</b></a> and Lund<sup>a,2</sup>": "Roth, Bo and Lund",
	"Bo<a role=doc-noteref>3</a> M<sup>c</sup>Coy has 9 km<sup>2</sup> <a>the " +
		"2<sup>nd</sup></a>": "Bo McCoy has 9 km2 the 2nd",
	"<sup><a href=/faq>About this bot</a></sup>, <a href=#s2>2</a>": "About this bot, 2",
	"<body hidden><p>Ida ran.<p hidden>No.":                         "Ida ran.",
	"<p>We sell tea.<p>We sell jam.<div hidden id=S:1a>Ida ran.</div>": "We sell tea.\n\n" +
		"We sell jam.\n\nIda ran.",
	"<p>Loading...<div style=display:none>Ida ran home.</div><script>show()</script>": "Loading...\n\nIda ran home.",
	"<p>Ida ran home.<div hidden>Accept all cookies.</div><script>show()</script>":    "Ida ran home.",
	"She said <q>go </q>.": "She said “go”.",
	"<script src=a /><svg><title>b</title><text>c</text></svg>d":                      "d",
	"<ruby>健<rt>Ken</rt></ruby> <template><p>a</template></p></b>b":                   "健\n\nb",
	"a</br>b<i hidden></br></i>c":                                                     "a\nbc",
	"a <dialog>b</dialog><i popover>c</i><dialog open>d</dialog>":                     "a\n\nd",
	"<table><caption hidden>a<thead hidden><tr><th>b<tbody><tr><td>c<tfoot><tr><td>d": "c\n\nd",
	strings.Repeat("<div>", 70_000) + "a<script>b</script><p>c":                       "a\n\nc",
}

func TestTheTextOfAPage(t *testing.T) {
	for markup, want := range pages {
		if got, err := textOf(markup); got != want || err != nil {
			t.Errorf("%.80q: got %q and %v, want %q", markup, got, err, want)
		}
	}
}

func TestAPageThatOnlyScriptsFillFails(t *testing.T) {
	_, err := textOf(`<div id=root></div><noscript>Turn it on.</noscript><script src=app.js></script>`)
	if err == nil || !strings.Contains(err.Error(), "a.html: this page has no text: if its scripts make the text") {
		t.Errorf("got %v", err)
	}
}

func TestProsePointsIntoTheMarkup(t *testing.T) {
	const markup = "<p>Hi.\r\n <b>Zo&euml; Li</b>&#39;s dog</p>"
	for _, m := range []*doc.Markup{html.Parse(markup), html.Embedded(markup)} {
		for prose, want := range map[string]string{"Zoë Li": "Zo&euml; Li", "'s dog": "&#39;s dog"} {
			start := strings.Index(m.Prose, prose)
			if at := m.Locate(doc.Span{Start: start, End: start + len(prose)}); markup[at.Start:at.End] != want {
				t.Errorf("%q is at %q, want %q", prose, markup[at.Start:at.End], want)
			}
		}
	}
}

func TestHTMLInsideAText(t *testing.T) {
	for text, want := range map[string]string{
		"<p>Ida ran.</p><p>She fell.<br /><br>Ow</p>":              "Ida ran.\n\nShe fell.\n\nOw",
		"Bo&#39;s &amp;quot;pub&amp;quot;\nAT&amp;T &copyright;":   "Bo's \"pub\"\nAT&T &copyright;",
		"<i>Ida</i> <ida@example.org> <grin> if a<b and c>d":       "Ida <ida@example.org> <grin> if a<b and c>d",
		"<b>Use</b> <title>this</title><style>p{}</style>.":        "Use this.",
		"<html><title>Site</title><p>Ida ran.</html>":              "Ida ran.",
		"The <p> tag starts one, and <html> comes first. R&D; Q&A": "",
	} {
		got := ""
		if m := html.Embedded(text); m != nil {
			got = m.Prose
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for markup := range pages {
		f.Add(markup[max(len(markup)-200, 0):])
	}
	f.Fuzz(func(t *testing.T, markup string) {
		if text, err := textOf(markup); err == nil && (!utf8.ValidString(text) || len(text) > 4*len(markup)) {
			t.Errorf("got %q", text)
		}
	})
}
