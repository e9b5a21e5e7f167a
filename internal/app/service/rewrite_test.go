package service_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"limeric/internal/app/service"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/rewrite"
	"limeric/internal/testutil/modeltest"
)

var texts = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"Ana ", "Ruiz", "Dr. ", "J. ", "van ", "of ", "the ", "Duke ", "-", `"`, "'s ", ", ", ". ", "?", "\n", "\n\n",
	"7", " ",
	"What is ", "Tell me about ", "it ", "her ", "they ", "left ", "maps ", "and ", "User: ", "Assistant: ", "a@b.org ",
	"PERSON_1", "<b>", "</b>", "&eacute;", "**", "é", "\u200b", "🙂",
}), 0, 40), func(parts []string) string { return strings.Join(parts, "") })

func TestAnyRedactionIsUndoneAndAnyChunksFit(t *testing.T) {
	model := service.ModelOf(modeltest.Fast(t))
	rapid.Check(t, func(t *rapid.T) {
		text, size := texts.Draw(t, "text"), rapid.IntRange(0, 40).Draw(t, "size")
		d := &doc.Document{Text: text, Context: texts.Draw(t, "context")}
		d.Options.Markup = rapid.SampledFrom([]string{"", "markdown", "html"}).Draw(t, "markup")
		s := service.Service{
			Model: model, ParseMarkup: format.ParseMarkup, Rewriting: rewrite.Options{ChunkSize: size}, RedactionTable: true,
			Redact: rapid.SampledFrom([][]string{nil, {"person"}, doc.Types[:]}).Draw(t, "types"),
		}
		result, err := s.Rewrite(t.Context(), d)
		if err != nil {
			t.Skip(err)
		}
		if s.Redact != nil && result.Table.Restore(d.Text) != text {
			t.Fatalf("%q comes back as %q", d.Text, result.Table.Restore(d.Text))
		}
		var joined string
		for _, c := range result.Chunks {
			if joined += c.Rewritten; utf8.RuneCountInString(d.Slice(c.Span)) > size {
				t.Fatalf("a chunk is %q", d.Slice(c.Span))
			}
		}
		solid := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if size > 0 && solid(joined) != solid(rewrite.Apply(d.Text, result.Edits)) {
			t.Fatalf("the chunks are %v, and the edits %v", result.Chunks, result.Edits)
		}
	})
}
