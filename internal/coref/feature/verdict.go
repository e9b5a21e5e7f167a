package feature

import "limeric/internal/coref/rules"

// verdicts tell what the rules say of a candidate, to a model that may overrule them.
func verdicts() []*Feature {
	return []*Feature{
		OfPair("rule-for", Grammar, rules.Requiring, ruleFor),
		OfPair("rule-against", Grammar, rules.Count, ruleAgainst),
	}
}

func ruleFor(p *Pair) int     { return int(p.For) }
func ruleAgainst(p *Pair) int { return int(p.Against) }

func ruleForWords(v int) string { return string(rules.Numbered(v)) }

func ruleAgainstWords(v int) string {
	if 0 < v && v < rules.Requiring {
		return "a rule points elsewhere, since " + ruleForWords(v)
	}
	return ruleForWords(v)
}
