package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"limeric/internal/format/fault"
	"limeric/internal/format/source"
	"limeric/internal/papers/presets"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/papers/webster/verbs/verbfile"
)

// resourceFlags name the files that features of the thesis's chapter 7 look verbs up in.
type resourceFlags struct {
	Resources []string `sep:"none" placeholder:"PATH" help:"A file or folder of Brown clusters, verb pairs, narrative schemas or FrameNet's luIndex.xml. It may be repeated."`
}

// add leaves out the paths that the flags already name.
func (f *resourceFlags) add(paths []string) {
	for _, path := range paths {
		info, _ := os.Stat(path) // Reading reports a missing one.
		if !slices.ContainsFunc(f.Resources, func(named string) bool {
			other, _ := os.Stat(named)
			return os.SameFile(info, other)
		}) {
			f.Resources = append(f.Resources, path)
		}
	}
}

func (f *resourceFlags) library() (*verbs.Library, error) {
	sources, err := verbfile.Read(f.Resources...)
	if err != nil {
		return nil, err
	}
	return sources.Compile(), nil
}

// adviseResources says how to mend an error about a missing resource.
func adviseResources(err error) error {
	if _, ok := errors.AsType[verbs.Missing](err); ok {
		return fmt.Errorf("%w: name the files with --resources", err)
	}
	return err
}

// readConfig returns the configuration in a file, if one is named. Its preset is that of
// the flag or of the file, or else the fallback. Its resources are found from its folder.
func readConfig(path, preset, fallback string) (c presets.Config, err error) {
	if path != "" {
		data, err := os.ReadFile(path)
		if err != nil {
			return c, fault.CannotRead(path, err)
		}
		if err := decodeConfig(bytes.TrimPrefix(data, []byte(source.BOM)), &c); err != nil {
			return c, usagef("%s:%v", path, err)
		}
	}
	if preset != "" && c.Preset != "" && preset != c.Preset {
		return c, usagef("--preset is %s, but %s says %s", preset, path, c.Preset)
	}
	c.Preset = cmp.Or(preset, c.Preset, fallback)
	for i, resource := range c.Resources {
		if !filepath.IsAbs(resource) {
			c.Resources[i] = filepath.Join(filepath.Dir(path), resource)
		}
	}
	return c, nil
}

// decodeConfig's errors start with a line number, or with a space where there is none.
func decodeConfig(data []byte, c *presets.Config) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(c)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%d: not JSON: %w", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%d: %s cannot be a JSON %s", line(wrong.Offset),
			cmp.Or(wrong.Field, "the configuration"), wrong.Value)
	}
	switch {
	case err == nil && len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0:
		return fmt.Errorf("%d: text follows the configuration", line(decoder.InputOffset()))
	case err == nil:
		return nil
	}
	if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return fmt.Errorf(" unknown key %s: the keys are preset, features, add, remove, prefixes, epochs, least_uses, "+
			"resources, variance, best_first and window", key)
	}
	return errors.New(" the JSON object is cut short")
}
