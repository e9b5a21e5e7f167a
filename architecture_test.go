package limeric_test

import (
	"errors"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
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

// packagesUnder reads every package in a folder and below it.
func packagesUnder(t *testing.T, folder string) (all []*build.Package) {
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == "testdata" {
			return fs.SkipDir
		}
		context := build.Default
		context.UseAllFiles = true // Those for other systems too.
		p, err := context.ImportDir(path, 0)
		if _, empty := errors.AsType[*build.NoGoError](err); empty {
			return nil
		}
		all = append(all, p)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

var mayImport = regexp.MustCompile(`(?s)\nIt may import: (.*?)\.`)

// allowedIn returns the list in a folder's package comment, or nil.
func allowedIn(t *testing.T, folder string) []string {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly|parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		if list := mayImport.FindStringSubmatch(file.Doc.Text()); list != nil {
			return strings.Fields(strings.ReplaceAll(list[1], ",", " "))
		}
	}
	return nil
}

func TestEachFolderImportsOnlyWhatItsCommentAllows(t *testing.T) {
	folders, err := os.ReadDir("internal")
	if err != nil || len(folders) > 16 {
		t.Fatalf("internal has %d folders, and 16 are allowed (%v)", len(folders), err)
	}
	for _, entry := range folders {
		folder := filepath.Join("internal", entry.Name())
		allowed := allowedIn(t, folder)
		if allowed == nil {
			t.Errorf(`%s needs a package comment that ends with "It may import: ..."`, folder)
			continue
		}
		allowed = append(allowed, entry.Name())
		for _, p := range packagesUnder(t, folder) {
			for _, path := range p.Imports {
				name := strings.TrimPrefix(strings.TrimPrefix(path, "limeric/"), "internal/")
				covers := func(prefix string) bool { return strings.HasPrefix(name+"/", prefix+"/") }
				if strings.HasPrefix(path+"/", "limeric/") && !slices.ContainsFunc(allowed, covers) {
					t.Errorf("%s imports %s, which the package comment of %s does not allow", p.Dir, path, folder)
				}
			}
		}
	}
}

func TestEnglishReachesTheResolverAsAttributes(t *testing.T) {
	for _, p := range packagesUnder(t, filepath.Join("internal", "coref")) {
		readsWords := p.Name == "mention" || p.Name == "hint"
		if !readsWords && slices.Contains(p.Imports, "limeric/internal/lang/english") {
			t.Errorf("%s imports english: give the mention an attribute instead", p.Dir)
		}
	}
}

func TestNoStageImportsALaterOne(t *testing.T) {
	stages := strings.Fields(`doc text/segment text/annotate text/quote coref/mention coref/hint coref/forest coref/rules
		coref/shiftreduce coref/feature coref/scorer coref/result coref/explain pipeline rewrite`)
	users := strings.Fields("format app eval train papers cmd")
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
