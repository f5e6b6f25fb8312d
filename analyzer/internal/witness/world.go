package witness

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A world is everything outside the code, for one run: it sends the witness, and keeps what comes out.
type world struct {
	*engine
	*run
	m *interp.Machine

	feeds    map[interp.Value]*feed // by the reader, stream or channel that they come through
	written  map[string]*writing
	decided  map[string]bool // whether to go against the default, by the guess's origin
	spins    map[*ssa.If]int
	invented int
}

// A plan is a way to run an entry.
type plan struct {
	entry *entry
	// flips holds the origins of the guesses on which to branch the other way.
	flips []string
	// construct makes the arguments with their constructors.
	construct bool
	// lines sends JSON lines where the format has server-sent events.
	lines bool
}

// A run is what happened on one witness.
type run struct {
	plan
	witness *dialect.Witness
	reverse bool // map order
	tracing bool

	outcome  interp.Outcome
	outputs  []*output
	asides   []*output // unknown calls, prints and logs, if the engine is observing
	units    []*unit
	given    []*output // what a reply or history held, once it was in the type of the parameter
	answer   string    // the first result, if it is a bool
	failed   bool      // the entry returned an error
	fed      int       // events taken
	requests int
	refusals int  // errors that the code made up itself, once the stream had begun
	raw      bool // the events came from a reader or an SDK, and not from the caller
	readAt   site // where the witness was first read
	framed   bool // as bytes
	touched  bool // the code looked at some part of a call
	ranged   bool // over a map of several entries
	// kept holds the markers left in the entry's parameters. stored holds those that it put anywhere, in a signed stream.
	kept, stored marks
	opensInLoop  bool // the stream is opened in a loop

	blocks  map[*ssa.BasicBlock]bool
	guesses []string // origins, in the order in which they were branched on
	// guessedLate says that a guess chose a branch after the code had seen a call.
	guessedLate bool
	doubts      map[*ssa.If]string // the origins of branches on what unknown code made of the stream
	// swallowed holds the unknown functions that were given markers. lent is the first that may have changed what it got.
	swallowed map[string]site
	lent      string
	steps     []step
}

// An output is a value that left the code.
type output struct {
	sink      string
	node      *dialect.Node
	site      site
	goroutine interp.Value
	fed       int
	// asks says that the code gets data back, as from a hook, a parser or a tool.
	asks bool
}

// A site is a stack of instructions, innermost first.
type site []ssa.Instruction

// Sinks that the driver makes. The others are named for a callback, a channel or a method.
const (
	resultSink = "result"
	stateSink  = "state"
	eachSink   = "each result"
	finishSink = "finish"
	writerSink = "writer"
)

func (e *engine) execute(p plan, witness *dialect.Witness, options ...func(*run)) *run {
	r := &run{plan: p, witness: witness, blocks: map[*ssa.BasicBlock]bool{}, doubts: map[*ssa.If]string{}, swallowed: map[string]site{}}
	for _, option := range options {
		option(r)
	}
	w := e.newWorld(r)
	r.outcome = w.m.Run(w.drive)
	for _, writer := range sortedKeys(w.written) {
		w.flush(w.written[writer], true)
	}
	e.spent += w.m.Steps + runOverhead
	r.units = unitsOf(r.outputs)
	return r
}

func (e *engine) newWorld(r *run) *world {
	w := &world{
		engine: e, run: r, feeds: map[interp.Value]*feed{}, written: map[string]*writing{},
		decided: map[string]bool{}, spins: map[*ssa.If]int{},
	}
	w.m = interp.NewMachine(e.ctx, e.program, w.outside(), runLimits)
	w.m.ReverseMaps = r.reverse
	return w
}

func reversed(r *run) { r.reverse = true }
func traced(r *run)   { r.tracing = true }

// emit records an output. Before the first event, nothing can be about a call.
func (w *world) emit(sink string, v interp.Value, t types.Type) {
	if w.fed > 0 {
		w.record(sink, picture(w.m, v, t))
	}
}

func (w *world) record(sink string, node *dialect.Node) {
	if node.Kind == dialect.Null {
		return
	}
	w.outputs = append(w.outputs, &output{sink, node, w.m.Stack(), w.m.Goroutine(), w.fed, false})
	if w.tracing {
		w.trace(step{kind: emitted, after: marksIn(node)})
	}
}

// write records text that may be part of an event.
func (w *world) write(sink, writer, text string) {
	if w.written[writer] == nil {
		w.written[writer] = &writing{sink: sink}
	}
	w.m.Allocate(int64(len(text)))
	w.m.Scan(w.written[writer].Len())
	w.written[writer].WriteString(text)
	w.flush(w.written[writer], false)
}

// A writing is what a writer has been given of an event so far.
type writing struct {
	strings.Builder
	sink string
}

func (w *world) flush(pending *writing, last bool) {
	text := pending.String()
	complete := strings.HasSuffix(text, "}\n") || strings.HasSuffix(text, "\n\n") || strings.HasSuffix(text, "\r\n\r\n")
	if !complete && !last && (!strings.HasSuffix(text, "}") || dialect.Parse(text) == nil) {
		return
	}
	if pending.Reset(); w.fed > 0 {
		if node := paintText(text); node.Text == encoded {
			w.record(pending.sink, node)
		}
	}
}

