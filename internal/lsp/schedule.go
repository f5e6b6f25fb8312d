package lsp

import "time"

// settle is how long the other packages wait after a change. They may need to
// be listed again, which should not happen between two keystrokes.
const settle = 500 * time.Millisecond

// schedule has the package in the edited directory refreshed now, and the others later.
func (s *server) schedule(edited string) {
	now := time.Now()
	s.cancelRuns()
	s.lastBusy = now
	for dir, f := range s.folders {
		switch {
		case dir == edited:
			f.due = now
		case f.due.IsZero() || f.due.After(now):
			f.due = now.Add(settle)
		}
	}
}

// diskChanged also gives a failed listing another try: what it lacked may now be there.
func (s *server) diskChanged() {
	for _, f := range s.folders {
		f.retry = true
	}
	s.schedule("")
}

// nextDue returns the folder to refresh first, or nil if none waits.
func (s *server) nextDue() (next *folder) {
	for _, f := range s.folders {
		if !f.due.IsZero() && (next == nil || f.due.Before(next.due)) {
			next = f
		}
	}
	return next
}
