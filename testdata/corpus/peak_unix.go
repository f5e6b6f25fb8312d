//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakBytes returns the largest resident size of a process or any of its children.
func peakBytes(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return int64(peak) //nolint:unconvert // 32 bits on some systems
	}
	return int64(peak) << 10 //nolint:unconvert // as above
}
