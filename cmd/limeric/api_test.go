package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"limeric/internal/format"
	"limeric/internal/papers/presets"
)

// A line may be added to the listing. Once it is released, none may change or go.
func TestThePublicNamesAreListed(t *testing.T) {
	path := filepath.Join(repository, "testdata", "api.txt")
	got := slices.Concat(commandNames(t), httpNames(t), printedNames(t), goNames(t))
	slices.Sort(got)
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(got, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	listing, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.TrimSpace(string(listing)), "\n")
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("gone or changed, which breaks those who use it: %s", line)
		}
	}
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("new, so run go test ./cmd/limeric -run PublicNames -update: %s", line)
		}
	}
}

func commandNames(t *testing.T) (lines []string) {
	for _, command := range commandsOf(quietParser(t).Model.Node) {
		name := "command " + command.FullPath()
		lines = append(lines, name)
		for i, argument := range command.Positional {
			lines = append(lines, fmt.Sprintf("%s argument %d %s", name, i+1, argument.Summary()))
		}
		for _, f := range command.Flags {
			line := fmt.Sprintf("%s --%s %s", name, f.Name, f.Target.Kind())
			if f.Short != 0 {
				line += " -" + string(f.Short)
			}
			if f.HasDefault {
				line += " default " + f.Default
			}
			lines = append(lines, line)
			if f.Enum != "" {
				for _, value := range f.EnumSlice() {
					lines = append(lines, fmt.Sprintf("%s --%s=%s", name, f.Name, value))
				}
			}
		}
	}
	for kind, names := range map[string][]string{
		"from": format.Readable(), "to": format.Writable(), "preset": presets.Names(),
	} {
		for _, name := range names {
			lines = append(lines, kind+" "+name)
		}
	}
	for _, name := range modelNames() {
		lines = append(lines, "model "+name)
	}
	return lines
}

// httpNames reads the description that the server's own tests hold it to. Its keys are also those of JSON Lines.
func httpNames(t *testing.T) (lines []string) {
	var description struct {
		Paths      map[string]map[string]any
		Components struct {
			Schemas map[string]jsonSchema
			Headers map[string]struct{ Schema jsonSchema }
		}
	}
	data, err := os.ReadFile(filepath.Join(repository, "internal", "app", "server", "openapi.json"))
	if err == nil {
		err = json.Unmarshal(data, &description)
	}
	if err != nil {
		t.Fatal(err)
	}
	for path, methods := range description.Paths {
		for method := range methods {
			lines = append(lines, "http "+strings.ToUpper(method)+" "+path)
		}
	}
	for name, header := range description.Components.Headers {
		lines = append(lines, header.Schema.names("http header "+name)...)
	}
	for name, schema := range description.Components.Schemas {
		lines = append(lines, schema.names("json "+name)...)
	}
	return lines
}

type jsonSchema struct {
	Properties map[string]jsonSchema
	Items      *jsonSchema
	AllOf      []jsonSchema
	Enum       []any
}

// names lists the keys at every depth, and the values of those that have a choice.
func (s jsonSchema) names(path string) (lines []string) {
	for key, value := range s.Properties {
		lines = append(append(lines, path+"."+key), value.names(path+"."+key)...)
	}
	for _, part := range s.AllOf {
		lines = append(lines, part.names(path)...)
	}
	if s.Items != nil {
		lines = append(lines, s.Items.names(path)...)
	}
	for _, value := range s.Enum {
		if value != nil {
			lines = append(lines, fmt.Sprint(path, "=", value))
		}
	}
	return lines
}

// goNames lists what the packages that others can import export.
func goNames(t *testing.T) (lines []string) {
	root, _ := filepath.Glob(filepath.Join(repository, "*.go"))
	models, _ := filepath.Glob(filepath.Join(repository, "model", "*", "*.go"))
	markup, _ := filepath.Glob(filepath.Join(repository, "markup", "*.go"))
	for _, path := range slices.Concat(root, models, markup) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.FileExports(file)
		for _, declaration := range file.Decls {
			for _, line := range declared(declaration) {
				lines = append(lines, "go "+file.Name.Name+" "+line)
			}
		}
	}
	return lines
}

func declared(declaration ast.Decl) (lines []string) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		name := d.Name.Name
		if d.Recv != nil {
			receiver := types.ExprString(d.Recv.List[0].Type)
			if !token.IsExported(strings.TrimPrefix(receiver, "*")) {
				return nil
			}
			name = "(" + receiver + ") " + name
		}
		return []string{"func " + name + strings.TrimPrefix(types.ExprString(d.Type), "func")}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch s := spec.(type) {
			case *ast.TypeSpec:
				lines = append(lines, declaredType(s)...)
			case *ast.ValueSpec:
				for i, name := range s.Names {
					line := d.Tok.String() + " " + name.Name
					if s.Type != nil {
						line += " " + types.ExprString(s.Type)
					}
					if i < len(s.Values) {
						line += " = " + types.ExprString(s.Values[i])
					}
					lines = append(lines, line)
				}
			}
		}
	}
	return lines
}

// declaredType gives a struct's fields a line each, so that adding one changes no other.
func declaredType(s *ast.TypeSpec) []string {
	name := "type " + s.Name.Name
	structure, ok := s.Type.(*ast.StructType)
	if !ok {
		return []string{name + " " + types.ExprString(s.Type)}
	}
	lines := []string{name + " struct"}
	for _, field := range structure.Fields.List {
		if field.Names == nil {
			lines = append(lines, name+" embeds "+types.ExprString(field.Type))
		}
		for _, n := range field.Names {
			lines = append(lines, name+"."+n.Name+" "+types.ExprString(field.Type))
		}
	}
	return lines
}
