package witness

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// An entry is a function, and one way to give it an input.
type entry struct {
	fn     *ssa.Function
	reach  *reach
	format *dialect.Format
	input  *dialect.Input
	// chunk is the parameter that takes each event, or -1 if the function reads them itself.
	chunk int
	// all is the parameter that takes all the events at once, or -1.
	all int
	fit *fit // of either
	// producer, if set, stands between the wire and the function, which takes the project's own events.
	producer *producer
	// decodes says that it reads the wire itself, and has the producer decode each chunk through an interface.
	decodes bool

	// mustGather says that only by gathering calls in its state does it show that it takes chunks, and not replies.
	mustGather bool
	hasCallers bool
	hasState   bool // in its parameters or in variables of the package
}

func (e *entry) reaches(fn *ssa.Function) bool { return e.reach.functions[fn] }

func (e *entry) isStream() bool { return e.input == &e.format.Stream }

// sought returns the words of the code at which the input is aimed.
func (e *entry) sought() string {
	if e.producer != nil {
		return ownEventWord
	}
	return e.input.Words[0]
}

// isSpokenIn reports whether code with some words may take the entry's input.
func (e *entry) isSpokenIn(words vocabulary) bool {
	return words.speaks(e.input.Words) || e.producer != nil && words&anyOf(ownEventWord) != 0
}

// kind names the entry's input for a person.
func (e *entry) kind() string {
	switch {
	case e.input == &e.format.Reply:
		return "reply"
	case e.input == &e.format.History:
		return "history"
	case e.chunk >= 0:
		return "chunks"
	}
	return "stream"
}

// candidates returns the declared functions that have the words of an input, those that reach least first.
func (e *engine) candidates(input *dialect.Input) (found []*ssa.Function) {
	if !e.survey.words.speaks(input.Words[:min(1, len(input.Words))]) {
		return nil
	}
	for _, fn := range e.survey.functions {
		if e.mayBeEntry(fn) && e.survey.reach(fn).words.speaks(input.Words[:1]) && e.isInFocus(fn) {
			found = append(found, fn)
		}
	}
	e.sortByReach(found)
	return found
}

func (e *engine) mayBeEntry(fn *ssa.Function) bool {
	isDeclared := fn.Parent() == nil && fn.Synthetic == ""
	if !isDeclared || fn.TypeParams().Len() > 0 || codecName.MatchString(fn.Name()) {
		return false
	}
	return !e.isTest(fn.Pos()) && !slices.ContainsFunc(fn.Params, func(param *ssa.Parameter) bool {
		return gotype.PackageOf(param.Type()) == testingPackage // a test's helper knows which streams it gets
	})
}

func (e *engine) sortByReach(functions []*ssa.Function) {
	slices.SortStableFunc(functions, func(a, b *ssa.Function) int {
		return len(e.survey.reach(a).functions) - len(e.survey.reach(b).functions)
	})
}

// newEntry returns one for a function that reads its input itself.
func (e *engine) newEntry(fn *ssa.Function, format *dialect.Format, input *dialect.Input) *entry {
	made := &entry{
		fn: fn, reach: e.survey.reach(fn), format: format, input: input,
		chunk: -1, all: -1, hasCallers: e.survey.isCalled(fn),
	}
	w := &world{engine: e, run: &run{plan: plan{entry: made}}}
	made.hasState = w.keepsState() || made.reach.setsGlobal
	return made
}

// entries returns the ways in which fn could take an input, likeliest first.
func (e *engine) entries(fn *ssa.Function, format *dialect.Format, input *dialect.Input) (readers, handlers []*entry) {
	base := *e.newEntry(fn, format, input)
	speaks := e.survey.speaks(fn, input)
	// Telling whether a type holds a chunk may run its UnmarshalJSON, so it takes a machine.
	w := e.newWorld(newRun(plan{entry: &base}, input.Witnesses[0]))
	w.isFitting = true
	w.m.Run(func() {
		for i, param := range fn.Params {
			for _, as := range w.chunkFits(param, speaks) {
				handler := base
				handler.chunk, handler.fit = i, as
				handler.mustGather = base.isStream() && format.WholeCalls && !w.seemsStreaming(param)
				handlers = append(handlers, &handler)
			}
			if as := w.allFit(param, speaks); as != nil {
				reader := base
				reader.all, reader.fit = i, as
				readers = append(readers, &reader)
			}
		}
	})
	e.spent += w.m.Steps
	takesWhole := slices.ContainsFunc(handlers, func(h *entry) bool {
		return h.fit.kind == asJSON && !isGeneric(h.fit.typ) && h.fit.path == ""
	})
	fetches := base.reach.reads || base.reach.asks && !base.isStream()
	takesChunks := slices.ContainsFunc(readers, func(r *entry) bool { return r.fit.kind != asBody })
	isGiven := input == &format.History || takesChunks || takesWhole
	if speaks && fetches && !isGiven {
		readers = slices.Insert(readers, 0, &base)
	}
	return readers, handlers
}

