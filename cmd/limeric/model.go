package main

import (
	"errors"
	"fmt"
	"strings"

	"limeric/internal/app/service"
	"limeric/internal/base/heap"
	"limeric/internal/base/parallel"
	"limeric/internal/coref/hint"
	"limeric/internal/format"
	"limeric/internal/format/casttable"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite"
)

// modelFlags are the flags of a command that resolves.
type modelFlags struct {
	Model  string `default:"fast" placeholder:"NAME|FILE" help:"The model: fast (the default), accurate, large, or a file that training wrote."`
	Scheme string `placeholder:"NAME" help:"With the accurate or the large model, whose conventions to follow: ontonotes (the default), gum or litbank."`
	Hints  string `placeholder:"FILE" help:"A JSON file of entities that you know, with your ids, their aliases and their pronouns. Or a table from --to cast, as you have corrected it."`
}

// openResolver is a variable so that tests need not depend on a model's choices.
var openResolver = func(name string) (service.Model, error) {
	m, err := loadModel(name)
	if err != nil {
		return service.Model{}, err
	}
	return service.ModelOf(m), nil
}

// service opens what the flags name.
func (f *modelFlags) service(jobs int) (*service.Service, error) {
	heap.Tune()
	s := &service.Service{
		BuiltIn: openResolver, ParseMarkup: format.ParseMarkup,
		Defaults:  pipeline.Options{Scheme: f.Scheme, Jobs: parallel.Jobs(jobs)},
		Rewriting: rewrite.Defaults(),
	}
	var err error
	if s.Defaults.Roster, s.Casts, err = f.hints(); err != nil {
		return nil, err
	}
	if s.Model, err = openResolver(f.Model); err != nil {
		return nil, err
	}
	if _, err := s.Model.ChooseScheme(f.Scheme); err != nil {
		return nil, usagef("--scheme: %v", err)
	}
	return s, nil
}

// hints reads the file of hints, which hold for every document and so have no spans.
func (f *modelFlags) hints() (*hint.Roster, service.Casts, error) {
	if f.Hints == "" {
		return nil, nil, nil
	}
	file, err := source.Open(f.Hints)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	text, err := file.Text()
	if err != nil {
		return nil, nil, err
	}
	roster, casts, err := parseHints(text)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", f.Hints, err)
	}
	return roster, casts.For, nil
}

func parseHints(text string) (*hint.Roster, *casttable.Table, error) {
	if start := strings.TrimSpace(text); start != "" && start[0] != '{' && start[0] != '[' {
		table, err := casttable.Parse(text)
		return nil, table, err
	}
	parsed, err := jsonl.ParseHints([]byte(text))
	if err != nil {
		return nil, nil, err
	}
	if parsed.HasSpans() {
		return nil, nil, errors.New(`spans belong to one document: give them under its "options"`)
	}
	hints, _ := parsed.Place("", position.Offsets{}) // Only a span can fail.
	roster, err := hint.NewRoster(hints.Entities)
	return roster, parsed.Casts, err
}
