package terminal

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// screen keeps what a terminal would show.
type screen struct {
	lines  []string
	last   []byte
	column int
}

func (s *screen) Write(p []byte) (int, error) {
	for _, c := range p {
		switch {
		case c == '\n':
			s.lines, s.last, s.column = append(s.lines, strings.TrimRight(string(s.last), " ")), nil, 0
		case c == '\r':
			s.column = 0
		case s.column < len(s.last):
			s.last[s.column] = c
			s.column++
		default:
			s.last, s.column = append(s.last, c), s.column+1
		}
	}
	return len(p), nil
}

func TestProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s screen
		p := StartProgress(&s)
		shows := func(after time.Duration, want string) {
			t.Helper()
			time.Sleep(after)
			synctest.Wait()
			p.mu.Lock()
			defer p.mu.Unlock()
			if got := strings.Join(append(s.lines, strings.TrimRight(string(s.last), " ")), "|"); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
		shows(quietFor/2, "")
		p.Advance(400, true)
		shows(2*time.Second, "1 document in 2s")
		p.SetTotal(1000)
		p.Advance(500, false)
		fmt.Fprintln(p, "a message")
		shows(2*time.Second, "a message|50% [============>           ] 2 documents, 20s left")
		p.Stop()
		shows(time.Second, "a message|")
	})
}
