package chart

import (
	"fmt"
	"math"
	"strings"
)

// Series is one line, or the bars of one colour.
type Series struct {
	Name   string
	Values []float64
}

func valuesOf(series []Series) (all []float64) {
	for _, s := range series {
		all = append(all, s.Values...)
	}
	return all
}

const plotWidth, plotHeight = 440, 260

// Lines is a line chart. Each series has a value for each of X.
type Lines struct {
	Title, XLabel, YLabel string
	X                     []float64
	Series                []Series
}

func (l Lines) draw(c *canvas) (width, height float64) {
	const left, bottom = 4.5 * margin, titleHeight + plotHeight
	x, y := newAxis(l.X, left, left+plotWidth), newAxis(valuesOf(l.Series), bottom, titleHeight)
	for at, label := range x.ticks {
		c.line(at, y.from, at, y.to, gridColor)
		c.text(at, bottom+12, "middle", label, "")
	}
	for at, label := range y.ticks {
		c.line(x.from, at, x.to, at, gridColor)
		c.text(left-6, at, "end", label, "")
	}
	c.text(left+plotWidth/2, bottom+32, "middle", l.XLabel, "")
	c.text(-(titleHeight + plotHeight/2), margin, "middle", l.YLabel, `transform="rotate(-90)"`)
	for i, s := range l.Series {
		var points strings.Builder
		for j, value := range s.Values[:min(len(s.Values), len(l.X))] {
			if finite(value) && finite(l.X[j]) {
				px, py := x.position(l.X[j]), y.position(value)
				fmt.Fprintf(&points, "%.1f,%.1f ", px, py)
				c.printf(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s"/>`, px, py, color(i))
			}
		}
		c.printf(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`,
			strings.TrimSpace(points.String()), color(i))
	}
	return max(c.title(l.Title), c.legend(x.to+1.5*margin, l.Series)+margin), bottom + 52
}

// Bars is a chart of horizontal bars that start at zero. Each series has a value
// for each of Labels.
type Bars struct {
	Title, XLabel string
	Labels        []string
	Series        []Series
}

func (b Bars) draw(c *canvas) (width, height float64) {
	const thickness, gap = 11, 8
	left, group := margin+6+textWidth(b.Labels...), float64(thickness*len(b.Series)+gap)
	bottom := titleHeight + group*float64(len(b.Labels))
	x := newAxis(append(valuesOf(b.Series), 0), left, left+plotWidth)
	for at, label := range x.ticks {
		c.line(at, titleHeight, at, bottom, gridColor)
		c.text(at, bottom+12, "middle", label, "")
	}
	c.text(left+plotWidth/2, bottom+32, "middle", b.XLabel, "")
	zero := x.position(0)
	for row, label := range b.Labels {
		top := titleHeight + group*float64(row)
		c.text(left-6, top+group/2, "end", label, "")
		for i, s := range b.Series {
			if row < len(s.Values) && finite(s.Values[row]) {
				end := x.position(s.Values[row])
				c.rect(min(zero, end), top+float64(gap/2+i*thickness), math.Abs(end-zero), thickness-1, color(i))
			}
		}
	}
	c.line(zero, titleHeight, zero, bottom, "black")
	return max(c.title(b.Title), c.legend(x.to+1.5*margin, b.Series)+margin), max(bottom+52,
		float64(titleHeight+len(b.Series)*lineHeight))
}
