package witness

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A producer is a checked function that reads a format's stream and gives out the project's
// own events. No witness knows what those mean, so only it can say what a consumer would get.
type producer struct {
	*examined
	home  *engine // of its package
	name  string
	event types.Type
	tapes map[*string]*tape
}

// maxGivers bounds the functions of one package that are tried as a format's producer.
const maxGivers = 3

// producerOf returns a producer of an event type for a format, or nil. It prefers one
// in this package, which every driver can run. done holds what has been run here.
func (e *engine) producerOf(event types.Type, format *dialect.Format, done []*examined) *producer {
	if p := e.ownProducer(event, format, done); p != nil || e.host.Producers == nil {
		return p
	}
	name := gotype.Declaration(event)
	if _, known := e.producerPaths[name]; !known {
		e.producerPaths[name] = e.host.Producers(e.ctx, name)
	}
	for _, path := range e.producerPaths[name][format] {
		home := e.neighbour(path)
		if home == nil {
			continue
		}
		before := home.spent
		p := home.ownProducer(event, format, nil)
		if e.spent += home.spent - before; p != nil {
			return p
		}
	}
	return nil
}

// neighbour returns an engine for another package of the module, or nil.
func (e *engine) neighbour(path string) *engine {
	if _, known := e.neighbours[path]; !known {
		e.neighbours[path] = nil
		if code := e.program.Package(types.NewPackage(path, "")); code != nil {
			pass := analysis.Pass{Fset: code.Prog.Fset, Pkg: code.Pkg, Module: e.pass.Module}
			e.neighbours[path] = newEngine(&pass, e.host, code, e.thorough)
		}
	}
	return e.neighbours[path]
}

func (e *engine) ownProducer(event types.Type, format *dialect.Format, done []*examined) *producer {
	givers := e.givers(event, &format.Stream)
	for _, fn := range givers[:min(len(givers), maxGivers)] {
		tried := slices.DeleteFunc(slices.Clone(done), func(x *examined) bool {
			return x.entry.fn != fn || x.entry.input != &format.Stream
		})
		if len(tried) == 0 && !e.exhausted() {
			tried = e.examineFirst(slices.Concat(e.entries(fn, format, &format.Stream)))
		}
		i := slices.IndexFunc(tried, (*examined).seesAll)
		if i < 0 {
			continue
		}
		p := &producer{tried[i], e, e.pass.Pkg.Name() + "." + e.nameOf(fn), event, map[*string]*tape{}}
		if !p.tapeOf(p.base.witness.Events, runLimits).broken {
			return p
		}
	}
	return nil
}

// seesAll reports whether an entry was checked on whole events of the wire, and not on some part of each.
func (x *examined) seesAll() bool {
	givesCalls := x.calibrated && x.denial == "" && !x.isNameless
	return givesCalls && (x.entry.fit == nil || x.entry.fit.path == "")
}

// givers returns the functions that may read an input and give out events of a type, exported methods first.
// It leaves out those whose events pass through another stage, which may join or change them.
func (e *engine) givers(event types.Type, input *dialect.Input) []*ssa.Function {
	var all []*ssa.Function
	for _, fn := range e.survey.functions {
		if e.mayBeEntry(fn) && e.survey.reach(fn).words.speaks(input.Words) && e.gives(fn, event) {
			all = append(all, fn)
		}
	}
	outermost := slices.DeleteFunc(slices.Clone(all), func(inner *ssa.Function) bool {
		return slices.ContainsFunc(all, func(outer *ssa.Function) bool {
			if e.converts(inner, event) {
				// The caller of a converter may send events of its own around the converter's.
				return outer != inner && e.survey.reach(outer).functions[inner]
			}
			return !isOffered(inner) && e.addsStage(outer, inner, event)
		})
	})
	rank := func(fn *ssa.Function) int {
		if isOffered(fn) && !e.converts(fn, event) {
			return len(e.survey.reach(fn).functions)
		}
		return len(e.survey.functions) + len(e.survey.reach(fn).functions)
	}
	slices.SortStableFunc(outermost, func(a, b *ssa.Function) int { return rank(a) - rank(b) })
	return outermost
}

