package verbs

import (
	"fmt"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
)

// Covers reports whether r knows a predicate, and for schemas its argument too.
// There may be no predicate.
func (l *Library) Covers(r Resource, p *mention.Predication) (ok bool) {
	switch {
	case p == nil:
	case r.Kind == Brown:
		_, ok = l.path(p)
	case r.Kind == PairsOrBrown:
		ok = l.Covers(Resource{Kind: Brown}, p) || l.Covers(Resource{Kind: Pairs}, p)
	case r.Kind == Schemas:
		_, ok = l.find(r, slotKey(p.Lemma, p.Argument))
	default:
		_, ok = l.find(r, p.Lemma)
	}
	return ok
}

func slotKey(lemma uint64, argument mention.Argument) uint64 {
	return hash.Join(lemma, uint64(argument))
}

// pathBits is the length to which a cluster's path is cut or padded.
const pathBits = 64

func (l *Library) path(p *mention.Predication) (uint64, bool) {
	if l.tables[Brown][0] == nil {
		return uint64(p.Cluster) << (pathBits - lexicon.ClusterBits), p.Cluster != 0
	}
	if halves, _ := l.find(Resource{Kind: Brown}, p.Form); len(halves) == 2 {
		return uint64(halves[0])<<32 | uint64(halves[1]), true
	}
	return 0, false
}

// SamePrefix reports whether the paths of two predicates start with the same bits.
func (l *Library) SamePrefix(bits int, a, b *mention.Predication) bool {
	x, hasX := l.path(a)
	y, hasY := l.path(b)
	return hasX && hasY && (x^y)>>(pathBits-min(bits, pathBits)) == 0
}

func (l *Library) frames(p *mention.Predication) []uint32 {
	frames, _ := l.find(Resource{Kind: FrameNet}, p.Lemma)
	return frames
}

// Frame numbers a predicate's commonest frame from 1, and is 0 where it has none.
func (l *Library) Frame(p *mention.Predication) uint32 {
	if frames := l.frames(p); len(frames) > 0 {
		return frames[0]
	}
	return 0
}

// FrameName is FrameNet's name for a value of Frame.
func (l *Library) FrameName(frame uint32) string {
	if frame == 0 || int(frame) > len(l.frameNames) {
		return fmt.Sprint("frame ", frame)
	}
	return l.frameNames[frame-1]
}

// SameFrame reports whether any frame has both predicates.
func (l *Library) SameFrame(a, b *mention.Predication) bool { return meet(l.frames(a), l.frames(b)) }

// SameFrameCluster reports whether the predicates share a frame, or have frames that
// a schema of the given size relates.
func (l *Library) SameFrameCluster(size int, a, b *mention.Predication) bool {
	near, _ := l.find(Resource{FrameClusters, size}, a.Lemma)
	return meet(near, l.frames(b))
}

// SameSchema reports whether a schema gives the two arguments to one participant.
func (l *Library) SameSchema(size int, a, b *mention.Predication) bool {
	x, _ := l.find(Resource{Schemas, size}, slotKey(a.Lemma, a.Argument))
	y, _ := l.find(Resource{Schemas, size}, slotKey(b.Lemma, b.Argument))
	return meet(x, y)
}

// PairCount is how often the first predicate was seen before the second.
func (l *Library) PairCount(first, second *mention.Predication) int {
	if count, _ := l.find(Resource{Kind: Pairs}, hash.Join(first.Lemma, second.Lemma)); len(count) == 1 {
		return int(count[0])
	}
	return 0
}

// Related is the relation of section 7.2.1: the same whole cluster, a common frame
// or schema, or a pair in either order. No other resource has it.
func (l *Library) Related(r Resource, a, b *mention.Predication) bool {
	switch r.Kind {
	case Brown:
		return l.SamePrefix(pathBits, a, b)
	case FrameNet:
		return l.SameFrame(a, b)
	case Pairs:
		return l.PairCount(a, b) > 0 || l.PairCount(b, a) > 0
	case Schemas:
		return l.SameSchema(r.Size, a, b)
	}
	return false
}

func meet(a, b []uint32) bool {
	return slices.ContainsFunc(b, func(x uint32) bool { return slices.Contains(a, x) })
}
