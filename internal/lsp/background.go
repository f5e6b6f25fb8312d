package lsp

import (
	"context"
	"time"

	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// pause is how long the server must be idle before runs start. They would slow the next edit's check.
const pause = 200 * time.Millisecond

// A job runs one package's code on the witnesses. There is at most one at a time,
// and it touches nothing of the server's.
type job struct {
	folder *folder
	ctx    context.Context
	cancel func()

	done     chan struct{} // closed once the fields below are set
	findings []lint.Finding
	err      error
}

// wantRuns has f's code run when there is time. While an edit has left new errors, the runs
// would lose sight of what they found, and the findings would come and go with the typing.
func (s *server) wantRuns(f *folder) {
	s.cancelRuns()
	s.lastBusy = time.Now()
	halfTyped := f.lastRuns != nil && f.errors > f.lastRuns.errors
	f.needsRuns = f.program != nil && runs.UsedBy(s.analyzers) && !halfTyped
}

// nextToRun returns a folder whose patterns are up to date and whose runs are not, or nil.
func (s *server) nextToRun() *folder {
	for _, f := range s.folders {
		if f.needsRuns && f.due.IsZero() {
			return f
		}
	}
	return nil
}

func (s *server) startRuns(ctx context.Context, f *folder) {
	j := &job{folder: f, done: make(chan struct{})}
	j.ctx, j.cancel = context.WithCancel(ctx)
	s.job = j
	program, meta, text, analyzers := f.program, f.meta, f.checked, s.analyzers
	go func() {
		defer close(j.done)
		j.err = survive(func() (err error) {
			j.findings, err = lint.Prove(j.ctx, analyzers, program.Check(j.ctx, meta, text))
			return err
		})
	}()
}

// cancelRuns makes the job in hand worthless, and does not wait for it. Its folder will get another.
func (s *server) cancelRuns() {
	if s.job != nil {
		s.job.cancel()
	}
}

// collectRuns publishes the result of the job, which is done.
func (s *server) collectRuns(ctx context.Context) {
	j, f := s.job, s.job.folder
	defer j.cancel()
	if s.job = nil; j.ctx.Err() != nil {
		return
	}
	if f.needsRuns = false; j.err != nil {
		// The patterns' findings stand, and need no word from the runs.
		s.logError(j.err)
		j.findings = f.patterns
	}
	f.findings = j.findings
	f.lastRuns = &outcome{patterns: f.patterns, findings: j.findings, errors: f.errors}
	s.publish(ctx, f)
}

// finishRuns waits until the findings of f, just refreshed, include those of its runs.
func (s *server) finishRuns(ctx context.Context, f *folder) {
	for f.needsRuns && ctx.Err() == nil {
		if s.job == nil {
			s.startRuns(ctx, f)
		} else if s.job.folder != f {
			s.cancelRuns()
		}
		<-s.job.done
		s.collectRuns(ctx)
	}
}
