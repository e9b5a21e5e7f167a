package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	// A bar first shows after quietFor, so that a short run has none.
	quietFor    = 500 * time.Millisecond
	redrawEvery = 100 * time.Millisecond
	barWidth    = 24
)

// Progress is a bar on the last line of a terminal. What is written through it
// appears above the bar. Any goroutine may use it.
type Progress struct {
	mu    sync.Mutex
	w     io.Writer
	timer *time.Timer
	// drawn is the length of the line on the screen.
	drawn   int
	stopped bool

	documents int
	// download says that there are bytes alone.
	download bool
	// total and done are bytes of input. The pace is that since begun, when skipped were done.
	total, done, skipped int64
	begun                time.Time
}

// StartProgress shows a bar on w until Stop.
func StartProgress(w io.Writer) *Progress { return (&Progress{w: w}).start() }

// StartDownload shows a bar of megabytes on w until Stop. It begins with done bytes of the total.
func StartDownload(w io.Writer, done, total int64) *Progress {
	return (&Progress{w: w, download: true, total: total, done: done, skipped: done}).start()
}

// AdvanceBytes says that done bytes of a download are.
func (p *Progress) AdvanceBytes(done int64) { p.Advance(done, false) }

func (p *Progress) start() *Progress {
	p.begun = time.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(quietFor, p.draw)
	return p
}

// SetTotal gives the bytes of the whole input. Without it only documents are counted.
func (p *Progress) SetTotal(total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total = total
}

// Advance counts a document, after which done bytes of the input are. One that
// was skipped tells nothing of the pace.
func (p *Progress) Advance(done int64, skipped bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.documents, p.done = p.documents+1, done
	if skipped {
		p.skipped, p.begun = done, time.Now()
	}
}

// Write puts whole lines above the bar.
func (p *Progress) Write(lines []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	return p.w.Write(lines)
}

// Stop erases the bar for good.
func (p *Progress) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	p.timer.Stop()
	p.erase()
}

// erase uses no escape sequence, so that any terminal will do.
func (p *Progress) erase() {
	if p.drawn > 0 {
		fmt.Fprintf(p.w, "\r%*s\r", p.drawn, "")
		p.drawn = 0
	}
}

func (p *Progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		return
	}
	line := fmt.Sprintf("%-*s", p.drawn, p.line())
	// A line that wraps cannot be drawn over.
	if width := Width(p.w); width > 0 {
		line = line[:min(len(line), width-1)]
	}
	fmt.Fprint(p.w, "\r"+line)
	p.drawn = len(line)
	p.timer.Reset(redrawEvery)
}

func (p *Progress) line() string {
	elapsed, count := time.Since(p.begun), fmt.Sprintf("%d documents", p.documents)
	if p.download {
		count = fmt.Sprintf("%d of %d MB", p.done/1e6, p.total/1e6)
	} else if p.documents == 1 {
		count = "1 document"
	}
	if p.total <= 0 {
		return fmt.Sprintf("%s in %v", count, elapsed.Round(time.Second))
	}
	// Reading runs ahead of the work, so the end is not shown before it comes.
	share := min(float64(p.done)/float64(p.total), 0.99)
	line := fmt.Sprintf("%2.0f%% [%-*s] %s", 100*share, barWidth, strings.Repeat("=", int(share*barWidth))+">", count)
	if p.done <= p.skipped || p.done >= p.total {
		return fmt.Sprintf("%s in %v", line, elapsed.Round(time.Second))
	}
	left := time.Duration(float64(elapsed) * float64(p.total-p.done) / float64(p.done-p.skipped))
	return fmt.Sprintf("%s, %v left", line, left.Round(time.Second))
}
