package perceptron

import (
	"context"
	"maps"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/linear"
	"limeric/internal/train/example"
)

// step is one decision on the path of right moves. The perceptron never leaves that
// path, so its steps are the same in every epoch, for every seed and every system.
type step struct {
	mention *mention.Mention
	webster.Comparison
	// candidates and entity are IDs. The mention joins entity by the move gold, which
	// leaves that with the values of profile.
	candidates   []int32
	gold, entity int
	profile      []uint64
}

// recorder is a scorer that fills in a step.
type recorder struct {
	step
	features *webster.Set
	pair     webster.Pair
}

func (f *recorder) Score(_ []float32, m *mention.Mention, candidates []forest.Candidate) {
	f.features.Compare(&f.Comparison, &f.pair, m, candidates)
	f.mention, f.candidates = m, f.candidates[:0]
	for _, c := range candidates {
		f.candidates = append(f.candidates, int32(c.ID))
	}
}

func (f *recorder) Observe(e *forest.Entity) {
	f.entity, f.profile = e.ID, f.features.Profile(f.profile[:0], e)
}

// sequence is an example as a sequence of steps, and perhaps a record of them.
type sequence struct {
	*example.Example
	config shiftreduce.Config
	// recorded says whether there is room for the record.
	recorded bool
	// The record has each mention's candidates, its move and its entity, and a cache
	// for each feature by name.
	candidates     [][]int32
	golds, joining []int
	caches         map[string]*cache
}

// cache is one feature's part of each step of a sequence.
type cache struct {
	// values is of an anaphor or an entity, of shift, or the first compatible candidate.
	values []uint64
	// column has a value for every candidate of every mention.
	column []uint8
	hits   [][]webster.Hit
}

// mostPairs is the most candidates that all the mentions can have together.
func mostPairs(e *example.Example) (n int) {
	entities, seen := 0, map[int]bool{}
	for _, label := range e.Labels {
		if n += entities; label == example.Spurious || !seen[label] {
			entities, seen[label] = entities+1, true
		}
	}
	return n
}

// follow works out each step in turn.
func (l *sequence) follow(ctx context.Context, d *linear.Design, features *webster.Set, visit func(*step)) {
	f := &recorder{features: features, pair: webster.Pair{Lifespan: &d.Lifespan, Verbs: d.Verbs}}
	o := example.NewOracle(l.Example)
	machine := shiftreduce.New(l.config, f)
	for _, m := range l.Queue {
		if ctx.Err() != nil {
			return
		}
		f.gold = slices.Index(o.Moves(machine.Classify(m)), true)
		o.Observe(machine.Apply(f.gold))
		visit(&f.step)
	}
}

// record makes the caches those of the design's features. It works out only those that
// it lacks, or that are stale.
func (l *sequence) record(ctx context.Context, d *linear.Design, stale func(*webster.Feature) bool) {
	if !l.recorded {
		return
	}
	kept, missing := map[string]*cache{}, &webster.Set{}
	for _, f := range d.Features.All() {
		if t := l.caches[f.Name]; t != nil && !stale(f) {
			kept[f.Name] = t
		} else {
			missing.Add(f)
		}
	}
	first := l.caches == nil
	if l.caches = kept; !first && len(missing.All()) == 0 {
		return
	}
	fresh, pairs := map[string]*cache{}, mostPairs(l.Example)
	for _, f := range missing.All() {
		if fresh[f.Name] = new(cache); slices.Contains(missing.Pair, f) {
			fresh[f.Name].column = make([]uint8, 0, pairs)
		}
	}
	t := cachesOf(missing, fresh)
	l.follow(ctx, d, missing, func(s *step) {
		if first {
			l.candidates = append(l.candidates, slices.Clone(s.candidates))
			l.golds, l.joining = append(l.golds, s.gold), append(l.joining, s.entity)
		}
		t.write(s)
	})
	maps.Copy(l.caches, fresh)
}

// steps visits each step for the design that was last recorded. It stops early once
// ctx is done.
func (l *sequence) steps(ctx context.Context, d *linear.Design, visit func(*step)) {
	if !l.recorded {
		l.follow(ctx, d, d.Features, visit)
		return
	}
	t, s, start := cachesOf(d.Features, l.caches), &step{profile: make([]uint64, len(d.Features.Antecedent))}, 0
	s.Resize(d.Features)
	for i, m := range l.Queue {
		if ctx.Err() != nil {
			return
		}
		s.mention, s.candidates, s.gold, s.entity = m, l.candidates[i], l.golds[i], l.joining[i]
		t.read(s, i, start)
		start += len(s.candidates)
		visit(s)
	}
}

// caches is the caches of a set's features, in its order.
type caches struct{ anaphor, antecedent, pair, sparse, competing []*cache }

func cachesOf(s *webster.Set, byName map[string]*cache) caches {
	of := func(features []*webster.Feature) (all []*cache) {
		for _, f := range features {
			all = append(all, byName[f.Name])
		}
		return all
	}
	return caches{of(s.Anaphor), of(s.Antecedent), of(s.Pair), of(s.Sparse), of(s.Competing)}
}

func (all caches) write(s *step) {
	for j, t := range all.anaphor {
		t.values = append(t.values, s.Anaphor[j])
	}
	for j, t := range all.antecedent {
		t.values = append(t.values, s.profile[j])
	}
	for j, t := range all.pair {
		t.values, t.column = append(t.values, uint64(s.Shift[j])), append(t.column, s.Pair[j]...)
	}
	for j, t := range all.sparse {
		t.hits = append(t.hits, slices.Clone(s.Sparse[j]))
	}
	for j, t := range all.competing {
		t.values = append(t.values, uint64(s.First[j]))
	}
}

// read fills in step i, whose candidates begin at start in a column.
func (all caches) read(s *step, i, start int) {
	for j, t := range all.anaphor {
		s.Anaphor[j] = t.values[i]
	}
	for j, t := range all.antecedent {
		s.profile[j] = t.values[i]
	}
	for j, t := range all.pair {
		s.Shift[j], s.Pair[j] = uint8(t.values[i]), t.column[start:][:len(s.candidates)]
	}
	for j, t := range all.sparse {
		s.Sparse[j] = t.hits[i]
	}
	for j, t := range all.competing {
		s.First[j] = int32(t.values[i])
	}
}
