package lsp

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

type settings struct {
	Strict  bool     `json:"strict"`
	Disable []string `json:"disable"`
}

// parseSettings returns nil if raw says nothing to this server. VS Code and
// Neovim put the settings under the server's name, and Helix does not.
func parseSettings(raw json.RawMessage) (parsed *settings, err error) {
	var keys map[string]json.RawMessage
	if len(raw) == 0 || string(raw) == "[]" { // Lua's empty table
		return nil, nil
	}
	if err := json.Unmarshal(raw, &keys); err != nil {
		return nil, err
	}
	switch own := keys[name]; {
	case string(own) == "[]":
		return &settings{}, nil
	case own != nil:
		raw = own
	case keys["strict"] == nil && keys["disable"] == nil:
		return nil, nil
	}
	err = json.Unmarshal(raw, &parsed)
	return parsed, err
}

func (s *server) configure(ctx context.Context, raw json.RawMessage) {
	parsed, err := parseSettings(raw)
	if err != nil {
		s.warn(ctx, `settings ignored, as "strict" must be a boolean and "disable" a list of rules: %s`, raw)
		return
	}
	if parsed == nil {
		return
	}
	var rules []string
	for _, rule := range s.rules(analyzer.Config{}) {
		rules = append(rules, rule.Name)
	}
	for _, rule := range parsed.Disable {
		if !slices.Contains(rules, rule) {
			s.warn(ctx, "cannot disable unknown rule %q: the rules are %s", rule, strings.Join(rules, ", "))
		}
	}
	s.analyzers = s.rules(analyzer.Config{Strict: parsed.Strict, Disable: parsed.Disable})
	s.cancelRuns()
	for _, f := range s.folders {
		if f.lastRuns != nil {
			f.lastRuns.leaveOut(parsed.Disable)
		}
		f.checked, f.due = nil, time.Now()
	}
}
