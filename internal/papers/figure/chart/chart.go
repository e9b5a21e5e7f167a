// Package chart draws line charts, bar charts and heat maps as SVG.
//
// An image is self-contained, with no script and no outside font, and is the same
// for the same data. Every label is escaped. A value that is NaN is left out.
package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"
)

// Chart is one panel of an image.
type Chart interface {
	// draw draws from the origin, and returns the room that it took.
	draw(c *canvas) (width, height float64)
}

// SVG returns an image of the charts, one below the other.
func SVG(charts ...Chart) []byte {
	var c canvas
	var width, height float64
	for _, chart := range charts {
		c.printf(`<g transform="translate(0 %.0f)">`, height)
		w, h := chart.draw(&c)
		c.printf("</g>")
		width, height = max(width, w), height+h
	}
	return fmt.Appendf(nil,
		`<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f `+
			`%.0[2]f" font-family="sans-serif" font-size="12" role="img">
<rect width="100%%" height="100%%" fill="white"/>
%[3]s</svg>
`, width, height, c.Bytes())
}

const (
	margin      = 16
	lineHeight  = 18
	titleHeight = 44
	letterWidth = 7 // a generous mean, as the viewer chooses the font
	gridColor   = "#ddd"
)

// palette is Okabe and Ito's, which colour-blind readers can tell apart.
var palette = [...]string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"}

func color(series int) string { return palette[series%len(palette)] }

type canvas struct{ bytes.Buffer }

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

// text writes a label that is centred on y, with any further attributes.
func (c *canvas) text(x, y float64, anchor, label, attributes string) {
	if label != "" {
		c.printf(`<text x="%.1f" y="%.1f" dy=".35em" text-anchor="%s" %s>%s</text>`, x, y, anchor, attributes, escape(label))
	}
}

// title returns the width that the title needs.
func (c *canvas) title(title string) float64 {
	c.text(margin, titleHeight/2, "start", title, `font-size="14" font-weight="bold"`)
	return 2*margin + 1.2*textWidth(title)
}

func (c *canvas) line(x1, y1, x2, y2 float64, stroke string) {
	c.printf(`<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" stroke="%s"/>`, x1, y1, x2, y2, stroke)
}

func (c *canvas) rect(x, y, width, height float64, fill string) {
	c.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`, x, y, width, height, fill)
}

// legend names the series below the title, and returns its right edge.
func (c *canvas) legend(x float64, series []Series) (right float64) {
	right = x
	for i, s := range series {
		if s.Name != "" {
			y := float64(titleHeight + i*lineHeight)
			c.rect(x, y, 12, 12, color(i))
			c.text(x+18, y+6, "start", s.Name, "")
			right = max(right, x+18+textWidth(s.Name))
		}
	}
	return right
}

func escape(label string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(label)) // A Builder never fails.
	return b.String()
}

func textWidth(labels ...string) (width float64) {
	for _, label := range labels {
		width = max(width, float64(letterWidth*utf8.RuneCountInString(label)))
	}
	return width
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
