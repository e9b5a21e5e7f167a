package limeric_test

import (
	"context"
	"fmt"
	"log"

	"limeric"
)

func ExampleProfileWord() {
	model, err := limeric.Fast()
	if err != nil {
		log.Fatal(err)
	}
	document, err := model.Resolve(context.Background(), "Priya lost her key. She was not happy.",
		&limeric.Options{Profiles: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range document.Entities[0].Profile {
		fmt.Println(w.Role, w.Word, w.Count)
	}
	// Output:
	// agent lose 1
	// possession key 1
	// modifier not happy 1
}

func ExampleEdge() {
	model, err := limeric.Fast()
	if err != nil {
		log.Fatal(err)
	}
	document, err := model.Resolve(context.Background(), `"You are late, Leo," said Priya.`,
		&limeric.Options{Network: true, Singletons: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range document.Network {
		fmt.Println(document.Entities[e.Source].Name, document.Entities[e.Target].Name, e.Quotations, e.Paragraphs)
	}
	// Output:
	// Leo Priya 0 1
	// Priya Leo 1 1
}
