package xle

import (
	"slices"

	"limeric/internal/format/fault"
)

// choice is alternatives of which exactly one holds where its context does.
type choice struct {
	alternatives []string
	context      term
	// taken is the alternative of the present reading. It is fixed where the file selects it.
	taken int
	fixed bool
}

// space is the readings of a packed parse, and the present one.
type space struct {
	choices []*choice
	// choiceOf has each alternative's choice, and defined what each abbreviation stands for.
	choiceOf map[string]*choice
	defined  map[string]term
	// selected are the alternatives that XLE's user or its disambiguator picked.
	selected []term

	truth map[string]truth
}

type truth uint8

const (
	untried truth = iota
	pending
	holds
	fails
)

func newSpace(facts []term) (*space, error) {
	s := &space{choiceOf: map[string]*choice{}, defined: map[string]term{}, truth: map[string]truth{}}
	var names []term
	for _, f := range facts {
		switch {
		case f.is("choice", 2) && f.args[0].list && len(f.args[0].args) > 0:
			c := &choice{context: f.args[1]}
			for _, alternative := range f.args[0].args {
				c.alternatives, s.choiceOf[alternative.name] = append(c.alternatives, alternative.name), c
			}
			s.choices, names = append(s.choices, c), append(names, f.args[0].args[0])
		case f.is("define", 2):
			s.defined[f.args[0].name], names = f.args[1], append(names, f.args[0])
		case f.is("select", 2) && f.args[1].name != "0":
			s.selected = append(s.selected, f.args[0])
		case f.is("cf", 2):
			names = append(names, f.args[0])
		}
	}
	// After this no context is unknown or circular, in any reading.
	for _, context := range slices.Concat(names, s.selected) {
		if err := s.check(context); err != nil {
			return nil, err
		}
	}
	clear(s.truth)
	for _, alternative := range s.selected {
		if c := s.choiceOf[alternative.name]; c != nil {
			c.taken, c.fixed = slices.Index(c.alternatives, alternative.name), true
		}
	}
	for _, alternative := range s.selected {
		s.require(alternative, map[string]bool{})
	}
	return s, nil
}

// under returns the context that a name depends on.
func (s *space) under(name string) (term, bool) {
	if c := s.choiceOf[name]; c != nil {
		return c.context, true
	}
	context, ok := s.defined[name]
	return context, ok
}

func (s *space) check(context term) error {
	name := context.name
	switch {
	case !context.atomic() && name != "or" && name != "and" && !context.is("not", 1):
		return fault.Errorf(context.line, "%.30q is no context: those are made of choices with and, or and not", name)
	case !context.atomic():
		for _, arg := range context.args {
			if err := s.check(arg); err != nil {
				return err
			}
		}
		return nil
	case name == "0" || name == "1" || s.truth[name] == holds:
		return nil
	case s.truth[name] == pending:
		return fault.Errorf(context.line, "the choices are cyclic: %.30s depends on itself", name)
	}
	under, ok := s.under(name)
	if !ok {
		return fault.Errorf(context.line, "no choice or definition has the name %.30s", name)
	}
	s.truth[name] = pending
	err := s.check(under)
	s.truth[name] = holds
	return err
}

// holds reports whether a context is true in the present reading.
func (s *space) holds(context term) bool {
	switch name := context.name; {
	case context.atomic() && (name == "0" || name == "1"):
		return name == "1"
	case context.atomic():
		if s.truth[name] == untried {
			under, _ := s.under(name)
			c := s.choiceOf[name]
			if s.truth[name] = fails; (c == nil || c.alternatives[c.taken] == name) && s.holds(under) {
				s.truth[name] = holds
			}
		}
		return s.truth[name] == holds
	case name == "or":
		return slices.ContainsFunc(context.args, s.holds)
	case name == "not":
		return !s.holds(context.args[0])
	}
	return !slices.ContainsFunc(context.args, func(t term) bool { return !s.holds(t) })
}

// require takes the alternatives that a selected one depends on, where the file leaves them open.
func (s *space) require(context term, tried map[string]bool) {
	if s.holds(context) || context.name == "not" {
		return
	}
	for _, arg := range context.args {
		if s.require(arg, tried); s.holds(context) {
			return
		}
	}
	if under, ok := s.under(context.name); ok && context.atomic() && !tried[context.name] {
		tried[context.name] = true
		if c := s.choiceOf[context.name]; c != nil && !c.fixed {
			c.taken = slices.Index(c.alternatives, context.name)
			clear(s.truth)
		}
		s.require(under, tried)
	}
}

// next moves to the next reading, as an odometer does, and reports whether there is one.
func (s *space) next() bool {
	for i, c := range slices.Backward(s.choices) {
		if c.fixed || c.taken+1 == len(c.alternatives) || !s.holds(c.context) {
			continue
		}
		c.taken++
		for _, later := range s.choices[i+1:] {
			if !later.fixed {
				later.taken = 0
			}
		}
		clear(s.truth)
		return true
	}
	return false
}

// reading returns the contexted facts that hold in the present reading.
func (s *space) reading(facts []term) (held []term, err error) {
	for _, alternative := range s.selected {
		if !s.holds(alternative) {
			return nil, fault.Errorf(alternative.line, "the selected choice %.30s is in no reading with the others",
				alternative.name)
		}
	}
	for _, f := range facts {
		if f.is("cf", 2) && s.holds(f.args[0]) {
			held = append(held, f.args[1])
		}
	}
	return held, nil
}
