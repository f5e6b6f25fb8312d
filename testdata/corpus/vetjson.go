package main

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A vetResult is what go vet's JSON holds for one rule in one package: a list of diagnostics, or an error.
type vetResult struct {
	diagnostics []vetDiagnostic
	failure     struct{ Error string }
}

type vetDiagnostic struct {
	Posn, Message string
	Fixes         []json.RawMessage `json:"suggested_fixes"`
}

func (v *vetResult) UnmarshalJSON(text []byte) error {
	if text[0] == '{' {
		return json.Unmarshal(text, &v.failure)
	}
	return json.Unmarshal(text, &v.diagnostics)
}

// addOutput adds the findings and failures in a series of JSON trees: package, then rule, then result.
func (r *result) addOutput(output io.Reader, root string) error {
	for decoder := json.NewDecoder(output); decoder.More(); {
		var tree map[string]map[string]vetResult
		if err := decoder.Decode(&tree); err != nil {
			return err
		}
		for pkg, rules := range tree {
			for rule, outcome := range rules {
				if outcome.failure.Error != "" {
					r.Problems = append(r.Problems, fmt.Sprintf("%s: %s: %s", pkg, rule, outcome.failure.Error))
				}
				for _, diagnostic := range outcome.diagnostics {
					f, err := diagnostic.finding(root, rule)
					if err != nil {
						return err
					}
					r.Findings = append(r.Findings, f)
				}
			}
		}
	}
	return nil
}

var position = regexp.MustCompile(`^(.+):(\d{1,9}):(\d{1,9})$`)

func (d vetDiagnostic) finding(root, rule string) (finding, error) {
	parts := position.FindStringSubmatch(d.Posn)
	if parts == nil {
		return finding{}, fmt.Errorf("%q is not a position", d.Posn)
	}
	// Under -trimpath, go vet replays what it cached for the same package in another checkout, paths and all.
	inFolder, err := filepath.Rel(filepath.Dir(root), parts[1])
	if err != nil || !filepath.IsLocal(inFolder) {
		return finding{}, fmt.Errorf("%s is outside the folder of checkouts", d.Posn)
	}
	_, file, _ := strings.Cut(filepath.ToSlash(inFolder), "/")
	f := finding{Checkout: filepath.Base(root), File: file, Rule: rule, Message: d.Message}
	f.HasFix = len(d.Fixes) > 0
	f.Line, _ = strconv.Atoi(parts[2])
	f.Column, _ = strconv.Atoi(parts[3])
	f.Decl, err = declarationAt(filepath.Join(root, file), f.Line)
	return f, err
}
