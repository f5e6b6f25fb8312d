package witness

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A symptom is a way in which what came out differs from what went in.
type symptom int

const (
	merged symptom = iota + 1
	sameIndex
	doubled
	repeated
	split
	cut
	changed
	missing
	nameless
	nameDoubled
	idMissing
	idWrong
	idShared
	phantom
	reordered
	notAnObject
	unsigned
	panicked
	breached
	unanswered // a result without its call
	misanswered
	undecided
	unrun
)

// A fault is a symptom in one run.
type fault struct {
	symptom   symptom
	marks     marks // the markers that are lost, or in the wrong place
	unit      *unit // where it shows, if it does
	text      string
	breach    dialect.Breach
	calls     []*call
	lane      *lane
	inOneText bool // the code itself joined the text, and not the lane's consumer
	rare      bool // many clients and servers put up with it
}

// compare returns what is wrong with the calls that came out, or nil.
func (l *lane) compare(got []*call, want []dialect.Call) *fault {
	found := make([][]*call, len(want))
	arrived := 0
	for _, c := range got {
		i, f := identify(c, got, want)
		if f != nil {
			return f
		}
		if i >= 0 {
			if found[i] = append(found[i], c); len(found[i]) == 1 {
				arrived++
			}
		}
	}
	for i, wanted := range want {
		if len(found[i]) == 0 {
			if l.single && arrived > 0 {
				continue
			}
			return missingFault(got, wanted)
		}
		if f := l.compareCall(l.final(found[i]), wanted); f != nil {
			return f
		}
		if len(found[i]) > 1 && l.givesEachOnce() && !wanted.LacksArguments() && !endsWithAll(found) {
			once, again := found[i][0].last(), found[i][1].last()
			return &fault{symptom: repeated, unit: again, rare: once.output != again.output && once.endsStream()}
		}
	}
	if arrived < 2 {
		return nil
	}
	a, b := l.final(found[0]), l.final(found[1])
	return l.comparePair(a, b, slices.Index(got, a) > slices.Index(got, b), want)
}

// endsWithAll reports whether several calls come together in the last output.
// The earlier ones may then be its snapshots.
func endsWithAll(found [][]*call) bool {
	if len(found) < 2 || len(found[0]) == 0 || len(found[1]) == 0 {
		return false
	}
	last := found[0][len(found[0])-1].last().output
	return last == found[1][len(found[1])-1].last().output && last != found[0][0].last().output
}

// final returns the one that counts of a call's appearances. A lane that shows a call again and
// again ends with its last.
func (l *lane) final(appearances []*call) *call {
	if l.times > 1 {
		return appearances[len(appearances)-1]
	}
	return appearances[0]
}

// identify returns which of the wanted calls c is, or -1 if it is none of them.
func identify(c *call, got []*call, want []dialect.Call) (int, *fault) {
	held := marksOf(c.arguments) & anyArguments
	switch twice := repeats(c.arguments) & anyArguments; {
	case held.ofBoth():
		return 0, &fault{symptom: merged, unit: c.last()}
	case twice != 0:
		return 0, &fault{symptom: doubled, marks: twice, unit: c.last(), inOneText: c.value != nil}
	}
	return slices.IndexFunc(want, func(wanted dialect.Call) bool {
		if wanted.LacksArguments() {
			return strings.Contains(c.name, wanted.Name)
		}
		return held.has(marksOf(wanted.Arguments))
	}), splitFault(c, got)
}

// splitFault finds a call whose head came out in one place and whose tail in another.
func splitFault(c *call, got []*call) *fault {
	for _, shift := range []int{0, perCall} {
		holdsTail := func(other *call) bool { return marksOf(other.arguments)&anyArguments == tailMark<<shift }
		if i := slices.IndexFunc(got, holdsTail); i >= 0 && marksOf(c.arguments)&anyArguments == headMark<<shift {
			return &fault{symptom: split, marks: tailMark << shift, unit: got[i].last()}
		}
	}
	return nil
}

