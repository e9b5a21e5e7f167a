package metric

import (
	"math"
	"math/rand/v2"
	"testing"

	"limeric/internal/doc"
)

// entities makes an entity of each string, and a mention of each of its letters.
func entities(groups ...string) []doc.Entity {
	result := make([]doc.Entity, len(groups))
	for i, letters := range groups {
		for _, c := range letters {
			span := doc.Span{Start: int(c), End: int(c) + 1}
			result[i].Mentions = append(result[i].Mentions, doc.Mention{Span: span})
		}
	}
	return result
}

func near(a, b Score, tolerance float64) bool {
	return math.Abs(a.Recall-b.Recall) <= tolerance &&
		math.Abs(a.Precision-b.Precision) <= tolerance &&
		math.Abs(a.F1-b.F1) <= tolerance
}

func TestWorkedExamples(t *testing.T) {
	for _, c := range []struct {
		name          string
		key, response []doc.Entity
		want          map[Metric]Score
	}{
		{"Webster 2016, Figure 2.1", entities("abcd"), entities("ab", "cd"), map[Metric]Score{
			MUC: {66.67, 100, 80}, BCubed: {50, 100, 66.67}, CEAFm: {50, 50, 50}, CEAFe: {66.67, 33.33, 44.44},
		}},
		{"Webster 2016, Figure 2.2", entities("abcd", "e"), entities("ab", "cd", "e"), map[Metric]Score{
			BLANC: {66.67, 75, 58.33},
		}},
		{"missing and spurious mentions", entities("abc", "defg"), entities("ab", "cd", "fghi"), map[Metric]Score{
			MUC: {40, 40, 40}, BCubed: {41.67, 50, 45.45}, CEAFm: {57.14, 50, 53.33}, CEAFe: {65, 43.33, 52},
			BLANC: {44.44, 32.5, 36.76}, LEA: {23.81, 33.33, 27.78}, Mentions: {85.71, 75, 80},
		}},
		{"a singleton links only to itself", entities("a", "b", "cd"), entities("a", "bcd"), map[Metric]Score{
			LEA: {75, 50, 60},
		}},
		{"a key with no links", entities("a", "b", "c"), entities("ab", "c"), map[Metric]Score{
			MUC: {}, BLANC: {66.67, 100, 80},
		}},
		{"a repeated mention stays with its first entity", entities("ab", "cd"), entities("aab", "bcd", "c"),
			map[Metric]Score{
				MUC: {100, 100, 100}, CEAFe: {100, 100, 100},
			}},
		{"an empty response", entities("ab"), nil, map[Metric]Score{
			MUC: {}, BCubed: {}, CEAFm: {}, CEAFe: {}, BLANC: {}, LEA: {}, Mentions: {},
		}},
	} {
		var tally Tally
		tally.Add(c.key, c.response)
		for m, want := range c.want {
			if got := tally.Score(m); !near(got, want, 0.005) {
				t.Errorf("%s: %v is %.2f, want %.2f", c.name, m, got, want)
			}
		}
	}
}

func TestCorpusAddsCountsNotScores(t *testing.T) {
	var tally Tally
	tally.Add(entities("abcd"), entities("abcd"))
	tally.Add(entities("ab"), nil)
	if got := tally.Score(MUC).Recall; got != 75 {
		t.Errorf("MUC recall is %v, want 75", got)
	}
	if got, want := tally.CoNLL(), (600.0/7+80+200.0/3)/3; math.Abs(got-want) > 1e-9 {
		t.Errorf("CoNLL is %v, want %v", got, want)
	}
	if key, response := tally.Sizes(); key != (Size{6, 2}) || response != (Size{4, 1}) {
		t.Errorf("sizes are %v and %v", key, response)
	}
}

func TestWithoutSingletons(t *testing.T) {
	all := entities("a", "bc", "d")
	if kept := WithoutSingletons(all); len(kept) != 1 || len(kept[0].Mentions) != 2 || len(all[0].Mentions) != 1 {
		t.Errorf("kept %v of %v", kept, all)
	}
}

// novel makes a key with a few large entities and many small ones, and a
// response that moves the given share of its mentions, which joins nearly all
// of the overlap into one component.
func novel(entityCount int, moved float64) (key, response Partition) {
	random := rand.New(rand.NewPCG(1, 2))
	key, response = make(Partition, entityCount), make(Partition, entityCount)
	mention := 0
	for i := range key {
		for range 2 + random.IntN(4) + 5000/(i+1) {
			j := i
			if random.Float64() < moved {
				j = random.IntN(entityCount)
			}
			key[i], response[j] = append(key[i], mention), append(response[j], mention)
			mention++
		}
	}
	return key, response
}

func BenchmarkNovel(b *testing.B) {
	for _, c := range []struct {
		name  string
		moved float64
	}{{"third-moved", 1.0 / 3}, {"all-moved", 1}} {
		b.Run(c.name, func(b *testing.B) {
			key, response := novel(20_000, c.moved)
			for b.Loop() {
				new(Tally).AddPartitions(key, response)
			}
		})
	}
}
