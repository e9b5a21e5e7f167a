package jsonl

import (
	"testing"

	"limeric/internal/doc"
)

func TestAMentionIsWrittenAsItsStructWouldBe(t *testing.T) {
	d := &doc.Document{Text: "Ana <&> \"Zoë\"\ta\\b \u2028 \xff"}
	d.Chapters = []doc.Chapter{{Span: doc.Span{Start: 4, End: len(d.Text)}}}
	c, word := counter(func(offset int) int { return 2 * offset }), doc.Span{End: 3}
	for start := range len(d.Text) {
		for i, m := range []doc.Mention{
			{}, {Kind: doc.KindName, Sentence: 7, Confidence: 0.123456, Head: word, Name: word},
			{Kind: doc.KindPronoun, Confidence: 1, Name: word}, {Confidence: 0.00012, Head: word}, {Confidence: 1e30},
		} {
			m.Span, d.Detailed = doc.Span{Start: start, End: min(start+1+i, len(d.Text))}, start%2 == 0
			fields, got, want := c.mention(&m, d.Slice(m.Span), d.Detailed), newWriter(nil), newWriter(nil)
			fields.Chapter = orNoChapter(d.ChapterAt(m.Start))
			want.value(&fields)
			if c.writeMention(got, d, &m); got.String() != want.String() {
				t.Errorf("got  %s\nwant %s", got.String(), want.String())
			}
		}
	}
}