// missingFault tells a call that is not there from one that is there without its arguments.
func missingFault(got []*call, wanted dialect.Call) *fault {
	own := marksOf(wanted.ID + wanted.Name + wanted.Arguments)
	for _, c := range got {
		if c.name == wanted.Name && !marksOf(c.arguments).has(anyArguments) && marksOf(c.id)&^own == 0 {
			return &fault{symptom: cut, marks: own & anyArguments, unit: c.last()}
		}
	}
	return &fault{symptom: missing, marks: own}
}

func (l *lane) compareCall(c *call, wanted dialect.Call) *fault {
	at := c.last()
	lost, id := marksOf(wanted.Arguments)&^marksOf(c.arguments), marksOf(wanted.ID)
	switch {
	case lost != 0:
		return &fault{symptom: cut, marks: lost, unit: at}
	case !wanted.LacksArguments() && strings.HasPrefix(c.arguments, "{}"):
		return &fault{symptom: doubled, marks: headMark, unit: at, text: "{}", inOneText: c.value != nil}
	case !wanted.LacksArguments() && !sameArguments(c.arguments, wanted):
		return &fault{symptom: changed, marks: marksOf(wanted.Arguments), unit: at}
	case repeats(c.name).has(anyName):
		return &fault{symptom: nameDoubled, marks: marksOf(wanted.Name), unit: at}
	case marksOf(c.name).ofBoth():
		return &fault{symptom: merged, unit: at}
	case !strings.Contains(c.name, wanted.Name):
		return &fault{symptom: nameless, marks: marksOf(wanted.Name), unit: at}
	case !l.keepsIDs || id == 0:
		return nil
	case c.id == "":
		return &fault{symptom: idMissing, marks: id, unit: at}
	case marksOf(c.id)&anyID != id || repeats(c.id).has(anyID):
		return &fault{symptom: idWrong, marks: id, unit: at, text: c.id}
	}
	return nil
}

// sameArguments allows for other spacing, and for a custom tool's text inside an object.
func sameArguments(text string, wanted dialect.Call) bool {
	if wanted.Freeform {
		return strings.Contains(text, wanted.Arguments)
	}
	got, want := dialect.Parse(text), dialect.Parse(wanted.Arguments)
	return got != nil && got.Get(dialect.ArgumentKey).String() == want.Get(dialect.ArgumentKey).String()
}

func (l *lane) comparePair(a, b *call, swapped bool, want []dialect.Call) *fault {
	if a.id != "" && a.id == b.id && !marksOf(a.id).has(unknownMark) {
		return &fault{symptom: idShared, marks: marksOf(want[0].Name), unit: b.last(), text: b.id}
	}
	if l.mode != whole {
		return nil
	}
	numbered := l.isChat() || len(l.numbers) > 0 && l.telling[l.numbers[len(l.numbers)-1].path]
	inOneList := a.last().output == b.last().output
	if numbered && !l.isChat() && a.last().parent == b.last().parent && a.last().at(l.numbers[0].path) == nil {
		numbered = false // the index is that of the event which holds them both
	}
	// A consumer goes by the index if calls come as events, and by the order if they come as a list.
	switch asEvents := numbered && (!inOneList || l.isWrapped()); {
	case asEvents && a.index != "" && a.index == b.index:
		return &fault{symptom: sameIndex, marks: marksOf(want[1].Arguments), unit: b.last(), text: b.index}
	case swapped && (inOneList || !numbered) && a.last().goroutine == b.last().goroutine:
		return &fault{symptom: reordered, unit: a.last()}
	}
	return nil
}

// lines shows calls to a person.
func lines(calls []*call) (shown []string) {
	for _, c := range calls {
		if c.id+c.name+c.arguments != "" || c.last().listed {
			shown = append(shown, line(c.id, c.name, c.arguments))
		}
	}
	return shown
}

const maxShown = 200 // bytes of arguments

func line(id, name, arguments string) string {
	if len(arguments) > maxShown {
		arguments = strings.ToValidUTF8(arguments[:maxShown/4]+"…"+arguments[len(arguments)-maxShown/4:], "")
	}
	if marksOf(id).has(unknownMark) {
		id = "(made up)"
	}
	return cmp.Or(id, "(no id)") + " " + cmp.Or(name, "(no name)") + " " + cmp.Or(arguments, "(no arguments)")
}
