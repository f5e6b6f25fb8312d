package explain

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/report"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// A page is an explanation on its way to a person.
type page struct {
	*Explanation
	report.Terminal
	verbose bool
	out     strings.Builder
}

// Text returns the places that were checked, then the others, then a count. With
// verbose it shows the streams that fail. With a capture it shows what became of that.
func (e *Explanation) Text(terminal report.Terminal, verbose bool) string {
	p := &page{Explanation: e, Terminal: terminal, verbose: verbose}
	if e.Capture != nil {
		p.capture()
		return p.out.String()
	}
	for _, place := range e.Places {
		if place.Checked() {
			p.checked(place)
		}
	}
	for _, place := range e.Places {
		if !place.Checked() {
			p.unchecked(place)
		}
	}
	p.line(report.Bold, Summary(e.Places))
	return p.out.String()
}

// Summary says how many places were checked, and how many could not be.
func Summary(places []Place) string {
	checked, unchecked := Tally(places)
	if len(places) == 0 {
		return "found no code that builds tool calls"
	}
	return fmt.Sprintf("checked %s; %d could not be checked", report.Count(checked, "place"), unchecked)
}

// margin is the column at which the text of a row starts.
const margin = len("  unsure  ")

func (p *page) row(style report.Style, label, text string) {
	p.out.WriteString(p.Item(style, fmt.Sprintf("  %-*s", margin-2, label), margin, report.Words(text)...))
}

func (p *page) line(style report.Style, text string) {
	p.out.WriteString(p.Paint(style, report.Escape(text)) + "\n")
}

func (p *page) where(at token.Position) string {
	return fmt.Sprintf("%s:%d:%d", p.Report.Rel(at.Filename), at.Line, at.Column)
}

func (p *page) heading(place Place) {
	p.out.WriteString(p.Item(report.Bold, report.Escape(p.where(place.Start))+": ", 4, report.Escape(place.Name)))
	switch {
	case place.Checked():
		p.row(report.Faint, "reads", place.reads()+", and gives out "+place.Gives)
	case place.Input != "":
		p.row(report.Faint, "tried", place.reads())
	}
	if place.Via != "" {
		p.row(report.Faint, "via", place.Via)
	}
	if len(place.Through) > 0 && (p.verbose || !place.Checked()) {
		var through []string
		for _, function := range place.Through {
			through = append(through, function.Name)
		}
		p.row(report.Faint, "calls", strings.Join(through, ", "))
	}
}

// reads returns such as "an Anthropic stream".
func (p Place) reads() string {
	switch title := p.Format.Title; {
	case p.Input == "chunks":
		return title + " chunks, one at a time"
	case strings.ContainsAny(title[:1], "AEIOU"):
		return "an " + title + " " + p.Input
	default:
		return "a " + title + " " + p.Input
	}
}

func (p *page) unchecked(place Place) {
	p.heading(place)
	reason := place.Reason
	if place.LostAt.IsValid() {
		reason += " (" + p.where(place.LostAt) + ")"
	}
	p.row(report.Yellow, "unsure", "not checked: "+reason)
	p.out.WriteByte('\n')
}

func (p *page) checked(place Place) {
	p.heading(place)
	p.right(place)
	for _, m := range place.mistakes() {
		p.mistake(m)
	}
	for unproven := place.with(runs.Unproven); len(unproven) > 0; {
		why := unproven[0].What
		alike := func(v Verdict) bool { return v.What == why }
		group := slices.DeleteFunc(slices.Clone(unproven), func(v Verdict) bool { return !alike(v) })
		p.row(report.Yellow, "unsure", "on "+strings.Join(names(group), ", ")+": "+why)
		unproven = slices.DeleteFunc(unproven, alike)
	}
	p.out.WriteByte('\n')
}

// maxServers is how many are named without -v. The best known come first, as their streams do.
const maxServers = 6

