package speaker

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/nn/modelfile"
	"limeric/internal/text/quote"
)

func randomWeights(random *rand.Rand) *Weights {
	draw := func(n int) []float32 {
		v := make([]float32, n)
		for i := range v {
			v[i] = float32(random.NormFloat64() / 6)
		}
		return v
	}
	candidates, transitions := Rows()
	return &Weights{draw(candidates * Width), draw(Width), draw(transitions * int(Patterns)), []string{"a"}}
}

// randomPassage is sentence n of a story of so many people: a name, and mostly a quotation.
func randomPassage(random *rand.Rand, n, people int) Passage {
	m := Mention{
		Party: Party{Known: true, Entity: random.IntN(people)}, Position: quote.Position{Sentence: n, Word: 9},
		Traits: Traits{Named: true, Described: true, Person: true},
	}
	p := Passage{Sentences: doc.Range{First: n, End: n + 1}, Mentions: []Mention{m}}
	if random.IntN(5) > 0 {
		p.Quotations = []Quotation{{Cued: m, Quotation: mention.Quotation{Quotation: quote.Quotation{
			First: quote.Position{Sentence: n}, Last: quote.Position{Sentence: n, Word: 5}, Speech: true, Voice: 1 + n/100,
			Form: quote.Form{Tagged: random.IntN(4) == 0, GoesOn: n/100%2 == 1},
		}}}}
	}
	return p
}

func TestMarginalsAreSumsOverAllAssignments(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	w := randomWeights(random)
	for range 20 {
		var passages []Passage
		for n := range 7 {
			passages = append(passages, randomPassage(random, n, 3))
		}
		var chain []*Factor
		var last *Factor
		for _, turn := range Turns(passages) {
			f := &Factor{Node: turn.Node}
			w.Weigh(f)
			f.Follow(last)
			chain, last = append(chain, f), f
		}
		Backward(chain, nil)
		want := make([][]float64, len(chain))
		var extend func(i int, speaker, partner *person) float64
		weight := 1.0
		extend = func(i int, speaker, partner *person) (total float64) {
			if i == len(chain) {
				return weight
			}
			if want[i] == nil {
				want[i] = make([]float64, len(chain[i].Candidates))
			}
			for c, candidate := range chain[i].Candidates {
				pattern, next, before := Third, speaker, weight
				switch {
				case candidate.who == speaker:
					pattern, next = Again, partner
				case partner == nil:
					pattern = Second
				case candidate.who == partner:
					pattern = Back
				}
				weight *= chain[i].Candidate[c] * chain[i].Pattern[pattern]
				sum := extend(i+1, candidate.who, next)
				want[i][c], total, weight = want[i][c]+sum, total+sum, before
			}
			return total
		}
		total := extend(0, nil, nil)
		for i, f := range chain {
			for c, got := range f.Marginals() {
				if math.Abs(got-want[i][c]/total) > 1e-9 {
					t.Fatalf("turn %d, candidate %d: got %v, want %v", i, c, got, want[i][c]/total)
				}
			}
		}
	}
}

func TestAnswersComeInOrderAndSoonFromBoundedMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	a := randomWeights(random).Begin().(*attributor)
	var due []int
	check := func(now int, answers []Attribution) {
		for _, answer := range answers {
			if n := answer.Quotation.First.Sentence; n != due[0] || now-n > maxWait || !(answer.Confidence <= 1) {
				t.Fatalf("at passage %d, when %d is due: %+v", now, due[0], answer)
			}
			due = due[1:]
		}
	}
	const passages = 3 * maxPeople
	for n := range passages {
		p := randomPassage(random, n, 100*maxPeople)
		if p.Quotations != nil {
			due = append(due, n)
		}
		check(n, a.Read(p))
		if len(a.people.byEntity) > maxPeople || len(a.turns) > 3*turnsBehind || len(a.narration) > 6*narrationReach {
			t.Fatalf("%d people, %d turns and %d mentions are kept", len(a.people.byEntity), len(a.turns), len(a.narration))
		}
	}
	if check(passages-1, a.Flush()); len(due) > 0 {
		t.Errorf("%v have no answer", due)
	}
}

func TestOpen(t *testing.T) {
	s, w := modelfile.Sections{}, randomWeights(rand.New(rand.NewPCG(3, 3)))
	if got, err := Open(s); got != (Rules{}) || err != nil {
		t.Errorf("without the part: %v, %v", got, err)
	}
	w.Store(s)
	if got, err := Open(s); err != nil || !reflect.DeepEqual(got, w) {
		t.Errorf("the weights differ, or %v", err)
	}
	s[outputSection] = s[outputSection][4:]
	if _, err := Open(s); !errors.Is(err, modelfile.ErrDamaged) {
		t.Errorf("with a short section: %v", err)
	}
	s[manifestSection] = []byte(strings.Replace(string(s[manifestSection]), `"gap"`, `"pause"`, 1))
	if _, err := Open(s); err == nil || !strings.Contains(err.Error(), "newer Limeric") {
		t.Errorf("with an unknown feature: %v", err)
	}
}
