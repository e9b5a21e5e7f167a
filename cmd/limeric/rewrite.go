package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"limeric/internal/app/jsonapi"
	"limeric/internal/base/terminal"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/source"
	"limeric/internal/rewrite"
)

type rewriteCommand struct {
	Paths  []string `arg:"" optional:"" name:"path" help:"Files or folders. With none, or with -, standard input."`
	To     string   `placeholder:"FORMAT" help:"Output format: text, or jsonl, which lists the edits. When absent, what the name after -o implies, or else jsonl for JSON and CSV and text for the rest."`
	Output string   `short:"o" placeholder:"FILE" help:"Write to this file, which appears only when it is whole."`
	Jobs   int      `placeholder:"N" help:"Documents to work on at once (default: one for each core)."`
	annotationFlags
	textFieldFlag
	modelFlags

	MinConfidence float64       `default:"${confidence}" placeholder:"P" help:"Replace only what is at least this sure, from 0 to 1 (default: ${default}, and less in a follow-up question)."`
	OncePer       rewrite.Scope `enum:"mention,sentence,paragraph" default:"mention" placeholder:"SCOPE" help:"Replace only an entity's first reference in each sentence or paragraph."`
	Descriptions  bool          `help:"Also replace descriptions, such as 'the company', with a proper name."`
	Dialogue      bool          `help:"Also replace 'I' and 'you' in turns and quotations."`
	Annotate      bool          `help:"Keep each pronoun, and add the name: 'she [Priya]'."`
	Context       string        `placeholder:"TEXT" help:"Earlier text, which is read but not rewritten, for each document that has none of its own."`
	ContextFile   string        `placeholder:"FILE" help:"The same from a file: plain text, or chat messages or turns in JSON."`

	ChunkSize      int      `placeholder:"N" help:"Cut the text into chunks of at most N characters, and name each entity at its first reference in each."`
	Redact         []string `placeholder:"TYPES" help:"Replace the names of these types, such as person or person,organization, with placeholders."`
	RedactionTable string   `placeholder:"FILE" help:"Write the table that undoes --redact to this new file, which only you can read."`
}

// Help adds examples to the command's help.
func (*rewriteCommand) Help() string {
	return `Examples:

	limeric rewrite story.txt
	limeric rewrite --chunk-size 1000 articles/ -o standalone.jsonl
	limeric rewrite --redact person letter.txt
	echo "Where does she work?" | limeric rewrite --context "Noor repairs violins."`
}

