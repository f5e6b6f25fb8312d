package interp

import (
	"context"
	"fmt"
	"go/types"
	"iter"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// Limits bound one run.
type Limits struct {
	Steps int64 // instructions, and the work of models
	Bytes int64 // allocated in all, whether or not they are still live
}

const (
	maxDepth      = 250 // calls on one goroutine's stack
	maxGoroutines = 200
	cellSize      = 16 // bytes of one Value
	bytesPerStep  = 64 // that copying or searching gets through
)

// A World stands for everything outside the code.
type World interface {
	// Call answers a call that has neither a body nor a model.
	Call(c *Call) Value
	// Invent returns the default of a guess.
	Invent(g *Guess) Value
	// Branch decides a condition that is a guess.
	Branch(at *ssa.If, condition *Guess) bool
	// Watch is told what the code does.
	Watch(e Effect)
}

// An Effect is something that the current instruction did.
type Effect struct {
	Kind     EffectKind
	Old, New Value
}

// An EffectKind says what Old and New are.
type EffectKind int

// The kinds of effect.
const (
	Entered  EffectKind = iota // New is the *ssa.BasicBlock
	Loaded                     // New was read from a variable, field, element or map
	Stored                     // New replaced Old, which is nil for a new map entry
	Joined                     // text New was put after text Old
	Keyed                      // New picked an element of the map or slice Old
	Ranged                     // a loop began on the map New
	Returned                   // a function or model gave New; Old is the Tuple of its arguments
)

// An Ending says how a run ended.
type Ending int

// The endings.
const (
	Finished  Ending = iota
	Blocked          // the main goroutine waits for ever
	Panicked         // and nothing recovered
	Refused          // it needs something that the machine does not know
	Exhausted        // it passed a limit, or was cancelled
)

// An Outcome is the end of a run.
type Outcome struct {
	Ending Ending
	Reason string
	Stack  []ssa.Instruction // innermost first
}

// A Machine makes one run.
type Machine struct {
	*Program
	// ReverseMaps makes loops see a map's newest entry first, and not its oldest.
	ReverseMaps bool
	// Skips, if set, says which calls are left to the World, though the function of that full name has a body.
	Skips func(name string, args []Value) bool
	// Steps counts the work done so far.
	Steps int64

	ctx       context.Context
	world     World
	limits    Limits
	allocated int64
	nextPoll  int64

	globals  map[string]*Value
	started  map[*ssa.Function]bool // init functions
	statics  map[string]Value
	outcome  *Outcome
	schedule scheduler
}

// NewMachine returns a machine with fresh variables.
func NewMachine(ctx context.Context, program *Program, world World, limits Limits) *Machine {
	return &Machine{
		Program: program,
		ctx:     ctx,
		world:   world,
		limits:  limits,
		globals: map[string]*Value{},
		started: map[*ssa.Function]bool{},
		statics: map[string]Value{},
	}
}

// halt unwinds a goroutine, without its deferred calls, once the run is over.
type halt struct{}

// A failure is a panic of the interpreted code.
type failure struct {
	value Iface
	text  string
	stack []ssa.Instruction
}

// unwind leaves the interpreter's stack. Every goroutine of a machine recovers at its root.
func unwind[T halt | *failure](cause T) {
	panic(cause) //nolint:forbidigo // see above: it never leaves Run
}

func (m *Machine) end(ending Ending, reason string) {
	if m.outcome == nil {
		m.outcome = &Outcome{ending, reason, m.Stack()}
	}
	unwind(halt{})
}

// Refuse ends the run, because it needs something that is not known. It does not return.
func (m *Machine) Refuse(format string, args ...any) { m.end(Refused, fmt.Sprintf(format, args...)) }

// Exhaust ends the run at a limit of the World's. It does not return.
func (m *Machine) Exhaust(format string, args ...any) { m.end(Exhausted, fmt.Sprintf(format, args...)) }

// Stop ends the run as finished. It does not return.
func (m *Machine) Stop() { m.end(Finished, "") }

// Panic makes the interpreted code panic with v. It does not return.
func (m *Machine) Panic(v Iface) {
	text, _ := v.Value.(string)
	unwind(&failure{v, text, m.Stack()})
}

// Fault makes the interpreted code panic with a runtime error. It does not return.
func (m *Machine) Fault(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	wording := &Guess{Origin: "the runtime's words for " + text, Value: "runtime error: " + text}
	err := &Object{Name: "runtime.Error", Methods: map[string]Model{
		"Error":        func(*Call) Value { return wording },
		"RuntimeError": func(*Call) Value { return nil },
	}}
	unwind(&failure{err.Iface(), text, m.Stack()})
}

// Spend counts steps against the limit.
func (m *Machine) Spend(steps int64) {
	if m.Steps += steps; m.Steps < m.nextPoll {
		return
	}
	if m.Steps > m.limits.Steps {
		m.end(Exhausted, fmt.Sprintf("more than %d steps", m.limits.Steps))
	}
	if m.ctx.Err() != nil {
		m.end(Exhausted, "cancelled")
	}
	m.nextPoll = min(m.Steps+10_000, m.limits.Steps+1)
}

// Scan counts the work of reading so many bytes.
func (m *Machine) Scan(bytes int) { m.Spend(int64(bytes / bytesPerStep)) }

// Allocate counts bytes against the limit. Call it before the host allocates them.
func (m *Machine) Allocate(bytes int64) {
	if bytes < 0 || bytes > m.limits.Bytes-m.allocated {
		m.end(Exhausted, fmt.Sprintf("more than %d bytes", m.limits.Bytes))
	}
	m.allocated += bytes
}

// Static returns a model's state for this run, such as a clock, making it on first use.
func (m *Machine) Static(name string, create func() Value) Value {
	if m.statics[name] == nil {
		m.statics[name] = create()
	}
	return m.statics[name]
}

// Notify tells the World of an effect. A model that appends text reports [Joined].
func (m *Machine) Notify(kind EffectKind, old, updated Value) {
	m.world.Watch(Effect{kind, old, updated})
}

// Stack returns the current instruction of each call in progress, innermost first.
func (m *Machine) Stack() (stack []ssa.Instruction) {
	for instr := range m.Frames() {
		stack = append(stack, instr)
	}
	return stack
}

// Frames yields what [Machine.Stack] returns.
func (m *Machine) Frames() iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		if m.schedule.current == nil {
			return
		}
		for fr := m.schedule.current.top; fr != nil; fr = fr.caller {
			if fr.step != nil && !yield(fr.step.instr) {
				return
			}
		}
	}
}

