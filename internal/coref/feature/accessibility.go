package feature

import "limeric/internal/coref/mention"

// accessibility is the ranks as features. The thesis has them only as prefixes, which the
// network lacks.
func accessibility() []*Feature {
	rank := OfAnaphor("accessibility", Discourse, int(mention.Accessibilities), func(m *mention.Mention) int {
		return int(m.Accessibility)
	})
	rank.Tells(func(value int) string { return "the mention's form: " + mention.Accessibility(value).String() })
	rank.Subclass, rank.Asks = "accessibility", func(c *mention.Config) { c.Accessibility = true }
	return WithClosest(rank)
}
