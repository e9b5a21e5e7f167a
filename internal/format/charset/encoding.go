package charset

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Encoding is the name of a character encoding. The zero value is none.
type Encoding string

// Validate refuses a name that is not empty and not known.
func (e Encoding) Validate() error {
	if e != "" && e.lookUp() == nil {
		return fmt.Errorf("unknown encoding %q: give a name such as utf-8, utf-16le, windows-1252 or macintosh",
			string(e))
	}
	return nil
}

// lookUp knows the names of the web, of IANA and of Python. It returns nil for any other.
func (e Encoding) lookUp() encoding.Encoding {
	name := strings.ToLower(string(e))
	switch bare := strings.NewReplacer("-", "", "_", "").Replace(name); bare {
	case "utf8sig", "utf8bom":
		return unicode.UTF8
	case "utf16", "utf16le", "utf16be":
		name = "utf-" + bare[len("utf"):]
	case "utf32", "utf32le":
		return utf32LE
	case "utf32be":
		return utf32BE
	case "macroman":
		return charmap.Macintosh
	case "ansi", "latin1", "isolatin1":
		return charmap.Windows1252
	}
	if found, err := htmlindex.Get(name); err == nil && found != encoding.Replacement {
		return found
	}
	found, _ := ianaindex.IANA.Encoding(name) // It is nil where there is none.
	return found
}

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	utf32LE = utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	utf32BE = utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
)
