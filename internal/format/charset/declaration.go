package charset

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/net/html"
	"golang.org/x/text/encoding"
)

// modeLine is the declaration that XLE writes for Emacs.
var modeLine = regexp.MustCompile(`\A%[^\n]*coding:\s*([\w.:-]+)`)

// declared returns the first encoding other than Unicode's that the start of a file declares, or nil.
func declared(head []byte) encoding.Encoding {
	if m := modeLine.FindSubmatch(head); m != nil {
		return legacy(string(m[1]))
	}
	if !bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		return nil
	}
	// The library sees only 1 KiB, so it is shown a tag at a time.
	for z := html.NewTokenizer(bytes.NewReader(head)); z.Next() != html.ErrorToken; {
		tag := bytes.ToValidUTF8(z.Raw(), nil)
		if !bytes.HasPrefix(tag, []byte("<?xml")) {
			tag = slices.Concat([]byte("<html>"), tag)
		}
		_, name, _ := strings.Cut(mimetype.Detect(tag).String(), "charset=")
		if e := legacy(name); e != nil {
			return e
		}
	}
	return nil
}

func legacy(name string) encoding.Encoding {
	if name == "" || strings.HasPrefix(strings.ToLower(name), "utf") {
		return nil
	}
	return Encoding(name).lookUp()
}
