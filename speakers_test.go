package limeric_test

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"limeric"
	"limeric/internal/coref/speaker"
	"limeric/internal/nn/modelfile"
	"limeric/model/fast"
)

func paragraphs(lines ...string) string { return strings.Join(lines, "\n\n") + "\n" }

func nameOf(r *limeric.Reference) string {
	if r == nil {
		return "?"
	}
	return r.Name
}

func speakersOf(quotations []limeric.Quotation) string {
	var names []string
	for _, q := range quotations {
		names = append(names, nameOf(q.Speaker))
	}
	return strings.Join(names, ", ")
}

var breakfast = paragraphs(
	`Martha, Edgar and Lucy sat down to breakfast.`,
	`"The bridge is down," said Martha.`,
	`"Then we must take the ferry," said Edgar.`,
	`"I hate the ferry," said Lucy. "Must we, Edgar?"`,
	`"We must, Lucy."`,
	`"And what do you say, Martha?"`,
	`"I say that we walk."`,
)

func TestSpeakers(t *testing.T) {
	for name, c := range map[string][2]string{
		"three parties": {breakfast, "Martha, Edgar, Lucy, Lucy, Edgar, Lucy, Martha"},
		"a later tag": {paragraphs(
			`The door of the mill stood open.`, `"Is the flour ready?"`, `"It will be by noon," said Edgar.`,
			`"Then I shall wait," said Martha.`,
		), "Martha, Edgar, Martha"},
		"named by the narration": {paragraphs(
			`Edgar was alone in the mill.`, `"Is the flour ready?"`, `It was Martha who spoke.`, `"Not yet," said Edgar.`,
		), "Martha, Edgar"},
		"a letter that is signed": {paragraphs(
			`Lucy broke the seal and read:`, `"The bridge is down, and I cannot come before Friday.`,
			`"Keep a room for me.`, `"Yours ever, Edgar Lowe."`,
		), "Edgar Lowe, Edgar Lowe, Edgar Lowe"},
		"a letter that is announced": {paragraphs(
			`There was a letter from Edgar on the table. Lucy opened it and read:`, `"I cannot come before Friday."`,
		), "Edgar"},
		"someone with no name": {paragraphs(
			`"Is Martha at home?" asked Edgar.`, `"She is out," said a maid.`, `"When will she be back?"`, `"At noon."`,
		), "Edgar, a maid, Edgar, a maid"},
		"a report": {paragraphs(
			`"The new bridge will open in the spring," Mayor Ruth Okafor said.`,
			`"It has taken longer than any of us expected."`,
		), "Mayor Ruth Okafor, Mayor Ruth Okafor"},
		"nobody": {`"Is anyone there?"`, "?"},
	} {
		quotations := resolve(t, c[0], nil).Quotations
		if got := speakersOf(quotations); got != c[1] {
			t.Errorf("%s: got %s, want %s", name, got, c[1])
		}
		for _, q := range quotations {
			if (q.Speaker != nil) != (0 < q.Confidence && q.Confidence < 1) {
				t.Errorf("%s: %s has the confidence %v", name, q.Text, q.Confidence)
			}
		}
	}
}

func TestATagIsSurerThanATurnAndAVocativeIsAddressed(t *testing.T) {
	q := resolve(t, breakfast, nil).Quotations
	if q[0].Confidence <= q[5].Confidence || nameOf(q[5].Addressee) != "Martha" || nameOf(q[6].Addressee) != "Lucy" {
		t.Errorf("got %v and %v, to %s and %s",
			q[0].Confidence, q[5].Confidence, nameOf(q[5].Addressee), nameOf(q[6].Addressee))
	}
}

