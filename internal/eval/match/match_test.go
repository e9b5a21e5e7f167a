package match

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/eval/headword"
)

// The words of the test sentence are one letter each: "a b c" is "the tall tree",
// "d e" hangs from it like "in Rome", and "f" is a verb with the object "g".
const text = "a b c d e f g"

func wordSpan(letter byte) doc.Span {
	start := strings.IndexByte(text, letter)
	return doc.Span{Start: start, End: start + 1}
}

// document makes an entity of each string. A mention is its words, with a capital
// for a head that the annotation names and "+" between parts, or else a zero, as
// in "0/2.1/6:nsubj": its sentence, its place and its dependencies.
func document(parsed bool, entities ...string) *doc.Document {
	d := &doc.Document{Text: text, Sentences: []*doc.Sentence{{}}}
	for i, head := range []int{2, 2, 5, 4, 2, doc.Root, 5} {
		w := doc.Word{Span: wordSpan(text[2*i]), Form: text[2*i : 2*i+1]}
		if parsed {
			w.Head, w.Deprel = head, "dep"
		}
		d.Sentences[0].Words = append(d.Sentences[0].Words, w)
	}
	for _, entity := range entities {
		var e doc.Entity
		for spec := range strings.FieldsSeq(entity) {
			e.Mentions = append(e.Mentions, parseMention(spec))
		}
		d.Entities = append(d.Entities, e)
	}
	return d
}

func parseMention(spec string) (m doc.Mention) {
	if fields := strings.Split(spec, "/"); len(fields) > 1 {
		sentence, _ := strconv.Atoi(fields[0])
		return doc.Mention{Zero: &doc.EmptyNode{Sentence: sentence, ID: fields[1], Deps: fields[2:]}}
	}
	lower := strings.ToLower(spec)
	cover := func(s string) doc.Span { return doc.Span{Start: wordSpan(s[0]).Start, End: wordSpan(s[len(s)-1]).End} }
	m.Span = cover(lower)
	for i := range spec {
		if spec[i] != lower[i] {
			m.Head = wordSpan(lower[i])
		}
	}
	if strings.Contains(spec, "+") {
		for part := range strings.SplitSeq(lower, "+") {
			m.Parts = append(m.Parts, cover(part))
		}
	}
	return m
}

func TestMentions(t *testing.T) {
	for _, c := range []struct {
		name          string
		method        Method
		key, response string
		// want numbers the response's mentions. The key's are numbered from 0.
		want string
	}{
		{"equal", Exact, "abc g", "g bc", "[[1 2]]"},
		{"parts are not their hull", Exact, "ab+e", "abcde ab+e", "[[1 0]]"},
		{"parts that touch are one", Exact, "abc", "ab+c", "[[0]]"},

		{"same head from the tree", Head, "abcde g", "bc g", "[[0 1]]"},
		{"a longer response", Head, "bc", "abcde", "[[0]]"},
		{"another head", Head, "abc", "ab", "[[1]]"},
		{"the most shared words", Head, "abcde", "c bcde", "[[1 0]]"},
		{"then the response that starts earlier", Head, "bc", "bcde abcde", "[[1 0]]"},
		{"or the key that ends earlier", Head, "bCde bC", "Cd", "[[1]]"},
		{"equal mentions first", Head, "abcde abc", "abc c", "[[1 0]]"},
		{"named heads decide", Head, "Abc", "Ab abC", "[[0 1]]"},
		{"an equal mention borrows the key's head", Head, "Abc", "abc", "[[0]]"},
		{"one tree gives both heads", Head, "abc", "Abc", "[[0]]"},

		{"within and holding the head", Partial, "abcde", "cde", "[[0]]"},
		{"without the head", Partial, "abcde", "de", "[[1]]"},
		{"beyond the key", Partial, "bc", "abc", "[[1]]"},
		{"into a gap", Partial, "a+cde", "bc c", "[[1 0]]"},
		{"the best total", Partial, "abcde bc", "c cde", "[[1 0]]"},

		{"a zero in another place", Exact, "0/2.1/6:nsubj", "0/5.1/6:nsubj", "[[0]]"},
		{"zeros by relation", Exact, "0/5.1/6:nsubj 0/5.2/6:obj", "0/5.1/6:obj 0/5.2/6:nsubj", "[[1 0]]"},
		{"a zero by parent alone", Head, "0/2.1/6:nsubj", "0/5.1/6:obj", "[[0]]"},
		{"a zero by place alone", Partial, "0/2.1/6:nsubj", "0/2.1/3:obj", "[[0]]"},
		{"a zero with nothing in common", Head, "0/2.1/6:nsubj", "0/5.1/3:obj", "[[1]]"},
		{"a zero in another sentence", Exact, "0/2.1/6:nsubj", "1/2.1/6:nsubj", "[[1]]"},
	} {
		pair := align.Pair{Key: document(true, c.key), Response: document(false, c.response)}
		result, err := Mentions(pair, Settings{c.method, true})
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		if got := fmt.Sprint(result.Response); got != c.want {
			t.Errorf("%s, %s: got %s, want %s", c.method, c.name, got, c.want)
		}
	}
}

func TestSingletonsAndRepeats(t *testing.T) {
	pair := align.Pair{Key: document(false, "a b"), Response: document(false, "a", "c c", "a b b")}
	for singletons, want := range map[bool]string{false: "[[0 1]] 1", true: "[[0] [2] [1]] 3"} {
		result, err := Mentions(pair, Settings{Exact, singletons})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(result.Response, result.Repeated); got != want {
			t.Errorf("with singletons %v: got %s, want %s", singletons, got, want)
		}
	}
}

func TestWhereHeadsComeFrom(t *testing.T) {
	for _, c := range []struct {
		name          string
		method        Method
		key, response *doc.Document
		want          headword.Source
		err           error
	}{
		{"the response's tree", Head, document(false, "abc g"), document(true, "bc g"), headword.Dependencies, nil},
		{"the annotation", Head, document(false, "abC g"), document(false, "bC g"), "", nil},
		{"the key's annotation", Partial, document(false, "abC g"), document(false, "bc g"), "", nil},
		{"nowhere, with nothing to match", Head, document(false, "abc g"), document(false), "", nil},
		{"nowhere for the response", Head, document(false, "abC g"), document(false, "bc g"), "", ErrNoHeads},
		{"nowhere for the key", Partial, document(false, "abc g"), document(false, "bC g"), "", ErrNoHeads},
	} {
		result, err := Mentions(align.Pair{Key: c.key, Response: c.response}, Settings{Method: c.method})
		if !errors.Is(err, c.err) || err == nil && result.Heads != c.want {
			t.Errorf("%s: got %+v and error %v", c.name, result, err)
		}
	}
}
