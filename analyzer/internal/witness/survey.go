package witness

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A survey is what can be told of a package without running it.
type survey struct {
	pkg       *ssa.Package
	inModule  func(*types.Package) bool
	functions []*ssa.Function
	own       map[*ssa.Function]*traits
	reached   map[*ssa.Function]*reach
	methods   map[string][]*ssa.Function
	typeWords map[types.Type]vocabulary
	namesOf   map[*types.Var]vocabulary
	ownEvents map[*types.TypeName]bool
	words     vocabulary // of the whole package
	addresses []string   // its constants that are URLs

	constructors map[string]*ssa.Function // by the name of the type

	// writers holds the functions that change a field, outside literals. presets holds what literals give it.
	writers map[fieldKey][]*ssa.Function
	presets map[fieldKey][]ssa.Value
}

// traits are what a function, or one block of it, mentions and does.
type traits struct {
	words      vocabulary
	reads      bool // it takes things from outside, one after the other
	asks       bool // it calls code that is not here and may make a request
	setsGlobal bool // or takes the address of one, or reads one that is a map or a pointer
	calls      []*ssa.Function
	// takes holds the types of the project's own events that it takes. pulls says that it reads them from a stream.
	takes []types.Type
	pulls bool
	// decoders names the methods of interfaces by which it turns text into such events.
	decoders []string
}

// A reach is the traits of a function and of all that it may call in its package.
type reach struct {
	traits
	functions map[*ssa.Function]bool
}

// maxImplementations bounds the methods that a call through an interface is taken to reach.
const maxImplementations = 3

func newSurvey(pkg *ssa.Package, inModule func(*types.Package) bool) *survey {
	s := &survey{
		pkg:          pkg,
		inModule:     inModule,
		functions:    interp.Functions(pkg),
		own:          map[*ssa.Function]*traits{},
		reached:      map[*ssa.Function]*reach{},
		methods:      map[string][]*ssa.Function{},
		typeWords:    map[types.Type]vocabulary{},
		namesOf:      map[*types.Var]vocabulary{},
		ownEvents:    map[*types.TypeName]bool{},
		constructors: map[string]*ssa.Function{},
		writers:      map[fieldKey][]*ssa.Function{},
		presets:      map[fieldKey][]ssa.Value{},
	}
	for _, fn := range s.functions {
		if fn.Signature.Recv() != nil {
			s.methods[fn.Name()] = append(s.methods[fn.Name()], fn)
		}
		s.noteConstructor(fn)
	}
	for _, fn := range s.functions {
		t := new(traits)
		for _, block := range fn.Blocks {
			s.addBlock(t, block)
			s.noteWrites(block)
		}
		for result := range fn.Signature.Results().Variables() {
			s.addPullers(t, result.Type())
		}
		s.noteTaken(t, fn)
		s.own[fn] = t
		s.words |= t.words
	}
	return s
}

func (s *survey) addBlock(t *traits, block *ssa.BasicBlock) {
	operands := make([]*ssa.Value, 0, 8)
	for _, instr := range block.Instrs {
		for _, operand := range instr.Operands(operands[:0]) {
			switch v := (*operand).(type) {
			case *ssa.Function:
				s.addFunction(t, v)
			case *ssa.Global:
				_, loads := instr.(*ssa.UnOp)
				t.setsGlobal = t.setsGlobal || v.Pkg == s.pkg && (!loads || isShared(interp.Elem(v.Type())))
			case *ssa.Const:
				if v.Value != nil && v.Value.Kind() == constant.String {
					text := constant.StringVal(v.Value)
					if s.note(t, word(text), !storesOnly(instr)); strings.HasPrefix(text, dialect.HostScheme) {
						s.addresses = append(s.addresses, text)
					}
				}
			}
		}
		s.notePulled(t, instr)
		switch instr := instr.(type) {
		case *ssa.Field:
			t.words |= s.fieldWords(instr.X.Type(), instr.Field)
		case *ssa.FieldAddr:
			s.note(t, s.fieldWords(instr.X.Type(), instr.Field), isRead(instr))
		case *ssa.TypeAssert:
			t.words |= word(gotype.TypeName(instr.AssertedType))
		case *ssa.MakeInterface:
			s.addPullers(t, instr.X.Type())
		case *ssa.Select:
			t.reads = true
		case *ssa.UnOp:
			t.reads = t.reads || instr.Op == token.ARROW
		case ssa.CallInstruction:
			s.addCall(t, instr.Common())
		}
	}
}

