package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// progressDelay is how long a run may take before it says what it is doing.
const progressDelay = time.Second

// A progress keeps one line of a terminal up to date.
type progress struct {
	status  atomic.Pointer[string]
	done    chan struct{}
	drawing sync.WaitGroup
}

func startProgress(w io.Writer, status string) *progress {
	p := &progress{done: make(chan struct{})}
	p.set(status)
	p.drawing.Go(func() { p.draw(w) })
	return p
}

func (p *progress) set(status string) { p.status.Store(&status) }

// stop erases the line.
func (p *progress) stop() {
	close(p.done)
	p.drawing.Wait()
}

func (p *progress) draw(w io.Writer) {
	start := time.Now()
	width := 0
	for wait := progressDelay; ; wait = progressDelay / 10 {
		select {
		case <-time.After(wait):
			line := fmt.Sprintf("%s (%.0fs)", *p.status.Load(), time.Since(start).Seconds())
			width = max(width, len(line))
			_, _ = fmt.Fprintf(w, "\r%-*s", width, line) // the run does not depend on it
		case <-p.done:
			if width > 0 {
				_ = write(w, "\r"+strings.Repeat(" ", width)+"\r")
			}
			return
		}
	}
}
