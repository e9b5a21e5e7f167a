// Unlabelled prints the passages that the large model labels for the built-in ones, as JSON Lines.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"

	"limeric/internal/train/corpus"
)

func main() {
	data := flag.String("data", os.Getenv("LIMERIC_DATA"), "`folder` of the corpora")
	words := flag.Int("words", 3_000_000, "stop after this `number` of words")
	flag.Parse()
	texts, err := corpus.Folder(*data).Unlabelled()
	if err != nil {
		log.Fatal(err)
	}
	out := json.NewEncoder(os.Stdout)
	for _, t := range texts {
		if *words <= 0 {
			break
		}
		if err := out.Encode(t); err != nil {
			log.Fatal(err)
		}
		*words -= t.Words()
	}
}
