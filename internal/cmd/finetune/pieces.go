package main

import (
	"encoding/json"
	"os"

	"limeric/internal/nn/pretrained"
	"limeric/internal/nn/subword"
)

type piecesCommand struct {
	Folder string `arg:"" help:"The folder of the encoder's vocab.txt, or of its vocab.json and merges.txt."`
	Type   string `arg:"" enum:"bert,roberta"`
}

// Run lets the tokeniser be compared with the encoder's own.
func (c *piecesCommand) Run() error {
	sections, err := pretrained.ReadVocabulary(c.Folder, c.Type)
	if err != nil {
		return err
	}
	vocabulary, err := subword.Open(sections)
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
