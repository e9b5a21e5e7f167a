package rewrite

import (
	"math"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/text/annotate"
)

// proposal is a name for a reference, with all that features read.
type proposal struct {
	*Trace
	ref *reference
	// to has the name. It is the reference's own referent, unless nearer is set.
	to     *referent
	nearer bool
	name   name
	// own, before, rival and noun are the reference's step, and those that it points to.
	own, before, rival, noun *step
	index                    int32
	// weakest is the confidence that the reported links alone give.
	weakest float64
	route   route
	census  *census
	nearby  *surroundings
}

// route is the way back from a noun to the last use of a name.
type route struct {
	path
	// use is the step that has the name, or none.
	use int32
}

// proposals returns the names that a reference could get, the entity's own first. The other is the nearest
// noun's, which rests on fewer links: "the company", where that is only perhaps Airbus.
func (r *rewriter) proposals(ref *reference) (all []proposal) {
	index, ok := r.Trace.at[ref.mention]
	own := r.Trace.step(index)
	if !ok || ref.members != nil || ref.entity == doc.Unreported || own.hinted ||
		!own.pronoun.Third() && (ref.kind != doc.KindNominal || own.previous == none) {
		return nil
	}
	if ref.kind == doc.KindNominal && r.replaceDescription(ref) == nil {
		return nil
	}
	p := proposal{
		Trace: r.Trace, index: index, ref: ref, to: ref.referent, own: own, before: r.Trace.step(own.previous),
		rival: r.Trace.step(own.rival), weakest: ref.confidence, census: r.censusOf(ref.entity), nearby: r.survey(ref, index),
	}
	noun := p.before.noun
	p.noun, p.route = r.Trace.step(noun), r.routeFrom(noun, p.to)
	if p.name, ok = r.nameFor(p.to, ref.word); ok && (ref.kind != doc.KindPronoun || agrees(ref, p.name)) {
		all = append(all, p)
	}
	if ref.kind != doc.KindPronoun {
		return all
	}
	// The last noun may be no name, as "one of them" is not.
	const furthest = 3
	p.nearer, p.route = true, route{use: noun}
	for range furthest {
		s := r.Trace.step(p.route.use)
		if s.kind >= mention.Pronoun || s.hinted || slices.Equal(telling(s.called), telling(ref.called)) && all != nil {
			break
		}
		p.to = r.referentAt(p.route.use, ref.referent)
		if p.name, ok = r.nameFor(p.to, ref.word); ok && agrees(ref, p.name) {
			return append(all, p)
		}
		earlier := r.Trace.step(s.previous)
		p.route = route{p.route.then(s.probability * earlier.toNoun.probability()), earlier.noun}
	}
	return all
}

// referentAt returns an entity as one of its nouns calls it.
func (r *rewriter) referentAt(noun int32, whole *referent) *referent {
	if r.nouns[noun] == nil {
		s := r.Trace.step(noun)
		r.nouns[noun] = &referent{
			entity: whole.entity, entityType: whole.entityType, called: strings.Join(strings.Fields(s.called), " "),
		}
		if s.place.Len() > 0 {
			r.nouns[noun].places = []doc.Span{s.place}
		}
	}
	return r.nouns[noun]
}

// routeFrom visits each step once in a document, since a step has one entity.
func (r *rewriter) routeFrom(noun int32, to *referent) route {
	var pending []int32
	found := route{use: none}
	for i, name := noun, telling(to.called); i != none; i = r.Trace.step(i).previous {
		if known, ok := r.routes[i]; ok {
			found = known
			break
		}
		if r.Trace.step(i).uses(name) {
			found.use = i
			break
		}
		pending = append(pending, i)
	}
	for _, i := range slices.Backward(pending) {
		if s := r.Trace.step(i); s.previous != none {
			found.path = found.then(s.probability)
		}
		r.routes[i] = found
	}
	return found
}

// uses reports whether a mention has no words but titles and those of a name.
func (s *step) uses(name []string) bool {
	return s.hinted || s.kind < mention.Pronoun && !slices.ContainsFunc(telling(s.called), func(w string) bool {
		return !slices.Contains(name, w) && (s.kind != mention.Name || !english.IsHonorific(w))
	})
}

// census counts the mentions of an entity.
type census struct {
	mentions, nouns, uses, heads int
	pronouns                     [grammar.Nominatives]int
	// confidence is the mean of its links'.
	confidence float64
}

func (r *rewriter) censusOf(entity int) *census {
	if r.censuses[entity] == nil {
		e := &r.Entities[entity]
		c, name, heads := &census{mentions: len(e.Mentions)}, telling(e.Name), map[string]bool{}
		for _, m := range e.Mentions {
			s := r.Trace.step(r.Trace.at[m.Span])
			c.confidence += m.Confidence / float64(max(c.mentions-1, 1))
			if s.kind == mention.Pronoun {
				c.pronouns[s.pronoun]++
			} else if c.nouns++; s.uses(name) {
				c.uses++
			} else {
				heads[english.Fold(r.Slice(m.Head))] = true
			}
		}
		c.heads, r.censuses[entity] = len(heads), c
	}
	return r.censuses[entity]
}

// estimate gives each reference the probability that its name is right, and the nearer name where
// only that is sure enough. Without a classifier that it can feed, the weakest links stand.
func (r *rewriter) estimate() {
	if r.Trace == nil || r.Classifier == nil {
		return
	}
	inputs, ok := featuresOf(r.Classifier)
	if !ok {
		return
	}
	x := make([]float32, len(inputs))
	for _, ref := range r.references {
		if i, ok := r.Trace.at[ref.mention]; ok && r.Trace.step(i).hinted && ref.verbatim {
			ref.confidence = 1 // The caller gave both the mention and the name.
		}
		for i, p := range r.proposals(ref) {
			for j, f := range inputs {
				x[j] = f.value(&p)
			}
			// No estimate is a certainty, and two places hide the last bits of Exp.
			confidence := min(max(math.Round(100*r.Classifier.Probability(x)), 1), 99) / 100
			if i == 0 || ref.confidence < min(r.MinConfidence, confidence) {
				if ref.confidence = confidence; p.nearer {
					ref.nearer = p.to
				}
			}
		}
	}
}

// Proposal is a replacement that could be made, for a classifier to learn from.
type Proposal struct {
	doc.Span
	// Name has its own pronouns as they stand.
	Name string
	// Features are those of FeatureNames.
	Features []float32
}

// Proposals returns those of a document that trace has observed, and that is as Document needs it.
func Proposals(d *doc.Document, annotator *annotate.Annotator, trace *Trace) (all []Proposal) {
	r := newRewriter(d, annotator, Options{Trace: trace, MinConfidence: math.Inf(1)})
	for _, ref := range r.references {
		for _, p := range r.proposals(ref) {
			trial := *ref
			if trial.nearer = p.to; ref.nested || r.replaceAnyway(&trial) == nil {
				continue
			}
			x := make([]float32, len(features))
			for i, f := range features {
				x[i] = f.value(&p)
			}
			all = append(all, Proposal{ref.Span, p.name.text, x})
		}
	}
	return all
}
