package scorer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Scheme is a corpus's conventions for what corefers. A network learns several at
// once, and is told which to follow.
type Scheme int32

// The schemes. Model files store their numbers.
const (
	OntoNotes Scheme = iota
	GUM
	LitBank
	// Paired is OntoNotes with its mentions given, so that each has a partner.
	Paired
	schemes = 8
)

// SchemeNames has the name by which users choose each scheme.
var SchemeNames = [...]string{OntoNotes: "ontonotes", GUM: "gum", LitBank: "litbank"}

// ErrScheme is the cause of every error about a caller's choice of scheme.
var ErrScheme = errors.New("no such scheme")

// ParseScheme returns the scheme of that name.
func ParseScheme(name string) (Scheme, error) {
	if i := slices.Index(SchemeNames[:], name); i >= 0 {
		return Scheme(i), nil
	}
	return 0, fmt.Errorf("%w as %q: choose from %s", ErrScheme, name, strings.Join(SchemeNames[:], ", "))
}
