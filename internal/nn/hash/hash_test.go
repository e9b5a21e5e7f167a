package hash

import (
	"slices"
	"strconv"
	"testing"
)

// Model files store keys, so these values can never change.
func TestKeysAreStable(t *testing.T) {
	if got := String("limeric"); got != 0x2e5c0c683e85a963 {
		t.Errorf("String = %#x", got)
	}
	if got := Join(1, 2); got != 0xdbf89802ffabc071 {
		t.Errorf("Join = %#x", got)
	}
}

func TestIndex(t *testing.T) {
	for _, n := range []int{0, 1, 2, 1000} {
		keys := make([]uint64, n)
		for i := range keys {
			keys[i] = String(strconv.Itoa(i))
		}
		x, err := OpenIndex(BuildIndex(keys))
		if err != nil || x.Len() != n {
			t.Fatalf("%d keys: Len = %d, %v", n, x.Len(), err)
		}
		for want, key := range keys {
			if got := x.Find(key); got != want {
				t.Fatalf("%d keys: key %d is at %d", n, want, got)
			}
		}
		mixed, want := []uint64{String("stranger")}, []int32{}
		for i, key := range keys {
			mixed, want = append(mixed, key, key+1), append(want, int32(i))
		}
		Expect(&x, mixed, keys, 1)
		all := make([]int32, len(mixed))
		x.FindAll(all, mixed)
		if got := Found(all); !slices.Equal(got, want) {
			t.Fatalf("%d keys: found %v", n, got)
		}
		for i := range 1000 {
			if got := x.Find(String("stranger" + strconv.Itoa(i))); got != -1 {
				t.Fatalf("%d keys: a stranger is at %d", n, got)
			}
		}
	}
}

func TestOpenIndexRefusesWhatFindWouldOverrun(t *testing.T) {
	whole := BuildIndex([]uint64{String("a"), String("b"), String("c")})
	wild := append([]byte(nil), whole...)
	wild[8] = 200
	for name, data := range map[string][]byte{"empty": nil, "short": whole[:len(whole)-4], "wild bucket": wild} {
		if _, err := OpenIndex(data); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
