package limeric_test

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"limeric"
	"limeric/internal/testutil/modeltest"
)

// chopped gives a text in reads of random lengths.
type chopped struct {
	text    string
	longest int
	rng     *rand.Rand
}

func (c *chopped) Read(p []byte) (int, error) {
	if c.text == "" {
		return 0, io.EOF
	}
	n := copy(p, c.text[:min(1+c.rng.IntN(c.longest), len(c.text))])
	c.text = c.text[n:]
	return n, nil
}

// replay follows the documentation of the records, and nothing else. It returns the
// entities without their aliases, the number of quotations, and the number of merges.
func replay(t *testing.T, text io.Reader, opts *limeric.Options) (all []limeric.Entity, quotations, merges int) {
	t.Helper()
	order := func(a, b limeric.Mention) int { return cmp.Or(a.StartByte-b.StartByte, b.EndByte-a.EndByte) }
	described, mentions := map[int]limeric.Entity{}, map[int][]limeric.Mention{}
	for record, err := range tested(t).Stream(t.Context(), text, opts) {
		switch r := record.(type) {
		case nil:
			t.Fatal(err)
		case limeric.EntityRecord:
			described[r.ID] = r.Entity
		case limeric.MentionRecord:
			mentions[r.Entity] = append(mentions[r.Entity], r.Mention)
		case limeric.Quotation:
			quotations++
		case limeric.MergeRecord:
			joined := slices.SortedFunc(slices.Values(append(mentions[r.Into], mentions[r.From]...)), order)
			for i := 1; i < len(joined); i++ {
				joined[i].Confidence = cmp.Or(joined[i].Confidence, r.Confidence)
			}
			mentions[r.Into] = joined
			delete(mentions, r.From)
			merges++
		}
	}
	all = []limeric.Entity{}
	for id, list := range mentions {
		e := described[id]
		e.Mentions = slices.SortedFunc(slices.Values(list), order)
		all = append(all, e)
	}
	slices.SortFunc(all, func(a, b limeric.Entity) int { return order(a.Mentions[0], b.Mentions[0]) })
	return all, quotations, merges
}

func TestReplayGivesWhatResolveDoes(t *testing.T) {
	// Entities that merge while they wait for a quotation need no record of that.
	flushed := strings.Replace(household, "Nobody", limeric.Flush+"Nobody", 1)
	pieces := append(modeltest.Examples(t), flushed, limeric.Flush, strings.Repeat(" ", 5000),
		strings.Repeat("Zoë ran. ", 60), "“Wait", "\xff😀")
	merged := 0
	for seed := range 12 {
		rng := rand.New(rand.NewPCG(1, uint64(seed)))
		var text string
		for _, i := range rng.Perm(len(pieces))[:len(pieces)-seed%4] {
			text += pieces[i] + "\n\n"[:rng.IntN(3)]
		}
		opts := &limeric.Options{Singletons: seed%2 == 0, Jobs: seed % 3}
		want := resolve(t, text, opts)
		for i := range want.Entities {
			want.Entities[i].Aliases = nil
		}
		got, quotations, merges := replay(t, &chopped{text, 1 << seed, rng}, opts)
		if merged += merges; !reflect.DeepEqual(got, want.Entities) || quotations != len(want.Quotations) {
			t.Fatalf("seed %d: got\n%+v\nwant\n%+v", seed, got, want.Entities)
		}
	}
	if merged == 0 {
		t.Error("no text had a merge")
	}
}

func TestAStreamWithTheCastGivesWhatResolveDoes(t *testing.T) {
	book, err := os.ReadFile("examples/book.text")
	if err != nil {
		t.Fatal(err)
	}
	for seed, ending := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll("\n\n"+string(book)+"\n"+strings.Repeat(household+"\n", 3), "\n", ending)
		want := resolve(t, text, nil)
		opts := &limeric.Options{Hints: limeric.Hints{Cast: want.Cast}}
		if again := resolve(t, text, opts); !reflect.DeepEqual(again, want) || len(want.Sections) != 2 {
			t.Fatalf("got\n%+v\nwant\n%+v", again, want)
		}
		for i := range want.Entities {
			want.Entities[i].Aliases = nil
		}
		got, _, _ := replay(t, &chopped{text, 3, rand.New(rand.NewPCG(1, uint64(seed)))}, opts)
		if !reflect.DeepEqual(got, want.Entities) {
			t.Errorf("with %q: got\n%+v\nwant\n%+v", ending, got, want.Entities)
		}
		if alone, _, _ := replay(t, strings.NewReader(text), nil); reflect.DeepEqual(alone, got) {
			t.Error("the cast makes no difference")
		}
	}
}

