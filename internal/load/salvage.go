package load

import (
	"context"
	"errors"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/packages"
)

// salvage lists a module that the go command rejects, by way of a stand-in for
// its go.mod. Each attempt gives up more of the dependencies than the one
// before. It returns a nil lister if all fail.
func salvage(ctx context.Context, config Config, env goEnv, patterns []string) (lister, []*packages.Package) {
	gomod, err := os.ReadFile(env.GOMOD)
	if err != nil || modfile.ModulePath(gomod) == "" {
		return nil, nil
	}
	// A go.sum that is missing only costs the dependencies.
	gosum, _ := os.ReadFile(strings.TrimSuffix(env.GOMOD, ".mod") + ".sum")
	local := strings.TrimPrefix(version.Lang(env.GOVERSION), "go") + ".0"
	lowered := lowerGoLine(gomod, local)
	bare := []byte("module " + modfile.AutoQuote(modfile.ModulePath(gomod)) + "\ngo " + local + "\n")

	for _, attempt := range []standIn{
		{gomod: lowered, gosum: gosum, mode: "readonly"},
		// With the proxy on, -mod=mod would fetch modules that the user never chose.
		{gomod: lowered, mode: "mod", env: []string{"GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off"}},
		{gomod: bare, mode: "readonly"},
	} {
		if attempt.gomod == nil {
			continue
		}
		list := attempt.lister(config)
		if metas, err := list(ctx, patterns...); err == nil && slices.ContainsFunc(metas, hasFiles) {
			return list, metas
		}
	}
	return nil, nil
}

// lowerGoLine returns gomod asking for no Go newer than local, or nil if it does not parse.
func lowerGoLine(gomod []byte, local string) []byte {
	file, err := modfile.Parse("go.mod", gomod, nil)
	if err != nil {
		return nil
	}
	if file.Go != nil && version.Compare("go"+file.Go.Version, "go"+local) > 0 && file.AddGoStmt(local) != nil {
		return nil
	}
	return modfile.Format(file.Syntax)
}

// A standIn is a go.mod that the go command reads, and may rewrite, in place of the user's.
type standIn struct {
	gomod, gosum []byte
	mode         string // for -mod
	env          []string
}

func (s standIn) lister(config Config) lister {
	return func(ctx context.Context, patterns ...string) (_ []*packages.Package, err error) {
		dir, err := os.MkdirTemp("", "toolcallvet-")
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
		gomod := filepath.Join(dir, "go.mod")
		gosum := filepath.Join(dir, "go.sum")
		if err := errors.Join(os.WriteFile(gomod, s.gomod, 0o600), os.WriteFile(gosum, s.gosum, 0o600)); err != nil {
			return nil, err
		}
		flags := []string{"-modfile=" + gomod, "-mod=" + s.mode}
		return config.lister(flags, append([]string{localToolchain, "GOWORK=off"}, s.env...))(ctx, patterns...)
	}
}
