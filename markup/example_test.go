package markup_test

import (
	"context"
	"fmt"
	"log"

	"limeric"
	"limeric/markup"
)

func ExampleMarkdown() {
	model, err := limeric.Fast()
	if err != nil {
		log.Fatal(err)
	}
	opts := &limeric.RewriteOptions{Options: limeric.Options{Markup: markup.Markdown}}
	r, err := model.Rewrite(context.Background(), "Noor lost [her key](her/key.md).", opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Rewritten)
	// Output: Noor lost [Noor's key](her/key.md).
}
