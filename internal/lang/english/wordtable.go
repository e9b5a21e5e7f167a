package english

import "strings"

// wordTable maps short words to values. A look-up ignores ASCII case and the
// shape of an apostrophe, and does not allocate.
type wordTable[V any] map[string]V

// longestTableWord is the length in bytes that no key exceeds.
const longestTableWord = 24

// tableOf gives each value to the space-separated, lower-case words beside it.
func tableOf[V comparable](lists map[V]string) wordTable[V] {
	t := wordTable[V]{}
	for v, list := range lists {
		for w := range strings.FieldsSeq(list) {
			if old, ok := t[w]; ok && old != v || len(w) > longestTableWord {
				panic("english: repeated or overlong word " + w)
			}
			t[w] = v
		}
	}
	return t
}

// tableSet is a table that holds true for each of the words.
func tableSet(list string) wordTable[bool] { return tableOf(map[bool]string{true: list}) }

// get returns the word's value, or the zero value.
func (t wordTable[V]) get(word string) (v V) {
	if len(word) > longestTableWord {
		return v
	}
	var buf [longestTableWord]byte
	key := buf[:0]
	for i := 0; i < len(word); i++ {
		c := word[i]
		switch {
		case 'A' <= c && c <= 'Z':
			c += 'a' - 'A'
		case c >= 0x80 && (strings.HasPrefix(word[i:], "’") || strings.HasPrefix(word[i:], "‘")):
			c = '\''
			i += len("’") - 1
		}
		key = append(key, c)
	}
	return t[string(key)]
}
