package subword

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

const merges = "#version: 0.2\nh e\nĠ t\nĠt he\nt h\n' s\na a\naa aa\nĠ Ġ\n"

func compileBPE(tb testing.TB, merges string) (*Vocabulary, []string, error) {
	tb.Helper()
	pieces, ids := strings.Fields("<s> </s> <unk> <mask> he Ġt Ġthe th 's aa aaaa ĠĠ"), map[string]int{}
	for _, r := range ByteAlphabet() {
		pieces = append(pieces, string(r))
	}
	for id, piece := range pieces {
		ids[piece] = id
	}
	vocabulary, _ := json.Marshal(ids)
	sections, err := CompileBPE(vocabulary, merges)
	if err != nil {
		return nil, nil, err
	}
	v, err := Open(sections)
	return v, pieces, err
}

// training/tests/test_tokens.py compares this with RoBERTa's own tokeniser.
func TestBPE(t *testing.T) {
	v, pieces, err := compileBPE(t, merges)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		text, want string
		starts     []int
	}{
		{"the the", "t he Ġthe", []int{0, 1, 3}},
		{"he's'h", "he 's ' h", []int{0, 2, 4, 5}},
		{"aaaaa a1", "aaaa a Ġ a 1", []int{0, 4, 5, 6, 7}},
		{"a   the  ", "a ĠĠ Ġthe ĠĠ", []int{0, 1, 3, 7}},
		{"é\xff", "Ã © ÿ", []int{0, 1, 2}},
		{"<s>", "< s >", []int{0, 1, 2}},
	} {
		var got []string
		var starts []int
		for _, p := range v.Append(nil, c.text) {
			got, starts = append(got, pieces[p.ID]), append(starts, p.Start)
		}
		if strings.Join(got, " ") != c.want || !slices.Equal(starts, c.starts) {
			t.Errorf("%q: got %q at %v, want %q at %v", c.text, got, starts, c.want, c.starts)
		}
	}
	if _, _, err := compileBPE(t, "x y\n"); err == nil || !strings.Contains(err.Error(), `lacks the piece "xy"`) {
		t.Errorf("got %v", err)
	}
}

func FuzzBPELosesNoByte(f *testing.F) {
	v, pieces, err := compileBPE(f, merges)
	if err != nil {
		f.Fatal(err)
	}
	for _, text := range []string{"the he's  北京\n\n", " ", "\u00a0 \xff", strings.Repeat("éa", 900)} {
		f.Add(text)
	}
	alphabet := ByteAlphabet()
	f.Fuzz(func(t *testing.T, text string) {
		var spelled []byte
		for _, p := range v.Append(nil, text) {
			if p.Start != len(spelled) {
				t.Fatalf("%+v follows %d bytes", p, len(spelled))
			}
			for _, r := range pieces[p.ID] {
				spelled = append(spelled, byte(slices.Index(alphabet[:], r)))
			}
		}
		if string(spelled) != text {
			t.Errorf("got %q", spelled)
		}
	})
}
