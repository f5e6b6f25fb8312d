// Package assemblecmd implements "toolcallvet assemble".
package assemblecmd

import (
	"fmt"
	"io"
)

// Run takes the arguments after "assemble" and returns the exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	_, _ = fmt.Fprintln(stderr, "toolcallvet assemble: not implemented yet")
	return 1
}