func (s *survey) addFunction(t *traits, fn *ssa.Function) {
	if declared, ok := fn.Object().(*types.Func); ok && declared.Pkg() == s.pkg.Pkg {
		fn = s.pkg.Prog.FuncValue(declared.Origin()) // and not an instance or a method value
	}
	if fn != nil && fn.Pkg == s.pkg && fn.Blocks != nil {
		t.calls = append(t.calls, fn)
	}
}

func (s *survey) addCall(t *traits, call *ssa.CallCommon) {
	callee := call.Method
	if static := call.StaticCallee(); static != nil {
		callee, _ = static.Object().(*types.Func)
		if callee == nil || callee.Pkg() == s.pkg.Pkg {
			return
		}
	}
	if callee == nil {
		// An iterator, or any other function that is given a callback, may push chunks.
		pushes := slices.ContainsFunc(call.Args, func(arg ssa.Value) bool {
			return gotype.Is[*types.Signature](arg.Type())
		})
		t.reads = t.reads || pushes || call.Signature().Results().Len() == 2
		return
	}
	if candidates := s.methods[callee.Name()]; call.IsInvoke() && len(candidates) <= maxImplementations {
		t.calls = append(t.calls, candidates...)
	}
	if !isStandard(callee.Pkg()) {
		t.words |= word(callee.Name())
	}
	t.reads = t.reads || readsName.MatchString(callee.Name())
	// What is handed to another package may be read there.
	for _, arg := range call.Args {
		t.reads = t.reads || isReader(arg.Type()) || interp.FullName(gotype.Pointee(arg.Type())) == responseType
		t.asks = t.asks || isContext(arg.Type())
		if boxed, ok := arg.(*ssa.MakeInterface); ok && decodesName.MatchString(callee.Name()) {
			t.words |= s.wordsOfType(boxed.X.Type(), 0)
		} else if s.mayRead(callee) && !call.IsInvoke() {
			t.words |= s.wordsOfType(arg.Type(), 0)
		}
	}
}

// mayRead reports whether a function's own code may be run, since it is in the module.
func (s *survey) mayRead(fn *types.Func) bool {
	return fn.Pkg() != nil && s.inModule(fn.Pkg())
}

// addPullers adds the methods by which the holder of a value reads a stream from it.
func (s *survey) addPullers(t *traits, of types.Type) {
	named, ok := types.Unalias(gotype.Pointee(of)).(*types.Named)
	if !ok || named.Obj().Pkg() != s.pkg.Pkg {
		return
	}
	for method := range named.Origin().Methods() {
		if pullsName.MatchString(method.Name()) || transfersName.MatchString(method.Name()) || givesStream(method) {
			if fn := s.pkg.Prog.FuncValue(method); fn != nil && fn.Blocks != nil {
				t.calls = append(t.calls, fn)
			}
		}
	}
}

// note adds words to the package's and, if the code reads what they name, to t.
// Code that only writes a format does not take it.
func (s *survey) note(t *traits, words vocabulary, read bool) {
	if s.words |= words; read {
		t.words |= words
	}
}

// storesOnly reports whether an instruction puts its constants somewhere, and does not look for them.
func storesOnly(instr ssa.Instruction) bool {
	switch instr.(type) {
	case *ssa.Store, *ssa.MapUpdate, *ssa.MakeInterface, *ssa.Return, *ssa.Phi:
		return true
	}
	return false
}

