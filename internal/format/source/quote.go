package source

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Quotes reports whether the quote that a stand-off file keeps beside a span
// agrees with the text found there. Spacing and Unicode normalisation may
// differ, and an empty quote agrees with anything.
func Quotes(quote, found string) bool {
	bare := func(s string) string { return norm.NFC.String(strings.Join(strings.Fields(s), "")) }
	return quote == found || bare(quote) == "" || bare(quote) == bare(found)
}
