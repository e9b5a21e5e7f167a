package evaluation

import (
	"math"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/train/corpus"
)

func TestEntitiesArePairedOneToOneWithSpeakers(t *testing.T) {
	const missed = -2
	var novel corpus.Novel
	var response []doc.Quotation
	cases := []struct {
		speaker, addressee string
		entity, hearer     int
		right, heard       bool
	}{
		{"Ana", "Leo", 0, 1, true, true},
		{"Ana", "Leo", 0, 2, true, false},
		{"Ana", "Leo", 2, 1, false, true}, // the lesser half of Ana
		{"Leo", "Ana", 1, 0, true, true},
		{"Leo", "Ana", 1, 2, true, false},
		{"Leo", "Ana", 0, 0, false, true},
		{"Bo", "Ana", doc.Unreported, 1, false, false},
		{"Leo", "Ana", missed, 0, false, false},
	}
	for i, c := range cases {
		novel.Quotations = append(novel.Quotations, corpus.Quotation{
			Parts: []doc.Span{{Start: 10*i + 1, End: 10*i + 8}}, Speaker: c.speaker, Addressees: []string{"Bo", c.addressee},
		})
		if c.entity != missed {
			response = append(response, doc.Quotation{
				Span: doc.Span{Start: 10 * i, End: 10*i + 9}, Confidence: 1,
				Speaker: &doc.Reference{Entity: c.entity}, Addressee: &doc.Reference{Entity: c.hearer},
			}, doc.Quotation{Span: doc.Span{Start: 10*i + 1, End: 10*i + 8}, Speaker: &doc.Reference{Entity: 9}})
		}
	}
	verdicts := JudgeSpeakers(&novel, response)
	for i, v := range verdicts {
		if v.RightSpeaker != cases[i].right || v.RightAddressee != cases[i].heard {
			t.Errorf("%+v: got %+v", cases[i], v)
		}
	}
	if got := SpeakerCalibrationError(verdicts); math.Abs(got-3.0/7) > 1e-9 {
		t.Errorf("the calibration error is %v", got)
	}
}
