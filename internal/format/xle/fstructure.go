package xle

import (
	"cmp"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/text/lfg"
)

// value is what constraints describe: a symbol, a semantic form, or a matrix or set.
type value struct {
	// equal is the value that this one was unified with, and that now stands for it.
	equal      *value
	symbol     term
	attributes []attribute
	members    []attribute
}

type attribute struct {
	name  string
	value *value
	line  int
}

func (v *value) find() *value {
	root := v
	for root.equal != nil {
		root = root.equal
	}
	for v != root {
		v.equal, v = root, v.equal
	}
	return root
}

// attribute returns v's value of that name, having taken the offered one if it had none.
func (v *value) attribute(offered attribute) *value {
	i := slices.IndexFunc(v.attributes, func(a attribute) bool { return a.name == offered.name })
	if i < 0 {
		i, v.attributes = len(v.attributes), append(v.attributes, offered)
	}
	return v.attributes[i].value.find()
}

// identity tells symbols apart. Each semantic form has a number of its own.
func identity(symbol term) string {
	if symbol.atomic() {
		return symbol.name
	}
	return symbol.args[0].name + ":" + symbol.args[1].name
}

func unify(a, b *value, line int) error {
	if a, b = a.find(), b.find(); a == b {
		return nil
	}
	if a.symbol.name == "" {
		a.symbol = b.symbol
	} else if b.symbol.name != "" && identity(a.symbol) != identity(b.symbol) {
		return fault.Errorf(line, "the constraints clash: one value is both %.30q and %.30q", identity(a.symbol),
			identity(b.symbol))
	}
	b.equal, a.members = a, append(a.members, b.members...)
	for _, at := range b.attributes {
		if err := unify(a.find().attribute(at), at.value, line); err != nil {
			return err
		}
	}
	return nil
}

// solution is the values of one reading, by the numbers of their variables.
type solution map[string]*value

// valueOf returns nil for a projection, such as that of the optimality marks.
func (s solution) valueOf(t term) *value {
	switch {
	case t.is("var", 1):
		if s[t.args[0].name] == nil {
			s[t.args[0].name] = new(value)
		}
		return s[t.args[0].name].find()
	case t.is("attr", 2):
		if of := s.valueOf(t.args[0]); of != nil {
			return of.attribute(attribute{t.args[1].name, new(value), t.line})
		}
	case t.is("semform", 4):
		return &value{symbol: t}
	case t.atomic():
		t.name = strings.TrimSuffix(t.name, "_") // It marks a symbol that may be stated only once.
		return &value{symbol: t}
	}
	return nil
}

// solve unifies the equalities and fills the sets. Other constraints, such as scope, are passed over.
func solve(facts []term) (solution, error) {
	s := solution{}
	for _, f := range facts {
		if !f.is("eq", 2) && !f.is("in_set", 2) {
			continue
		}
		switch a, b := s.valueOf(f.args[0]), s.valueOf(f.args[1]); {
		case a == nil || b == nil:
		case f.name == "in_set":
			b.members = append(b.members, attribute{value: a, line: f.line})
		default:
			if err := unify(a, b, f.line); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

// fstructure returns the matrices under var(0), and the index of each value's.
func (s solution) fstructure() (*doc.FStructure, map[*value]int, error) {
	f, index := &doc.FStructure{}, map[*value]int{}
	if s["0"] == nil {
		return f, index, nil
	}
	var queue []*value
	number := func(v *value) int {
		if _, ok := index[v]; !ok {
			index[v], queue = len(queue), append(queue, v)
		}
		return index[v]
	}
	for number(s["0"].find()); len(f.Matrices) < len(queue); {
		v, m := queue[len(f.Matrices)], doc.Matrix{}
		for _, a := range v.attributes {
			switch target := a.value.find(); {
			case a.name == "CHECK": // It is the grammar's own bookkeeping.
			case target.symbol.is("semform", 4):
				m.Pred, m.Arguments, m.NonThematic = target.symbol.args[0].name, s.functions(v, target.symbol.args[2]),
					s.functions(v, target.symbol.args[3])
			case target.text() != "":
				m.Attributes = append(m.Attributes, doc.Attribute{Name: a.name, Symbol: target.text(), Matrix: doc.NoMatrix})
			default:
				m.Attributes = append(m.Attributes, doc.Attribute{Name: a.name, Matrix: number(target)})
			}
		}
		for _, member := range v.members {
			if i := number(member.value.find()); !slices.Contains(m.Members, i) {
				m.Members = append(m.Members, i)
			}
		}
		f.Matrices = append(f.Matrices, m)
	}
	state := map[*value]truth{}
	for _, v := range queue {
		if err := v.checkAcyclic(state); err != nil {
			return nil, nil, err
		}
	}
	return f, index, nil
}

// text is a symbol or a set of symbols, and empty for a matrix or a set of those.
func (v *value) text() string {
	var symbols []string
	for _, member := range v.members {
		if symbol := member.value.find().symbol; symbol.name != "" {
			symbols = append(symbols, symbol.name)
		}
	}
	if symbols != nil {
		return "{" + strings.Join(symbols, " ") + "}"
	}
	return v.symbol.name
}

// functions names the arguments of v's semantic form by the functions that hold them.
func (s solution) functions(v *value, arguments term) (names []string) {
	for _, argument := range arguments.args {
		name, target := "?", s.valueOf(argument)
		i := slices.IndexFunc(v.attributes, func(a attribute) bool {
			return lfg.Governable(a.name) && a.value.find() == target
		})
		if i >= 0 {
			name = v.attributes[i].name
		} else if argument.atomic() {
			name = argument.name
		}
		names = append(names, name)
	}
	return names
}

// checkAcyclic refuses an argument or a member that contains what it is one of. A cycle
// through an adjunct is allowed: the English grammar gives one to "…, she said".
func (v *value) checkAcyclic(state map[*value]truth) error {
	if state[v] != untried {
		return nil
	}
	state[v] = pending
	for _, a := range slices.Concat(v.attributes, v.members) {
		if a.name != "" && !lfg.Governable(a.name) {
			continue
		}
		if state[a.value.find()] == pending {
			return fault.Errorf(a.line, "the f-structure is cyclic: this %s contains the matrix that it belongs to",
				cmp.Or(a.name, "member"))
		}
		if err := a.value.find().checkAcyclic(state); err != nil {
			return err
		}
	}
	state[v] = holds
	return nil
}