// Load returns a copy of what p points to.
func (m *Machine) Load(p Value) Value {
	if element, ok := p.(*byte); ok {
		return int64(*element)
	}
	return m.copy(*m.Cell(p))
}

// copy is Copy at a price, so that a loop over a large array ends in time.
func (m *Machine) copy(v Value) Value {
	switch v := v.(type) {
	case Struct:
		m.Spend(int64(len(v) / 8))
		return Struct(m.copyEach(v))
	case Array:
		m.Spend(int64(len(v) / 8))
		m.Allocate(int64(len(v)) * cellSize)
		return Array(m.copyEach(v))
	case ByteArray:
		m.Allocate(int64(len(v)))
	}
	return Copy(v)
}

func (m *Machine) copyEach(values []Value) []Value {
	copies := make([]Value, len(values))
	for i, v := range values {
		copies[i] = m.copy(v)
	}
	return copies
}

// Cell returns the variable that p points to, and faults if p is nil.
func (m *Machine) Cell(p Value) *Value {
	cell := m.Plain(p).(*Value)
	if cell == nil {
		m.Fault("invalid memory address or nil pointer dereference")
	}
	return cell
}

// Fields returns the struct that p points to, to read or write in place.
func (m *Machine) Fields(p Value) Struct { return m.inPlace(m.Cell(p)).(Struct) }

// inPlace turns a guessed struct or array into one whose parts have addresses.
func (m *Machine) inPlace(cell *Value) Value {
	if guess, ok := (*cell).(*Guess); ok {
		*cell = Copy(m.Plain(guess))
	}
	return *cell
}

// Store copies v to where p points. Pointers to the fields there stay valid.
func (m *Machine) Store(p, v Value) {
	if element, ok := p.(*byte); ok {
		*element = byte(m.Plain(v).(int64))
		return
	}
	cell := m.Cell(p)
	switch old := (*cell).(type) {
	case Struct:
		for i, field := range m.Plain(v).(Struct) {
			m.Store(&old[i], field)
		}
	case Array:
		m.Spend(int64(len(old) / 8))
		for i, element := range m.Plain(v).(Array) {
			m.Store(&old[i], element)
		}
	case ByteArray:
		m.Scan(copy(old, m.Plain(v).(ByteArray)))
	default:
		*cell = m.copy(v)
	}
}

// FieldIndex returns the position of a field in a struct type or a pointer to one, or -1.
func FieldIndex(t types.Type, name string) int {
	if fields, ok := gotype.Pointee(t).Underlying().(*types.Struct); ok {
		for i := range fields.NumFields() {
			if fields.Field(i).Name() == name {
				return i
			}
		}
	}
	return -1
}
