// Limeric finds which words of an English text refer to the same person or thing.
//
// Run "limeric --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"reflect"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"limeric/internal/app/transfer"
	"limeric/internal/base/limit"
	"limeric/internal/format"
	"limeric/internal/papers/presets"
	"limeric/internal/rewrite"
)

// cli is the root command. A subcommand is a struct of its flags with a method
//
//	Run(ctx context.Context, std *streams) error
//
// which may leave out either parameter.
type cli struct {
	Version versionFlag `help:"Name the build and its models."`

	Resolve    resolveCommand    `cmd:"" help:"Find the entities in files, folders or standard input."`
	Rewrite    rewriteCommand    `cmd:"" help:"Replace pronouns with the names of their entities."`
	Restore    restoreCommand    `cmd:"" help:"Put back the names that a rewrite has redacted."`
	Convert    convertCommand    `cmd:"" help:"Change the format of documents, and keep their annotation."`
	Score      scoreCommand      `cmd:"" help:"Score a system's answers against a key."`
	Errors     errorsCommand     `cmd:"" help:"Sort a system's errors into seven classes."`
	Compare    compareCommand    `cmd:"" help:"Test whether two systems differ significantly."`
	Train      trainCommand      `cmd:"" help:"Build a model from annotated documents."`
	Induce     induceCommand     `cmd:"" help:"Build word clusters, verb pairs and narrative schemas from plain text."`
	Study      studyCommand      `cmd:"" help:"Run the analyses and experiments of the two papers."`
	Pull       pullCommand       `cmd:"" help:"Download the pretrained encoder of the large model, once."`
	Serve      serveCommand      `cmd:"" help:"Serve the HTTP API and the web page."`
	Completion completionCommand `cmd:"" help:"Print the script that completes commands and flags in a shell."`
	Worker     workerCommand     `cmd:"" hidden:""`
}

// Help adds examples to the help.
func (*cli) Help() string {
	return `Examples:

	limeric resolve story.txt
	limeric rewrite story.txt
	limeric serve`
}

// The exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// errReported fails a command that has already said why.
var errReported = transfer.ErrReported

// usageError is a wrong command line that the parser cannot see.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends a command that is slow to heed the first.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], &streams{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}

// otherCommands returns patterns for the commands that a command line does not start with, if it starts with
// one. Describing them all would take the parser a quarter of the time in which the program starts.
func otherCommands(args []string) []string {
	var others []string
	named := false
	for field := range reflect.TypeFor[cli]().Fields() {
		if _, command := field.Tag.Lookup("cmd"); command && len(args) > 0 && args[0] == strings.ToLower(field.Name) {
			named = true
		} else if command {
			others = append(others, field.Name)
		}
	}
	if !named {
		return nil
	}
	return []string{`^cli\.(` + strings.Join(others, "|") + `)$`}
}

// newParser returns one that is fit for args, or with none for any. It calls answered once it has printed
// the help or the version.
func newParser(ctx context.Context, std *streams, answered func(), args ...string) *kong.Kong {
	return kong.Must(new(cli),
		kong.IgnoreFields(otherCommands(args)...),
		kong.Name("limeric"),
		kong.Description("Find which words of an English text refer to the same person or thing."),
		kong.Writers(std.out, std.err),
		kong.Exit(func(int) { answered() }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 100}),
		kong.Vars{
			"presets": strings.Join(presets.Names(), ", "), "readable": strings.Join(format.Readable(), ", "),
			"writable": strings.Join(format.Writable(), ", "),
		},
		kong.Vars{"confidence": fmt.Sprint(rewrite.DefaultConfidence), "request": fmt.Sprint(limit.Request.Max)},
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(std),
	)
}

// run carries out a command line and returns the exit status.
func run(ctx context.Context, args []string, std *streams) int {
	std.interrupted = ctx.Done()
	answered := false
	parser := newParser(ctx, std, func() { answered = true }, args...)
	if len(args) > 0 && args[0] == completeArgument {
		_ = std.print(complete(parser.Model.Node, args[1:])) // A shell that has stopped reading wants no message.
		return exitDone
	}
	if len(args) == 0 {
		parser.Stdout = std.err
		_, _ = parser.Parse([]string{"--help"}) // It prints, and then misses a command.
		return exitUsage
	}
	command, err := parser.Parse(args)
	switch {
	case answered:
		return exitDone
	case errors.As(err, new(*fs.PathError)): // The help could not be written.
	case err != nil:
		err = usageError{err}
	default:
		err = command.Run()
	}

	switch {
	case err == nil:
		return exitDone
	case errors.As(err, new(usageError)), errors.As(err, new(transfer.Refusal)):
		std.warnf("%v", err)
		fmt.Fprintf(std.err, "Run \"%s --help\" for usage.\n", commandPath(command, err))
		return exitUsage
	case errors.Is(err, context.Canceled):
		std.warnf("interrupted")
	case !errors.Is(err, errReported):
		std.warnf("%v", err)
	}
	return exitFailed
}

// commandPath names as much of a command as the parser understood, such as "limeric study".
func commandPath(parsed *kong.Context, err error) string {
	if failure, ok := errors.AsType[*kong.ParseError](err); ok {
		parsed = failure.Context
	}
	if parsed == nil || parsed.Selected() == nil {
		return "limeric"
	}
	return parsed.Selected().FullPath()
}
