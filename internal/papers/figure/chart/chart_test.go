package chart

import (
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"
)

type image struct {
	Texts []string `xml:"g>text"`
	Rects []struct {
		X     float64 `xml:"x,attr"`
		Width float64 `xml:"width,attr"`
		Fill  string  `xml:"fill,attr"`
	} `xml:"g>rect"`
	Dots []struct{} `xml:"g>circle"`
}

func parse(t *testing.T, charts ...Chart) (im image) {
	t.Helper()
	svg := SVG(charts...)
	err := xml.Unmarshal(svg, &im)
	if err != nil || strings.Contains(string(svg), "NaN") || strings.Contains(string(svg), "%!") {
		t.Fatalf("%v in\n%s", err, svg)
	}
	return im
}

func TestLabelsStayText(t *testing.T) {
	const label = `</text><script>"&`
	series := []Series{{label, []float64{1}}}
	for _, chart := range []Chart{
		Lines{Title: "\x00\xff", X: []float64{1}, Series: series},
		Bars{Labels: []string{label}},
		HeatMap{Rows: []string{label}, Columns: []string{""}, Values: [][]float64{{0}}},
	} {
		if got := parse(t, chart).Texts; !slices.Contains(got, label) {
			t.Errorf("%T has the texts %q", chart, got)
		}
	}
}

func TestGapsAreLeftOut(t *testing.T) {
	nan := math.NaN()
	im := parse(t, Lines{}, Bars{}, HeatMap{},
		Lines{X: []float64{1, 2, 3}, Series: []Series{{Values: []float64{5, nan, 5, 7}}}},
		HeatMap{Rows: []string{"a"}, Columns: []string{"b", "c", "d"}, Values: [][]float64{{nan, 2, -2}}})
	if len(im.Dots) != 2 || len(im.Rects) != 2 || im.Rects[0].Fill != "#0060a8" || im.Rects[1].Fill != "#e87a20" {
		t.Errorf("got %+v", im)
	}
}

func TestBarsStartAtZero(t *testing.T) {
	bars := parse(t, Bars{Labels: []string{"a", "b"}, Series: []Series{{Values: []float64{-1, 3}}}}).Rects
	if len(bars) != 2 || bars[0].X+bars[0].Width != bars[1].X || bars[1].Width != 3*bars[0].Width {
		t.Errorf("got %+v", bars)
	}
}

func TestTicksAreRound(t *testing.T) {
	var labels []string
	for _, label := range newAxis([]float64{0.13, 0.98}, 0, 1).ticks {
		labels = append(labels, label)
	}
	if got, want := strings.Join(labels, " "), "0.0 0.2 0.4 0.6 0.8 1.0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
