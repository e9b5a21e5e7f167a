package server

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// slice is how long a job keeps its core, at the least, while others wait.
	slice = 50 * time.Millisecond
	// timePerByte is about what the fast model takes. It ranks the jobs that have had no time yet.
	timePerByte = 3 * time.Microsecond
	// pausedPerCore bounds the jobs that are half done, whose state is far larger than their text.
	pausedPerCore = 3
)

// scheduler shares the cores among jobs, a slice at a time. Half of the time goes to the shortest job, so that
// it gets through, and half to the oldest, so that long ones finish in turn and do not all run out of time.
type scheduler struct {
	cores, queue int

	mu                sync.Mutex
	running, admitted int
	// waiting is in order of admission.
	waiting []*job
	// lead is how much more time the oldest have had than the shortest.
	lead time.Duration
}

// job is the work of one request, and its pace.Pacer.
type job struct {
	scheduler *scheduler
	ctx       context.Context
	// drop ends the job with a cause.
	drop         context.CancelCauseFunc
	number, size int
	granted      chan struct{}
	// share has the bits of a float64.
	share atomic.Uint64

	// The rest is written under the scheduler's lock.
	begun, running bool
	since          time.Time
	used           time.Duration
	// side is 1 during a slice that went to the oldest, -1 during one for the shortest, and 0 with no contest.
	side time.Duration
}

func (j *job) cost() time.Duration { return j.used + time.Duration(j.size)*timePerByte }
func (j *job) short() bool         { return j.cost() < slice }

// run does the work of a request of that many bytes, and returns the time for which it had a core. Where there
// is no room for it, the error is errBusy. Where the job's context ends first, it is the cause of that.
func (s *scheduler) run(ctx context.Context, size int, work func(j *job) error) (used time.Duration, err error) {
	j := &job{scheduler: s, size: size, granted: make(chan struct{}, 1)}
	j.ctx, j.drop = context.WithCancelCause(ctx)
	defer j.drop(nil)
	if !s.admit(j) {
		return 0, errBusy
	}
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.withdraw(j)
		s.dispatch()
		used = j.used
	}()
	if j.wait(); j.ctx.Err() == nil {
		err = work(j)
	} else {
		err = j.ctx.Err()
	}
	if err != nil && j.ctx.Err() != nil {
		err = context.Cause(j.ctx)
	}
	return 0, err
}

func (s *scheduler) admit(j *job) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running+len(s.waiting) >= s.cores+s.queue && (!j.short() || !s.makeRoom()) {
		return false
	}
	s.admitted++
	j.number, s.waiting = s.admitted, append(s.waiting, j)
	s.dispatch()
	return true
}

// makeRoom turns the latest long job away, if long ones hold more than half of the queue.
func (s *scheduler) makeRoom() bool {
	long := slices.DeleteFunc(slices.Clone(s.waiting), (*job).short)
	if 2*len(long) <= s.queue {
		return false
	}
	latest := long[len(long)-1]
	s.withdraw(latest)
	latest.drop(errBusy)
	return true
}

// withdraw takes j off its core, or out of the queue.
func (s *scheduler) withdraw(j *job) {
	if j.running {
		took := time.Since(j.since)
		j.running, j.used = false, j.used+took
		s.running, s.lead = s.running-1, s.lead+j.side*took
	} else if i := slices.Index(s.waiting, j); i >= 0 {
		s.waiting = slices.Delete(s.waiting, i, i+1)
	}
}

// dispatch gives out the cores that are free.
func (s *scheduler) dispatch() {
	for s.running < s.cores && len(s.waiting) > 0 {
		j := s.next()
		s.withdraw(j)
		j.begun, j.running, j.since = true, true, time.Now()
		s.running++
		j.granted <- struct{}{}
	}
}

// next chooses among those that wait. Once many are paused, a job begins only if it is far smaller than them all.
func (s *scheduler) next() *job {
	paused, smallest := 0, math.MaxInt
	for _, j := range s.waiting {
		if j.begun {
			paused, smallest = paused+1, min(smallest, j.size)
		}
	}
	var oldest, shortest *job
	for _, j := range s.waiting {
		if !j.begun && paused >= pausedPerCore*s.cores && 4*j.size > smallest {
			continue
		}
		if oldest = cmp.Or(oldest, j); shortest == nil || j.cost() < shortest.cost() {
			shortest = j
		}
	}
	switch {
	case oldest == shortest:
		oldest.side = 0
	case s.lead >= 0:
		shortest.side = -1
		return shortest
	default:
		oldest.side = 1
	}
	return oldest
}

func (s *scheduler) load() (running, waiting int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.running, len(s.waiting)
}

func (j *job) wait() {
	select {
	case <-j.granted:
	case <-j.ctx.Done():
	}
}

// Pause implements pace.Pacer. After a whole slice, the job competes for its core again.
func (j *job) Pause() {
	if j.ctx.Err() != nil || time.Since(j.since) < slice {
		return
	}
	s := j.scheduler
	s.mu.Lock()
	s.withdraw(j)
	at, _ := slices.BinarySearchFunc(s.waiting, j.number, func(w *job, number int) int { return w.number - number })
	s.waiting = slices.Insert(s.waiting, at, j)
	s.dispatch()
	s.mu.Unlock()
	j.wait()
}

// Advance implements pace.Pacer.
func (j *job) Advance(share float64) { j.share.Store(math.Float64bits(share)) }

func (j *job) progress() float64 { return math.Float64frombits(j.share.Load()) }
