package html_test

import (
	"strings"
	"testing"
	"unicode/utf8"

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
	"Zo&euml; &amp; Al&#8217;s&nbsp;&#x80; <!-- it -->R&D":                                               "Zoë & Al’s\u00a0€ R&D",
	`<?xml version="1.0"?><TEI><p>a <![CDATA[< b]]></p></TEI>`:                                           "a < b",
	`<?xml version="1.0"?><title>a</title><p>Read <title><hi>Emma</hi></title>.</p>`:                     "Read Emma.",
	`<?xml version="1.0"?><lg><l>a</l><l>b</l>` + "\n<l>c</l></lg>":                                      "a\nb\nc",
	"a<br>b <br> <br/>c<hr>d": "a\nb\n\nc\n\nd",
	"<ul><li>a<li hidden>b<li>c</ul><table><tr><td>d<td>e<tr><td>f":                   "a\n\nc\n\nd\n\ne\n\nf",
	"<p hidden><i>a<p>b<div style='x:y; DISPLAY: none'><p>c</div>d":                   "b\n\nd",
	"<li hidden><ul><li>a</ul><li>b":                                                  "b",
	"<pre>\n a\n  b</pre><pre><code>it = 1</code></pre><code>f</code>":                " a\n  b\n\nf",
	"Ana<sup><a href=#n>[1]</a></sup> came 1<sup>st</sup>.":                           "Ana came 1st.",
	"She said <q>go </q>.":                                                            "She said “go”.",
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
