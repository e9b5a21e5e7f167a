package limeric_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"limeric"
)

func Example() {
	model, err := limeric.Fast()
	if err != nil {
		log.Fatal(err)
	}
	text := "Noor Haddad repairs violins. Her shop is small, but she loves it."
	document, err := model.Resolve(context.Background(), text, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, entity := range document.Entities {
		fmt.Printf("%s (%s):", entity.Name, entity.Type)
		for _, m := range entity.Mentions {
			fmt.Printf(" %q", text[m.StartByte:m.EndByte])
		}
		fmt.Println()
	}
	// Output:
	// Noor Haddad (person): "Noor Haddad" "Her" "she"
	// Her shop (place): "Her shop" "it"
}

func ExampleModel_ResolveTurns() {
	model, err := limeric.Fast()
	if err != nil {
		log.Fatal(err)
	}
	document, err := model.ResolveTurns(context.Background(), []limeric.Turn{
		{Speaker: "Ivo", Text: "I am late."},
		{Speaker: "Wen", Text: "I can drive you in my van."},
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, entity := range document.Entities {
		first, second := entity.Mentions[0], entity.Mentions[1]
		fmt.Println(first.Text, "in sentence", first.Sentence, "is", second.Text, "in sentence", second.Sentence)
	}
	// Output:
	// I in sentence 0 is you in sentence 1
	// I in sentence 1 is my in sentence 1
}

// A follow-up question takes its names from what came before it.
func ExampleOptions_context() {
	model, err := limeric.Fast()
	if err != nil {
		log.Fatal(err)
	}
	options := &limeric.Options{Context: "Ada Lovelace wrote about the first computers."}
	document, err := model.Resolve(context.Background(), "When did she die?", options)
	if err != nil {
		log.Fatal(err)
	}
	entity := document.Entities[0]
	fmt.Println(entity.Mentions[0].Text, "is", entity.Name)
	// Output: she is Ada Lovelace
}

func ExampleModel_Stream() {
	model, err := limeric.Fast()
	if err != nil {
		log.Fatal(err)
	}
	text := strings.NewReader("Noor Haddad repairs violins. She works alone.")
	for record, err := range model.Stream(context.Background(), text, nil) {
		if err != nil {
			log.Fatal(err)
		}
		switch r := record.(type) {
		case limeric.EntityRecord:
			fmt.Printf("entity %d is %s\n", r.ID, r.Name)
		case limeric.MentionRecord:
			fmt.Printf("%q mentions entity %d\n", r.Text, r.Entity)
		case limeric.MergeRecord:
			fmt.Printf("entity %d is entity %d\n", r.From, r.Into)
		}
	}
	// Output:
	// entity 0 is Noor Haddad
	// "Noor Haddad" mentions entity 0
	// "She" mentions entity 0
}

func ExampleHints() {
	model, err := limeric.Fast()
	if err != nil {
		log.Fatal(err)
	}
	hints := limeric.Hints{
		Entities: []limeric.EntityHint{{ID: "staff-17", Aliases: []string{"Noor Haddad", "NH"}, Pronouns: []string{"she"}}},
	}
	document, err := model.Resolve(context.Background(), "NH called. She will be late.", &limeric.Options{Hints: hints})
	if err != nil {
		log.Fatal(err)
	}
	entity := document.Entities[0]
	fmt.Println(entity.HintID, entity.Name, len(entity.Mentions))
	// Output: staff-17 Noor Haddad 2
}
