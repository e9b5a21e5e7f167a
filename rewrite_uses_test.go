package limeric_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"slices"
	"testing"

	"limeric"
)

func ExampleRedactionTable() {
	model, err := limeric.Fast()
	if err != nil {
		log.Fatal(err)
	}
	options := &limeric.RewriteOptions{Redact: []string{"person"}, RedactionTable: true}
	redacted, err := model.Rewrite(context.Background(), "Noor Haddad rang. Haddad is late.", options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(redacted.Rewritten)
	fmt.Println(redacted.RedactionTable.Restore("Wait for PERSON_1."))
	// Output:
	// PERSON_1 rang. PERSON_1 is late.
	// Wait for Noor Haddad.
}

func rewriteTurns(t *testing.T, opts limeric.RewriteOptions, turns ...limeric.Turn) *limeric.Rewrite {
	t.Helper()
	model, err := limeric.Fast()
	if err != nil {
		t.Fatal(err)
	}
	r, err := model.RewriteTurns(t.Context(), turns, &opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTurnsAndChunksComeBackRewritten(t *testing.T) {
	opts := limeric.RewriteOptions{ChunkSize: 50}
	opts.ContextTurns = []limeric.Turn{{Speaker: "user", Text: "Tell me about zinc."}}
	r := rewriteTurns(t, opts, limeric.Turn{Speaker: "user", Text: "Where is it mined?"})
	const want = "Where is zinc mined?"
	if !slices.Equal(r.Turns, []limeric.Turn{{Speaker: "user", Text: want}}) ||
		!slices.Equal(r.Chunks, []limeric.Chunk{{Span: limeric.Span{EndByte: 18}, Rewritten: want}}) {
		t.Errorf("got %v and %v", r.Turns, r.Chunks)
	}
}

func TestATableSurvivesJSON(t *testing.T) {
	const text = "Zoë Haddad rang. Haddad is late."
	opts := limeric.RewriteOptions{Redact: []string{"person"}, RedactionTable: true}
	r := rewriteTurns(t, opts, limeric.Turn{Speaker: "Leo", Text: text})
	var table limeric.RedactionTable
	if data, err := json.Marshal(r.RedactionTable); err != nil || json.Unmarshal(data, &table) != nil {
		t.Fatal(string(data), err)
	}
	if r.Turns[0].Speaker != "PERSON_2" || table.Restore(r.Text) != text {
		t.Errorf("got %v, and back %q", r.Turns, table.Restore(r.Text))
	}
}
