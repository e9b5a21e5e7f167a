package main

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"limeric/internal/coref/scorer"
	"limeric/internal/format"
	"limeric/internal/papers/presets"
)

// completeArgument starts the command line with which a shell's script asks for offers.
// The scripts know no flag, so one that was installed long ago stays right.
const completeArgument = "__complete"

//go:embed completion/*
var completionScripts embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish,powershell" help:"bash, zsh, fish or powershell."`
}

// Help adds examples to the command's help.
func (*completionCommand) Help() string {
	return `Examples, for ~/.bashrc, ~/.zshrc, config.fish and $PROFILE:

	eval "$(limeric completion bash)"
	eval "$(limeric completion zsh)"
	limeric completion fish | source
	limeric completion powershell | Out-String | Invoke-Expression`
}

// Run prints the shell's script.
func (c *completionCommand) Run(std *streams) error {
	script, err := completionScripts.ReadFile("completion/" + c.Shell)
	if err != nil {
		return err
	}
	return std.print(script)
}

// offer is a word that may come next.
type offer struct{ word, help string }

// complete returns a line for each way to finish the last of the words: the word, and
// after a tab its help. It returns none where a file's name goes.
func complete(root *kong.Node, words []string) []byte {
	if len(words) == 0 {
		return nil
	}
	before, current := words[:len(words)-1], strings.TrimSpace(words[len(words)-1])
	// Bash makes three words of "--to=x", and replaces only the last.
	if current == "=" {
		current = ""
	} else if n := len(before); n > 0 && before[n-1] == "=" {
		before = before[:n-1]
	}
	var lines []byte
	for _, o := range offers(root, before, current) {
		if strings.HasPrefix(o.word, current) {
			lines = fmt.Appendln(lines, strings.TrimSpace(o.word+"\t"+o.help))
		}
	}
	return lines
}

func offers(command *kong.Node, before []string, current string) (all []offer) {
	for _, word := range before {
		if i := slices.IndexFunc(command.Children, func(n *kong.Node) bool { return n.Name == word }); i >= 0 {
			command = command.Children[i]
		}
	}
	if slices.Contains(before, "--") {
		return nil
	}
	flags := slices.Concat(command.AllFlags(true)...)
	for _, f := range flags {
		long := "--" + f.Name
		switch {
		case f.IsBool():
		case len(before) > 0 && slices.Contains([]string{long, "-" + string(f.Short)}, before[len(before)-1]):
			return choices(command, f.Value, "")
		case strings.HasPrefix(current, long+"="):
			return choices(command, f.Value, long+"=")
		}
	}
	if strings.HasPrefix(current, "-") {
		for _, f := range flags {
			all = append(all, offer{"--" + f.Name, firstSentence(f.Help)})
		}
		return all
	}
	for _, child := range command.Children {
		if !child.Hidden {
			all = append(all, offer{child.Name, firstSentence(child.Help)})
		}
	}
	for _, argument := range command.Positional {
		all = append(all, choices(command, argument, "")...)
	}
	return all
}

// choices lists the names that a flag or an argument takes, each after prefix.
func choices(command *kong.Node, v *kong.Value, prefix string) (all []offer) {
	for _, name := range namesFor(command, v) {
		all = append(all, offer{word: prefix + name})
	}
	return all
}

func namesFor(command *kong.Node, v *kong.Value) (names []string) {
	switch {
	case v.Enum != "":
		return v.EnumSlice()
	case v.Name == "from":
		return format.Readable()
	case v.Name == "to" && command.Name == "rewrite":
		return []string{"text", "jsonl"}
	case v.Name == "to":
		return format.Writable()
	case v.Name == "scheme":
		return scorer.SchemeNames[:]
	case v.Name == "preset":
		return presets.Names()
	case v.Name == "init":
		return []string{"fast"} // train refuses a model with an encoder.
	case v.Name == "model":
		return modelNames()
	}
	return names
}

func firstSentence(help string) string {
	first, _, _ := strings.Cut(help, ". ")
	return strings.TrimSuffix(first, ".")
}
