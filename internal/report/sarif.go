package report

import (
	"bytes"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/internal/fix"
	"github.com/toolcallvet/toolcallvet/internal/lint"
)

// The part of SARIF 2.1.0 that a report fills in.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool        sarifTool            `json:"tool"`
		Invocations []sarifInvocation    `json:"invocations"`
		BaseURIs    map[string]sarifFile `json:"originalUriBaseIds"`
		ColumnKind  string               `json:"columnKind"`
		Results     []sarifResult        `json:"results"`
	}
	sarifTool struct {
		Driver sarifDriver `json:"driver"`
	}
	sarifDriver struct {
		Name           string      `json:"name"`
		Version        string      `json:"version"`
		InformationURI string      `json:"informationUri"`
		Rules          []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID      string    `json:"id"`
		Short   sarifText `json:"shortDescription"`
		Full    sarifText `json:"fullDescription"`
		Help    sarifText `json:"help"`
		HelpURI string    `json:"helpUri,omitempty"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
		Fixes     []sarifFix      `json:"fixes,omitempty"`
	}
	sarifLocation struct {
		Physical sarifPhysical `json:"physicalLocation"`
	}
	sarifPhysical struct {
		File   sarifFile   `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	}
	sarifFile struct {
		URI  string `json:"uri"`
		Base string `json:"uriBaseId,omitempty"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifFix struct {
		Description sarifText     `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		File         sarifFile          `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion `json:"deletedRegion"`
		Inserted sarifText   `json:"insertedContent"`
	}
)

const sarifBase = "%SRCROOT%"

// WriteSARIF writes a SARIF 2.1.0 log of a run of analyzers by the given version of the tool.
func (r *Report) WriteSARIF(w io.Writer, version string, analyzers []*analysis.Analyzer) error {
	driver := sarifDriver{
		Name: "toolcallvet", Version: version,
		InformationURI: "https://github.com/toolcallvet/toolcallvet", Rules: []sarifRule{},
	}
	for _, a := range analyzers {
		summary, page := sarifText{Text: Summary(a)}, absoluteLinks(a.Doc, a.URL)
		help := sarifText{Text: page, Markdown: page}
		rule := sarifRule{ID: a.Name, Short: summary, Full: summary, Help: help, HelpURI: a.URL}
		driver.Rules = append(driver.Rules, rule)
	}
	invocation := sarifInvocation{Successful: len(r.Problems) == 0}
	for _, problem := range r.Problems {
		notification := sarifNotification{Level: "error", Message: sarifMessage(problem)}
		invocation.Notifications = append(invocation.Notifications, notification)
	}
	root := repositoryRoot(r.Dir)
	run := sarifRun{
		Tool:        sarifTool{Driver: driver},
		Invocations: []sarifInvocation{invocation},
		BaseURIs:    map[string]sarifFile{sarifBase: {URI: strings.TrimSuffix(fileURI(root), "/") + "/"}},
		ColumnKind:  "utf16CodeUnits",
		Results:     []sarifResult{},
	}
	for _, f := range r.Findings() {
		result := newSARIFResult(f, root)
		result.RuleIndex = slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == f.Rule })
		run.Results = append(run.Results, result)
	}
	return newEncoder(w).Encode(sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{run},
	})
}

// Summary returns the first line of a rule's page.
func Summary(a *analysis.Analyzer) string {
	summary, _, _ := strings.Cut(a.Doc, "\n")
	return strings.TrimSpace(summary)
}

// fileLink matches a Markdown link to a file, and not Go code such as f[T](x).
var fileLink = regexp.MustCompile(`\]\(([\w./-]+\.(?:md|go|yml)(?:#[\w-]+)?)\)`)

// absoluteLinks makes the links of a page work away from its address.
func absoluteLinks(page, address string) string {
	base, err := url.Parse(address)
	if err != nil {
		return page
	}
	return fileLink.ReplaceAllStringFunc(page, func(link string) string {
		path, fragment, _ := strings.Cut(fileLink.FindStringSubmatch(link)[1], "#")
		return "](" + base.ResolveReference(&url.URL{Path: path, Fragment: fragment}).String() + ")"
	})
}

// repositoryRoot returns the top of the Git work tree that holds dir, where code scanning expects paths
// to start. Outside one, it returns dir.
func repositoryRoot(dir string) string {
	for root := dir; ; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
			return root
		}
		if root == filepath.Dir(root) {
			return dir
		}
	}
}

func newSARIFResult(f lint.Finding, root string) sarifResult {
	file := sarifFile{URI: fileURI(f.Start.Filename)}
	if rel, err := filepath.Rel(root, f.Start.Filename); err == nil {
		file = sarifFile{URI: (&url.URL{Path: filepath.ToSlash(rel)}).String(), Base: sarifBase}
	}
	result := sarifResult{
		RuleID:    f.Rule,
		Level:     "warning",
		Message:   sarifMessage(f.Message),
		Locations: []sarifLocation{{Physical: sarifPhysical{file, region(f.Source, f.Start.Offset, f.End.Offset)}}},
	}
	if f.Evidence != nil {
		// GitHub shows the text alone, so that has the witness too.
		text := f.Message + "\n\n" + Terminal{}.Evidence(f.Evidence, "")
		result.Message = sarifMessage(text)
		result.Message.Markdown = braces.Replace("```text\n" + text + "```")
	}
	change := sarifChange{File: file}
	for _, edit := range fix.Tidy(f.Source, f.Edits) {
		change.Replacements = append(change.Replacements, sarifReplacement{
			Deleted: region(f.Source, edit.Start, edit.End), Inserted: sarifText{Text: edit.New},
		})
	}
	if len(change.Replacements) > 0 {
		result.Fixes = []sarifFix{{Description: sarifMessage(f.FixTitle), Changes: []sarifChange{change}}}
	}
	return result
}

func fileURI(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(name), "/")}).String()
}

// sarifMessage keeps Go code from being read as a placeholder, {0}, or as a link, [a](b).
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `]`, `\]`).Replace(text)
	}
	return sarifText{Text: braces.Replace(text)}
}

var braces = strings.NewReplacer("{", "{{", "}", "}}")

func region(src []byte, start, end int) (r sarifRegion) {
	r.StartLine, r.StartColumn = lineColumn(src[:start])
	r.EndLine, r.EndColumn = lineColumn(src[:end])
	return r
}

// lineColumn returns the position after text, in UTF-16 units and from 1.
func lineColumn(text []byte) (line, column int) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	last := text[bytes.LastIndexByte(text, '\n')+1:]
	return 1 + bytes.Count(text, []byte("\n")), 1 + len(utf16.Encode(bytes.Runes(last)))
}
