package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
)

func TestGarbageFollowsWhatIsScanned(t *testing.T) {
	for _, c := range []struct {
		live, scanned uint64
		want          int
	}{{0, 0, 200}, {10, 10, 160}, {32, 8, 50}, {300, 300, 66}, {300, 900, 66}, {400, 300, 50}, {400, 10, 25}} {
		if got := percent(c.live<<20, c.scanned<<20); got != c.want {
			t.Errorf("%d MB live and %d MB scanned: got %d, want %d", c.live, c.scanned, got, c.want)
		}
	}
}

func TestTuningFollowsTheHeapUpAndDown(t *testing.T) {
	t.Setenv("GOGC", "")
	Tune()
	await := func(want uint64) {
		t.Helper()
		setting := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for range 1000 {
			runtime.GC()
			runtime.Gosched()
			if metrics.Read(setting); setting[0].Value.Uint64() == want {
				return
			}
		}
		t.Fatalf("GOGC is %d, want %d", setting[0].Value.Uint64(), want)
	}
	vectors := make([]byte, 200<<20)
	await(leastPercent)
	runtime.KeepAlive(vectors)
	await(mostPercent)
}