// isOffered reports whether fn is a method by which other packages open a stream.
func isOffered(fn *ssa.Function) bool {
	method, ok := fn.Object().(*types.Func)
	return ok && method.Exported() && fn.Signature.Recv() != nil && !needsNothing(method)
}

// addsStage reports whether outer leads to inner, and to other code that takes the events.
func (e *engine) addsStage(outer, inner *ssa.Function, event types.Type) bool {
	around, within := e.survey.reach(outer).functions, e.survey.reach(inner).functions
	for fn := range around {
		if around[inner] && !within[fn] && e.takes(fn, event) {
			return true
		}
	}
	return false
}

// gives reports whether a function's signature has a way out for a stream of events.
func (e *engine) gives(fn *ssa.Function, event types.Type) bool {
	if method, ok := fn.Object().(*types.Func); ok && fn.Signature.Recv() != nil && isPuller(method) {
		return e.isStreamOf(fn.Signature.Recv().Type(), event, 0)
	}
	for result := range fn.Signature.Results().Variables() {
		if e.isStreamOf(result.Type(), event, 0) {
			return true
		}
	}
	return e.converts(fn, event) ||
		slices.ContainsFunc(fn.Params, func(param *ssa.Parameter) bool { return e.isOutlet(param.Type(), event) })
}

// converts reports whether fn returns the events for one chunk.
func (e *engine) converts(fn *ssa.Function, event types.Type) bool {
	method, results := fn.Object().(*types.Func), fn.Signature.Results()
	return !needsNothing(method) && results.Len() > 0 && e.program.Identical(itemOf(results.At(0).Type()), event)
}

// isOutlet reports whether t is a callback or a channel to which events can be sent.
func (e *engine) isOutlet(t, event types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Chan:
		return t.Dir() != types.RecvOnly && e.program.Identical(t.Elem(), event)
	case *types.Signature:
		return slices.ContainsFunc(slices.Collect(t.Params().Variables()), func(param *types.Var) bool {
			return e.program.Identical(param.Type(), event)
		})
	}
	return false
}

// isStreamOf reports whether t is a channel or iterator of events, or has a method or field that gives them.
func (e *engine) isStreamOf(t, event types.Type, depth int) bool {
	if c := gotype.As[*types.Chan](t); c != nil {
		return e.program.Identical(c.Elem(), event)
	}
	if yields := yielded(t); yields != nil {
		return e.program.Identical(yields.At(0).Type(), event)
	}
	if depth > 0 {
		return false
	}
	for selection := range types.NewMethodSet(t).Methods() {
		results := selection.Type().(*types.Signature).Results()
		if results.Len() > 0 && needsNothing(selection.Obj().(*types.Func)) {
			if first := results.At(0).Type(); e.program.Identical(first, event) || e.isStreamOf(first, event, depth+1) {
				return true
			}
		}
	}
	fields := gotype.StructOf(t)
	return fields != nil && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
		return field.Exported() && e.isStreamOf(field.Type(), event, depth+1)
	})
}

// implements reports whether the producer is a method of this name and signature.
func (p *producer) implements(method string, signature *types.Signature) bool {
	fn := p.entry.fn
	return fn.Signature.Recv() != nil && fn.Name() == method && p.home.program.Identical(fn.Signature, signature)
}

// isDecoder reports whether the producer is a method that takes one chunk.
func (p *producer) isDecoder() bool { return p.entry.isHandler() && p.entry.fn.Signature.Recv() != nil }

// passes reports whether the producer is right on a witness. If not, the mistake is its own, and is reported there.
func (p *producer) passes(witness *dialect.Witness) bool {
	if witness.Next != nil {
		return p.passes(p.entry.input.Witness(witness.Base))
	}
	t := p.trial(witness.Name)
	if !t.isRight() || slices.ContainsFunc(t.flaws, func(f *fault) bool { return f.symptom == unsigned }) {
		return false
	}
	// Its verdict may rest on another lane than the one that a consumer reads.
	return !slices.ContainsFunc(p.lanes, func(l *lane) bool {
		f, _ := l.judge(t.run, p.lanes)
		return l.mode == whole && l.carries(witness) && f != nil
	})
}
