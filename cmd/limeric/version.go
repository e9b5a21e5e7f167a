package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"limeric/model/large"
)

// release is also the Python package's version, which pyproject.toml reads from here.
const release = "0.2.0"

// commit is set by the linker for a wheel or an archive. Other builds have Go's own stamp.
var commit string

type versionFlag bool

// BeforeReset is called by the parser, which then asks for no command.
func (versionFlag) BeforeReset(parser *kong.Kong) error {
	_, err := io.WriteString(parser.Stdout, version())
	if err == nil {
		parser.Exit(exitDone)
	}
	return err
}

func version() string {
	var b strings.Builder
	fmt.Fprintf(&b, "limeric %s (commit %s, %s, %s/%s)\n", release, builtFrom(), runtime.Version(), runtime.GOOS,
		runtime.GOARCH)
	describe := func(name string, file []byte) {
		sum := sha256.Sum256(file)
		fmt.Fprintf(&b, "model %s (%.1f MB, sha256 %x)\n", name, float64(len(file))/1e6, sum[:6])
	}
	for _, m := range builtInModels {
		describe(m.name, m.file)
	}
	describe(largeModel, large.Trained())
	return b.String()
}

func builtFrom() string {
	if commit != "" {
		return commit
	}
	revision, suffix := "unknown", ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			switch {
			case s.Key == "vcs.revision":
				revision = fmt.Sprintf("%.12s", s.Value)
			case s.Key == "vcs.modified" && s.Value == "true":
				suffix = "-dirty"
			}
		}
	}
	return revision + suffix
}
