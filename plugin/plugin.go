// Package plugin registers toolcallvet as a module plugin of golangci-lint.
// Import it for that effect alone.
package plugin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

func init() {
	register.Plugin("toolcallvet", newPlugin)
}

// settings mirrors the "settings" key of the plugin in .golangci.yml.
type settings struct {
	Strict  bool     `json:"strict"`
	Disable []string `json:"disable"`
}

type plugin struct {
	config analyzer.Config
}

func newPlugin(raw any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, err
	}
	var rules []string
	for _, rule := range analyzer.New(analyzer.Config{}) {
		rules = append(rules, rule.Name)
	}
	for _, name := range s.Disable {
		if !slices.Contains(rules, name) {
			return nil, fmt.Errorf("disable: unknown rule %q: the rules are %s", name, strings.Join(rules, ", "))
		}
	}
	return plugin{analyzer.Config{Strict: s.Strict, Disable: s.Disable}}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	rules := analyzer.New(p.config)
	for _, rule := range rules {
		dropRuleName(rule)
	}
	return rules, nil
}

// dropRuleName takes the rule's name off its messages, as golangci-lint puts it there again.
func dropRuleName(rule *analysis.Analyzer) {
	run := rule.Run
	rule.Run = func(pass *analysis.Pass) (any, error) {
		unnamed := *pass
		unnamed.Report = func(d analysis.Diagnostic) {
			d.Message = strings.TrimPrefix(d.Message, rule.Name+": ")
			pass.Report(d)
		}
		return run(&unnamed)
	}
}
