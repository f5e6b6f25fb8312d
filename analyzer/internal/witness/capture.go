package witness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// A capture is a user's own stream. It has no markers, so its calls are read
// from the places where the witnesses' calls came out.

// captureLimits allow for a stream that is far longer than a witness.
var captureLimits = interp.Limits{Steps: 30_000_000, Bytes: 512 << 20}

// captureVerdict compares what an entry gives for a capture with what the assembler reads in it.
func (e *engine) captureVerdict(x *examined, witness *dialect.Witness) *runs.Verdict {
	r := e.executeCapture(x, witness, false)
	verdict := e.judgeCapture(x, r)
	if verdict.Result == runs.Right && r.ranged {
		if again := e.judgeCapture(x, e.executeCapture(x, witness, true)); again.Result == runs.Wrong {
			again.What = "in one order of ranging over a map, " + again.What
			return again
		}
	}
	return verdict
}

func (e *engine) judgeCapture(x *examined, r *run) *runs.Verdict {
	witness := r.witness
	evidence := &runs.Evidence{Format: x.entry.format, Witness: witness, Want: wanted(witness)}
	verdict := &runs.Verdict{Witness: witness, Result: runs.Wrong, Evidence: evidence}
	if doubt := x.captureDoubt(r); doubt != "" {
		verdict.Result, verdict.What = runs.Unproven, doubt
		return verdict
	}
	if r.outcome.Ending == interp.Panicked {
		verdict.What, evidence.Got = "the code panics", []string{"panic: " + r.outcome.Reason}
		verdict.Pos = e.position(r.outcome.Stack)
		return verdict
	}
	if x.denial != "" {
		verdict.What, evidence.Got = "it answers "+r.answer, []string{r.answer}
		if (r.answer == x.denial) == (len(witness.Calls) == 0) {
			verdict.Result = runs.Right
		}
		return verdict
	}
	l, got, difference := x.readCapture(r)
	evidence.Got = lines(got)
	isRefused := e.host.Capture.Refusal != ""
	switch {
	case l == nil:
		verdict.Result, verdict.What = runs.Unproven, "no witness with this kind of tool came out of it"
	case slices.ContainsFunc(got, func(c *call) bool { return marksOf(c.name + c.arguments).has(unknownMark) }):
		verdict.Result, verdict.What = runs.Unproven, "made-up text comes out"
	case isRefused && (r.failed || len(evidence.Got) == 0):
		verdict.Result, verdict.What = runs.Right, "it gives out no call, or an error"
	case isRefused && l.mode == whole && difference == "":
		verdict.What, evidence.Want = "the calls come out as far as they arrived, with no error", []string{"an error"}
	case difference == "" && !l.keepsIDs:
		verdict.Result, verdict.What = runs.Right, "the same names and arguments come out, without the stream's ids"
	case difference == "":
		verdict.Result = runs.Right
	case r.failed:
		verdict.What = "an error is returned, and " + difference
	default:
		verdict.What = difference
	}
	return verdict
}

func (e *engine) executeCapture(x *examined, witness *dialect.Witness, reverse bool) *run {
	spent := e.spent // a capture has a budget of its own
	r := e.execute(x.plan, witness, func(r *run) { r.reverse, r.limits = reverse, captureLimits })
	e.spent = spent
	paths := map[string]bool{}
	for _, l := range x.lanes {
		paths[afterSink(l.path)+l.arguments] = true
	}
	for _, o := range r.outputs {
		o.node = joinArguments(o.node, "", paths)
	}
	r.units = unitsOf(r.outputs)
	return r
}

// joinArguments returns a tree with text at each of the paths, where arguments
// that are not a witness's would be taken for more of the output's structure.
func joinArguments(node *dialect.Node, path string, paths map[string]bool) *dialect.Node {
	if len(node.Items) == 0 {
		return node
	}
	if paths[path] {
		if node.Text == encoded {
			node = node.Items[0]
		}
		return &dialect.Node{Kind: dialect.String, Text: plain(node).JSON()}
	}
	joined := &dialect.Node{Kind: node.Kind, Text: node.Text, Keys: node.Keys}
	for i, item := range node.Items {
		step := ""
		if node.Kind == dialect.Object {
			step = "." + node.Keys[i]
		} else if node.Text != encoded {
			step = "[]"
		}
		joined.Items = append(joined.Items, joinArguments(item, path+step, paths))
	}
	return joined
}

// plain gives one form to the strings of JSON inside arguments, which a picture has parsed.
func plain(node *dialect.Node) *dialect.Node {
	if node.Kind == dialect.String {
		node = paintText(node.Text)
	}
	copied := &dialect.Node{Kind: node.Kind, Text: node.Text, Keys: node.Keys}
	for _, item := range node.Items {
		copied.Items = append(copied.Items, plain(item))
	}
	if node.Kind == dialect.List && node.Text == encoded {
		return &dialect.Node{Kind: dialect.String, Text: copied.Items[0].JSON()}
	}
	return copied
}

// captureDoubt returns why the run of a capture proves nothing, or "". With no markers
// to say which guesses matter, it may rest only on those that the witnesses' runs made.
func (x *examined) captureDoubt(r *run) string {
	switch {
	case r.outcome.Ending == interp.Exhausted:
		return "a limit: " + r.outcome.Reason
	case r.outcome.Ending == interp.Refused:
		return "not modelled: " + r.outcome.Reason
	case r.lent != "":
		return r.lent + " may change what it is given"
	}
	for _, origin := range r.guesses {
		madeIt := func(t *trial) bool { return t.doubt == "" && slices.Contains(t.guesses, origin) }
		if !slices.ContainsFunc(x.trials, madeIt) {
			return "a branch on " + origin + ", which is not known"
		}
	}
	return ""
}

