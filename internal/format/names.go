package format

import (
	"fmt"
	"path/filepath"
	"strings"

	"limeric/internal/format/source"
)

// Suffixes of formats that are not written. A file of the first kind would not open with anything else in it.
var (
	binarySuffixes = strings.Fields(`.xlsx .xlsm .xls .ods .parquet .pq .arrow .feather .orc .avro .sqlite .sqlite3 .db
		.duckdb .h5 .hdf5 .pkl .pickle .rds .spacy .pdf .docx .doc .odt .rtf .epub .pptx .png .jpg .jpeg
		.zip .tar .tgz .7z .rar .bz2 .xz .lzma .lz .lz4 .br .sz .snappy .gz .zst`)
	textSuffixes = strings.Fields(".xml .xmi .tei .yaml .yml .toml .sql .tex .svg")
)

// CheckName refuses the name of an output file that promises a binary format, or a compression that is not written.
func CheckName(path string) error {
	if hasSuffix(path, binarySuffixes...) {
		return fmt.Errorf("%s: %s files cannot be written: choose a name such as .jsonl or .csv.gz",
			path, filepath.Ext(source.Uncompressed(path)))
	}
	return nil
}

// CheckImplied is CheckName for an output whose format is not given. It also refuses the names of other text formats.
func CheckImplied(path string) error {
	if err := CheckName(path); err != nil || Implied(path) != "" {
		return err
	}
	if readerOf(path) != nil || hasSuffix(path, textSuffixes...) {
		return fmt.Errorf("%s: %s files cannot be written: choose another name, or name a format with --to",
			path, filepath.Ext(source.Uncompressed(path)))
	}
	return nil
}
