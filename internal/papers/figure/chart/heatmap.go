package chart

import (
	"fmt"
	"math"
	"strconv"
)

// HeatMap is a table whose cells are blue above zero and orange below it, and
// darker the further they are from it.
type HeatMap struct {
	Title, RowLabel, ColumnLabel string
	Rows, Columns                []string
	// Values is by row, and then by column.
	Values [][]float64
	// Places is the number of decimals that a cell shows.
	Places int
}

func (h HeatMap) format(x float64) string { return strconv.FormatFloat(x, 'f', h.Places, 64) }

func (h HeatMap) draw(c *canvas) (width, height float64) {
	const cellHeight, top = 24, titleHeight + 2*lineHeight
	extreme, cellWidth := math.SmallestNonzeroFloat64, max(32, textWidth(h.Columns...)+8)
	for _, row := range h.Values {
		for _, x := range row {
			if finite(x) {
				extreme, cellWidth = max(extreme, math.Abs(x)), max(cellWidth, textWidth(h.format(x))+8)
			}
		}
	}
	left := margin + 6 + max(textWidth(h.Rows...), textWidth(h.RowLabel))
	right := left + cellWidth*float64(len(h.Columns))
	c.text((left+right)/2, titleHeight+6, "middle", h.ColumnLabel, `font-style="italic"`)
	c.text(left-6, top-10, "end", h.RowLabel, `font-style="italic"`)
	for j, label := range h.Columns {
		c.text(left+cellWidth*(float64(j)+0.5), top-10, "middle", label, "")
	}
	for i, row := range h.Values[:min(len(h.Values), len(h.Rows))] {
		y := float64(top + i*cellHeight)
		c.text(left-6, y+cellHeight/2, "end", h.Rows[i], "")
		for j, value := range row[:min(len(row), len(h.Columns))] {
			if !finite(value) {
				continue
			}
			x, ink := left+cellWidth*float64(j), ""
			if value > 0.75*extreme {
				ink = `fill="white"`
			}
			c.rect(x, y, cellWidth-1, cellHeight-1, shade(value/extreme))
			c.text(x+cellWidth/2, y+cellHeight/2, "middle", h.format(value), ink)
		}
	}
	return max(c.title(h.Title), right+margin), float64(top + len(h.Rows)*cellHeight + margin)
}

// shade is the colour for a strength from -1 to 1.
func shade(strength float64) string {
	full := [3]float64{0x00, 0x60, 0xa8}
	if strength < 0 {
		full = [3]float64{0xe8, 0x7a, 0x20}
	}
	mix := func(channel int) int { return int(0xf7 + math.Abs(strength)*(full[channel]-0xf7)) }
	return fmt.Sprintf("#%02x%02x%02x", mix(0), mix(1), mix(2))
}
