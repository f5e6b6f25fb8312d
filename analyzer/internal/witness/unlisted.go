package witness

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/relevance"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// A census makes a report list each function that builds calls once: as a place, or under one.
type census struct {
	*engine
	accounted map[token.Pos]bool // by the position of the name
}

// account folds the places that were only guesses, and adds those that were never tried.
// The report has a place for each of all, in order.
func (e *engine) account(report *runs.Report, all []*examined) {
	c := &census{engine: e, accounted: map[token.Pos]bool{}}
	placeOf := map[*examined]*runs.Place{}
	for i, x := range all {
		place := report.Places[i]
		if placeOf[x], place.Folded = place, !x.calibrated; x.calibrated {
			c.add(place)
		}
	}
	for _, x := range bestFailures(all) {
		c.unfold(x, placeOf[x])
	}
	for _, decl := range c.builders() {
		if !c.accounted[decl.Name.Pos()] {
			report.Places = append(report.Places, c.untried(decl, all))
		}
	}
}

func (c *census) add(place *runs.Place) {
	c.accounted[place.Pos] = true
	for _, pos := range place.Through {
		c.accounted[pos] = true
	}
}

// bestFailures returns the try that got furthest with each function that has no verdict, callees first.
func bestFailures(all []*examined) (best []*examined) {
	for _, x := range all {
		if x.calibrated || slices.ContainsFunc(all, x.isSettledBy) {
			continue
		}
		i := slices.IndexFunc(best, func(other *examined) bool { return other.entry.fn == x.entry.fn })
		if i < 0 {
			best = append(best, x)
		} else if x.isLikelierThan(best[i]) {
			best[i] = x
		}
	}
	slices.SortStableFunc(best, func(a, b *examined) int {
		return len(a.entry.reach.functions) - len(b.entry.reach.functions)
	})
	return best
}

// takesPieces reports whether the entry has the words of fragments, which no other input shares.
func (x *examined) takesPieces() bool {
	return x.entry.isStream() && !x.entry.format.WholeCalls || x.entry.producer != nil
}

// isSettledBy reports whether the verdict on other shows that x was a wrong guess. One
// on a history or a reply says nothing of a function that reads a stream as well.
func (x *examined) isSettledBy(other *examined) bool {
	covers := other.calibrated && (other.entry.fn == x.entry.fn || other.ran[x.entry.fn])
	return covers && (other.entry.isStream() || !x.takesPieces())
}

func (x *examined) isLikelierThan(other *examined) bool {
	if x.takesPieces() != other.takesPieces() {
		return x.takesPieces()
	}
	if isFed := x.entry.producer != nil; isFed != (other.entry.producer != nil) {
		return isFed
	}
	// Inputs differ in length, so only whether the code looked at a call counts.
	return x.base.touched && !other.base.touched
}

// unfold lists a failed try, unless the function only calls others that are listed.
func (c *census) unfold(x *examined, place *runs.Place) {
	reached, callsListed := map[token.Pos]bool{}, false
	for fn := range x.entry.reach.functions {
		reached[fn.Pos()] = true
		callsListed = callsListed || fn != x.entry.fn && c.accounted[fn.Pos()]
	}
	builds := false
	for _, decl := range c.builders() {
		switch pos := decl.Name.Pos(); {
		case pos == place.Pos:
			builds = true
		case reached[pos] && !c.accounted[pos]:
			place.Through = append(place.Through, pos)
		}
	}
	// A loop around a listed handler can lose calls by itself.
	isReader := x.takesPieces() && (!callsListed || c.ownTraits(x.entry.fn).reads && x.base.fed > 0)
	if builds || len(place.Through) > 0 || isReader {
		place.Folded = false
		c.add(place)
	}
}

// untried returns the place of a function that was no entry, and that no entry leads to.
func (c *census) untried(decl *ast.FuncDecl, all []*examined) *runs.Place {
	place := &runs.Place{Pos: decl.Name.Pos(), Func: runs.FuncName(decl)}
	fn := c.codeOf(decl)
	if fn == nil {
		place.Reason, place.LostAt = c.typeError(decl)
		return place
	}
	words := c.survey.reach(fn).words
	isSpoken := func(f *dialect.Format) bool { return words.speaks(f.Stream.Words) }
	if i := slices.IndexFunc(dialect.Formats, isSpoken); i >= 0 {
		place.Format = dialect.Formats[i]
	}
	inner := slices.IndexFunc(all, func(x *examined) bool {
		return x.calibrated && x.entry.isStream() && c.survey.reach(fn).functions[x.entry.fn]
	})
	switch {
	case fn.TypeParams().Len() > 0:
		place.Reason = "it is generic, and no function that could be run calls it"
	case c.exhausted():
		place.Reason = "a limit: the package's runs took too many steps"
	case inner >= 0:
		place.Reason = "runs end at " + all[inner].entry.fn.Name() + ", whose calls it takes"
	case place.Format != nil:
		place.Reason = "no parameter or call was found through which to give it a stream"
	default:
		place.Reason = "no input of a known format leads to it, as when calls come in the project's own types"
	}
	return place
}

// codeOf returns nil if a function has no SSA form.
func (e *engine) codeOf(decl *ast.FuncDecl) *ssa.Function {
	if object, ok := e.pass.TypesInfo.Defs[decl.Name].(*types.Func); ok {
		if fn := e.survey.pkg.Prog.FuncValue(object); fn != nil && fn.Blocks != nil {
			return fn
		}
	}
	return nil
}

// ownTraits returns those of a function and of its literals.
func (e *engine) ownTraits(fn *ssa.Function) (all traits) {
	if own := e.survey.own[fn]; own != nil {
		all.words, all.reads = own.words, own.reads
	}
	for _, literal := range fn.AnonFuncs {
		inner := e.ownTraits(literal)
		all.words, all.reads = all.words|inner.words, all.reads || inner.reads
	}
	return all
}

