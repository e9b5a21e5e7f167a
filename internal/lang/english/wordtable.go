package english

import (
	"math"
	"math/bits"
	"strings"
)

// wordTable maps short words to values. A look-up ignores ASCII case and the
// shape of an apostrophe, and does not allocate.
type wordTable[V any] struct {
	// sieve has a bit for the hash of each word. It is small enough to stay in the processor's cache, and
	// most words that the table lacks get no further.
	sieve []uint8
	// slots are found by a word's hash, or else further on, and number the entries from 1.
	slots   []uint16
	entries []tableEntry[V]
}

type tableEntry[V any] struct {
	word  string
	value V
}

// longestTableWord is the length in bytes that no key exceeds.
const longestTableWord = 24

// newTable returns one with room for so many words.
func newTable[V any](words int) *wordTable[V] {
	size := 2 << bits.Len(uint(words))
	return &wordTable[V]{make([]uint8, size), make([]uint16, size), make([]tableEntry[V], 0, words)}
}

// add gives a word in lower case its value, unless it has one, and returns that which it then has.
func (t *wordTable[V]) add(word string, value V) V {
	if len(word) > longestTableWord || len(t.entries) == math.MaxUint16 {
		panic("english: no room for the word " + word)
	}
	var h wordHash
	for i := range len(word) {
		h = h.add(word[i])
	}
	slot := t.slot(h, []byte(word))
	if *slot == 0 {
		t.entries = append(t.entries, tableEntry[V]{word, value})
		*slot = uint16(len(t.entries))
		t.sieve[h.place(len(t.sieve))] |= h.bit()
	}
	return t.entries[*slot-1].value
}

func tableFrom[V any](values map[string]V) *wordTable[V] {
	t := newTable[V](len(values))
	for w, v := range values {
		t.add(w, v)
	}
	return t
}

// tableOf gives each value to the space-separated, lower-case words beside it.
func tableOf[V comparable](lists map[V]string) *wordTable[V] {
	words := 0
	for _, list := range lists {
		for range strings.FieldsSeq(list) {
			words++
		}
	}
	t := newTable[V](words)
	for v, list := range lists {
		for w := range strings.FieldsSeq(list) {
			if t.add(w, v) != v {
				panic("english: repeated word " + w)
			}
		}
	}
	return t
}

// tableSet is a table that holds true for each of the words.
func tableSet(list string) *wordTable[bool] { return tableOf(map[bool]string{true: list}) }

type wordHash uint32

func (h wordHash) add(c byte) wordHash { return (h + wordHash(c)) * 0x9e3779b1 }
func (h wordHash) bit() uint8          { return 1 << (h >> 29) }

// place takes a power of two.
func (h wordHash) place(size int) int { return int(h>>12) & (size - 1) }

// slot returns the one that has a folded word, or the empty one that would.
func (t *wordTable[V]) slot(h wordHash, word []byte) *uint16 {
	for i := h.place(len(t.slots)); ; i++ {
		if slot := &t.slots[i&(len(t.slots)-1)]; *slot == 0 || t.entries[*slot-1].word == string(word) {
			return slot
		}
	}
}

// get returns the word's value, or the zero value.
func (t *wordTable[V]) get(word string) (v V) {
	if len(word) > longestTableWord {
		return v
	}
	var buf [longestTableWord]byte
	key, h := buf[:0], wordHash(0)
	for i := 0; i < len(word); i++ {
		c := word[i]
		switch {
		case 'A' <= c && c <= 'Z':
			c += 'a' - 'A'
		case c >= 0x80 && (strings.HasPrefix(word[i:], "’") || strings.HasPrefix(word[i:], "‘")):
			c = '\''
			i += len("’") - 1
		}
		key, h = append(key, c), h.add(c)
	}
	if t.sieve[h.place(len(t.sieve))]&h.bit() == 0 {
		return v
	}
	if number := *t.slot(h, key); number > 0 {
		return t.entries[number-1].value
	}
	return v
}
