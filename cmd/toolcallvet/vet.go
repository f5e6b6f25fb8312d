package main

import (
	"encoding/json"
	"flag"
	"io"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

// calledByGo recognises the three calls that go vet and go fix make to a tool.
func calledByGo(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	if len(args) == 1 && (last == "-flags" || last == "-V=full") {
		return true
	}
	if !strings.HasSuffix(last, ".cfg") || args[0] == "assemble" || args[0] == "explain" {
		return false
	}
	info, err := os.Stat(last)
	return err == nil && info.Mode().IsRegular()
}

// vet serves the go command, and exits.
func vet(args []string) {
	// unitchecker wants the passes before it parses the flags that configure them.
	var ours ruleFlags
	early := flag.NewFlagSet("", flag.ContinueOnError)
	early.SetOutput(io.Discard)
	ours.register(early)
	for _, arg := range args {
		_ = early.Parse([]string{arg}) // unitchecker judges the other flags
	}
	config := ours.config()

	flag.Bool("strict", false, strictUsage)
	for _, rule := range config.Disable {
		flag.Bool(rule, false, "")
	}
	if err := tooOldFor(unitGoVersion(args[len(args)-1])); err != nil {
		note("%v", err) // unitchecker fails on a dependency without a word
	}
	unitchecker.Main(analyzer.New(config)...)
}

// unitGoVersion returns the language version in a unit's file, or "" if it has none.
func unitGoVersion(name string) string {
	var unit struct{ GoVersion string }
	if data, err := os.ReadFile(name); err != nil || json.Unmarshal(data, &unit) != nil {
		return ""
	}
	return unit.GoVersion
}
