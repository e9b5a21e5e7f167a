package main

import (
	"encoding/json"
	"os"

	"limeric/internal/nn/subword"
)

type piecesCommand struct {
	Vocabulary string `required:"" help:"The encoder's vocab.txt."`
}

// Run lets the tokeniser be compared with the encoder's own.
func (c *piecesCommand) Run() error {
	vocabulary, err := readVocabulary(c.Vocabulary)
	if err != nil {
		return err
	}
	var texts []string
	if err := json.NewDecoder(os.Stdin).Decode(&texts); err != nil {
		return err
	}
	ids := make([][]int32, len(texts))
	for i, text := range texts {
		ids[i] = []int32{}
		for _, piece := range vocabulary.Append(nil, text) {
			ids[i] = append(ids[i], piece.ID)
		}
	}
	return json.NewEncoder(os.Stdout).Encode(ids)
}

func readVocabulary(path string) (*subword.Vocabulary, error) {
	list, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return subword.Open(subword.Compile(string(list)))
}
