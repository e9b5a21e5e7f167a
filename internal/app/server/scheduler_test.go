package server

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"limeric/internal/app/jsonapi"
	"limeric/internal/base/pace"
)

// workload runs jobs on the clock of synctest, where sleeping stands for work and takes no time.
type workload struct {
	*scheduler
	jobs sync.WaitGroup

	mu sync.Mutex
	// open counts the jobs that have begun and not ended.
	open, mostOpen int
}

type outcome struct {
	took time.Duration
	err  error
}

// submit starts a job of that many steps, and returns once it runs or waits. The outcome is filled when it ends.
func (w *workload) submit(size, steps int, step time.Duration) *outcome {
	count := func(n int) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.open += n
		w.mostOpen = max(w.mostOpen, w.open)
	}
	o, start := &outcome{}, time.Now()
	w.jobs.Go(func() {
		_, o.err = w.run(context.Background(), size, func(j *job) error {
			count(1)
			defer count(-1)
			for i := range steps {
				if i > 0 && pace.Pause(pace.With(j.ctx, j)) != nil {
					return j.ctx.Err()
				}
				time.Sleep(step)
			}
			return nil
		})
		o.took = time.Since(start)
	})
	synctest.Wait()
	return o
}

func simulate(t *testing.T, cores, queue int, run func(*testing.T, *workload)) {
	synctest.Test(t, func(t *testing.T) {
		w := &workload{scheduler: &scheduler{cores: cores, queue: queue}}
		run(t, w)
		if running, waiting := w.load(); running+waiting != 0 {
			t.Errorf("%d still run, and %d wait", running, waiting)
		}
	})
}

func TestAShortJobPassesLongOnes(t *testing.T) {
	simulate(t, 2, 64, func(t *testing.T, w *workload) {
		var long, short []*outcome
		for range 40 {
			long = append(long, w.submit(50_000, 20, time.Second))
		}
		for range 30 {
			time.Sleep(2300 * time.Millisecond)
			short = append(short, w.submit(40, 3, time.Millisecond))
		}
		w.jobs.Wait()
		for _, o := range short {
			if o.err != nil || o.took > 3*time.Second {
				t.Errorf("a short job waited for more than a few steps: %+v", o)
			}
		}
		if first := long[0]; first.err != nil || first.took > 45*time.Second {
			t.Errorf("the oldest job had less than half of a core: %+v", first)
		}
		if most := (pausedPerCore+1)*w.cores + 1; w.mostOpen > most {
			t.Errorf("%d jobs were half done at once, want at most %d", w.mostOpen, most)
		}
	})
}

func TestShortJobsDoNotStarveALongOne(t *testing.T) {
	simulate(t, 1, 1000, func(t *testing.T, w *workload) {
		long := w.submit(50_000, 100, 100*time.Millisecond)
		for range 900 {
			w.submit(40, 1, 40*time.Millisecond)
		}
		w.jobs.Wait()
		if long.err != nil || long.took > 21*time.Second || long.took < 19*time.Second {
			t.Errorf("10 seconds of work should take twice that: %+v", long)
		}
	})
}

func TestAShortJobGetsIntoAQueueThatLongOnesFill(t *testing.T) {
	simulate(t, 1, 4, func(t *testing.T, w *workload) {
		var all []*outcome
		for _, size := range []int{1e5, 1e5, 1e5, 1e5, 1e5, 1e5, 40, 40, 40} {
			all = append(all, w.submit(size, 2, time.Second))
		}
		w.jobs.Wait()
		var refused []int
		for i, o := range all {
			if errors.Is(o.err, errBusy) {
				refused = append(refused, i)
			}
		}
		// The sixth finds no room, two give way, and half of the queue stays with the long ones.
		if want := []int{3, 4, 5, 8}; !slices.Equal(refused, want) {
			t.Errorf("%v were refused, want %v", refused, want)
		}
	})
}

type notes struct {
	pauses int
	shares []float64
}

func (n *notes) Pause()                { n.pauses++ }
func (n *notes) Advance(share float64) { n.shares = append(n.shares, share) }

func TestResolvingPausesAtEachParagraph(t *testing.T) {
	var n notes
	request := jsonapi.Request{Object: []byte(`{"text": "` + strings.Repeat(`Ana lost her key.\n\n`, 3) + `Go."}`)}
	if _, err := realRewriter(t).Answer(pace.With(t.Context(), &n), jsonapi.Resolve, request); err != nil {
		t.Fatal(err)
	}
	if n.pauses < 4 || len(n.shares) != 4 || !slices.IsSorted(n.shares) || n.shares[3] != 1 {
		t.Errorf("got %+v", n)
	}
}
