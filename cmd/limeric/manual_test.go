package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// example is a command line, and what it prints where the manual shows that.
type example struct {
	command string
	shown   *string
	// excused is set in a block that follows the line "<!-- not run: REASON -->".
	excused bool
}

var (
	codeBlock = regexp.MustCompile("(?m)^(<!-- not run: .*-->\n+)?```(sh|console)\n((?:.*\n)*?)```$")
	// invocation finds the arguments of each limeric in a command line.
	invocation = regexp.MustCompile(`(?:^|[\s(])limeric((?: +(?:"[^"]*"|'[^']*'|[^\s"'|;&<>#()])+)+)`)
	argument   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'])+`)
	// unrunnable is what needs a corpus, the network or another shell, never ends, or writes outside its folder.
	unrunnable = regexp.MustCompile(`\$LIMERIC_DATA|limeric (serve|pull)|tail -f|completion (zsh|fish|powershell)|~/`)
)

func examplesOf(page string) (all []example) {
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(strings.ReplaceAll(block[3], "\\\n", "")) {
			command, prompted := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "$ ")
			switch {
			case block[2] == "sh":
				all = append(all, example{command, nil, block[1] != ""})
			case prompted:
				all = append(all, example{command, new(string), block[1] != ""})
			default:
				*all[len(all)-1].shown += line
			}
		}
	}
	return all
}

func quietParser(t *testing.T) *kong.Kong {
	return newParser(t.Context(), &streams{out: io.Discard, err: io.Discard}, func() {})
}

// try checks the flags of an example, and runs it unless it cannot be.
func (e example) try(t *testing.T) {
	t.Helper()
	// To show a file is to make it.
	if name, ok := strings.CutPrefix(e.command, "cat "); ok && e.shown != nil && !strings.Contains(name, " ") {
		if _, err := os.Stat(name); err == nil {
			fileHolds(t, name, *e.shown)
		} else if err := os.WriteFile(name, []byte(*e.shown), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	invocations := invocation.FindAllStringSubmatch(e.command, -1)
	if invocations == nil {
		return
	}
	if e.excused || unrunnable.MatchString(e.command) {
		for _, found := range invocations {
			args := argument.FindAllString(found[1], -1)
			for i := range args {
				args[i] = strings.Trim(args[i], `"'`)
			}
			answered := false
			parser := quietParser(t)
			parser.Exit = func(int) { answered = true }
			if _, err := parser.Parse(args); err != nil && !answered {
				t.Errorf("%s\n%v", e.command, err)
			}
		}
		return
	}
	if e.shown == nil {
		if got := shell(t, e.command); got.status != exitDone {
			t.Errorf("%s\nfails, or needs a file that testdata/manual.sh should make:\n%s", e.command, got.err)
		}
		return
	}
	// A line that is only "…" stands for any number of lines.
	want := regexp.MustCompile(`\A` + strings.ReplaceAll(regexp.QuoteMeta(*e.shown), "…\n", `(?:.*\n)*`) + `\z`)
	if got := shell(t, "exec 2>&1; "+e.command); !want.MatchString(got.out) {
		t.Errorf("%s\nprints\n%s\nand the manual shows\n%s", e.command, got.out, *e.shown)
	}
}

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(repository, "docs", "*", "*.md"))
	all := map[string]string{}
	for _, path := range append(paths, filepath.Join(repository, "README.md")) {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = string(page)
	}
	return all
}

// commandsOf lists a command and all that are under it, but for the hidden.
func commandsOf(command *kong.Node) []*kong.Node {
	all := []*kong.Node{command}
	for _, child := range command.Children {
		if !child.Hidden {
			all = append(all, commandsOf(child)...)
		}
	}
	return all
}

// Each page, and each command's help, starts from the files that testdata/manual.sh makes.
func TestExamples(t *testing.T) {
	onPath(t, "jq", "less")
	t.Setenv("REPOSITORY", repository)
	workIn(t, nil)
	shell(t, `bash -e "$REPOSITORY/cmd/limeric/testdata/manual.sh"`).mustSucceed(t)
	files, _ := filepath.Abs(".")
	tryAll := func(t *testing.T, examples []example) {
		workIn(t, nil)
		if err := os.CopyFS(".", os.DirFS(files)); err != nil {
			t.Fatal(err)
		}
		for _, e := range examples {
			e.try(t)
		}
	}
	for path, page := range pages(t) {
		if examples := examplesOf(page); examples != nil {
			t.Run(filepath.Base(path), func(t *testing.T) { tryAll(t, examples) })
		}
	}
	for _, command := range commandsOf(quietParser(t).Model.Node) {
		t.Run(command.FullPath(), func(t *testing.T) {
			help := invoke(t, "", strings.TrimPrefix(command.FullPath(), "limeric")+" --help").out
			if !regexp.MustCompile(`(?m)^Example.*\n\n(?:  .*\n)*  .*` + command.FullPath() + `\b`).MatchString(help) {
				t.Errorf("the help has no example:\n%s", help)
			}
			var examples []example
			for line := range strings.Lines(command.Detail) {
				if text, ok := strings.CutPrefix(line, "\t"); ok {
					examples = append(examples, example{command: strings.TrimSpace(text)})
				}
			}
			tryAll(t, examples)
		})
	}
}

func (got outcome) mustSucceed(t *testing.T) {
	t.Helper()
	if got.status != exitDone {
		t.Fatalf("status %d\n%s", got.status, got.err)
	}
}

func TestLinksOfTheManual(t *testing.T) {
	var (
		code    = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
		link    = regexp.MustCompile(`\]\(([^)#:]*)(#[^)]*)?\)`)
		heading = regexp.MustCompile(`(?m)^#+ (.*)`)
		dropped = regexp.MustCompile(`[^\pL\pN _-]`)
	)
	all, anchors, linked := pages(t), map[string]bool{}, map[string]bool{filepath.Join(repository, "README.md"): true}
	for path, page := range all {
		for _, h := range heading.FindAllStringSubmatch(page, -1) {
			anchors[path+"#"+strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-")] = true
		}
	}
	for path, page := range all {
		for _, l := range link.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1) {
			target := path
			if l[1] != "" {
				target = filepath.Join(filepath.Dir(path), l[1])
				linked[target] = true
			}
			if _, err := os.Stat(target); err != nil || l[2] != "" && !anchors[target+l[2]] {
				t.Errorf("%s: the link to %s%s leads nowhere", filepath.Base(path), l[1], l[2])
			}
		}
	}
	for path := range all {
		if !linked[path] {
			t.Errorf("no page links to %s", filepath.Base(path))
		}
	}
}
