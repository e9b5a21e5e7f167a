package result

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"limeric/internal/doc"
)

// fill gives every field under v a value of its own, so that one which packing leaves out shows.
func fill(t *testing.T, v reflect.Value, n *int) {
	*n += 37
	switch {
	case v.Type() == reflect.TypeFor[doc.Kind]():
		v.SetString(string(doc.KindPronoun))
	case v.CanInt():
		v.SetInt(int64(*n))
	case v.CanFloat():
		v.SetFloat(float64(*n) / 100)
	case v.Kind() == reflect.String:
		v.SetString(string(rune('é' + *n)))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(t, v.Index(0), n)
		fill(t, v.Index(1), n)
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), n)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(t, v.Field(i), n)
		}
	default:
		t.Fatalf("cannot fill a %v", v.Type())
	}
}

func TestPackingKeepsEveryFieldOfAMention(t *testing.T) {
	var full doc.Mention
	fill(t, reflect.ValueOf(&full).Elem(), new(0))
	full.Parts, full.Zero, full.Empty = nil, nil, nil // Only readers set these.
	mentions := []doc.Mention{full, {}, {Span: doc.Span{End: 3}, Head: doc.Span{Start: 2, End: 2}}}
	var p packed
	putList(&p, mentions, p.putMention)
	if got := list(&p, p.mention); !reflect.DeepEqual(got, mentions) || len(p) > 0 {
		t.Errorf("got %+v, want %+v", got, mentions)
	}
}

func TestPackingKeepsEveryFieldOfADecision(t *testing.T) {
	var full doc.Decision
	fill(t, reflect.ValueOf(&full).Elem(), new(0))
	want := slices.Repeat([]doc.Decision{full, {}}, 1000)
	var all decisions
	for i := range want {
		all.add(&want[i])
	}
	if got := slices.Collect(all.each); !reflect.DeepEqual(got, want) || len(all.blocks) < 2 {
		t.Errorf("in %d blocks, got %+v, want %+v", len(all.blocks), got[:2], want[:2])
	}
}

func TestPackingKeepsAnyFloat(t *testing.T) {
	for _, x := range []float64{0, math.Copysign(0, -1), 0.07, -12.34, 1.0 / 3, 1e300, math.Inf(-1), math.NaN()} {
		var p packed
		if p.putFloat(x); math.Float64bits(p.float()) != math.Float64bits(x) || len(p) > 0 {
			t.Errorf("%v is not kept", x)
		}
	}
}
