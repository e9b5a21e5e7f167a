package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"limeric/internal/app/batch"
	"limeric/internal/base/atomicfile"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/papers/webster/induce"
	"limeric/internal/papers/webster/verbs/verbfile"
	"limeric/internal/pipeline"
)

type induceCommand struct {
	Paths     []string `arg:"" name:"path" help:"Text: files, folders, or - for standard input."`
	Output    string   `short:"o" required:"" placeholder:"FOLDER" help:"The folder to write the resources in."`
	Clusters  int      `default:"1000" placeholder:"N" help:"The number of Brown clusters (default: ${default})."`
	LeastUses int      `default:"5" placeholder:"N" help:"How often a word or a pair of verbs must occur (default: ${default})."`
	Model     string   `default:"fast" placeholder:"NAME|FILE" help:"The model that parses and resolves the text (default: fast)."`
	Jobs      int      `placeholder:"N" help:"Cores to use (default: all). The resources are the same for any number."`
	readFlags
	textFieldFlag
}

// Help adds an example to the command's help.
func (*induceCommand) Help() string {
	return `Example:

	limeric induce -o resources novels/
	limeric train -o mine.limeric --preset thesis-7 --resources resources train.conllu`
}

// maxClusters bounds a search whose time is cubic in their number.
const maxClusters = 5000

// The files, of which those of Chambers and Jurafsky (2010) have their names.
const (
	clustersFile = "brown.paths"
	pairsFile    = "verb-pair-orders"
)

var schemaSizes = []int{6, 8, 10, 12}

func schemasFile(size int) string { return fmt.Sprint("schemas-size", size) }

// Run writes Brown clusters, verb pairs and narrative schemas. A document that fails is
// named and left out.
func (c *induceCommand) Run(ctx context.Context, std *streams) error {
	read := c.readOptions(std)
	read.TextField, read.Quoting, read.SkipCoreference = c.TextField, c.Quoting, true
	if err := c.check(); err != nil {
		return err
	}
	m, err := loadModel(c.Model)
	if err != nil {
		return err
	}
	if err := c.makeFolder(read); err != nil {
		return err
	}
	counts, failure := c.count(ctx, std, m, read)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case counts.Words == 0 && failure != nil:
		return failure
	case counts.Words == 0:
		return fmt.Errorf("%s: no text", strings.Join(c.Paths, ", "))
	}
	if err := c.writeAll(ctx, std, counts); err != nil {
		return err
	}
	return failure
}

func (c *induceCommand) check() error {
	switch {
	case c.Clusters < 2 || c.Clusters > maxClusters:
		return usagef("--clusters must be between 2 and %d", maxClusters)
	case c.LeastUses < 1:
		return usagef("--least-uses must be 1 or more")
	case isStandardOutput(c.Output):
		return usagef("-o must name a folder")
	}
	return checkShared(c.From, c.Jobs)
}

// makeFolder comes first, so that a folder that cannot be written costs no reading.
func (c *induceCommand) makeFolder(read format.ReadOptions) error {
	if err := os.MkdirAll(c.Output, 0o777); err != nil {
		return err
	}
	names := []string{clustersFile, pairsFile}
	for _, size := range schemaSizes {
		names = append(names, schemasFile(size))
	}
	for _, name := range names {
		err := checkWritable("-o", filepath.Join(c.Output, name), append([]string{modelFile(c.Model)}, c.Paths...), read)
		if err != nil {
			return err
		}
	}
	return nil
}

// inductionTask parses and resolves one document.
type inductionTask struct {
	model    *pipeline.Model
	document *doc.Document
	err      error
}

func (t *inductionTask) Size() int {
	if t.err != nil {
		return 0
	}
	return len(t.document.Text)
}

func (t *inductionTask) Do(ctx context.Context) {
	if t.err != nil {
		return
	}
	t.document = t.document.Prose()
	err := batch.Protect(func() error { return t.model.Resolve(ctx, t.document, pipeline.Options{KeepLayers: true}) })
	if err != nil {
		t.err = fmt.Errorf("%s: %w", t.document.ID, err)
	}
}

func (c *induceCommand) count(
	ctx context.Context, std *streams, m *pipeline.Model, read format.ReadOptions,
) (counts *induce.Counts, failure error) {
	const reportEvery = 1_000_000
	tasks := func(yield func(*inductionTask) bool) {
		for d, err := range format.Documents(c.Paths, read) {
			if !yield(&inductionTask{m, d, err}) {
				return
			}
		}
	}
	counts = induce.NewCounts()
	for t := range batch.Run(ctx, tasks, c.Jobs) {
		if t.err != nil {
			std.warnf("%v", t.err)
			failure = errReported
			continue
		}
		before := counts.Words
		if counts.Add(t.document); counts.Words/reportEvery > before/reportEvery {
			std.warnf("words so far: %d", counts.Words)
		}
	}
	return counts, failure
}

func (c *induceCommand) writeAll(ctx context.Context, std *streams, counts *induce.Counts) error {
	write := func(name, what string, n int, data []byte) error {
		path := filepath.Join(c.Output, name)
		if n == 0 {
			std.warnf("warning: %s is empty: there is too little text for any %s", path, what)
		} else {
			std.warnf("%s: %d %s", path, n, what)
		}
		return atomicfile.WriteFile(path, data)
	}
	std.warnf("words in all: %d", counts.Words)
	words, err := counts.Clusters(ctx, c.Clusters, c.LeastUses)
	if err != nil {
		return err
	}
	if err := write(clustersFile, "clustered words", len(words), verbfile.Clusters(words)); err != nil {
		return err
	}
	pairs := counts.Pairs(c.LeastUses)
	if err := write(pairsFile, "verb pairs", len(pairs), verbfile.Pairs(pairs)); err != nil {
		return err
	}
	schemas := counts.Schemas(c.LeastUses, schemaSizes...)
	for _, size := range schemaSizes {
		if err := write(schemasFile(size), "schemas", len(schemas[size]), verbfile.Schemas(schemas[size])); err != nil {
			return err
		}
	}
	return nil
}
