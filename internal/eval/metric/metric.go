// Package metric scores a response's entities against a key's.
//
// MUC, B-cubed, CEAF and BLANC are those of the CoNLL reference scorer 8.01
// (Pradhan et al. 2014), and LEA is that of Moosavi and Strube (2016). A corpus
// is scored by adding up its documents' numerators and denominators. Every
// metric reads the sparse overlap of the two sides, so none visits every pair
// of mentions or of entities.
package metric

// Metric is a measure with a recall, a precision and an F1.
type Metric int

// The metrics. Mentions is mention detection, which ignores the grouping.
const (
	MUC Metric = iota
	BCubed
	CEAFm
	CEAFe
	BLANC
	LEA
	Mentions
)

// All lists the metrics in the order of a report.
var All = [...]Metric{MUC, BCubed, CEAFm, CEAFe, BLANC, LEA, Mentions}

var names = [len(All)]struct{ key, title string }{
	MUC:      {"muc", "MUC"},
	BCubed:   {"bcub", "B-cubed"},
	CEAFm:    {"ceafm", "CEAF-m"},
	CEAFe:    {"ceafe", "CEAF-e"},
	BLANC:    {"blanc", "BLANC"},
	LEA:      {"lea", "LEA"},
	Mentions: {"mentions", "Mentions"},
}

// String is the metric's name for people, such as "B-cubed".
func (m Metric) String() string { return names[m].title }

// Key is the metric's name in JSON and in other scorers, such as "bcub".
func (m Metric) Key() string { return names[m].key }

// Score is a metric's result. Each figure runs from 0 to 100.
type Score struct{ Recall, Precision, F1 float64 }

// NewScore completes a recall and a precision with their harmonic mean.
func NewScore(recall, precision float64) Score {
	s := Score{Recall: recall, Precision: precision}
	if recall+precision > 0 {
		s.F1 = 2 * recall * precision / (recall + precision)
	}
	return s
}

// Percent is part over whole from 0 to 100, and 0 where whole is.
func Percent(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return 100 * part / whole
}

// fraction is a recall or a precision that can still be added to.
type fraction struct{ part, whole float64 }

// counts is what a document contributes to one metric.
type counts struct{ recall, precision fraction }

func (c *counts) add(d counts) {
	c.recall.part += d.recall.part
	c.recall.whole += d.recall.whole
	c.precision.part += d.precision.part
	c.precision.whole += d.precision.whole
}

// Counts adds up a measure whose recall and precision have one numerator. The zero value is an empty corpus.
type Counts struct{ Correct, Key, Response int }

// Add adds the documents of d.
func (c *Counts) Add(d Counts) {
	c.Correct, c.Key, c.Response = c.Correct+d.Correct, c.Key+d.Key, c.Response+d.Response
}

// Score returns the measure over the documents so far.
func (c Counts) Score() Score {
	return NewScore(Percent(float64(c.Correct), float64(c.Key)), Percent(float64(c.Correct), float64(c.Response)))
}

func (c counts) score() Score {
	return NewScore(Percent(c.recall.part, c.recall.whole), Percent(c.precision.part, c.precision.whole))
}