func (c *census) typeError(decl *ast.FuncDecl) (reason string, at token.Pos) {
	for _, err := range c.pass.TypeErrors {
		if !err.Soft && decl.Pos() <= err.Pos && err.Pos < decl.End() {
			return "a type error: " + err.Msg, err.Pos
		}
	}
	// The checker keeps quiet about what follows from a missing import, or from cgo.
	for node := range ast.Preorder(decl) {
		if selector, ok := node.(*ast.SelectorExpr); ok && c.pass.TypesInfo.ObjectOf(selector.Sel) == nil {
			return "a type error: the type of " + types.ExprString(selector) + " is not known", selector.Pos()
		}
	}
	return "a type error: it uses types that could not be loaded", token.NoPos
}

func (e *engine) findBuilders() (found []*ast.FuncDecl) {
	for _, file := range e.pass.Files {
		if e.isTest(file.Pos()) || ast.IsGenerated(file) {
			continue
		}
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Body == nil || codecName.MatchString(decl.Name.Name) {
				continue
			}
			if e.buildsCalls(decl) || e.seesFragments(decl) {
				found = append(found, decl)
			}
		}
	}
	return found
}

// seesFragments reports whether a function has the words of a format that splits calls.
func (e *engine) seesFragments(decl *ast.FuncDecl) bool {
	fn := e.codeOf(decl)
	if fn == nil {
		return false
	}
	words := e.ownTraits(fn).words
	return slices.ContainsFunc(dialect.Formats, func(f *dialect.Format) bool {
		return !f.WholeCalls && words.speaks(f.Stream.Words)
	})
}

// buildsCalls reports whether a function speaks of tool calls, and writes one or its arguments, or
// returns a list of them. To read one is not enough. It goes by syntax, as some code has no SSA form.
//
//	calls[i].Arguments += piece
//	out <- Event{ToolCall: call}
//	sjson.Set(chunk, "function.arguments", piece)
func (e *engine) buildsCalls(decl *ast.FuncDecl) bool {
	speaks, writes := false, returnsCalls(decl)
	write := func(name string, value ast.Expr) {
		writes = writes || (namesCall(name) || argumentsName.MatchString(name)) && !e.isSetting(value)
	}
	for node := range ast.Preorder(decl) {
		switch node := node.(type) {
		case *ast.Ident:
			speaks = speaks || relevance.Mentions(node.Name)
			writes = writes || e.namesFragment(node)
		case *ast.SelectorExpr:
			speaks = speaks || relevance.Mentions(e.typeName(node.X))
		case *ast.BasicLit:
			speaks = speaks || relevance.Mentions(node.Value)
			if !strings.Contains(node.Value, " ") && strings.ContainsAny(node.Value, ".{") {
				write(node.Value, node)
			}
		case *ast.CompositeLit:
			writes = writes || len(node.Elts) > 0 && namesCall(e.typeName(node))
		case *ast.KeyValueExpr:
			write(lastName(node.Key), node.Value)
		case *ast.AssignStmt:
			_, isVariable := node.Lhs[0].(*ast.Ident)
			if !isVariable || node.Tok == token.ADD_ASSIGN || isAppend(node.Rhs[0]) {
				write(lastName(node.Lhs[0]), node.Lhs[0])
			}
		case *ast.CallExpr:
			if method, ok := node.Fun.(*ast.SelectorExpr); ok && writesName.MatchString(method.Sel.Name) {
				write(lastName(method.X), method.X)
			}
		}
	}
	return speaks && writes
}

func namesCall(name string) bool { return relevance.Mentions(name) && !settingName.MatchString(name) }

// namesFragment reports whether name is a constant such as EventToolCallDelta, on which code routes pieces.
func (e *engine) namesFragment(name *ast.Ident) bool {
	_, isConstant := e.pass.TypesInfo.Uses[name].(*types.Const)
	return isConstant && namesCall(name.Name) && streamingName.MatchString(name.Name)
}

// isSetting reports whether a value is nil, a flag, a count or a hook, which can hold no part of a call.
func (e *engine) isSetting(value ast.Expr) bool {
	t := e.pass.TypesInfo.TypeOf(value)
	if t == nil {
		return false
	}
	_, isHook := t.Underlying().(*types.Signature)
	return isHook || e.pass.TypesInfo.Types[value].IsNil() || gotype.IsBasic(t, types.IsBoolean|types.IsNumeric)
}

func returnsCalls(decl *ast.FuncDecl) bool {
	return decl.Type.Results != nil && slices.ContainsFunc(decl.Type.Results.List, func(result *ast.Field) bool {
		list, ok := result.Type.(*ast.ArrayType)
		if !ok {
			return false
		}
		_, isGeneric := list.Elt.(*ast.MapType)
		return namesCall(lastName(list.Elt)) || isGeneric && namesCall(decl.Name.Name)
	})
}

func (e *engine) typeName(expr ast.Expr) string {
	if t := e.pass.TypesInfo.TypeOf(expr); t != nil {
		return gotype.TypeName(t)
	}
	return ""
}

// lastName returns the field, variable or constant key that an expression ends in.
func lastName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.BasicLit:
		return strings.Trim(expr.Value, "`\"")
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.StarExpr:
		return lastName(expr.X)
	case *ast.IndexExpr:
		key, _ := expr.Index.(*ast.BasicLit)
		if key != nil && key.Kind == token.STRING {
			return lastName(key)
		}
		return lastName(expr.X)
	}
	return ""
}

func isAppend(expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	return ok && lastName(call.Fun) == appendBuiltin
}
