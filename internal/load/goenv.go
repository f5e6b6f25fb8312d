package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
)

// goEnv is the part of "go env" that loading depends on.
type goEnv struct {
	GOARCH    string
	GOMOD     string
	GOVERSION string
	GOWORK    string
}

func (e goEnv) outsideModule() bool {
	return e.GOMOD == os.DevNull && (e.GOWORK == "" || e.GOWORK == "off")
}

const localToolchain = "GOTOOLCHAIN=local"

func readGoEnv(ctx context.Context, dir string) (goEnv, error) {
	run := func(extra ...string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, "go", "env", "-json", "GOARCH", "GOMOD", "GOVERSION", "GOWORK")
		cmd.Dir, cmd.Env = dir, environ(extra...)
		return cmd.Output()
	}
	out, err := run()
	if err != nil {
		// The module may want a toolchain that cannot be had; listing will say so.
		out, err = run(localToolchain)
	}
	var env goEnv
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return env, goError(string(exit.Stderr))
	}
	if err != nil {
		return env, fmt.Errorf("running the go command: %w", err)
	}
	return env, json.Unmarshal(out, &env)
}

func environ(extra ...string) []string {
	return append(os.Environ(), extra...)
}