// allFit returns the fit of a parameter that takes a list of chunks, or a whole body.
func (w *world) allFit(param *ssa.Parameter, speaks bool) *fit {
	list, ok := param.Type().Underlying().(*types.Slice)
	switch {
	case !w.entry.isStream():
	case gotype.IsText(param.Type()):
		if speaks && w.mayBePayload(param) && !w.entry.hasState && !w.entry.format.WholeCalls {
			return &fit{typ: param.Type(), kind: asBody}
		}
	case !ok:
	case gotype.IsText(list.Elem()) && speaks && payloadName.MatchString(param.Name()):
		return &fit{typ: list.Elem(), kind: asPayload}
	case isGeneric(list.Elem()) && speaks && streamingName.MatchString(param.Name()):
		return &fit{typ: list.Elem()}
	default:
		return w.fitOf(list.Elem())
	}
	return nil
}

// chunkFits returns the ways in which a parameter could take one event.
func (w *world) chunkFits(param *ssa.Parameter, speaks bool) (fits []*fit) {
	t, e := param.Type(), w.entry
	if !e.isHistory() && requestName.MatchString(gotype.TypeName(t)) {
		return nil // it may hold any JSON, or the calls of earlier turns
	}
	if e.isStream() && e.format.WholeCalls && !w.seemsStreaming(param) && !w.keepsState() {
		return nil // a whole reply has the shape of a chunk
	}
	switch {
	case gotype.IsText(t):
		if speaks && w.mayBePayload(param) && !eventTypeOnly(param) {
			fits = append(fits, &fit{typ: t, kind: asPayload})
			if e.isStream() && !e.format.Lines {
				fits = append(fits, &fit{typ: t, kind: asFrame}, &fit{typ: t, kind: asLine})
			}
		}
	case interp.FullName(t) == gjsonResult:
		for _, path := range w.untypedPaths(param, speaks) {
			fits = append(fits, &fit{typ: t, kind: asResult, path: path})
		}
	case isGeneric(t):
		for _, path := range w.untypedPaths(param, speaks) {
			fits = append(fits, &fit{typ: t, path: path})
		}
	case w.fitOf(t) != nil:
		// A message type with no delta in it serves for whole replies too.
		isMessage := e.isStream() && e.format == &dialect.Chat && w.survey.wordsOfType(t, 0)&anyOf(chatDelta) == 0
		takesIt := !isMessage || w.seemsStreaming(param)
		if w.fitOf(t).kind == asEnvelope {
			takesIt = speaks
		}
		if takesIt {
			fits = append(fits, w.fitOf(t))
		}
	default:
		fits = w.partFits(param)
	}
	return fits
}

// requestTextName matches the text of the request that a converter is given beside each chunk.
var requestTextName = matching(`^req|[rR]equest`)

// mayBePayload reports whether text could be the input, and is not a request's or the buffer of a Read.
func (w *world) mayBePayload(param *ssa.Parameter) bool {
	isRequest := !w.entry.isHistory() && requestTextName.MatchString(param.Name())
	return payloadName.MatchString(param.Name()) && !isRequest && param.Parent().Name() != readMethod
}

// eventTypeOnly reports whether a string names the event, beside another parameter that holds it.
func eventTypeOnly(param *ssa.Parameter) bool {
	return eventTypeName.MatchString(param.Name()) &&
		slices.ContainsFunc(param.Parent().Params, func(other *ssa.Parameter) bool {
			isPayload := payloadName.MatchString(other.Name()) && !eventTypeName.MatchString(other.Name())
			return other != param && gotype.IsText(other.Type()) && isPayload
		})
}

