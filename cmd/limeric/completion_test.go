package main

import (
	"os/exec"
	"strings"
	"testing"
)

// offered joins the first field of each line.
func offered(out string) string {
	var words []string
	for line := range strings.Lines(out) {
		words = append(words, strings.Fields(line)[0])
	}
	return strings.Join(words, " ")
}

func TestOffers(t *testing.T) {
	for line, want := range map[string]string{
		"re":                       "resolve rewrite restore",
		"w":                        "",
		"study a":                  "ablation alignment accessibility association",
		"resolve --sin":            "--singletons",
		"study heads --top 3 --to": "--top",
		"resolve --offsets ":       "codepoints bytes utf16",
		"resolve --offsets=b":      "--offsets=bytes",
		"resolve --offsets = b":    "bytes",
		"resolve --offsets =":      "codepoints bytes utf16",
		"resolve a.txt --to conl":  "conllu conll",
		"rewrite --to conl":        "",
		"convert --from li":        "litbank",
		"train --preset pair-t":    "pair-tagger pair-tree",
		"serve --scheme l":         "litbank",
		"train --init ":            "fast",
		"serve --model f":          "fast",
		"completion ":              "bash zsh fish powershell",
		"resolve ":                 "",
		"resolve -o ":              "",
		"resolve -- --":            "",
	} {
		got := execute(t, "", append([]string{completeArgument}, strings.Split(line, " ")...)...)
		if got.status != exitDone || offered(got.out) != want {
			t.Errorf("%q: got %+v, want %q", line, got, want)
		}
	}
}

func TestShellsComplete(t *testing.T) {
	for program, script := range map[string]string{
		"bash": `eval "$(limeric completion bash)"; COMP_WORDS=(limeric resolve --offsets ""); COMP_CWORD=3; _limeric; ` +
			`printf '%s\n' "${COMPREPLY[@]}" | sort`,
		"fish": `limeric completion fish | source; complete -C "limeric resolve --offsets "`,
		"zsh": `compdef() { }; _describe() { print -l ${(oP)2} }; eval "$(limeric completion zsh)"; words=(limeric ` +
			`resolve --offsets ""); CURRENT=4; _limeric`,
		"pwsh": `limeric completion powershell | Out-String | Invoke-Expression; $l = 'limeric resolve --offsets '; ` +
			`(TabExpansion2 $l $l.Length).CompletionMatches.CompletionText | Sort-Object`,
	} {
		t.Run(program, func(t *testing.T) {
			onPath(t, program)
			out, err := exec.CommandContext(t.Context(), program, "-c", script).CombinedOutput()
			if err != nil || string(out) != "bytes\ncodepoints\nutf16\n" {
				t.Errorf("got %q, %v", out, err)
			}
		})
	}
}