// readCapture returns the calls in the lane that decides, and where they leave those of the capture.
// As for a witness, every lane that a consumer relies on must be right and, if there is none, some lane.
func (x *examined) readCapture(r *run) (decisive *lane, got []*call, difference string) {
	lanes := x.lanesFor(r.witness)
	relied := slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return l.wire == nil })
	for _, l := range slices.Backward(lanes) {
		if l.mode == whole && l.wire == nil {
			relied = append(relied, l)
			break
		}
	}
	isRelied := len(relied) > 0
	if isRelied {
		lanes = relied
	}
	for _, l := range lanes {
		if !x.entry.isHandler() && l.looksFinished() {
			l = new(*l)
			l.mode = whole
		}
		decisive = l
		if got, difference = l.read(r); isRelied == (difference != "") {
			break
		}
	}
	return decisive, got, difference
}

// looksFinished reports whether a caller would take the lane's units for calls, even if they
// are pieces: they are returned together, with no index, tag or name to say so.
func (l *lane) looksFinished() bool {
	isMarked := len(l.numbers) > 0 || strings.Contains(l.kind, "<") || partialName.MatchString(l.kind+l.arguments)
	isReturned := strings.HasPrefix(l.sink, resultSink) && strings.HasSuffix(l.path, "[]")
	return isReturned && !isMarked && l.wire == nil
}

// lanesFor returns the lanes for the kind of tool that a capture calls first.
func (x *examined) lanesFor(capture *dialect.Witness) []*lane {
	isFreeform := len(capture.Calls) > 0 && capture.Calls[0].Freeform
	i := slices.IndexFunc(x.trials, func(t *trial) bool { return t.witness.Calls[0].Freeform == isFreeform })
	if i < 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(x.lanes), func(l *lane) bool { return !l.carries(x.trials[i].witness) })
}

// read returns the lane's calls in a way of reading them that is right or, failing that, in the first.
func (l *lane) read(r *run) (got []*call, difference string) {
	for _, calls := range slices.Backward(l.readings(r, nil)) {
		got = l.once(calls)
		if difference = l.difference(got, r.witness.Calls); difference == "" {
			break
		}
	}
	return got, difference
}

// once drops the copies from a lane that gave out the simplest call several times.
func (l *lane) once(calls []*call) (distinct []*call) {
	if l.times == 1 || l.mode != whole {
		return calls
	}
	seen := map[[3]string]int{}
	for _, c := range calls {
		key := [3]string{c.id, c.name, c.arguments}
		if seen[key]++; seen[key]%l.times == 1 {
			distinct = append(distinct, c)
		}
	}
	return distinct
}

// difference says where calls first leave those that were wanted, or returns "".
func (l *lane) difference(got []*call, want []dialect.Call) string {
	for i, wanted := range want {
		which := fmt.Sprintf("call %d, %s,", i+1, wanted.Name)
		switch {
		case i >= len(got):
			return which + " does not come out"
		case got[i].name != wanted.Name:
			return fmt.Sprintf("%s comes out with the name %q", which, got[i].name)
		case got[i].hasID && got[i].id == "" && wanted.ID != "":
			return which + " comes out without its id"
		case l.keepsIDs && !keepsID(got[i].id, wanted.ID):
			return fmt.Sprintf("%s comes out with the id %q", which, got[i].id)
		case sharesID(got[:i+1], want):
			return fmt.Sprintf("%s comes out with the id %q, which an earlier call has", which, got[i].id)
		case normal(got[i].arguments) != normal(wanted.Arguments):
			return which + " comes out with " + otherArguments(got[i].arguments, wanted.Arguments)
		}
	}
	if len(got) > len(want) {
		return fmt.Sprintf("%d calls come out, where the stream has %d", len(got), len(want))
	}
	return ""
}

// keepsID allows for a converter that gives the id its own format's prefix.
func keepsID(got, want string) bool {
	_, rest, _ := strings.Cut(want, "_")
	return strings.Contains(got, cmp.Or(rest, want))
}

// sharesID reports whether the last of calls has the id of another, and did not come so.
func sharesID(calls []*call, want []dialect.Call) bool {
	last := len(calls) - 1
	id := calls[last].id
	first := slices.IndexFunc(calls, func(c *call) bool { return c.id == id })
	cameSo := want[first].ID != "" && want[first].ID == want[last].ID
	return first < last && id != "" && !cameSo && !marksOf(id).has(unknownMark)
}

// normal returns one text for arguments that mean the same.
func normal(arguments string) string {
	node := dialect.Parse(cmp.Or(arguments, "{}"))
	if node == nil {
		return arguments
	}
	return dialect.Parse(plain(node).JSON()).JSON() // with sorted members
}

// otherArguments quotes two texts from where they part, since long ones are not shown whole.
func otherArguments(got, want string) string {
	if isComplete(got) && isComplete(want) {
		got, want = normal(got), normal(want)
	} else if isComplete(got) || got == "" {
		return "other arguments"
	}
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	for same > 0 && same < len(got) && !utf8.RuneStart(got[same]) {
		same--
	}
	return fmt.Sprintf("arguments that go on with '%.24s' after %d bytes, and not with '%.24s'",
		got[same:], same, want[same:])
}
