package plugin

import (
	"regexp"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"

	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/load"
)

// These tests stand in for golangci-lint, which .ci/steps/30-routes.sh runs.

func TestSettings(t *testing.T) {
	program, err := load.List(t.Context(), load.Config{Dir: "../cmd/toolcallvet/testdata/example"}, ".")
	if err != nil {
		t.Fatal(err)
	}
	pkg := program.Check(t.Context(), program.Packages[0], nil)

	for _, test := range []struct {
		settings map[string]any
		want     string // matches the rules that report, or the error
	}{
		{nil, `^wrongindex$`},
		{map[string]any{"strict": true}, `^replay wrongindex wrongindex$`},
		{map[string]any{"strict": true, "disable": []string{"wrongindex", "lostcall", "emptyargs", "sameid", "lostsignature", "protocol"}}, `^replay$`},
		{map[string]any{"disable": []string{"repay"}}, `unknown rule "repay": the rules are .*replay`},
		{map[string]any{"disable": "replay"}, `cannot unmarshal string .*disable`},
		{map[string]any{"strikt": true}, `unknown field "strikt"`},
	} {
		if got := outcome(t, test.settings, pkg); !regexp.MustCompile(test.want).MatchString(got) {
			t.Errorf("with %v got %q, want a match of %s", test.settings, got, test.want)
		}
	}
}

func outcome(t *testing.T, settings map[string]any, pkg *load.Package) string {
	constructor, err := register.GetPlugin("toolcallvet")
	if err != nil {
		t.Fatal(err)
	}
	linter, err := constructor(settings)
	if err != nil {
		return err.Error()
	}
	analyzers, err := linter.BuildAnalyzers()
	if err != nil {
		t.Fatal(err)
	}
	findings, err := lint.Analyze(analyzers, pkg)
	if err != nil {
		t.Fatal(err)
	}
	var rules []string
	for _, f := range findings {
		if strings.HasPrefix(f.Message, f.Rule+":") {
			t.Errorf("golangci-lint would name the rule twice in %q", f.Message)
		}
		rules = append(rules, f.Rule)
	}
	return strings.Join(rules, " ")
}