func TestOneLongTextIsTheSameOnAnyNumberOfCores(t *testing.T) {
	text := strings.Repeat(household, 30)
	one, all := resolve(t, text, nil), resolve(t, text, &limeric.Options{Jobs: math.MaxInt})
	if !reflect.DeepEqual(one, all) {
		t.Error("the results differ")
	}
}

func TestFlushNeedsNoMoreText(t *testing.T) {
	const text = "Nadia lost her key." + limeric.Flush
	// Whatever reads past the flush fails.
	in := io.MultiReader(strings.NewReader(text), iotest.ErrReader(errors.New("read too far")))
	var got []string
	for record, err := range tested(t).Stream(t.Context(), in, nil) {
		if m, ok := record.(limeric.MentionRecord); ok {
			got = append(got, m.Text)
		} else if err != nil || record == (limeric.FlushRecord{EndByte: len(text)}) {
			got = append(got, map[bool]string{true: "flushed", false: "failed"}[err == nil])
			break
		}
	}
	if !slices.Equal(got, []string{"Nadia", "her", "flushed"}) {
		t.Errorf("got %q", got)
	}
}

// endless repeats a text, and counts what it has given.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p[:1], e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestLagIsBounded(t *testing.T) {
	const sentence, sentenceWords = "Nadia lost her key. ", 5
	in := &endless{text: sentence}
	for record, err := range tested(t).Stream(t.Context(), in, nil) {
		if err != nil {
			t.Fatal(err)
		}
		if m, ok := record.(limeric.MentionRecord); ok && m.Text == "her" {
			if lag := (in.read - m.EndByte) / len(sentence); lag > 48+1+64/sentenceWords {
				t.Fatalf("%d sentences late", lag)
			} else if m.Sentence > 200 {
				return
			}
		}
	}
}

func TestStreamEndsWithItsError(t *testing.T) {
	broken := errors.New("broken")
	var last error
	mentions := 0
	for record, err := range tested(t).Stream(t.Context(),
		io.MultiReader(strings.NewReader("Nadia lost her key."), iotest.ErrReader(broken)), nil) {
		if _, ok := record.(limeric.MentionRecord); ok {
			mentions++
		}
		last = err
	}
	if !errors.Is(last, broken) || mentions != 2 {
		t.Errorf("got %d mentions, and then %v", mentions, last)
	}

	ctx, cancel := context.WithCancel(t.Context())
	silent, w := io.Pipe()
	defer w.Close()
	go func() {
		_, _ = io.WriteString(w, "Nadia")
		cancel()
	}()
	for _, err := range tested(t).Stream(ctx, silent, &limeric.Options{Jobs: 2}) {
		last = err
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("a cancelled stream gave %v", last)
	}
}

// readerFunc is a function as an io.Reader.
type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestCancelEndsAStreamThatGivesNoRecords(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	reads := 0
	blank := readerFunc(func(p []byte) (int, error) {
		if reads++; reads > 10 {
			return 0, io.EOF
		}
		cancel()
		return copy(p, "\n"), nil
	})
	var last error
	for _, err := range tested(t).Stream(ctx, blank, nil) {
		last = err
	}
	if reads != 1 || !errors.Is(last, context.Canceled) {
		t.Errorf("%d reads, and then %v", reads, last)
	}
}

func TestAStreamTakesNoSpans(t *testing.T) {
	opts := &limeric.Options{Hints: limeric.Hints{Mentions: []limeric.Span{{EndByte: 5}}}}
	var last error
	for _, err := range tested(t).Stream(t.Context(), strings.NewReader("Nadia left."), opts) {
		last = err
	}
	if last == nil || !strings.Contains(last.Error(), "no spans") {
		t.Errorf("got %v", last)
	}
}
