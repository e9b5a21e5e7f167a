package xle

import (
	"strconv"
	"strings"
	"unicode"

	"limeric/internal/base/limit"
	"limeric/internal/format/fault"
)

// term is the part of Prolog's syntax that XLE writes: atoms, numbers, variables,
// compounds and lists, but no operators.
type term struct {
	name string
	args []term
	list bool
	line int
}

func (t term) is(name string, arity int) bool {
	return t.name == name && len(t.args) == arity && !t.list
}

func (t term) atomic() bool { return len(t.args) == 0 && !t.list }

func (t term) number() (int, error) {
	n, err := strconv.Atoi(t.name)
	if err != nil || !t.atomic() {
		return 0, fault.Errorf(t.line, "%.30q stands where a number should", t.name)
	}
	return n, nil
}

type parser struct {
	text string
	line int
}

// skip passes over space and comments, and reports whether anything follows.
func (p *parser) skip() bool {
	for {
		n := len(p.text) - len(strings.TrimLeftFunc(p.text, unicode.IsSpace))
		switch {
		case n > 0:
		case strings.HasPrefix(p.text, "%"):
			n = strings.IndexByte(p.text, '\n')
		case strings.HasPrefix(p.text, "/*"):
			if n = strings.Index(p.text, "*/"); n >= 0 {
				n += len("*/")
			}
		default:
			return p.text != ""
		}
		if n < 0 {
			n = len(p.text)
		}
		p.take(n)
	}
}

func (p *parser) take(n int) string {
	taken := p.text[:n]
	p.text, p.line = p.text[n:], p.line+strings.Count(taken, "\n")
	return taken
}

func (p *parser) accept(mark string) bool {
	ok := p.skip() && strings.HasPrefix(p.text, mark)
	if ok {
		p.take(len(mark))
	}
	return ok
}

// unexpected is the error for whatever comes next, inside a term that began on the given line.
func (p *parser) unexpected(wanted string, began int) error {
	if !p.skip() {
		return fault.Errorf(p.line, "the file is cut short: it ends where %s should be, in a term from line %d",
			wanted, began)
	}
	found, _, _ := strings.Cut(p.text, "\n")
	return fault.Errorf(p.line, "%.20q stands where %s should", strings.TrimSpace(found), wanted)
}

// clause reads a term and its full stop.
func (p *parser) clause() (term, error) {
	t, err := p.term(0, p.line)
	if err == nil && !p.accept(".") {
		err = p.unexpected("a full stop", t.line)
	}
	return t, err
}

func (p *parser) term(depth, began int) (t term, err error) {
	p.skip()
	t.line = p.line
	if err := fault.Within(limit.Nesting, depth, p.line); err != nil {
		return t, err
	}
	switch {
	case p.accept("["):
		if t.list = true; p.accept("]") {
			return t, nil
		}
		return t, p.arguments(&t, "]", depth)
	case p.accept("'"):
		if t.name, err = p.quoted(); err != nil {
			return t, err
		}
	default:
		rest := strings.TrimLeftFunc(p.text, func(r rune) bool {
			return r == '_' || r == '-' || r == '+' || unicode.IsLetter(r) || unicode.IsDigit(r)
		})
		if t.name = p.take(len(p.text) - len(rest)); t.name == "" {
			return t, p.unexpected("a term", began)
		}
		// A number may have a fraction, as a weight does.
		if fraction := strings.TrimLeft(strings.TrimPrefix(rest, "."), "0123456789"); strings.HasPrefix(rest, ".") &&
			len(fraction) < len(rest)-1 {
			t.name += p.take(len(rest) - len(fraction))
		}
	}
	if p.accept("(") {
		err = p.arguments(&t, ")", depth)
	}
	return t, err
}

func (p *parser) arguments(t *term, closer string, depth int) error {
	for {
		arg, err := p.term(depth+1, t.line)
		if err != nil {
			return err
		}
		if t.args = append(t.args, arg); p.accept(closer) {
			return nil
		}
		if !p.accept(",") {
			return p.unexpected(`a comma or "`+closer+`"`, t.line)
		}
	}
}

var escapes = map[byte]byte{'n': '\n', 't': '\t', '\\': '\\', '\'': '\'', '"': '"'}

// quoted reads an atom after its opening quote.
func (p *parser) quoted() (string, error) {
	var atom []byte
	for i := 0; i < len(p.text); i++ {
		c, next := p.text[i], byte(0)
		if i+1 < len(p.text) {
			next = p.text[i+1]
		}
		switch {
		case c == '\'' && next != '\'':
			p.take(i + 1)
			return string(atom), nil
		case c == '\'' || c == '\\' && escapes[next] != 0:
			c, i = escapes[next], i+1
		}
		atom = append(atom, c)
	}
	return "", fault.Errorf(p.line, "the file is cut short: a quoted atom opens here and never closes")
}
