package evaluation

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"

	"limeric/internal/doc"
	"limeric/internal/train/corpus"
)

// Verdict is what a response makes of one of a novel's quotations.
type Verdict struct {
	*corpus.Quotation
	// Response is the outermost quotation over its first part, or nil.
	Response *doc.Quotation
	// RightSpeaker says that the speaker's entity is paired with the key's speaker, and RightAddressee that the
	// addressee's is paired with one of the key's addressees.
	RightSpeaker, RightAddressee bool
}

// JudgeSpeakers pairs entities one to one with speakers, greedily by the quotations that they share.
func JudgeSpeakers(key *corpus.Novel, response []doc.Quotation) []Verdict {
	var outermost []*doc.Quotation
	for i := range response {
		if n := len(outermost); n == 0 || outermost[n-1].End <= response[i].Start {
			outermost = append(outermost, &response[i])
		}
	}
	type pair struct {
		entity  int
		speaker string
	}
	verdicts, shared := make([]Verdict, len(key.Quotations)), map[pair]int{}
	for i := range verdicts {
		v := &verdicts[i]
		if v.Quotation = &key.Quotations[i]; len(v.Parts) == 0 {
			continue
		}
		j := sort.Search(len(outermost), func(j int) bool { return outermost[j].End > v.Parts[0].Start })
		if j < len(outermost) && outermost[j].Overlaps(v.Parts[0]) {
			if v.Response = outermost[j]; v.Response.Speaker != nil && v.Response.Speaker.Entity != doc.Unreported {
				shared[pair{v.Response.Speaker.Entity, v.Speaker}]++
			}
		}
	}
	partner, taken := map[int]string{}, map[string]bool{}
	for _, p := range slices.SortedFunc(maps.Keys(shared), func(a, b pair) int {
		return cmp.Or(shared[b]-shared[a], a.entity-b.entity, cmp.Compare(a.speaker, b.speaker))
	}) {
		if _, paired := partner[p.entity]; !paired && !taken[p.speaker] {
			partner[p.entity], taken[p.speaker] = p.speaker, true
		}
	}
	among := func(r *doc.Reference, names ...string) bool {
		return r != nil && partner[r.Entity] != "" && slices.Contains(names, partner[r.Entity])
	}
	for i, v := range verdicts {
		if v.Response != nil {
			verdicts[i].RightSpeaker = among(v.Response.Speaker, v.Speaker)
			verdicts[i].RightAddressee = among(v.Response.Addressee, v.Addressees...)
		}
	}
	return verdicts
}

// SpeakerCalibrationError is the mean gap between confidence and accuracy, over ten bins.
func SpeakerCalibrationError(verdicts []Verdict) float64 {
	sum, count, gaps := 0.0, 0, [10]float64{}
	for _, v := range verdicts {
		if v.Response != nil && v.Response.Speaker != nil {
			l := link{confidence: v.Response.Confidence, right: v.RightSpeaker}
			gaps[min(int(l.confidence*10), len(gaps)-1)] += l.confidence - l.outcome()
			count++
		}
	}
	for _, gap := range gaps {
		sum += math.Abs(gap)
	}
	return sum / float64(max(count, 1))
}
