package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	const line = "listing (1s)"
	for duration, want := range map[time.Duration]string{
		progressDelay - time.Millisecond: "",
		progressDelay + time.Millisecond: "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r",
	} {
		synctest.Test(t, func(t *testing.T) {
			var screen strings.Builder
			p := startProgress(&screen, "starting")
			p.set("listing")
			time.Sleep(duration)
			p.stop()
			if screen.String() != want {
				t.Errorf("after %v the screen got %q, want %q", duration, screen.String(), want)
			}
		})
	}
}
