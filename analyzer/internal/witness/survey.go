package witness

import (
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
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
	words     vocabulary // of the whole package

	constructors map[string]*ssa.Function // by the name of the type

	// writers holds the functions that change a field, outside literals. presets holds what literals give it.
	writers map[fieldKey][]*ssa.Function
	presets map[fieldKey][]ssa.Value
}

// A fieldKey names a field in every package's view of its struct.
type fieldKey struct {
	pkg, owner, name string // the owner is "" for a struct that has no name
}

func keyOf(owner types.Type, index int) fieldKey {
	owner = types.Unalias(interp.Deref(owner))
	fields, ok := owner.Underlying().(*types.Struct)
	if !ok || fields.Field(index).Pkg() == nil {
		return fieldKey{}
	}
	key := fieldKey{pkg: fields.Field(index).Pkg().Path(), name: fields.Field(index).Name()}
	if named, ok := owner.(*types.Named); ok {
		key.owner = named.Obj().Name()
	}
	return key
}

// traits are what a function, or one block of it, mentions and does.
type traits struct {
	words      vocabulary
	reads      bool // it takes things from outside, one after the other
	asks       bool // it calls code that is not here and may make a request
	setsGlobal bool // or takes the address of one, or reads one that is a map or a pointer
	calls      []*ssa.Function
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
		pkg: pkg, inModule: inModule, functions: interp.Functions(pkg),
		own: map[*ssa.Function]*traits{}, reached: map[*ssa.Function]*reach{},
		methods: map[string][]*ssa.Function{}, typeWords: map[types.Type]vocabulary{}, namesOf: map[*types.Var]vocabulary{},
		constructors: map[string]*ssa.Function{},
		writers:      map[fieldKey][]*ssa.Function{}, presets: map[fieldKey][]ssa.Value{},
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
		s.own[fn] = t
		s.words |= t.words
	}
	return s
}

func (s *survey) noteConstructor(fn *ssa.Function) {
	if !isConstructor(fn) || fn.Signature.Results().Len() == 0 || fn.TypeParams().Len() > 0 {
		return
	}
	made := fn.Signature.Results().At(0).Type()
	if _, isStruct := interp.Deref(made).Underlying().(*types.Struct); !isStruct || packageOf(made) != s.pkg.Pkg {
		return
	}
	if best := s.constructors[shortName(made)]; best == nil || len(fn.Params) < len(best.Params) {
		s.constructors[shortName(made)] = fn
	}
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
					s.note(t, word(constant.StringVal(v.Value)), !storesOnly(instr))
				}
			}
		}
		switch instr := instr.(type) {
		case *ssa.Field:
			t.words |= s.fieldWords(instr.X.Type(), instr.Field)
		case *ssa.FieldAddr:
			s.note(t, s.fieldWords(instr.X.Type(), instr.Field), isRead(instr))
		case *ssa.TypeAssert:
			t.words |= word(shortName(instr.AssertedType))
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
	callee, _ := call.Method, call.Value
	if static := call.StaticCallee(); static != nil {
		callee, _ = static.Object().(*types.Func)
		if callee == nil || callee.Pkg() == s.pkg.Pkg {
			return
		}
	}
	if callee == nil {
		t.reads = t.reads || yielded(call.Value.Type()) != nil || call.Signature().Results().Len() == 2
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
		t.reads = t.reads || isReader(arg.Type()) || interp.FullName(interp.Deref(arg.Type())) == "net/http.Response"
		t.asks = t.asks || interp.FullName(arg.Type()) == "context.Context"
		if boxed, ok := arg.(*ssa.MakeInterface); ok && (callee.Name() == "Unmarshal" || callee.Name() == "Decode") {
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
	named, ok := types.Unalias(interp.Deref(of)).(*types.Named)
	if !ok || named.Obj().Pkg() != s.pkg.Pkg {
		return
	}
	for method := range named.Origin().Methods() {
		if pullsName.MatchString(method.Name()) || method.Name() == "Read" || method.Name() == "Write" || givesStream(method) {
			if fn := s.pkg.Prog.FuncValue(method); fn != nil && fn.Blocks != nil {
				t.calls = append(t.calls, fn)
			}
		}
	}
}

// note adds words to the package's and, if the code reads what they name, to t. Code that only writes a format does not take it.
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
	fields, ok := interp.Deref(owner).Underlying().(*types.Struct)
	if !ok {
		return 0
	}
	field := fields.Field(index)
	words, known := s.namesOf[field]
	if !known {
		words = word(field.Name()) | word(jsonName(fields, index))
		s.namesOf[field] = words
	}
	return words
}

// jsonName returns the name in a field's json tag, or "".
func jsonName(fields *types.Struct, index int) string {
	name, _, _ := strings.Cut(reflect.StructTag(fields.Tag(index)).Get("json"), ",")
	return name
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
		if field := fields.Field(i); field.Exported() && field.Name() != "JSON" || field.Embedded() {
			found |= s.fieldWords(t, i) | s.wordsOfType(fields.Field(i).Type(), depth+1)
		}
	}
	s.typeWords[t] = found
	return found
}

