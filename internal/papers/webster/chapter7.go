package webster

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/mention"
	"limeric/internal/papers/webster/verbs"
)

// variant is how much a feature tells of the two arguments (section 7.3.1).
type variant int

const (
	sparse    variant = iota // the number of each
	collapsed                // whether they have the same
	dense                    // nothing
)

var variantNames = [...]string{"sparse", "collapsed", "dense"}

const numberedArguments = int(mention.ModifierArgument - mention.SubjectArgument)

func (v variant) values() int { return [...]int{numberedArguments * numberedArguments, 2, 1}[v] }

func (v variant) of(anaphor, earlier *mention.Predication) int {
	a, b := int(anaphor.Argument-mention.SubjectArgument), int(earlier.Argument-mention.SubjectArgument)
	return [...]int{a*numberedArguments + b, is(a == b), 0}[v]
}

func (v variant) describe(value int) string {
	switch v {
	case sparse:
		return fmt.Sprintf(", and the mention is ARG%d after ARG%d", value/numberedArguments, value%numberedArguments)
	case collapsed:
		return [...]string{", and they are different arguments", ", and they are the same argument"}[value]
	}
	return ""
}

// covered returns the predicate of the entity's closest mention that r covers. It is nil
// where there is none, or r does not cover the anaphor's.
func (p *Pair) covered(r verbs.Resource) *mention.Predication {
	if p.Anaphor.Predication == nil {
		return nil
	}
	for _, earlier := range slices.Backward(p.Mentions) {
		if earlier.Predication != nil && p.Verbs.Covers(r, earlier.Predication) {
			if p.Verbs.Covers(r, p.Anaphor.Predication) {
				return earlier.Predication
			}
			break
		}
	}
	return nil
}

// predicateRelation clusters predicates by a resource.
type predicateRelation struct {
	name, subclass string
	resource       verbs.Resource
	// words follow "their verbs are".
	words string
	holds func(l *verbs.Library, anaphor, earlier *mention.Predication) bool
}

// feature is 0 where the resource does not cover both predicates.
func (r predicateRelation) feature(v variant) *Feature {
	f := onVerbs(r.name, r.subclass, v, 1+2*v.values(), r.resource)
	f.WithModel = func(p *Pair) int {
		own, earlier := p.Anaphor.Predication, p.covered(r.resource)
		if earlier == nil {
			return 0
		}
		return 1 + is(r.holds(p.Verbs, own, earlier))*v.values() + v.of(own, earlier)
	}
	f.Tells(func(value int) string {
		if value == 0 {
			return "it is unknown whether their verbs are " + r.words
		}
		negation := [...]string{"not ", ""}[(value-1)/v.values()]
		return "their verbs are " + negation + r.words + v.describe((value-1)%v.values())
	})
	return f
}

// onVerbs returns a feature, as yet with no function, that looks predicates up in r.
func onVerbs(name, subclass string, v variant, values int, r verbs.Resource) *Feature {
	f := feature.New("pair."+name+"."+variantNames[v], FrameSemantics, values)
	f.Subclass, f.Asks = subclass, func(c *mention.Config) { c.Predicates = true }
	return &Feature{Feature: f, Resource: &r}
}

// frameConcatenation has the commonest frame of each predicate in its value.
func frameConcatenation(v variant) *Feature {
	const frameBits, variantBits = 24, 8
	f := onVerbs("frame-concatenation", "framenet", v, feature.Open, verbs.Resource{Kind: verbs.FrameNet})
	f.Sparse = func(p *Pair) (value, backoff uint64) {
		if own, earlier := p.Anaphor.Predication, p.covered(*f.Resource); earlier != nil {
			frames := uint64(p.Verbs.Frame(earlier))<<frameBits | uint64(p.Verbs.Frame(own))
			value = frames<<variantBits | uint64(v.of(own, earlier))
		}
		return value, 0
	}
	f.Tells(func(int) string { return "the frames of their verbs" })
	f.spell = func(value uint64, l *verbs.Library) string {
		frames := value >> variantBits
		own, earlier := l.FrameName(uint32(frames%(1<<frameBits))), l.FrameName(uint32(frames>>frameBits))
		return fmt.Sprintf("the frame %s follows %s%s", own, earlier, v.describe(int(uint8(value))%v.values()))
	}
	return f
}

