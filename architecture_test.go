package limeric_test

import (
	"go/build"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// imports lists all that a package of this module imports, itself or through others of the module.
func imports(t *testing.T, folder string) []string {
	var all []string
	for todo := []string{folder}; len(todo) > 0; todo = todo[1:] {
		p, err := build.ImportDir(todo[0], 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range p.Imports {
			if slices.Contains(all, path) {
				continue
			}
			all = append(all, path)
			if own, ok := strings.CutPrefix(path, "limeric/"); ok {
				todo = append(todo, own)
			}
		}
	}
	return all
}

func TestNoStageImportsALaterOne(t *testing.T) {
	stages := strings.Fields(`doc text/segment text/annotate text/quote coref/mention coref/hint coref/forest coref/rules
		coref/shiftreduce coref/feature coref/scorer coref/result coref/explain pipeline rewrite`)
	users := strings.Fields("format app eval train cmd")
	for i, stage := range stages {
		for _, path := range imports(t, "internal/"+stage) {
			name, own := strings.CutPrefix(path, "limeric/internal/")
			folder, _, _ := strings.Cut(name, "/")
			if own && (slices.Contains(stages[i:], name) || slices.Contains(users, folder)) {
				t.Errorf("%s imports %s", stage, path)
			}
		}
	}
}

func TestImportersDoNotInheritTheCommandsDependencies(t *testing.T) {
	needed := regexp.MustCompile(`^(golang.org/x/(text|sync|sys)|github.com/(rivo/uniseg|edsrzf/mmap-go|x448/float16))\b`)
	for _, path := range imports(t, ".") {
		host, _, _ := strings.Cut(path, "/")
		if strings.Contains(host, ".") && !needed.MatchString(path) || path == "net/http" {
			t.Errorf("the library imports %s", path)
		}
	}
}
