package doc

// LineCounter numbers the lines of a text, whichever way they end. The zero value is at its start.
type LineCounter struct {
	offset, breaks int
	afterReturn    bool
}

// Advance returns the line, from 1, of a byte at or after the last one asked for. The excerpt has all between.
func (c *LineCounter) Advance(text Excerpt, offset int) int {
	for ; c.offset < offset; c.offset++ {
		b := text.Text[c.offset-text.Start]
		if b == '\r' || b == '\n' && !c.afterReturn {
			c.breaks++
		}
		c.afterReturn = b == '\r'
	}
	return c.breaks + 1
}
