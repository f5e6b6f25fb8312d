package main

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// A place is a function that "toolcallvet explain" lists.
type place struct {
	declaration
	Through []declaration // the helpers that its runs went through
	Checked bool
	Reason  string // why it was not
}

type declaration struct{ File, Decl string }

type explainedFunction struct{ Func, Posn string }

// addPlaces adds the places and problems in the output of "toolcallvet explain -json".
func (r *result) addPlaces(output io.Reader, root string) error {
	var explanation struct {
		Places []struct {
			explainedFunction
			Through []explainedFunction
			Checked bool
			Reason  string
		}
		Problems []string
	}
	if err := json.NewDecoder(output).Decode(&explanation); err != nil {
		return err
	}
	r.Problems = append(r.Problems, explanation.Problems...)
	for _, listed := range explanation.Places {
		p := place{declaration: listed.in(root), Checked: listed.Checked, Reason: listed.Reason}
		for _, helper := range listed.Through {
			p.Through = append(p.Through, helper.in(root))
		}
		r.Places = append(r.Places, p)
	}
	return nil
}

// in names the function as the labels of a checkout do, which leave out type parameters.
func (f explainedFunction) in(root string) declaration {
	file := position.ReplaceAllString(f.Posn, "$1")
	file = strings.TrimPrefix(file, root+string(filepath.Separator))
	before, rest, _ := strings.Cut(f.Func, "[")
	_, after, _ := strings.Cut(rest, "]")
	return declaration{filepath.ToSlash(file), before + after}
}

// placeOf returns a place that is the site's declaration or went through it, and a checked one if there is any.
func (r run) placeOf(s site) (found place, listed bool) {
	labelled := declaration{s.file, s.decl}
	for _, result := range r.only(func(checkout string) bool { return checkout == s.checkout }).Results {
		for _, p := range result.Places {
			if p.declaration != labelled && !slices.Contains(p.Through, labelled) {
				continue
			}
			if p.Checked {
				return p, true
			}
			if !listed || p.declaration == labelled {
				found, listed = p, true
			}
		}
	}
	return found, listed
}

// A gap is a site without a verdict.
type gap struct {
	site   site
	reason string
}

func (g gap) String() string {
	return fmt.Sprintf("%s/%s:%s %s: %s", g.site.checkout, g.site.file, g.site.line, g.site.decl, g.reason)
}

const typeErrorReason = "a type error"

// verdicts lists the sites that have no verdict, and counts those that have one and those that are listed.
func verdicts(r run, sites []site) string {
	var gaps []gap
	var onTypes, illTyped, unlisted int
	for _, s := range sites {
		p, listed := r.placeOf(s)
		switch {
		case strings.HasPrefix(s.decl, "type "):
			onTypes++
		case !listed:
			unlisted++
			gaps = append(gaps, gap{s, "not listed"})
		case !p.Checked:
			if strings.HasPrefix(p.Reason, typeErrorReason) {
				illTyped++
			}
			gaps = append(gaps, gap{s, p.Reason})
		}
	}
	functions := len(sites) - onTypes
	return section("Without a verdict", gaps) + table([]string{
		"With a verdict, in code that type-checks\t" + share(functions-len(gaps), functions-illTyped),
		"Listed, checked or not\t" + share(functions-unlisted, functions),
		fmt.Sprintf("Left out, as they are on types\t%d", onTypes),
	}) + fmt.Sprintf("%d checkouts (%s packages): %.1f s of CPU\n", len(r.Results), r.Scope, r.cpu().Seconds())
}

// problems lists the first of each checkout that has any.
func problems(r run) string {
	rows := []string{"Checkout\tFirst problem"}
	for _, result := range r.Results {
		if len(result.Problems) > 0 {
			rows = append(rows, fmt.Sprintf("%s\t%.160s", result.Checkout, result.Problems[0]))
		}
	}
	return table(rows)
}

func share(part, whole int) string {
	return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(max(whole, 1)))
}
