package main

import (
	"path/filepath"
	"strings"

	"limeric/internal/base/atomicfile"
	"limeric/internal/doc"
	"limeric/internal/papers/figure/chart"
	"limeric/internal/papers/figure/table"
)

// studyCommand has a subcommand for each of the papers' analyses.
type studyCommand struct {
	Thesis        thesisCommand        `cmd:"" help:"Repeat the thesis's experiments: train its systems, score them, and test their differences."`
	Ablation      ablationCommand      `cmd:"" help:"Train a system without each class of its features (Table 4.4)."`
	Alignment     alignmentCommand     `cmd:"" help:"Count the extracted mentions that align with gold ones (Tables 4.1, 4.2)."`
	Weights       weightsCommand       `cmd:"" help:"List a model's weights, by class or for a feature (Figure 4.4, Tables 5.6 to 5.9, 6.10 to 6.15)."`
	Depth         depthCommand         `cmd:"" help:"Show how deep in the forest the right entity lies (Figure 4.5)."`
	Accessibility accessibilityCommand `cmd:"" help:"Count accessibility ranks, their transitions and their singletons (Tables 5.1 to 5.4)."`
	Heads         headsCommand         `cmd:"" help:"Count how often nominals with the same head corefer (Table 6.3)."`
	Association   associationCommand   `cmd:"" help:"Test which features go together, by chi-squared (section 6.2)."`
	Resources     resourcesCommand     `cmd:"" help:"Measure what the resources on verbs cover (Tables 7.1 to 7.4)."`
	Pair          pairStudyCommand     `cmd:"" help:"Compare three depths of syntax in a mention-pair resolver (Denis and Kuhn 2006)."`
}

// Help adds examples to the command's help.
func (*studyCommand) Help() string {
	return `Examples:

	limeric study heads dev.conllu
	limeric study thesis --train train.conllu --test test.conllu`
}

// studyFlags are those of every study.
type studyFlags struct {
	JSON   bool   `help:"Print the tables as one JSON object."`
	Output string `short:"o" placeholder:"FILE" help:"Write the tables to a file. A name that ends in .json implies --json."`
	Jobs   int    `placeholder:"N" help:"Cores to use (default: all). The results are the same for any number."`
	annotationFlags
}

// chartedStudyFlags are those of a study that has a figure.
type chartedStudyFlags struct {
	studyFlags
	Chart string `placeholder:"FILE.svg" help:"Also draw the results, as an SVG image."`
}

// read returns all the documents at the paths, or fails having named each bad one.
func (f *studyFlags) read(std *streams, paths ...string) ([]*doc.Document, error) {
	return readAll(std, paths, f.readOptions(std))
}

// report runs a study of the files at inputs, and writes its tables. A wrong flag,
// or an output that cannot be written, fails before the study starts.
func (f *studyFlags) report(std *streams, inputs []string, study func() (*table.Report, error)) error {
	if err := checkShared(f.From, f.Jobs); err != nil {
		return err
	}
	if err := checkWritable("-o", f.Output, inputs, f.readOptions(std)); err != nil {
		return err
	}
	report, err := study()
	if err != nil {
		return err
	}
	data := report.Text()
	if f.JSON || extensionOf(f.Output) == ".json" {
		if data, err = report.JSON(); err != nil {
			return err
		}
	}
	return writeResult(std, f.Output, data)
}

// report also draws the study's charts, where they are asked for.
func (f *chartedStudyFlags) report(std *streams, inputs []string, study func() (*table.Report, error)) error {
	switch {
	case f.Chart == "":
		return f.studyFlags.report(std, inputs, study)
	case !strings.EqualFold(filepath.Ext(f.Chart), ".svg"):
		return usagef("--chart %s: charts are SVG, so the name must end in .svg", f.Chart)
	case filepath.Clean(f.Chart) == filepath.Clean(f.Output):
		return usagef("--chart and -o name the same file")
	}
	if err := checkWritable("--chart", f.Chart, inputs, f.readOptions(std)); err != nil {
		return err
	}
	var report *table.Report
	err := f.studyFlags.report(std, inputs, func() (_ *table.Report, err error) {
		report, err = study()
		return report, err
	})
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(f.Chart, chart.SVG(report.Charts...))
}