// noteWrites records the fields that a block sets, or whose map it fills.
func (s *survey) noteWrites(block *ssa.BasicBlock) {
	for _, instr := range block.Instrs {
		var target, value ssa.Value
		switch instr := instr.(type) {
		case *ssa.Store:
			target, value = instr.Addr, instr.Val
		case *ssa.MapUpdate:
			target = loadedFrom(instr.Map)
		}
		if element, ok := target.(*ssa.IndexAddr); ok {
			target, value = loadedFrom(element.X), nil
		}
		field, ok := target.(*ssa.FieldAddr)
		if !ok {
			continue
		}
		if key := keyOf(field.X.Type(), field.Field); value != nil && isFresh(field.X) {
			s.presets[key] = append(s.presets[key], value)
		} else {
			s.writers[key] = append(s.writers[key], block.Parent())
		}
	}
}

func loadedFrom(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		return load.X
	}
	return nil
}

// isFresh reports whether address points into a composite literal.
func isFresh(address ssa.Value) bool {
	for {
		switch v := address.(type) {
		case *ssa.FieldAddr:
			address = v.X
		case *ssa.IndexAddr:
			address = v.X
		case *ssa.Alloc:
			return v.Comment == "complit" || v.Comment == "slicelit"
		default:
			return false
		}
	}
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

func shortName(t types.Type) string {
	name := interp.FullName(interp.Deref(t))
	return name[strings.LastIndex(name, ".")+1:]
}

func isStandard(pkg *types.Package) bool {
	if pkg == nil {
		return true
	}
	host, _, _ := strings.Cut(pkg.Path(), "/")
	return !strings.Contains(host, ".") && standardRoots[host]
}

// standardRoots is needed because a module's path need not have a dot either.
var standardRoots = func() map[string]bool {
	roots := map[string]bool{}
	for root := range strings.FieldsSeq("bufio bytes cmp compress container context crypto database encoding errors fmt " +
		"hash html io iter log maps math mime net os path reflect regexp runtime slices sort strconv strings sync text time unicode") {
		roots[root] = true
	}
	return roots
}()

func methodOf(t types.Type, name string) *types.Func {
	object, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
	method, _ := object.(*types.Func)
	return method
}

// isReader reports whether t is an io.Reader.
func isReader(t types.Type) bool {
	read := methodOf(t, "Read")
	return read != nil && read.Signature().Params().Len() == 1 && isText(read.Signature().Params().At(0).Type())
}

// yielded returns the parameters of the yield function, if t is an iterator.
func yielded(t types.Type) *types.Tuple {
	seq, ok := t.Underlying().(*types.Signature)
	if !ok || seq.Params().Len() != 1 || seq.Results().Len() != 0 {
		return nil
	}
	yield, ok := seq.Params().At(0).Type().Underlying().(*types.Signature)
	if !ok || yield.Params().Len() == 0 || yield.Results().Len() != 1 {
		return nil
	}
	return yield.Params()
}

// givesStream reports whether a method needs nothing and returns a channel or an iterator.
func givesStream(method *types.Func) bool {
	results := method.Signature().Results()
	if results.Len() == 0 || !needsNothing(method) {
		return false
	}
	_, isChan := results.At(0).Type().Underlying().(*types.Chan)
	return isChan || yielded(results.At(0).Type()) != nil
}

// needsNothing reports whether a method has no parameter but a context.
func needsNothing(method *types.Func) bool {
	for param := range method.Signature().Params().Variables() {
		if interp.FullName(param.Type()) != "context.Context" {
			return false
		}
	}
	return true
}