// untypedPaths returns the parts of an event that a generic value may be, going by the words of the code.
func (w *world) untypedPaths(param *ssa.Parameter, speaks bool) (paths []string) {
	if gotype.Pointee(param.Type()) != param.Type() {
		return nil // state, as in func(…, param *any)
	}
	isNamed := payloadName.MatchString(param.Name()) || partName.MatchString(param.Name())
	if types.IsInterface(param.Type()) && !isNamed {
		return nil // such as a schema, or a value to decode into
	}
	if speaks {
		paths = append(paths, "")
	}
	for _, path := range w.entry.input.Parts {
		if !w.entry.isStream() && speaks || w.entry.isStream() && w.seemsStreaming(param) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (w *world) partFits(param *ssa.Parameter) (fits []*fit) {
	t, e := param.Type(), w.entry
	if e.isStream() && !w.seemsStreaming(param) && !w.keepsState() {
		return nil // the type of a fragment often serves for whole calls too
	}
	if e.isStream() && param == e.fn.Params[0] && e.fn.Signature.Recv() != nil {
		return nil
	}
	for _, path := range e.input.Parts {
		if as := w.fitAt(t, path); as != nil {
			fits = append(fits, as)
		}
	}
	if len(fits) == 0 && e.input == &dialect.Chat.History && !isStandardType(t) {
		for _, path := range []string{"", "messages"} {
			if as := (&fit{typ: t, kind: asShape, path: path}); w.carries(as) {
				fits = append(fits, as)
			}
		}
	}
	return fits
}

// seemsStreaming reports whether names, or a parameter for state, say that the function takes one chunk of many.
func (w *world) seemsStreaming(param *ssa.Parameter) bool {
	fn := param.Parent()
	names := []string{fn.Name(), param.Name()}
	for _, other := range fn.Params {
		names = append(names, gotype.TypeName(other.Type()))
	}
	for result := range fn.Signature.Results().Variables() {
		t := result.Type()
		if list, ok := t.Underlying().(*types.Slice); ok {
			t = list.Elem()
		}
		names = append(names, gotype.TypeName(t))
	}
	all := strings.Join(names, " ")
	return streamingName.MatchString(all) ||
		slices.ContainsFunc(fn.Params, isUntypedState) && !streamingName.but.MatchString(all)
}

// keepsState reports whether the function writes to its receiver, or to a table that it is given.
func (w *world) keepsState() bool {
	return slices.ContainsFunc(w.entry.fn.Params, func(param *ssa.Parameter) bool {
		t := param.Type()
		if gotype.Pointee(t) != t {
			return w.isStateType(t) || isUntypedState(param)
		}
		return gotype.Is[*types.Map](t) && !isGeneric(t)
	})
}

// isUntypedState reports whether a parameter is a variable that the caller keeps for the function, from call to call.
//
//	if *state == nil { *state = new(progress) }
func isUntypedState(param *ssa.Parameter) bool {
	pointer := gotype.As[*types.Pointer](param.Type())
	return pointer != nil && types.IsInterface(pointer.Elem()) && isGeneric(pointer) && len(*param.Referrers()) > 0
}

// readsAtOnce reports whether all events are taken before the code looks at any.
func (e *entry) readsAtOnce() bool { return e.all >= 0 }

// isHandler reports whether the function is called for each event, and does not read them itself.
func (e *entry) isHandler() bool { return e.chunk >= 0 }

func (e *entry) isHistory() bool { return e.input == &e.format.History }

// readsStream reports whether the function sees a stream from its start to its end.
func (e *entry) readsStream() bool { return e.isStream() && !e.isHandler() }

// takesReceiver reports whether the event is the method's receiver, as for an accessor.
func (e *entry) takesReceiver() bool { return e.chunk == 0 && e.fn.Signature.Recv() != nil }

// entriesLike returns the ways in which fn could take what another entry takes.
func (e *engine) entriesLike(other *entry, fn *ssa.Function) []*entry {
	if p := other.producer; p != nil {
		return append(e.loopEntries(fn, p), e.handlerEntries(fn, p)...)
	}
	return slices.Concat(e.entries(fn, other.format, other.input))
}
