package batch

import (
	"bufio"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
)

// Digest stands for the content of some values.
type Digest string

// DigestOf covers all that the values hold or point to, in exported fields or
// not, so that no format's own part of a document can change unseen. What cannot
// be looked into, such as a function, makes a digest that equals no other.
func DigestOf(values ...any) Digest {
	sum := sha256.New()
	d := digester{w: bufio.NewWriterSize(sum, 512), seen: map[pointer]int{}}
	d.add(reflect.ValueOf(values))
	_ = d.w.Flush() // A hash takes everything.
	return Digest(hex.EncodeToString(sum.Sum(nil)[:16]))
}

type pointer struct {
	address uintptr
	to      reflect.Type
}

type digester struct {
	w *bufio.Writer
	// seen numbers the pointers that have been followed, as there may be cycles.
	seen map[pointer]int
}

func (d *digester) number(n uint64) {
	_, _ = d.w.Write(binary.AppendUvarint(d.w.AvailableBuffer(), n))
}

func (d *digester) text(s string) {
	d.number(uint64(len(s)))
	_, _ = d.w.WriteString(s)
}

func (d *digester) add(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		d.text(v.String())
	case v.CanInt():
		d.number(uint64(v.Int()))
	case v.CanUint():
		d.number(v.Uint())
	case v.CanFloat():
		d.number(math.Float64bits(v.Float()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.add(v.Field(i))
		}
	case kind != reflect.Array && v.IsZero():
		d.number(0)
	default:
		d.number(1)
		d.addContent(v)
	}
}

// addContent adds a value that is neither false nor nil.
func (d *digester) addContent(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
	case reflect.Interface:
		d.text(v.Elem().Type().String())
		d.add(v.Elem())
	case reflect.Pointer:
		p := pointer{v.Pointer(), v.Type()}
		d.number(uint64(d.seen[p]))
		if d.seen[p] == 0 {
			d.seen[p] = len(d.seen) + 1
			d.add(v.Elem())
		}
	case reflect.Slice, reflect.Array:
		d.number(uint64(v.Len()))
		if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
			_, _ = d.w.Write(v.Bytes())
			return
		}
		for i := range v.Len() {
			d.add(v.Index(i))
		}
	case reflect.Map:
		d.number(uint64(v.Len()))
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			d.add(key)
			d.add(v.MapIndex(key))
		}
	default:
		d.text(rand.Text())
	}
}