// Call implements [interp.World].
func (w *world) Call(c *interp.Call) interp.Value {
	if result, ok := w.transfer(c); ok {
		return result
	}
	if c.Signature == nil {
		c.Refuse("the method %s", c.Name)
	}
	if c.Func == nil && strings.HasPrefix(c.Name, "print") {
		return w.results(c, false)
	}
	if result, ok := w.serve(c); ok {
		return result
	}
	given := deepMarks(interp.Tuple(c.Args))&^anyResult != 0
	own := c.Func != nil && w.inModule(c.Func.Pkg())
	if c.Func == nil && !codecName.MatchString(c.Method) || isRequest(c) && !own {
		w.emitArguments(c)
	} else if given {
		w.swallowed[c.Name] = c.Stack()
	}
	if w.fed > 0 && w.lent == "" && c.Func != nil && w.mayChange(c, own) {
		w.lent, w.swallowed[c.Name] = c.Name, c.Stack()
	}
	if w.fed == 0 {
		w.fillTargets(c)
	}
	return w.results(c, given || own && w.fed > 0)
}

// transfer answers the Read and Write of an unknown reader or writer.
func (w *world) transfer(c *interp.Call) (interp.Value, bool) {
	if c.Method == "" || len(c.Args) < 2 {
		return nil, false
	}
	last := c.Plain(c.Args[len(c.Args)-1])
	buffer, isBytes := last.([]byte)
	_, isString := last.(string)
	switch {
	case c.Method == "Read" && isBytes:
		return w.read(c.Arg(0), buffer), true
	case !writesName.MatchString(c.Method) || !isBytes && !isString:
		return nil, false
	}
	w.write(writerSink, strings.TrimSuffix(c.Name, c.Method), c.Text(last))
	if c.Signature != nil && c.Signature.Results().Len() != 2 {
		return c.Zero(c.Signature.Results()), true
	}
	return interp.Tuple{int64(c.Len(last)), interp.Iface{}}, true
}

// isRequest reports whether an unknown function may send its arguments to a provider.
func isRequest(c *interp.Call) bool {
	for param := range c.Signature.Params().Variables() {
		if interp.FullName(param.Type()) == "context.Context" {
			return true
		}
	}
	return strings.HasPrefix(c.Name, "net/http.") || strings.HasPrefix(c.Name, "(*net/http.Client)")
}

func (w *world) emitArguments(c *interp.Call) {
	if w.fed == 0 {
		return
	}
	params := c.Signature.Params()
	node := &dialect.Node{Kind: dialect.Object}
	for i, v := range c.Args[max(len(c.Args)-params.Len(), 0):] {
		name := params.At(i).Name()
		if name == "" || name == "_" {
			name = string(rune('a' + i))
		}
		if member := picture(w.m, v, params.At(i).Type()); member.Kind != dialect.Null {
			add(node, name, member)
		}
	}
	if len(node.Items) == 1 && node.Items[0].Kind >= dialect.List {
		node = node.Items[0]
	}
	w.record(c.Name, node)
	for result := range c.Signature.Results().Variables() {
		if !isError(result.Type()) && !interp.Is(result.Type(), types.IsBoolean|types.IsNumeric) && c.Func == nil {
			w.outputs[len(w.outputs)-1].asks = true
		}
	}
}

// mayChange reports whether code that did not run could write to something that the run relies on.
func (w *world) mayChange(c *interp.Call, own bool) bool {
	return slices.ContainsFunc(c.Args, func(v interp.Value) bool {
		if iface, ok := v.(interp.Iface); ok {
			v = iface.Value
		}
		switch v := v.(type) {
		case *interp.Value, *interp.Map, *interp.Func:
			return own && !interp.IsNil(v) || deepMarks(v).has(anyCall) && !isRequest(c)
		case interp.Slice:
			return own && deepMarks(v).has(anyCall)
		case *interp.Guess:
			return own && v.Var != nil && w.isStateType(v.Type)
		}
		return false
	})
}

// fillTargets makes unknown what a binder or loader may have decoded into.
//
//	c.ShouldBindJSON(&request)
func (w *world) fillTargets(c *interp.Call) {
	for _, v := range c.Args {
		target, ok := v.(interp.Iface)
		if cell, isPointer := target.Value.(*interp.Value); ok && isPointer && cell != nil && c.Signature.Results().Len() == 1 {
			if _, isStruct := (*cell).(interp.Struct); isStruct && isError(c.ResultType(0)) {
				w.m.Store(cell, &interp.Guess{Type: interp.Elem(target.Type), Origin: c.Name})
			}
		}
	}
}

func isError(t types.Type) bool { return interp.FullName(t) == "error" }

// results makes up what an unknown call returns. It does not fail.
func (w *world) results(c *interp.Call, derived bool) interp.Value {
	results := c.Signature.Results()
	return interp.Results(results, func(result *types.Var) interp.Value {
		guess := &interp.Guess{Type: result.Type(), Origin: c.Name, Derived: derived}
		switch isFlag := interp.Is(result.Type(), types.IsBoolean); {
		case isError(result.Type()):
			return interp.Iface{}
		case isFlag && c.Func == nil && results.Len() == 1 && w.fed > 0:
			guess.Value, guess.Derived = true, false // a callback's "go on"
		case isFlag && results.Len() > 1:
			guess.Value, guess.Origin = true, c.Name+" found"
		}
		return guess
	})
}
