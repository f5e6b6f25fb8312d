package main

import (
	"errors"
	"fmt"
	"go/version"
	"runtime"
	"runtime/debug"
	"strings"
)

func toolVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func printVersion(args []string) int {
	if len(args) > 0 {
		return fail(exitUsage, errors.New("version takes no arguments"))
	}
	return answer(fmt.Sprintf("toolcallvet %s %s %s/%s\n",
		toolVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
}

// tooOldFor returns an error if the type checker in this binary predates goVersion.
func tooOldFor(goVersion string) error {
	lang := func(v string) string {
		v, _, _ = strings.Cut(v, " ") // experiments follow a space
		return version.Lang(v)
	}
	if own := lang(runtime.Version()); own != "" && version.Compare(own, lang(goVersion)) < 0 {
		return fmt.Errorf("this binary was built with %s and may not understand code for %s: reinstall it with the newer Go",
			runtime.Version(), goVersion)
	}
	return nil
}
