package main

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"limeric/internal/app/batch"
	"limeric/internal/app/transfer"
	"limeric/internal/base/terminal"
	"limeric/internal/format"
	"limeric/internal/format/source"
)

// transferFlags are the flags of a command that reads documents and writes them again.
type transferFlags struct {
	Paths     []string `arg:"" optional:"" name:"path" help:"Files or folders. With none, or with -, standard input."`
	To        string   `placeholder:"FORMAT" help:"Output format: ${writable}. When absent, what the name after -o implies, or else pretty on a terminal and jsonl elsewhere."`
	Output    string   `short:"o" placeholder:"FILE" help:"Write to this file, which appears only when it is whole. An interrupted run goes on from FILE.partial. For brat, a folder."`
	Color     string   `enum:"auto,always,never" default:"auto" placeholder:"WHEN" help:"When pretty has colour: auto (the default; heeds NO_COLOR), always or never."`
	Jobs      int      `placeholder:"N" help:"Documents to work on at once (default: one for each core)."`
	Overwrite bool     `help:"Replace even the brat files that you made or corrected."`
	annotationFlags
	textFieldFlag

	// parsed is the command line, whose other flags tell one run's work from another's.
	parsed *kong.Context
}

// plan checks the flags and chooses the output format. It changes no file.
// With marked, the text format shows the mentions.
func (f *transferFlags) plan(ctx context.Context, std *streams, marked bool) (*transfer.Transfer, error) {
	if err := checkShared(f.From, f.Jobs); err != nil {
		return nil, err
	}
	if isStandardOutput(f.Output) {
		f.Output = ""
	}
	to, err := f.outputFormat(ctx, std)
	if err != nil {
		return nil, err
	}
	read := f.readOptions(std)
	read.TextField, read.Quoting = f.TextField, f.Quoting
	write := format.WriteOptions{To: to, Offsets: f.Offsets, Marked: marked}
	write.Tabs = format.Implied(f.Output) == "tsv"
	write.Style.Color = f.Color == "always"
	if f.Output == "" && terminal.Is(std.out) {
		write.To = cmp.Or(f.To, "pretty")
		write.Style.Width = terminal.Width(std.out)
		write.Style.Color = f.Color != "never" && terminal.Color(std.out) || write.Style.Color
	}
	return transfer.New(transfer.Options{
		Paths: f.Paths, Read: read, OtherInputs: f.namedFiles(),
		Output: f.Output, Stdout: std.out, WriteOptions: write, Overwrite: f.Overwrite,
		Jobs: f.Jobs, Warn: std.warn,
		Settings: func() batch.Digest { return f.settings(write.To) },
		Progress: func() (func(int64, bool), func()) { return f.showProgress(std, read) },
	})
}

// outputFormat is the one that --to gives, or else the name after -o.
func (f *transferFlags) outputFormat(ctx context.Context, std *streams) (string, error) {
	if f.To != "" {
		return f.To, nil
	}
	if err := format.CheckImplied(f.Output); err != nil {
		return "", usagef("-o %w", err)
	}
	to := cmp.Or(format.Implied(f.Output), "jsonl")
	if to == "tsv" {
		if from, err := f.peek(ctx, std); err != nil || from == "gap" {
			return "gap", err
		}
	}
	return to, nil
}

// showProgress starts a bar on a terminal, unless the results go there too.
func (f *transferFlags) showProgress(std *streams, read format.ReadOptions) (advance func(int64, bool), stop func()) {
	screen := std.err
	if !terminal.Is(screen) || f.Output == "" && terminal.Is(std.out) || len(f.Paths) == 0 && terminal.Is(std.in) {
		return func(int64, bool) {}, func() {}
	}
	setMessages := func(w io.Writer) {
		std.mu.Lock()
		defer std.mu.Unlock()
		std.err = w
	}
	bar := terminal.StartProgress(screen)
	setMessages(bar)
	go func() { bar.SetTotal(format.Size(f.Paths, read)) }()
	return bar.Advance, func() {
		bar.Stop()
		setMessages(screen)
	}
}

// peek returns the input's format. It does not wait for someone to type, or outlast ctx.
func (f *transferFlags) peek(ctx context.Context, std *streams) (string, error) {
	if len(f.Paths) == 0 && terminal.Is(std.in) {
		return f.From, nil
	}
	var name string
	if err := std.await(func() {
		// A pipe whose format is not known can be looked at only as standard input can.
		if len(f.Paths) == 1 && f.Paths[0] != source.Stdin &&
			cmp.Or(f.From, format.Implied(f.Paths[0])) == "" && readsOnce(f.Paths[0]) {
			if pipe, err := os.Open(f.Paths[0]); err == nil {
				context.AfterFunc(ctx, func() { pipe.Close() })
				f.Paths, std.in = nil, pipe
			}
		}
		name, std.in = format.Peek(f.Paths, format.ReadOptions{
			From: f.From, Encoding: f.Encoding, TextField: f.TextField, Stdin: std.in, Outputs: std.newFile(),
		})
	}); err != nil {
		return "", err
	}
	return name, nil
}

// readsOnce reports a pipe, or a descriptor that the shell has opened, which on macOS keeps its position.
func readsOnce(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.Mode()&fs.ModeNamedPipe != 0 || strings.HasPrefix(path, "/dev/fd/"))
}