func isRead(field *ssa.FieldAddr) bool {
	return slices.ContainsFunc(*field.Referrers(), func(user ssa.Instruction) bool {
		if inner, ok := user.(*ssa.FieldAddr); ok {
			return isRead(inner)
		}
		store, ok := user.(*ssa.Store)
		return !ok || store.Addr != field
	})
}

func (s *survey) fieldWords(owner types.Type, index int) vocabulary {
	fields, ok := gotype.Pointee(owner).Underlying().(*types.Struct)
	if !ok {
		return 0
	}
	field := fields.Field(index)
	words, known := s.namesOf[field]
	if !known {
		words = word(field.Name()) | word(jsonName(fields, index))
		if field.Pkg() != s.pkg.Pkg {
			words &^= wordBits()[signatureWord] // a type that all providers share has one for Gemini's sake
		}
		s.namesOf[field] = words
	}
	return words
}

const maxTypeDepth = 5

func (s *survey) wordsOfType(t types.Type, depth int) vocabulary {
	for i := 0; i < maxTypeDepth && interp.Elem(t) != nil; i++ {
		t = interp.Elem(t)
	}
	found, known := s.typeWords[t]
	fields, isStruct := t.Underlying().(*types.Struct)
	if known || !isStruct || depth > 4*maxTypeDepth {
		return found
	}
	s.typeWords[t] = 0
	for i := range fields.NumFields() {
		if field := fields.Field(i); field.Exported() && field.Name() != rawEventField || field.Embedded() {
			found |= s.fieldWords(t, i) | s.wordsOfType(fields.Field(i).Type(), depth+1)
		}
	}
	s.typeWords[t] = found
	return found
}

func (s *survey) reach(fn *ssa.Function) *reach {
	if r := s.reached[fn]; r != nil {
		return r
	}
	r := &reach{functions: map[*ssa.Function]bool{fn: true}}
	for work := []*ssa.Function{fn}; len(work) > 0; work = work[1:] {
		t := s.own[work[0]]
		if t == nil {
			continue
		}
		r.words |= t.words
		r.reads, r.asks, r.setsGlobal = r.reads || t.reads, r.asks || t.asks, r.setsGlobal || t.setsGlobal
		for _, callee := range t.calls {
			if !r.functions[callee] {
				r.functions[callee], work = true, append(work, callee)
			}
		}
	}
	s.reached[fn] = r
	return r
}

// isCalled reports whether another function of the package calls fn.
func (s *survey) isCalled(fn *ssa.Function) bool {
	return slices.ContainsFunc(s.functions, func(caller *ssa.Function) bool {
		return caller != fn && slices.Contains(s.own[caller].calls, fn)
	})
}

// speaks reports whether fn leads to code with all the words of an input. Any large
// reach has everyday words, so those must also meet in one function or near it.
func (s *survey) speaks(fn *ssa.Function, input *dialect.Input) bool {
	words := s.reach(fn).words
	if words&anyOf(input.Decisive) != 0 {
		return true
	}
	if speaks := words.speaks(input.Words) && !isOutspoken(words, input); !speaks || !input.Everyday {
		return speaks
	}
	for inner := range s.reach(fn).functions {
		near := s.reach(inner)
		isSmall := len(near.functions) <= maxNearReach
		if s.own[inner].words.speaks(input.Words) || isSmall && near.words.speaks(input.Words) {
			return true
		}
	}
	return false
}

// isOutspoken reports whether words that fit an input are better explained by another format's stream.
func isOutspoken(words vocabulary, input *dialect.Input) bool {
	isTold := func(input *dialect.Input) bool { return input.Telling == "" || words&anyOf(input.Telling) != 0 }
	return !isTold(input) && slices.ContainsFunc(dialect.Formats, func(other *dialect.Format) bool {
		return !other.Stream.Everyday && words.speaks(other.Stream.Words) && isTold(&other.Stream)
	})
}

// isMessage reports whether t is a struct with a role.
func (s *survey) isMessage(t types.Type) bool {
	fields := gotype.StructOf(t)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		if s.fieldWords(t, i)&anyOf(dialect.RoleField) != 0 {
			return true
		}
	}
	return false
}
