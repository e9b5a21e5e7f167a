package main

import (
	"os"
	"path/filepath"
	"strings"

	"limeric/internal/app/transfer"
	"limeric/internal/base/atomicfile"
	"limeric/internal/format"
	"limeric/internal/format/source"
)

// isStandardOutput reports whether the name after -o, which may be absent, stands for no file.
func isStandardOutput(path string) bool { return path == "" || path == "-" }

// extensionOf is in lower case, and looks past ".gz".
func extensionOf(path string) string {
	return filepath.Ext(strings.ToLower(source.Uncompressed(path)))
}

// checkWritable refuses an output that is an input, or that cannot be made. Call it before
// the work, so that a slip costs none.
func checkWritable(flag, path string, inputs []string, opts format.ReadOptions) error {
	if isStandardOutput(path) {
		return nil
	}
	if err := format.CheckName(path); err != nil {
		return usagef("%s %w", flag, err)
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && format.Reads(info, inputs, opts) {
		return transfer.Overwrites(flag, path)
	}
	return atomicfile.CheckWritable(path)
}

// writeResult puts a result that is all at hand where -o says.
func writeResult(std *streams, path string, data []byte) error {
	if isStandardOutput(path) {
		return std.print(data)
	}
	return transfer.WriteFile(path, data)
}
