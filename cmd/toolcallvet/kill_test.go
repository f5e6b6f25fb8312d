package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestFixStoppedMidway(t *testing.T) {
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		t.Run(signal.String(), func(t *testing.T) {
			if signal == os.Interrupt && runtime.GOOS == "windows" {
				t.Skip("Windows cannot send an interrupt")
			}
			// The command may win the race and finish, which shows nothing.
			for range 20 {
				if stopFix(t, signal) {
					return
				}
			}
			t.Fatal("the signal never arrived in the middle of -fix")
		})
	}
}

// stopFix signals a run of -fix once it has written some files, and checks
// every file. It reports whether some were fixed and others not.
func stopFix(t *testing.T, signal os.Signal) (midway bool) {
	const files = 100
	dir := t.TempDir()
	name := func(i int) string { return filepath.Join(dir, fmt.Sprintf("f%03d.go", i)) }
	text := func(i int, value string) string {
		return "package p\n\nfunc _() { _ = " + value + " } //toolcall \"1\" \"22\"\n\n// " + strings.Repeat(fmt.Sprintf("%03d", i), 5000) + "\n"
	}
	oldSize := int64(len(text(0, "1")))
	writeFile(t, filepath.Join(dir, "go.mod"), "module p\n")
	for i := range files {
		writeFile(t, name(i), text(i, "1"))
	}

	cmd := exec.Command("scripted", "-C", dir, "-fix")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	// A kill would leave whatever a reader can see, so watch the first files change.
	for i := 0; i < files/4 && len(exited) == 0; {
		switch info, err := os.Stat(name(i)); {
		case err == nil && info.Size() == oldSize:
		case err == nil && info.Size() == oldSize+1:
			i++
		default:
			t.Errorf("%s was for a moment missing or cut short", name(i))
			i++
		}
	}
	_ = cmd.Process.Signal(signal) // fails if the command has finished
	exit := <-exited

	fixed := 0
	for i := range files {
		switch got := readFile(t, name(i)); got {
		case text(i, "22"):
			fixed++
		case text(i, "1"):
		default:
			t.Fatalf("%s is neither as it was nor fixed: %d bytes", name(i), len(got))
		}
	}
	if fixed == 0 || fixed < files && exit == nil {
		t.Fatalf("%d of %d files are fixed, and the command ended with: %v", fixed, files, exit)
	}
	if litter, _ := filepath.Glob(filepath.Join(dir, ".*")); signal == os.Interrupt && len(litter) > 0 {
		t.Errorf("an interrupt left %s behind", litter)
	}
	return fixed < files
}

func writeFile(t testing.TB, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
