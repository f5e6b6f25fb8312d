// Golangci is golangci-lint with the toolcallvet plugin, as "golangci-lint custom"
// would build it. It serves this project's checks, and is not distributed.
package main

import (
	"log"
	"os"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/toolcallvet/toolcallvet/plugin"
)

func main() {
	// Without a version, the binary's hash salts the cache, so a rebuilt plugin gets no stale results.
	if err := commands.Execute(commands.BuildInfo{}); err != nil {
		log.Print(err)
		os.Exit(exitcodes.Failure)
	}
}