// numberedRelation returns a relation whose name ends in a number, and whether there is one.
func numberedRelation(family string, n int) (r predicateRelation, ok bool) {
	type predication = *mention.Predication
	name, pairs := fmt.Sprintf("%s-%d", family, n), verbs.Resource{Kind: verbs.Pairs}
	frequentPair := func(l *verbs.Library, least int, a, b predication) bool {
		return max(l.PairCount(a, b), l.PairCount(b, a)) >= least
	}
	switch family {
	case "same-brown":
		return predicateRelation{name, "brown", verbs.Resource{Kind: verbs.Brown},
			fmt.Sprintf("in one Brown cluster to %d bits", n),
			func(l *verbs.Library, a, b predication) bool { return l.SamePrefix(n, a, b) }}, true
	case "same-schema":
		return predicateRelation{name, "schemas", verbs.Resource{Kind: verbs.Schemas, Size: n}, "in one narrative schema",
			func(l *verbs.Library, a, b predication) bool { return l.SameSchema(n, a, b) }}, n <= verbs.MaxSchemaSize
	case "schema-clustering":
		return predicateRelation{name, "framenet", verbs.Resource{Kind: verbs.FrameClusters, Size: n},
			"in one cluster of frames",
			func(l *verbs.Library, a, b predication) bool { return l.SameFrameCluster(n, a, b) }}, n <= verbs.MaxSchemaSize
	case "same-verb-pair":
		return predicateRelation{name, "verb-pairs", pairs, "a frequent pair",
			func(l *verbs.Library, a, b predication) bool { return frequentPair(l, n, a, b) }}, true
	case "verb-pair-or-brown":
		return predicateRelation{name, "combined", verbs.Resource{Kind: verbs.PairsOrBrown},
			"a frequent pair or in one Brown cluster",
			func(l *verbs.Library, a, b predication) bool {
				return l.SamePrefix(n, a, b) || frequentPair(l, leastPairs, a, b)
			}}, true
	}
	return r, false
}

// leastPairs is the threshold of section 7.3.3.
const leastPairs = 50

var numberedName = regexp.MustCompile(`^pair\.([a-z-]+)-([1-9][0-9]{0,8})\.([a-z]+)$`)

// numbered makes a feature such as pair.same-brown-10.dense, or returns nil.
func numbered(name string) *Feature {
	parts := numberedName.FindStringSubmatch(name)
	if parts == nil {
		return nil
	}
	n, _ := strconv.Atoi(parts[2]) // It has few digits.
	r, ok := numberedRelation(parts[1], n)
	if v := slices.Index(variantNames[:], parts[3]); ok && v >= 0 {
		return r.feature(variant(v))
	}
	return nil
}

// frameSemantics is the features of section 7.3, with the numbers that it tries.
func frameSemantics() (all []*Feature) {
	relations := []predicateRelation{
		{"same-frame", "framenet", verbs.Resource{Kind: verbs.FrameNet}, "in one frame", (*verbs.Library).SameFrame},
		{"verb-pair-order", "verb-pairs", verbs.Resource{Kind: verbs.Pairs}, "in their usual order",
			func(l *verbs.Library, a, b *mention.Predication) bool {
				return l.PairCount(b, a) > l.PairCount(a, b)
			}},
	}
	for family, numbers := range map[string][]int{
		"same-brown": {4, 8, 12}, "same-schema": {10}, "schema-clustering": {6}, "same-verb-pair": {leastPairs},
		"verb-pair-or-brown": {12},
	} {
		for _, n := range numbers {
			r, _ := numberedRelation(family, n)
			relations = append(relations, r)
		}
	}
	for v := range variant(len(variantNames)) {
		all = append(all, frameConcatenation(v))
		for _, r := range relations {
			all = append(all, r.feature(v))
		}
	}
	return all
}