// Run rewrites each document.
func (c *rewriteCommand) Run(ctx context.Context, std *streams, parsed *kong.Context) (err error) {
	to := cmp.Or(c.To, format.Implied(c.Output))
	switch err := doc.CheckTypes(c.Redact); {
	case err != nil:
		return usagef("--redact %w", err)
	case c.Redact != nil && len(c.Redact) == 0:
		return usagef("--redact needs a type, such as person")
	case c.RedactionTable != "" && (c.Redact == nil || c.RedactionTable == "-"):
		return usagef("--redaction-table takes the name of a new file, and needs --redact")
	case c.ChunkSize < 0:
		return usagef("--chunk-size must be a number of characters, or 0 for no chunks")
	case to != "" && to != "text" && to != "jsonl":
		return usagef("a rewrite is written as text or jsonl, and not as %s", to)
	case !(0 <= c.MinConfidence && c.MinConfidence <= 1):
		return usagef("--min-confidence must be from 0 to 1")
	}
	if err := checkShared(c.From, c.Jobs); err != nil {
		return err
	}
	earlier, turns, err := c.context(std)
	if err != nil {
		return err
	}
	s, err := c.service(c.Jobs)
	if err != nil {
		return err
	}
	s.Rewriting = rewrite.Options{
		MinConfidence: c.MinConfidence, ChunkSize: c.ChunkSize,
		Descriptions: c.Descriptions, Dialogue: c.Dialogue, Annotate: c.Annotate,
	}
	if isGiven(parsed, "once-per") {
		s.Rewriting.OncePer = c.OncePer
	}
	if !isGiven(parsed, "min-confidence") {
		s.Rewriting.FollowUpConfidence = rewrite.DefaultFollowUpConfidence
	}
	s.Redact, s.RedactionTable = c.Redact, c.RedactionTable != ""

	flags := &transferFlags{
		Paths: c.Paths, Output: c.Output, Jobs: c.Jobs,
		annotationFlags: c.annotationFlags, textFieldFlag: c.textFieldFlag, parsed: parsed,
	}
	from, err := flags.peek(ctx, std)
	if err != nil {
		return err
	}
	if to == "" && (from == "jsonl" || from == "csv" || from == "mail") {
		if err := format.CheckImplied(c.Output); err != nil {
			return usagef("-o %w", err)
		}
		if from != "mail" {
			to = "jsonl"
		}
	}
	flags.To = cmp.Or(to, "text")
	t, err := flags.plan(ctx, std, false)
	if err != nil {
		return err
	}
	t.Read.SkipCoreference = true
	t.English, t.Redacted = true, c.Redact != nil
	// A lone text comes back as it was, down to a missing line break at its end.
	whole := from == "text" || from == "markdown" || from == "srt" || from == "vtt"
	exact := whole && c.readsOneFile() && (c.Output != "" || !terminal.Is(std.out))
	var table *tableFile
	if c.RedactionTable != "" {
		if t.To == "text" && (!c.readsOneFile() || from == "jsonl" || from == "csv" || c.ChunkSize > 0) {
			return usagef("a table cannot undo several documents or chunks in one text: give --to jsonl")
		}
		if table, err = createTable(c.RedactionTable, t); err != nil {
			return err
		}
		defer func() { err = table.close(err) }()
	}
	return t.RunEncoding(ctx, func(ctx context.Context, d *doc.Document) ([]byte, error) {
		if d.Context == "" {
			d.Context, d.ContextTurns = earlier, turns
		}
		result, err := s.Rewrite(ctx, d)
		if err != nil {
			return nil, err
		}
		if table != nil {
			table.hold(d, result.Table)
			result.Table = nil
		}
		switch {
		case t.To == "jsonl":
			return jsonapi.EncodeRewrite(d, result, c.Offsets), nil
		case result.Chunks != nil:
			return joinChunks(result.Chunks), nil
		case exact:
			return []byte(rewrite.Apply(d.Text, result.Edits)), nil
		}
		return []byte(strings.TrimSuffix(rewrite.Apply(d.Text, result.Edits), "\n") + "\n"), nil
	})
}

// isGiven tells a flag on the command line from its default.
func isGiven(parsed *kong.Context, flag string) bool {
	return slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == flag })
}

// joinChunks shows the cuts to a reader.
func joinChunks(chunks []rewrite.Chunk) []byte {
	texts := make([]string, len(chunks))
	for i, c := range chunks {
		texts[i] = c.Rewritten + "\n"
	}
	return []byte(strings.Join(texts, "\n---\n\n"))
}

// context returns the earlier text that the flags give.
func (c *rewriteCommand) context(std *streams) (string, []doc.Turn, error) {
	switch info, err := os.Stat(c.Context); {
	case c.Context != "" && c.ContextFile != "":
		return "", nil, usagef("give --context or --context-file, and not both")
	case err == nil && info.Mode().IsRegular():
		std.warnf("--context takes the text itself, and does not read the file %s: use --context-file", c.Context)
	}
	if c.ContextFile == "" {
		return c.Context, nil, nil
	}
	file, err := source.Options{Warn: std.warn}.Open(c.ContextFile)
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	content, err := file.Text()
	if err != nil {
		return "", nil, err
	}
	text, turns, err := jsonl.ParseContext(content)
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", c.ContextFile, err)
	}
	return text, turns, nil
}

func (c *rewriteCommand) readsOneFile() bool {
	if len(c.Paths) != 1 {
		return len(c.Paths) == 0
	}
	info, err := os.Stat(c.Paths[0])
	return err != nil || !info.IsDir()
}