// right names the servers that are in the clear or, if there are none, the witnesses.
func (p *page) right(place Place) {
	witnesses, servers := names(place.with(runs.Right)), place.rightServers()
	if len(witnesses) == 0 {
		return
	}
	text := fmt.Sprintf("on %d of %d", len(witnesses), len(names(place.Verdicts)))
	if len(servers) == 0 || p.verbose {
		text += ": " + strings.Join(witnesses, ", ")
	}
	if more := len(servers) - maxServers; more > 0 && !p.verbose {
		servers = append(servers[:maxServers], fmt.Sprintf("and %d more", more))
	}
	if len(servers) > 0 {
		text += "; on all from " + strings.Join(servers, ", ")
	}
	p.row(report.Green, "right", text)
}

func (p *page) mistake(m *mistake) {
	p.row(report.Red, "wrong", p.describe(m.shown[0]))
	for _, v := range m.shown {
		if p.verbose {
			p.row(report.Faint, "", "on "+v.Witness.Name+":")
			p.out.WriteString(p.Evidence(v.Evidence, strings.Repeat(" ", margin)))
			continue
		}
		text := "on " + v.Witness.Name + ": " + v.Witness.About
		if v.Witness.Servers != "" {
			text += ", from " + v.Witness.Servers
		}
		p.out.WriteString(p.Item(report.Faint, strings.Repeat(" ", margin), margin+3, report.Words(text)...))
	}
	if len(m.following) > 0 {
		p.row(report.Faint, "", "and so on "+strings.Join(names(m.following), ", "))
	}
}

// describe returns the mistake, with its rule and position.
func (p *page) describe(v Verdict) string {
	var notes []string
	if v.Rule != "" {
		notes = append(notes, v.Rule)
	}
	if v.Strict {
		notes = append(notes, "-strict")
	}
	if v.At.IsValid() {
		notes = append(notes, p.where(v.At))
	}
	if len(notes) == 0 {
		return v.What
	}
	return v.What + " (" + strings.Join(notes, ", ") + ")"
}

// capture shows the places that read the capture's format, or may.
func (p *page) capture() {
	c := p.Capture
	about := fmt.Sprintf("%s of %s, with %s", Place{Format: c.Format, Input: "stream"}.reads(),
		report.Count(len(c.Witness.Events), "event"), report.Count(len(c.Witness.Calls), "call"))
	p.out.WriteString(p.Item(report.Bold, report.Escape(c.Name)+": ", 4, report.Words(about)...))
	if c.Refusal != "" {
		p.row(report.Yellow, "broken", "the assembler refuses it: "+c.Refusal)
	}
	p.out.WriteByte('\n')
	counts := map[runs.Result]int{}
	for _, place := range p.Places {
		if place.Capture != nil {
			p.captured(place)
			counts[place.Capture.Result]++
		} else if !place.Checked() && place.readsStream() && place.Format == c.Format {
			p.unchecked(place)
			counts[runs.Unproven]++
		}
	}
	if len(counts) == 0 {
		p.line(report.Bold, "found no code that reads such a stream and could be run")
		return
	}
	p.line(report.Bold, fmt.Sprintf("the same as the assembler in %s, different in %d, not known in %d",
		report.Count(counts[runs.Right], "place"), counts[runs.Wrong], counts[runs.Unproven]))
}

func (p *page) captured(place Place) {
	p.heading(place)
	v := *place.Capture
	switch {
	case v.Result == runs.Unproven:
		p.row(report.Yellow, "unsure", v.What)
	case v.Result == runs.Wrong:
		p.row(report.Red, "wrong", p.describe(v))
	case v.What != "":
		p.row(report.Green, "right", v.What)
	default:
		p.row(report.Green, "right", "the same calls come out as from the assembler")
	}
	if v.Result == runs.Wrong || v.Result == runs.Right && p.verbose {
		p.out.WriteString(p.Calls(report.Red, "  got     ", v.Evidence.Got))
		p.out.WriteString(p.Calls(report.Green, "  want    ", v.Evidence.Want))
	}
	if v.Result == runs.Wrong && p.Capture.Refusal == "" {
		// A capture has no markers to blame a line by. The cause is likely one that a witness shows.
		for _, m := range place.mistakes() {
			if known := m.shown[0]; !v.At.IsValid() || v.At == known.At {
				p.row(report.Faint, "maybe", p.describe(known)+", as on "+known.Witness.About)
			}
		}
	}
	p.out.WriteByte('\n')
}
