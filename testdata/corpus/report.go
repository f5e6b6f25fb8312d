package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

func section[T fmt.Stringer](title string, items []T) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d\n", title, len(items))
	for _, item := range items {
		fmt.Fprintf(&text, "  %s\n", item)
	}
	return text.String() + "\n"
}

// table aligns rows of tab-separated cells.
func table(rows []string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(w, strings.Join(rows, "\n")) // a Builder never fails
	_ = w.Flush()
	return text.String() + "\n"
}

func costs(r run) string {
	rows := []string{"Checkout\tCPU s\tPeak MB\tFindings\tFirst problem"}
	for _, result := range r.Results {
		row := fmt.Sprintf("%s\t%.2f\t%d\t%d\t",
			result.Checkout, result.CPU.Seconds(), result.PeakBytes/1e6, len(result.Findings))
		if len(result.Problems) > 0 {
			row += fmt.Sprintf("%.160s", result.Problems[0])
		}
		rows = append(rows, row)
	}
	return table(rows)
}

// scored returns the bugs that the run could have found.
func scored(r run, sites []site) []site {
	return slices.DeleteFunc(slices.Clone(sites), func(s site) bool {
		return s.label != "bug" || s.tier == "none" || s.tier == "strict" && !r.Strict
	})
}

// found reports whether a bug's declaration has a finding of its own rule, and of any rule.
func found(r run, bug site) (ownRule, anyRule bool) {
	for _, f := range r.findings() {
		if bug.holds(f) && (!f.Strict || bug.tier == "strict") {
			ownRule, anyRule = ownRule || f.Rule == bug.rule, true
		}
	}
	return ownRule, anyRule
}

func misses(r run, sites []site) string {
	return section("Missed", slices.DeleteFunc(scored(r, sites), func(bug site) bool {
		ownRule, _ := found(r, bug)
		return ownRule
	}))
}

// An alarm is a finding in a declaration that has a correct site.
type alarm struct {
	finding finding
	site    site
}

func (a alarm) String() string {
	return fmt.Sprintf("%s\n      %s, line %s: %s", a.finding, a.site.label, a.site.line, a.site.note)
}

func alarms(r run, sites []site) string {
	var alarms []alarm
	for _, f := range r.findings() {
		explains := func(s site) bool { return s.holds(f) && s.label == "bug" && s.rule == f.Rule }
		denies := func(s site) bool { return s.holds(f) && (s.label == "correct" || s.label == "trap") }
		if i := slices.IndexFunc(sites, denies); i >= 0 && !slices.ContainsFunc(sites, explains) {
			alarms = append(alarms, alarm{f, sites[i]})
		}
	}
	return section("Findings at correct and trap sites", alarms)
}

func recall(r run, sites []site) string {
	type tally struct{ bugs, ownRule, anyRule int }
	tallies := map[string]tally{}
	for _, bug := range scored(r, sites) {
		groups := []string{bug.tier + "\t" + bug.rule, bug.tier + "\t(all)"}
		if bug.tier != "strict" {
			groups = append(groups, "(default+new)\t(all)")
		}
		ownRule, anyRule := found(r, bug)
		for _, group := range groups {
			t := tallies[bug.set+"\t"+group]
			t.bugs++
			if ownRule {
				t.ownRule++
			}
			if anyRule {
				t.anyRule++
			}
			tallies[bug.set+"\t"+group] = t
		}
	}
	rows := []string{"Labels\tTier\tRule\tFound\tBy any rule"}
	for _, group := range slices.Sorted(maps.Keys(tallies)) {
		t := tallies[group]
		rows = append(rows, fmt.Sprintf("%s\t%d of %d\t%d", group, t.ownRule, t.bugs, t.anyRule))
	}
	return table(rows)
}

func totals(r run) string {
	findings, fixes := map[string]int{}, map[string]int{}
	for _, f := range r.defaultFindings() {
		for _, group := range []string{f.Rule, "(all)"} {
			findings[group]++
			if f.HasFix {
				fixes[group]++
			}
		}
	}
	rows := []string{"Rule\tDefault findings\tWith a fix"}
	for _, rule := range slices.Sorted(maps.Keys(findings)) {
		rows = append(rows, fmt.Sprintf("%s\t%d\t%d", rule, findings[rule], fixes[rule]))
	}
	troubled, peak := 0, int64(0)
	for _, result := range r.Results {
		troubled += min(len(result.Problems), 1)
		peak = max(peak, result.PeakBytes)
	}
	return table(rows) + fmt.Sprintf("%d checkouts (%s packages), %d with problems: %.1f s of CPU, peak %d MB\n",
		len(r.Results), r.Scope, troubled, r.cpu().Seconds(), peak/1e6)
}

// compare lists the default findings that came and went, in the checkouts that both runs have.
func compare(base, current run) string {
	base, current = base.only(current.has), current.only(base.has)
	before, after := base.defaultFindings(), current.defaultFindings()
	gone, added := unmatched(before, after), unmatched(after, before)
	text := "\n" + section("Gone", gone) + section("New", added)
	if base.Scope != current.Scope {
		text += fmt.Sprintf("The earlier run linted %s packages, this one %s.\n", base.Scope, current.Scope)
	}
	return text + fmt.Sprintf("In %d checkouts, %d of %d findings are kept and %d are new; CPU %.1f s, was %.1f s\n",
		len(base.Results), len(before)-len(gone), len(before), len(added), current.cpu().Seconds(), base.cpu().Seconds())
}

// unmatched returns the findings that have no partner among others. A partner has the same rule and
// declaration, so that a finding may move or be reworded; those on the same line are paired first.
func unmatched(findings, others []finding) []finding {
	findings, others = slices.Clone(findings), slices.Clone(others)
	for _, anyLine := range []bool{false, true} {
		findings = slices.DeleteFunc(findings, func(f finding) bool {
			i := slices.IndexFunc(others, func(other finding) bool {
				sameDecl := f.Checkout == other.Checkout && f.File == other.File && f.Decl == other.Decl
				return sameDecl && f.Rule == other.Rule && (anyLine || f.Line == other.Line)
			})
			if i >= 0 {
				others = slices.Delete(others, i, i+1)
			}
			return i >= 0
		})
	}
	return findings
}
