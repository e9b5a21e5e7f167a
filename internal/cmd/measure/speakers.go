package main

import (
	"context"
	"strings"

	"limeric/internal/eval/metric"
	"limeric/internal/train/evaluation"
)

// speakerMeasures read whole novels, which takes long, so they run only where --only names them.
func (c *command) speakerMeasures() []measure {
	if c.Only.String() == "." {
		return nil
	}
	return []measure{{"pdnc-speakers", c.speakers}}
}

// speakers gives shares of all of PDNC's quotations, so that a missed one is wrong.
func (c *command) speakers(ctx context.Context) ([]figure, error) {
	novels, err := c.Data.PDNC(c.Novels)
	if err != nil {
		return nil, err
	}
	var all []evaluation.Verdict
	for _, n := range novels {
		d, err := c.novel(ctx, n.Text)
		if err != nil {
			return nil, err
		}
		all = append(all, evaluation.JudgeSpeakers(&n, d.Quotations)...)
	}
	type test = func(evaluation.Verdict) bool
	share := func(name string, among, holds test) figure {
		var part, whole float64
		for _, v := range all {
			if among(v) {
				if whole++; holds(v) {
					part++
				}
			}
		}
		return figure{name, metric.Percent(part, whole)}
	}
	every := func(evaluation.Verdict) bool { return true }
	right := func(v evaluation.Verdict) bool { return v.RightSpeaker }
	sure := func(v evaluation.Verdict) bool { return v.Response != nil && v.Response.Confidence >= 0.8 }
	figures := []figure{
		share("found", every, func(v evaluation.Verdict) bool { return v.Response != nil }), share("all", every, right),
	}
	for _, kind := range [...]string{"Explicit", "Anaphoric", "Implicit"} {
		ofKind := func(v evaluation.Verdict) bool { return v.Type == kind }
		figures = append(figures, share(strings.ToLower(kind), ofKind, right))
	}
	return append(figures,
		share("addressees", func(v evaluation.Verdict) bool { return v.Addressees != nil },
			func(v evaluation.Verdict) bool { return v.RightAddressee }),
		share("confident", every, sure), share("confident-right", sure, right),
		figure{"calibration-error", 100 * evaluation.SpeakerCalibrationError(all)},
	), nil
}
