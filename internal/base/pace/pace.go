// Package pace lets a caller hold long work between its steps, and follow how far it has come.
package pace

import "context"

// Pacer is told by work that runs on one goroutine. Its methods are called with no lock held.
type Pacer interface {
	// Pause may block, but not beyond the work's context.
	Pause()
	// Advance tells the share of the work that is done.
	Advance(share float64)
}

type key struct{}

// With returns a context whose work is paced by p.
func With(ctx context.Context, p Pacer) context.Context { return context.WithValue(ctx, key{}, p) }

// Pause marks a place where the work can wait, and then returns the error of ctx.
func Pause(ctx context.Context) error {
	if p, ok := ctx.Value(key{}).(Pacer); ok {
		p.Pause()
	}
	return ctx.Err()
}

// Advance reports that so much of a total is done.
func Advance(ctx context.Context, done, total int) {
	if p, ok := ctx.Value(key{}).(Pacer); ok && total > 0 {
		p.Advance(float64(done) / float64(total))
	}
}
