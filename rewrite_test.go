package limeric_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"testing"

	"limeric"
)

func ExampleModel_Rewrite() {
	model, err := limeric.Fast()
	if err != nil {
		log.Fatal(err)
	}
	followUp := &limeric.RewriteOptions{Options: limeric.Options{Context: "Noor Haddad repairs violins."}}
	rewrite, err := model.Rewrite(context.Background(), "Where is her workshop?", followUp)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rewrite.Rewritten)
	for _, e := range rewrite.Edits {
		fmt.Println(e.StartByte, e.EndByte, e.Text, "→", e.Replacement, rewrite.Entities[e.Entity].Type)
	}
	// Output:
	// Where is Noor Haddad's workshop?
	// 9 12 her → Noor Haddad's person
}

func TestRewriteListsThePronounsThatItLeaves(t *testing.T) {
	model, err := limeric.Fast()
	if err != nil {
		t.Fatal(err)
	}
	got, err := model.Rewrite(t.Context(), "Zoë blamed herself. It rained. They left.", nil)
	if err != nil {
		t.Fatal(err)
	}
	if u := got.Unresolved; len(u) != 1 || u[0].Text != "They" || u[0].StartByte != 32 || u[0].Reason == "" {
		t.Errorf("got %+v", u)
	}
}

func TestRewriteHeedsItsOptions(t *testing.T) {
	model, err := limeric.Fast()
	if err != nil {
		t.Fatal(err)
	}
	const text = "Zoë lost her key."
	for want, opts := range map[string]*limeric.RewriteOptions{
		"Zoë lost Zoë's key.":     nil,
		"Zoë lost her [Zoë] key.": {Annotate: true},
		text:                      {OncePer: limeric.ScopeSentence},
	} {
		if got, err := model.Rewrite(t.Context(), text, opts); err != nil || got.Rewritten != want || got.Text != text {
			t.Errorf("with %+v got %+v, %v", opts, got, err)
		}
	}
	for _, opts := range []limeric.RewriteOptions{{OncePer: "page"}, {MinConfidence: 90}, {MinConfidence: math.NaN()}} {
		if _, err := model.Rewrite(t.Context(), text, &opts); err == nil {
			t.Errorf("%+v was taken", opts)
		}
	}
}
