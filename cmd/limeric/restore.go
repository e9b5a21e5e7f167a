package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/alecthomas/kong"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
	"limeric/internal/rewrite/redact"
)

type restoreCommand struct {
	Paths          []string `arg:"" optional:"" name:"path" help:"Files or folders with placeholders. With none, or with -, standard input."`
	RedactionTable string   `required:"" placeholder:"FILE" help:"The table that 'rewrite --redact' wrote."`
	Output         string   `short:"o" placeholder:"FILE" help:"Write to this file, which appears only when it is whole."`
	textFieldFlag
}

// Help adds examples to the command's help.
func (*restoreCommand) Help() string {
	return `Examples:

	limeric rewrite --redact person --redaction-table story-names.jsonl story.txt -o hidden.txt
	limeric restore --redaction-table story-names.jsonl hidden.txt`
}

// Run answers JSON Lines with JSON Lines, and takes anything else as plain text.
func (c *restoreCommand) Run(ctx context.Context, std *streams, parsed *kong.Context) error {
	all, err := readTables(c.RedactionTable)
	if err != nil {
		return err
	}
	flags := &transferFlags{Paths: c.Paths, Output: c.Output, textFieldFlag: c.textFieldFlag, parsed: parsed}
	from, err := flags.peek(ctx, std)
	if err != nil {
		return err
	}
	if flags.To = "jsonl"; from != "jsonl" && c.TextField == "" {
		flags.From, flags.To = "text", "text"
	}
	t, err := flags.plan(ctx, std, false)
	if err != nil {
		return err
	}
	t.Read.SkipCoreference = true
	return t.RunEncoding(ctx, func(_ context.Context, d *doc.Document) ([]byte, error) {
		table, err := all.tableOf(d)
		if err != nil {
			return nil, &fault.Error{Code: fault.Malformed, ID: d.ID, Origin: d.Origin, Err: err}
		}
		if d = table.RestoreDocument(d); t.To == "jsonl" {
			return jsonl.Encode(d, position.CodePoints), nil
		}
		return []byte(d.Text), nil
	})
}

// tables are those of one run.
type tables struct {
	all            []*redact.Table
	byID, byDigest map[string][]*redact.Table
}

func readTables(path string) (*tables, error) {
	file, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	t := &tables{byID: map[string][]*redact.Table{}, byDigest: map[string][]*redact.Table{}}
	for decoder := json.NewDecoder(file); ; {
		table := new(redact.Table)
		if err := decoder.Decode(table); errors.Is(err, io.EOF) {
			return t, nil
		} else if err != nil || table.Placeholders == nil {
			return nil, fmt.Errorf("%s: entry %d is not a table that --redaction-table wrote", path, len(t.all)+1)
		}
		t.all = append(t.all, table)
		t.byID[table.ID] = append(t.byID[table.ID], table)
		t.byDigest[table.SHA256] = append(t.byDigest[table.SHA256], table)
	}
}

// tableOf goes by a document's id, and else by its text. It never guesses, since each table has its own PERSON_1.
func (t *tables) tableOf(d *doc.Document) (*redact.Table, error) {
	named, same := t.byID[d.ID], t.byDigest[redact.Digest(d.Text)]
	both := slices.DeleteFunc(slices.Clone(named), func(table *redact.Table) bool { return !slices.Contains(same, table) })
	for _, found := range [][]*redact.Table{both, named, same, t.all} {
		if len(found) == 1 {
			return found[0], nil
		}
	}
	return nil, fmt.Errorf(`the table has %d documents, and cannot tell which this is: give it as JSON, with that "id"`,
		len(t.all))
}