func TestAModelWithoutThePartNamesSpeakersByRule(t *testing.T) {
	s, err := modelfile.Decode(fast.Bytes())
	if err != nil || len(s.Under(speaker.Prefix)) == 0 {
		t.Fatalf("the fast model lacks the part, or %v", err)
	}
	maps.DeleteFunc(s, func(name string, _ []byte) bool { return strings.HasPrefix(name, speaker.Prefix) })
	model, err := limeric.Load(s.Encode())
	if err != nil {
		t.Fatal(err)
	}
	d, err := model.Resolve(t.Context(), paragraphs(`"Ready?" asked Edgar.`, `"No," said Lucy.`, `"Why not?"`), nil)
	if err != nil || speakersOf(d.Quotations) != "Edgar, Lucy, Edgar" || d.Quotations[2].Confidence == 0 {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestQuotationsOfTheContextAreNotReported(t *testing.T) {
	opts := &limeric.Options{Context: paragraphs(`"Ready?" asked Edgar.`, `"No," said Lucy.`)}
	if got := speakersOf(resolve(t, `"Why not?"`, opts).Quotations); got != "Edgar" {
		t.Errorf("got %s", got)
	}
}

func TestAStreamSettlesSpeakersAsResolveDoes(t *testing.T) {
	lines := strings.Split(strings.Repeat(breakfast+"\n", 4), "\n\n")
	for seed := range 6 {
		rng, text := rand.New(rand.NewPCG(1, uint64(seed))), ""
		for _, line := range lines {
			text += line + []string{"\n\n", "\n\n", "\n\n", limeric.Flush}[rng.IntN(3+seed%2)]
		}
		var got []limeric.Quotation
		flushed := 0
		for record, err := range tested(t).Stream(t.Context(), &chopped{text, 1 << (2 * seed), rng}, nil) {
			switch r := record.(type) {
			case nil:
				t.Fatal(err)
			case limeric.FlushRecord:
				flushed = r.EndByte
			case limeric.Quotation:
				if got = append(got, r); r.StartByte < flushed {
					t.Errorf("seed %d: %s comes after its flush", seed, r.Text)
				}
			}
		}
		if !slices.EqualFunc(got, resolve(t, text, nil).Quotations, func(a, b limeric.Quotation) bool {
			return a.Span == b.Span && a.Confidence == b.Confidence && nameOf(a.Speaker) == nameOf(b.Speaker) &&
				nameOf(a.Addressee) == nameOf(b.Addressee)
		}) {
			t.Errorf("seed %d: the stream gives %s", seed, speakersOf(got))
		}
	}
}

// innermost returns the quotation that a mention is in, or nil.
func innermost(d *limeric.Document, m limeric.Mention) *limeric.Quotation {
	for i := range slices.Backward(d.Quotations) {
		if q := &d.Quotations[i]; q.StartByte <= m.StartByte && m.EndByte <= q.EndByte {
			return q
		}
	}
	return nil
}

// checkQuotedI holds each quoted "I" to its speaker, and returns how many have one.
func checkQuotedI(t *testing.T, d *limeric.Document) (n int) {
	t.Helper()
	for i, e := range d.Entities {
		for j, m := range e.Mentions {
			if (j == 0) != (m.Confidence == 0) {
				t.Errorf("%q at %d is mention %d, with the confidence %v", m.Text, m.StartByte, j, m.Confidence)
			}
			if m.Text != "I" && m.Text != "me" && m.Text != "my" || m.Kind != "pronoun" {
				continue
			}
			if q := innermost(d, m); q != nil && q.Speaker != nil {
				if n++; q.Speaker.Entity != i {
					t.Errorf("%q at %d is %q, but %q speaks %s", m.Text, m.StartByte, e.Name, q.Speaker.Name, q.Text)
				}
			}
		}
	}
	return n
}

// In this text only the tags after the first turn show whose it is. The talk before makes the model sure of itself.
var atTheMill = strings.Repeat(breakfast+"\n", 8) + paragraphs(
	strings.Repeat("The road was long. ", 25)+`Edgar stood at the door of the mill.`,
	`"I have come for my flour. Do you have it?"`, `"It will be ready by noon," said Edgar.`,
	`"Then I shall wait," said Martha.`,
)

func TestQuotedPronounsGoToThePartiesThatLaterTurnsShow(t *testing.T) {
	d := resolve(t, atTheMill, &limeric.Options{Explain: true})
	checkQuotedI(t, d)
	var got []string
	for _, c := range d.Decisions {
		if c.StartByte > strings.Index(atTheMill, "the door") && strings.Contains(c.Summary, "by the turns around it") {
			got = append(got, c.Text+"="+d.Entities[c.Entity].Name)
		}
	}
	if want := []string{"I=Martha", "my=Martha", "you=Edgar"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAHintedIIsTheSpeaker(t *testing.T) {
	at := strings.Index(breakfast, "I say")
	d := resolve(t, breakfast, &limeric.Options{Hints: limeric.Hints{Entities: []limeric.EntityHint{
		{ID: "e", Aliases: []string{"Edgar"}, Mentions: []limeric.Span{{StartByte: at, EndByte: at + 1}}},
	}}})
	if checkQuotedI(t, d); nameOf(d.Quotations[6].Speaker) != "Edgar" {
		t.Errorf("got %s", speakersOf(d.Quotations))
	}
}

func TestQuotedPronounsInAnyDialogue(t *testing.T) {
	lines := append(strings.Split(strings.TrimSpace(breakfast), "\n\n"),
		`"I saw you, and my dog knew me."`, `"You know me."`, `"I am Nora Quill," said a voice.`, `"I will," she said.`,
		`The miller looked at Mr. Tarn.`, `"He came, and 'I am lost,' said I."`, `It was Nora who spoke.`, `"I do," said I.`,
		`"Do I know you?" asked Hugh Tarn.`, `"I must go.`, `Rain fell.`,
		`Miss Vane sat. Miss Vane ate.`, `Edith wrote. Edith slept.`, `At last Edith Vane came.`,
		limeric.Flush)
	quoted, merged := 0, 0
	for seed := range 30 {
		rng, text := rand.New(rand.NewPCG(2, uint64(seed))), ""
		for range 10 + 5*seed {
			text += lines[rng.IntN(len(lines))] + "\n\n"
		}
		opts := &limeric.Options{Singletons: seed%2 == 0}
		d := resolve(t, text, opts)
		quoted += checkQuotedI(t, d)
		opts.Explain = true
		if !reflect.DeepEqual(resolve(t, text, opts).Entities, d.Entities) {
			t.Errorf("seed %d: explaining changes the result", seed)
		}
		for i := range d.Entities {
			if d.Entities[i].Aliases = nil; !opts.Singletons && len(d.Entities[i].Mentions) < 2 {
				t.Errorf("seed %d: %+v is a singleton", seed, d.Entities[i])
			}
		}
		opts.Explain = seed%3 == 0
		got, _, merges := replay(t, strings.NewReader(text), opts)
		if merged += merges; !reflect.DeepEqual(got, d.Entities) {
			t.Errorf("seed %d: the stream gives other entities", seed)
		}
	}
	if quoted < 1000 || merged == 0 {
		t.Errorf("only %d quoted I have a speaker, with %d merges", quoted, merged)
	}
}
