package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const header = "label\tanalyzer\ttier\trepo\tcommit\tfile\tline\tfunc\tfixed_in\tnote"

var (
	checkoutName = regexp.MustCompile(`^[^+.]+\+.+@[0-9a-f]{8}$`)
	knownLabels  = []string{"bug", "harmless", "trap", "correct"}
	bugTiers     = []string{"default", "new", "strict", "none"}
)

// A site is one row of a file of labels.
type site struct {
	set               string // the file that it came from
	label, rule, tier string
	checkout, file    string
	line, decl, note  string
}

func (s site) String() string {
	return fmt.Sprintf("%s/%s:%s %s: %s (%s): %s", s.checkout, s.file, s.line, s.decl, s.rule, s.tier, s.note)
}

// holds reports whether the finding lies in the site's declaration.
func (s site) holds(f finding) bool {
	return s.checkout == f.Checkout && s.file == f.File && s.decl == f.Decl
}

func readSites(files []string) ([]site, error) {
	var sites []site
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		lines := strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n")
		if strings.TrimSpace(lines[0]) != header {
			return nil, fmt.Errorf("%s: the first line is not %q", file, header)
		}
		for i, line := range lines[1:] {
			if strings.TrimSpace(line) == "" {
				continue
			}
			s, err := parseSite(strings.TrimSuffix(line, "\r"))
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file, i+2, err)
			}
			s.set = filepath.Base(file)
			sites = append(sites, s)
		}
	}
	return sites, nil
}

func parseSite(line string) (site, error) {
	row := strings.Split(line, "\t")
	if want := strings.Count(header, "\t") + 1; len(row) != want {
		return site{}, fmt.Errorf("%d columns, want %d", len(row), want)
	}
	s := site{label: row[0], rule: row[1], tier: row[2], file: row[5], line: row[6], decl: row[7], note: row[9]}
	s.checkout = fmt.Sprintf("%s@%.8s", strings.Replace(row[3], "/", "+", 1), row[4])
	switch {
	case !slices.Contains(knownLabels, s.label):
		return site{}, fmt.Errorf("label %q is not one of %q", s.label, knownLabels)
	case s.label == "bug" && !slices.Contains(bugTiers, s.tier):
		return site{}, fmt.Errorf("tier %q is not one of %q", s.tier, bugTiers)
	case !checkoutName.MatchString(s.checkout):
		return site{}, fmt.Errorf("%q and %q are not a repository and a commit", row[3], row[4])
	}
	return s, nil
}
