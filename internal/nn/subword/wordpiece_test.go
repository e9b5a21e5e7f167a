package subword

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var list = strings.Fields("[UNK] [CLS] [SEP] [MASK] un ##able ##a ##b a cafe can ' t [ ] sep $ 5 — 北 京")

func open(tb testing.TB) *Vocabulary {
	tb.Helper()
	v, err := Open(CompileWordPiece(strings.Join(list, "\r\n")))
	if err != nil {
		tb.Fatal(err)
	}
	return v
}

// training/tests/test_tokens.py compares this package with BERT's own tokeniser.
func TestAppend(t *testing.T) {
	v := open(t)
	for _, c := range []struct {
		text, want string
		starts     []int
	}{
		{"UNable", "un ##able", []int{0, 2}},
		{"unab", "un ##a ##b", []int{0, 2, 3}},
		{"a unax a", "a [UNK] a", []int{0, 2, 7}},
		{"Café cafe\u0301 a", "cafe cafe a", []int{0, 6, 13}},
		{"can't—$5", "can ' t — $ 5", []int{0, 3, 4, 5, 8, 9}},
		{"北京a", "北 京 a", []int{0, 3, 6}},
		{"[SEP]", "[ sep ]", []int{0, 1, 4}},
		{"un\u00ad\x00\xffable\u00a0a", "un ##able a", []int{0, 6, 12}},
		{strings.Repeat("a", longestWord+1), "[UNK]", []int{0}},
		{" \u200b\n", "", nil},
	} {
		var got []string
		var starts []int
		for _, p := range v.Append(nil, c.text) {
			got, starts = append(got, list[p.ID]), append(starts, p.Start)
		}
		if strings.Join(got, " ") != c.want || !slices.Equal(starts, c.starts) {
			t.Errorf("%q: got %q at %v, want %q at %v", c.text, got, starts, c.want, c.starts)
		}
	}
}

func TestOpenRefusesBadLists(t *testing.T) {
	for list, want := range map[string]string{
		"":                                  "empty",
		"[UNK]\n[CLS]\n[SEP]\n":             "lacks [MASK]",
		"a\na\n[UNK]\n[CLS]\n[SEP]\n[MASK]": "twice",
	} {
		if _, err := Open(CompileWordPiece(list)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", list, err, want)
		}
	}
}

func FuzzPieces(f *testing.F) {
	v := open(f)
	for _, text := range []string{
		"Unable, can't", "cafe\u0301 北京", "\u0301\xff\u00ad", "한국어 İ", strings.Repeat("ab", 60),
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		last := 0
		for _, p := range v.Append(nil, text) {
			if p.ID < 0 || int(p.ID) >= v.Len() || p.Start < last || p.Start >= len(text) || !utf8.RuneStart(text[p.Start]) {
				t.Fatalf("%+v follows a piece at %d", p, last)
			}
			last = p.Start
		}
	})
}
