package speaker

import (
	"slices"

	"limeric/internal/coref/mention"
)

const (
	// lag is how many later nodes a turn's answer waits for.
	lag = 8
	// No answer waits for more than maxQuiet passages without a turn, or for maxWait in all.
	maxQuiet, maxWait = 4, 48
	// leastChance is the probability under which a speaker is left unknown.
	leastChance = 0.1
	// sureChance is the probability under which the resolver's link of "I" decides, where no paragraphs part the turns.
	sureChance = 0.85
)

// reader decides when turns are described. Training reads by it too.
type reader struct {
	scene
	// waiting are the quotations that have no answer yet.
	waiting []waiting
	// lastTurn is the latest passage that has one.
	lastTurn int
}

type waiting struct {
	*Quotation
	// turn is nil for a quotation inside another.
	turn    *turn
	passage int
}

// take reads a passage, and reports whether all that wait must now be answered.
func (r *reader) take(p Passage) (due bool) {
	for i, t := range r.read(p) {
		r.waiting, r.lastTurn = append(r.waiting, waiting{&p.Quotations[i], t, r.passages}), r.passages
	}
	return len(r.waiting) == 0 || r.passages-r.lastTurn >= maxQuiet || r.passages-r.waiting[0].passage >= maxWait
}

// Turn is a node with its quotations, for training.
type Turn struct {
	*Node
	Quotations []*Quotation
}

// Turns returns those of a document, in order.
func Turns(passages []Passage) []Turn {
	r := reader{scene: newScene()}
	var turns []Turn
	for i, p := range passages {
		for _, t := range r.describe(r.take(p) || i == len(passages)-1) {
			turns = append(turns, Turn{Node: t.node})
		}
		r.waiting = slices.DeleteFunc(r.waiting, func(q waiting) bool {
			if q.turn != nil && q.turn.node != nil {
				turns[q.turn.index].Quotations = append(turns[q.turn.index].Quotations, q.Quotation)
			}
			return q.turn == nil || q.turn.node != nil
		})
	}
	return turns
}

// attributor is the Attributor of Weights.
type attributor struct {
	reader
	weights *Weights
	// open are the turns that are described and not yet decided, and factors are theirs.
	open    []*turn
	factors []*Factor
	// latest is the last factor, which may be decided.
	latest *Factor
	// last is the last speaker, and other the one before who is not the same.
	last, other Candidate
}

// Begin implements Model.
func (w *Weights) Begin() Attributor {
	return &attributor{reader: reader{scene: newScene()}, weights: w}
}

func (a *attributor) Read(p Passage) []Attribution { return a.advance(a.take(p)) }

func (a *attributor) Flush() []Attribution { return a.advance(true) }

func (a *attributor) advance(all bool) (answers []Attribution) {
	for _, t := range a.describe(all) {
		f := &Factor{Node: t.node}
		a.weights.Weigh(f)
		f.Follow(a.latest)
		a.open, a.factors, a.latest = append(a.open, t), append(a.factors, f), f
	}
	n := len(a.open)
	if !all {
		n = max(0, n-lag)
	}
	if n > 0 {
		Backward(a.factors, nil)
		for i := range n {
			a.decide(i)
		}
		a.open, a.factors = slices.Delete(a.open, 0, n), slices.Delete(a.factors, 0, n)
	}
	for _, q := range a.waiting {
		if q.turn != nil && q.turn.answer == nil {
			break
		}
		answers = append(answers, q.answer())
	}
	a.waiting = slices.Delete(a.waiting, 0, len(answers))
	return answers
}

func (q waiting) answer() Attribution {
	if q.turn == nil || q.turn.reported() {
		return byRule(q.Quotation)
	}
	answer := *q.turn.answer
	answer.Quotation = q.Quotation
	return answer
}

// likeliest returns the best of the people who may speak an open turn, or nobody.
func (a *attributor) likeliest(i int) (best Candidate, chance float64) {
	f, tag := a.factors[i], a.open[i].tag.who.current()
	chances := f.Marginals()
	for c, candidate := range f.Candidates {
		p := chances[c]
		// Whom a tag describes and nothing names is the someone else of the first candidate.
		if c > 0 && candidate.who.current() == tag && !tag.Named {
			p += chances[0]
		}
		if candidate.Known && p > chance && (p >= leastChance || tag != nil) {
			best, chance = candidate, p
		}
	}
	return best, chance
}

func (a *attributor) decide(i int) {
	t := a.open[i]
	speaker, chance := a.likeliest(i)
	if self := (Candidate{Party: t.self.Party, who: t.self.who}); t.hinted {
		speaker, chance = self, 1
	} else if t.first.Flat && chance < sureChance && self.Known && self.who.current() != speaker.who.current() {
		speaker, chance = self, byNoTag/ceiling
	}
	if t.gap >= longGap {
		a.last, a.other = Candidate{}, Candidate{}
	}
	if speaker.who.current() != a.last.who.current() {
		a.other = a.last
	}
	a.last = speaker
	t.answer = &Attribution{
		Speaker: speaker.Party, Addressee: a.addressee(i, speaker), Confidence: chance * ceiling,
		Settled: !t.first.Flat && a.namedTags >= settledTags,
	}
	if t.guessed && !t.hinted {
		t.answer.Confidence = byRule(t.first).Confidence
	}
}

// addressee returns the object of the tag, or else whom the turn calls by name, or else whom it answers, or else
// who answers it.
func (a *attributor) addressee(i int, speaker Candidate) Party {
	t := a.open[i]
	may := func(who *person) bool { return who != nil && who.current() != speaker.who.current() }
	if may(t.told.who) {
		return t.told.Party
	}
	for _, m := range t.spoken {
		if m.Calls && m.Kind == mention.Name && may(m.who) {
			return m.Party
		}
	}
	if may(a.other.who) {
		return a.other.Party
	}
	for j := i + 1; j < len(a.open) && a.open[j].gap < longGap; j++ {
		if next, _ := a.likeliest(j); may(next.who) {
			return next.Party
		}
	}
	if may(t.hearer.who) {
		return t.hearer.Party
	}
	return Party{}
}
