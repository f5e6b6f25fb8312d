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

	feeds     map[interp.Value]*feed // by the reader, stream or channel that they come through
	channels  map[getter]interp.Value
	written   map[string]*writing
	decided   map[string]bool // whether to go against the default, by the guess's origin
	spins     map[*ssa.If]int
	invented  int
	isFitting bool // it only tries types, and runs no entry
}

// A plan is a way to run an entry.
type plan struct {
	entry *entry
	// flips holds the origins of the guesses on which to branch the other way.
	flips []string
	// construct makes the arguments with their constructors.
	construct bool
	// reframed sends JSON lines where the format has server-sent events, and binary frames where it has those.
	reframed bool
	// greets puts a user's message in each list of messages that is made up.
	greets bool
	// skips names the functions of the set-up that are not run, but taken for unknown code.
	skips []string
}

// A run is what happened on one witness.
type run struct {
	plan
	witness *dialect.Witness
	reverse bool // map order
	tracing bool
	limits  interp.Limits
	// tape, if set, keeps the outputs of the type taping.
	tape   *tape
	taping types.Type

	outcome  interp.Outcome
	outputs  []*output
	asides   []*output // unknown calls, prints and logs, if the engine is observing
	units    []*unit
	given    []*output // what a reply or history held, once it was in the type of the parameter
	answer   string    // the first result, if it is a bool
	failed   bool      // the entry returned an error
	fed      int       // events taken
	requests int
	// fedBeforeNext and stepsBeforeNext are fed and the number of steps when the second reply began.
	fedBeforeNext, stepsBeforeNext int
	refusals                       int               // errors that the code made up itself, once the stream had begun
	raw                            bool              // the events came from a reader or an SDK, and not from the caller
	readAt                         site              // where the witness was first read
	gaveUp                         []*ssa.BasicBlock // those that returned an error before the first event
	framed                         bool              // as bytes
	asked                          bool              // a consumer called its producer, or the method that it implements
	shifts                         bool              // see tape
	touched                        bool              // the code looked at some part of a call
	ranged                         bool              // over a map of several entries
	// kept holds the markers left in the entry's parameters. stored holds
	// those that it put anywhere, in a signed stream.
	kept, stored marks
	opensInLoop  bool // the stream is opened in a loop

	blocks  map[*ssa.BasicBlock]bool
	guesses []string // origins, in the order in which they were branched on
	// streamGuesses holds those that were branched on after the first event.
	streamGuesses []string
	// hadNoMessages says that a list of messages was made up, and left empty.
	hadNoMessages bool
	// weighty holds those that do more than set a value before the first event.
	weighty map[string]bool
	// guessedLate says that a guess chose a branch after the code had seen a call.
	guessedLate bool
	doubts      map[*ssa.If]string // the origins of branches on what unknown code made of the stream
	// swallowed holds the unknown functions that were given markers. lent
	// is the first that may have changed what it got.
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
	// isRequest says that it went to something that takes a context, or to net/http.
	isRequest bool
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

func newRun(p plan, witness *dialect.Witness) *run {
	return &run{
		plan: p, witness: witness, limits: runLimits,
		blocks: map[*ssa.BasicBlock]bool{}, doubts: map[*ssa.If]string{}, swallowed: map[string]site{},
		weighty: map[string]bool{},
	}
}

// execute runs a plan on a witness.
func (e *engine) execute(p plan, witness *dialect.Witness, options ...func(*run)) *run {
	r := newRun(p, witness)
	for _, option := range options {
		option(r)
	}
	w := e.newWorld(r)
	r.outcome = w.m.Run(w.drive)
	for _, writer := range sortedKeys(w.written) {
		w.flush(w.written[writer], true)
	}
	e.spent += w.m.Steps + runOverhead
	r.units = slices.DeleteFunc(unitsOf(r.outputs), func(u *unit) bool { return u.isRawCopy(p.entry.format) })
	return r
}

func (e *engine) newWorld(r *run) *world {
	w := &world{
		engine: e, run: r, feeds: map[interp.Value]*feed{}, written: map[string]*writing{},
		decided: map[string]bool{}, spins: map[*ssa.If]int{}, channels: map[getter]interp.Value{},
	}
	w.m = interp.NewMachine(e.ctx, e.program, w.outside(), r.limits)
	w.m.ReverseMaps, w.m.Skips = r.reverse, w.isSkipped
	return w
}

func reversed(r *run) { r.reverse = true }
func traced(r *run)   { r.tracing = true }

// emit records an output. Before the first event, nothing can be about a call.
func (w *world) emit(sink string, v interp.Value, t types.Type) {
	if w.tapeEvent(sink, v, t); w.fed > 0 {
		w.record(sink, picture(w.m, v, t))
	}
}

func (w *world) record(sink string, node *dialect.Node) {
	if node.Kind == dialect.Null {
		return
	}
	w.outputs = append(w.outputs, &output{
		sink: sink, node: node, site: w.m.Stack(), goroutine: w.m.Goroutine(), fed: w.fed,
	})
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
