package experiment

import (
	"fmt"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/papers/presets"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/linear"
)

// Comparison is systems that are measured against the first of them.
type Comparison struct {
	// Name is the number of the thesis's table.
	Name, Title string
	// OnTest says that the systems are scored on the test split, and not on dev. Each is
	// then also measured against the one that it builds on.
	OnTest  bool
	Systems []System
}

// System is a resolver to train.
type System struct {
	Name   string
	Config presets.Config
	// clusters says which Brown clusters it must have.
	clusters clusterSource
	// alternative marks a rival of the next system, so that both are a step from the same one.
	alternative bool
}

// clusterSource is a choice between the user's Brown clusters and the model's.
type clusterSource int

const (
	givenElseBuiltIn clusterSource = iota
	given
	builtIn
)

func preset(name string) System { return System{Name: name, Config: presets.Config{Preset: name}} }

// with returns a new system that has more features.
func (s System) with(name string, patterns ...string) System {
	s.Name, s.Config.Add = name, slices.Concat(s.Config.Add, patterns)
	return s
}

func (s System) without(patterns ...string) System {
	s.Config.Remove = slices.Concat(s.Config.Remove, patterns)
	return s
}

func (s System) using(clusters clusterSource) System {
	s.clusters = clusters
	return s
}

// Thesis lists the experiments of Webster (2016), from chapter 5 on.
func Thesis() []Comparison {
	four, five, six := preset("thesis-4"), preset("thesis-5"), preset("thesis-6")
	rankings := four.with("AR Rankings")
	rankings.Config.Prefixes = []string{linear.KindPrefix, linear.TransitionPrefix, linear.ARRankingPrefix}

	const anaphoricity, stack = "competition/anaphoricity", "competition/stack-first"
	secondary := five.with("secondary features", "secondary").without("secondary/surface-depth")
	// Without the secondary features, none of them competes.
	primary := func(name string, competitions ...string) System {
		return five.with(name, competitions...).without("*+*")
	}

	brown := func(bits int, variant string) string { return fmt.Sprintf("pair.same-brown-%d.%s", bits, variant) }
	prefix := func(bits int) System { return six.with(fmt.Sprintf("same %d-prefix", bits), brown(bits, "sparse")) }
	variant := func(name string) System { return six.with("same 12-prefix, "+name, brown(12, name)) }
	twelve := six.with("thesis-7 with the 12-prefix", brown(12, "collapsed"))
	twelve.alternative = true
	const clustering, pairs = "pair.schema-clustering-6.*", "pair.same-verb-pair-50.*"

	return []Comparison{
		{"5.5", "Accessibility prefixes", false, []System{four, five.with("AR Transitions"), rankings}},
		{"6.9", "Secondary features", false, []System{
			five, five.with("surface + depth", "secondary/surface-depth"), five.with("head match", "secondary/head-match"),
			five.with("attribute pairs", "secondary/attribute-pairs"),
			five.with("attribute + distance", "secondary/attribute-distance"),
			five.with("attribute + topicality", "secondary/attribute-topicality"), secondary.with("all but surface + depth"),
		}},
		{"6.14", "Competition", false, []System{
			five, primary("stack, above", "competition/stack-above"), primary("stack, below", "competition/stack-below"),
			primary("stack, first", stack), primary("anaphoricity", anaphoricity), primary("full", stack, anaphoricity),
		}},
		{"6.16", "Secondary features with competition", false, []System{
			secondary, secondary.with("stack", stack), six.with("anaphoricity"), six.with("full", stack),
		}},
		{"7.5", "FrameNet", false, []System{
			six, six.with("same frame", "pair.same-frame.*"), six.with("frame concatenation", "pair.frame-concatenation.*"),
			six.with("schema clustering", clustering),
		}},
		{"7.6", "Narrative schemas", false, []System{
			six, six.with("same schema", "pair.same-schema-10.*"), six.with("verb-pair order", "pair.verb-pair-order.*"),
			six.with("same verb-pair", pairs),
		}},
		{"7.7", "Length of the Brown prefix", false, []System{six, prefix(4), prefix(8), prefix(12)}},
		{"7.8", "Source of the Brown clusters", false, []System{
			six, prefix(12).with("same 12-prefix, given clusters").using(given),
			prefix(12).with("same 12-prefix, built-in clusters").using(builtIn),
		}},
		{"7.9", "Variant of the Brown feature", false, []System{
			six, six.with("same 12-prefix, all", brown(12, "*")), variant("sparse"), variant("collapsed"), variant("dense"),
		}},
		{"7.10", "Resources combined", false, []System{
			six, six.with("all resources", clustering, pairs, brown(12, "collapsed")),
			six.with("verb-pair + Brown", pairs, brown(12, "collapsed")),
			six.with("verb-pair", pairs), six.with("verb-pair or Brown", "pair.verb-pair-or-brown-12.collapsed"),
		}},
		{"7.11", "The final systems", true, []System{four, five, six, twelve, preset("thesis-7")}},
	}
}

// Ablation is Table 4.4: a system, and that system without each class of its features.
// The prefixes go with the discourse features, as they do there.
func Ablation(config presets.Config) (Comparison, error) {
	recipe, err := config.Recipe()
	if err != nil {
		return Comparison{}, err
	}
	var classes []feature.Class
	for _, name := range recipe.Features {
		if f := webster.Find(name); f != nil && !slices.Contains(classes, f.Class) {
			classes = append(classes, f.Class)
		}
	}
	whole := System{Name: recipe.Name, Config: config}
	c := Comparison{Name: "4.4", Title: "Ablation", Systems: []System{whole}}
	for _, class := range classes {
		s := whole.with("without " + string(class)).without(string(class))
		if class == feature.Discourse {
			s.Config.Prefixes = []string{}
		}
		c.Systems = append(c.Systems, s)
	}
	return c, nil
}
