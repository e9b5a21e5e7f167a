package rules

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// kinship is what two names have in common, the closest last.
type kinship int

const (
	strangers kinship = iota
	// related is a surname, or a first name before different surnames.
	related
	sameFirstName
	// partOfName is a bare word that a fuller name has.
	partOfName
	sameName
	// usualName is the same name, where that is no slip. Only a claim is ever so strong.
	usualName
)

func relate(n, known *mention.PersonalName) kinship {
	switch {
	case n.Key == known.Key:
		return sameName
	case n.Single() && !n.Titled && known.Has(n.First):
		return partOfName
	case n.Single() && known.Single() && n.First == known.First:
		return sameFirstName
	case n.Style == grammar.Mister && n.Single() && n.First != known.Last,
		known.Style == grammar.Mister && known.Single() && known.First != n.Last:
		return strangers // Mr. Ford is not Ford Hale
	case n.First != known.First && !n.Familiar(known):
		if n.Last == known.Last {
			return related
		}
		return strangers
	case n.Single() || known.Single() || n.Last == known.Last:
		return sameFirstName
	}
	return related
}

// conflict reports whether someone who goes by known cannot also be n.
func conflict(n *mention.PersonalName, known *forest.Alias) bool {
	const saint = grammar.Saint
	switch {
	case n.Key == known.Key:
		return false
	case genderClash(n.Gender, known.Gender),
		n.Style != 0 && known.Style != 0 && n.Style != known.Style && n.Style != saint && known.Style != saint:
		return true
	case !n.Single() && !known.Single():
		return n.First != known.First && !n.Familiar(&known.PersonalName) || n.Last != known.Last && known.Uses >= established
	case known.Uses < established:
		return false
	case known.Single() && n.Common && known.Common && (n.First == known.First || n.Familiar(&known.PersonalName)):
		return n.Style != known.Style && (n.Style.Inseparable() || known.Style.Inseparable())
	}
	// A wife goes by her title, and a full name without it is likelier a daughter's.
	return !n.Single() && n.Style != known.Style && (known.Style == grammar.Missus || known.Style == grammar.Lady) &&
		n.Last == known.Last
}

// usual reports whether an alias is one of the entity's main ones, and not a slip.
func usual(a *forest.Alias, e *forest.Entity) bool { return 8*a.Uses >= e.Uses() }

func goesBy(n *mention.PersonalName, e *forest.Entity) bool {
	return len(e.Aliases) == 0 || slices.ContainsFunc(e.Aliases, func(a forest.Alias) bool {
		return a.Key == n.Key && (usual(&a, e) || a.Uses >= 2*established)
	})
}

// kin is the closest that n comes to a name of e, unless a usual one conflicts with it.
func kin(n *mention.PersonalName, e *forest.Entity) (closest kinship) {
	for i := range e.Aliases {
		a := &e.Aliases[i]
		k := relate(n, &a.PersonalName)
		switch {
		case k == sameName && usual(a, e):
			return k
		case k != sameName && a.Uses < established && !usual(a, e):
			continue // a slip must not draw in a whole other character
		}
		closest = max(closest, k)
	}
	if closest == strangers {
		return closest
	}
	for i := range e.Aliases {
		if a := &e.Aliases[i]; usual(a, e) && conflict(n, a) {
			return strangers
		}
	}
	if closest == sameName {
		return closest
	}
	if genderClash(n.Gender, e.ShownGender) && n.Titled || slices.Contains(e.Apart, n.Key) ||
		closest == related && siblings(n, e) {
		return strangers
	}
	return closest
}

// siblings follows the custom that "Mr. Hale" and "Miss Hale" are the eldest, and that a
// first name after the title marks a younger one.
func siblings(n *mention.PersonalName, e *forest.Entity) bool {
	return n.Style != grammar.NoStyle && slices.ContainsFunc(e.Aliases, func(a forest.Alias) bool {
		if n.Single() {
			return n.Style == grammar.Miss && a.Style == grammar.Miss && a.First != n.First && e.Uses() >= established
		}
		return a.Style == n.Style && a.Single() && a.Last == n.Last && a.Uses >= established
	})
}
