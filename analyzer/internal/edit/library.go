package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// Name returns the full name of what call runs, such as "len" or "maps.Keys", or "" for a function value.
func (e *Editor) Name(call *ast.CallExpr) string {
	switch callee := typeutil.Callee(e.Info, call).(type) {
	case *types.Builtin:
		return callee.Name()
	case *types.Func:
		return strings.TrimPrefix(callee.FullName(), "golang.org/x/exp/")
	}
	return ""
}

// What library functions do with their arguments, by full name.
var (
	// sameElements return the elements of their first argument.
	sameElements = []string{
		"slices.Sorted", "slices.Collect", "slices.Clone", "slices.Values", "maps.Values", "maps.Clone",
	}
	// sorters rearrange their first argument.
	sorters = []string{
		"sort.Ints", "sort.Slice", "sort.SliceStable", "slices.Sort", "slices.SortFunc", "slices.SortStableFunc",
	}
	// comparers compare their arguments, or the elements of those.
	comparers = []string{
		"reflect.DeepEqual", "cmp.Compare", "cmp.Less", "bytes.Equal", "maps.Equal",
		"slices.Contains", "slices.Index", "slices.Equal", "slices.Compact",
	}
	// pureFunctions and the functions of purePackages change nothing, and give one result for one input.
	pureFunctions = []string{
		"len", "cap", "min", "max", "make", "new", "fmt.Sprint", "fmt.Sprintf",
		"(*strings.Builder).String", "(*strings.Builder).Len",
		"(*bytes.Buffer).String", "(*bytes.Buffer).Len", "(*bytes.Buffer).Bytes",
	}
	purePackages = []string{"strings", "strconv", "bytes", "cmp"}
	// pureModules are pure in their methods too.
	pureModules = []string{"github.com/tidwall/gjson", "github.com/aws/aws-sdk-go-v2/aws", "github.com/samber/lo"}
	loggers     = []string{"log", "slog", "zap", "zerolog", "logrus", "klog"}
	logVerbs    = []string{"print", "debug", "info", "warn", "error", "trace", "log", "fatal"}
)

// libraryUse tells what a call that leaves the package does with its arguments.
func (e *Editor) libraryUse(call *ast.CallExpr) Kind {
	callee, _ := typeutil.Callee(e.Info, call).(*types.Func)
	if callee == nil || callee.Pkg() == nil {
		return Passed
	}
	switch name := callee.Name(); {
	case slices.Contains(sorters, e.Name(call)):
		return Sorted
	case slices.Contains(comparers, e.Name(call)):
		return Compared
	case strings.HasPrefix(name, "Unmarshal"), name == "Decode", name == "ReadJSON":
		return Decoded
	case strings.HasPrefix(name, "Marshal"), name == "Encode", name == "WriteJSON":
		return Encoded
	case logs(callee):
		return Logged
	}
	return Passed
}

// logs reports whether callee belongs to a logger, or has the name and the signature of a logger's method.
func logs(callee *types.Func) bool {
	if slices.Contains(loggers, path.Base(callee.Pkg().Path())) {
		return true
	}
	return callee.Signature().Variadic() && slices.ContainsFunc(logVerbs, func(verb string) bool {
		return strings.HasPrefix(strings.ToLower(callee.Name()), verb)
	})
}

// Pure reports whether evaluating expr once more, or once less, changes nothing.
func (e *Editor) Pure(expr ast.Expr) bool {
	region := e.Reach(expr)
	return len(e.Effects(region)) == 0 && !slices.ContainsFunc(region.Nodes, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			return e.Callee(node) == nil && !e.pureCall(node)
		case *ast.UnaryExpr:
			return node.Op == token.ARROW
		case *ast.SendStmt, *ast.GoStmt:
			return true
		}
		return false
	})
}

// Effects returns the places that a region changes, less the local variables of its own functions.
func (e *Editor) Effects(r Region) []ast.Expr {
	return slices.DeleteFunc(e.Changed(r), func(place ast.Expr) bool {
		v := e.Root(place)
		_, whole := place.(*ast.Ident)
		if v == nil {
			return whole // the blank identifier
		}
		return (whole || v.Kind() == types.LocalVar && !Is[*types.Pointer](v.Type())) && r.Has(e.Declaration(v))
	})
}

func (e *Editor) pureCall(call *ast.CallExpr) bool {
	if e.wrapped(call) != nil || slices.Contains(pureFunctions, e.Name(call)) {
		return true
	}
	callee, _ := typeutil.Callee(e.Info, call).(*types.Func)
	if callee == nil || callee.Pkg() == nil {
		return false
	}
	if slices.Contains(pureModules, callee.Pkg().Path()) {
		return true
	}
	if receiver := callee.Signature().Recv(); receiver != nil {
		// A generated getter: GetName for the field Name.
		field, _, _ := types.LookupFieldOrMethod(receiver.Type(), true, nil, strings.TrimPrefix(callee.Name(), "Get"))
		_, isField := field.(*types.Var)
		return isField && len(call.Args) == 0
	}
	return slices.Contains(purePackages, callee.Pkg().Path())
}

// IsEmpty reports whether expr gives nil, an empty text, or a new map, list or builder with nothing in it.
func (e *Editor) IsEmpty(expr ast.Expr) bool {
	switch expr := e.Bare(expr).(type) {
	case *ast.CompositeLit:
		return len(expr.Elts) == 0
	case *ast.CallExpr:
		return e.Name(expr) == "make" || e.Name(expr) == "new"
	case *ast.SliceExpr:
		return expr.High != nil && e.IsConstant(expr.High, "0")
	default:
		return e.Info.Types[expr].IsNil() || e.IsConstant(expr, `""`)
	}
}

// IsConstant reports whether expr is a constant with the given value, as Go writes it.
func (e *Editor) IsConstant(expr ast.Expr, value string) bool {
	constant := e.Info.Types[e.Bare(expr)].Value
	return constant != nil && constant.ExactString() == value
}
