// Package arena lends a job memory for its first few hundred values of a type, and takes it all back at once. A
// run of short documents then makes little garbage.
package arena

import "sync"

// Lease is what one job has borrowed. Its zero value is ready to use, and a nil one borrows nothing.
type Lease struct{ returns []func() }

// End gives everything back. Nothing that was made in the job's arenas may be read afterwards.
func (l *Lease) End() {
	for _, giveBack := range l.returns {
		giveBack()
	}
	l.returns = nil
}

// Pool has memory for the arenas of one use. It is safe for concurrent use.
type Pool[T any] struct {
	// Size is the number of values in an arena.
	Size int
	idle sync.Pool
}

// Lend returns an arena that lasts until the lease ends.
func (p *Pool[T]) Lend(l *Lease) Arena[T] {
	if l == nil {
		return Arena[T]{}
	}
	memory, ok := p.idle.Get().(*[]T)
	if !ok {
		memory = new(make([]T, p.Size))
	}
	l.returns = append(l.returns, func() { p.idle.Put(memory) })
	return Arena[T]{*memory}
}

// Arena makes values for one goroutine. Once it is used up, they come from the heap, as those of its zero value do.
type Arena[T any] struct{ free []T }

// Make is make([]T, n).
func (a *Arena[T]) Make(n int) []T {
	if n > len(a.free) {
		return make([]T, n)
	}
	made := a.free[:n:n]
	a.free = a.free[n:]
	clear(made)
	return made
}

// New is new(T).
func (a *Arena[T]) New() *T { return &a.Make(1)[0] }

// Room returns an empty slice to append to. It has a capacity of n, or is nil once the arena is used up.
func (a *Arena[T]) Room(n int) []T {
	if n > len(a.free) {
		return nil
	}
	room := a.free[:0:n]
	a.free = a.free[n:]
	return room
}
