// Package parallel shares work among cores.
package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Jobs is the number of cores to use, where 0 asks for all.
func Jobs(asked int) int {
	if asked <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return asked
}

// For calls do for 0 to n-1, on Jobs(jobs) cores.
func For(jobs, n int, do func(i int)) {
	_ = Try(context.Background(), jobs, n, func(i int) error { // Nothing can fail.
		do(i)
		return nil
	})
}

// Try is For for work that may fail. It starts no more once ctx is done, and returns the
// first error, or else that of ctx.
func Try(ctx context.Context, jobs, n int, do func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(Jobs(jobs))
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error { return do(i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// Send reports whether c took v. It does not wait beyond ctx.
func Send[T any](ctx context.Context, c chan<- T, v T) bool {
	select {
	case c <- v:
		return true
	case <-ctx.Done():
		return false
	}
}

// Receive is not ok once c is closed. It does not wait beyond ctx.
func Receive[T any](ctx context.Context, c <-chan T) (v T, ok bool) {
	select {
	case v, ok = <-c:
	case <-ctx.Done():
	}
	return v, ok
}
