package wrongindex

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A keyring accounts for a number that is about to become the fragment's index, and for the maps that it keys.
type keyring struct {
	*edit.Fix
	handler ast.Node    // runs once for each fragment
	region  edit.Region // of handler
	ofChunk func(list ast.Expr) bool
	checked token.Pos // the end of a test that refuses a key out of range, if there is one
}

func newKeyring(fix *edit.Fix, handler ast.Node, ofChunk func(ast.Expr) bool) keyring {
	return keyring{Fix: fix, handler: handler, region: fix.Reach(handler), ofChunk: ofChunk}
}

// sort returns the mentions of a key that stand for the call. The others must mean the position itself.
//
//	calls[i].Arguments += … // the call
//	if i > 0 && frags[i-1] == tc { // the position
func (k *keyring) sort(mentions []ast.Expr, choice bool) (calls []ast.Expr) {
	if k.checked = k.rangeCheck(k.Follow(mentions...)); k.checked.IsValid() {
		return mentions
	}
	stepped := false
	for _, mention := range mentions {
		switch {
		case k.UseOf(mention).Kind == edit.Written:
			stepped = true
		case k.meansCall(mention):
			k.Require(!stepped) // the fallback is read before the step
			calls = append(calls, mention)
		case choice:
			k.Account(k.Follow(mention).Uses(), func(use edit.Use) bool { return use.Kind == edit.Logged })
		default:
			k.accountPosition(mention)
		}
	}
	return calls
}

// meansCall reports whether the value keys a map that outlasts the chunk, is searched for, or becomes an index.
func (k keyring) meansCall(mention ast.Expr) bool {
	trail := k.follow(mention)
	return trail.Any(func(use edit.Use) bool {
		switch use.Kind {
		case edit.Key:
			return gotype.KeyOf(k.Info.TypeOf(use.Other)) != nil && !k.ofChunk(use.Other)
		case edit.Compared:
			return use.Other != nil && trail.Gives(use.Other) && k.Target(use.Other) != k.Target(use.Expr)
		}
		return use.Kind == edit.Copied && isIndex(use.To)
	})
}

func isIndex(field *types.Var) bool {
	return field != nil && field.IsField() && strings.HasSuffix(gotype.Fold(field.Name()), dialect.IndexField)
}

// follow goes on from a field to a struct that is a key itself, as in calls[slot{choice, i}].
func (k keyring) follow(exprs ...ast.Expr) *edit.Trail {
	trail := k.Follow(exprs...)
	for use := range trail.Uses() {
		if use.Kind != edit.Copied || use.To == nil || !use.To.IsField() {
			continue
		}
		literal := edit.Enclosing[*ast.CompositeLit](k.Fix, use.Expr)
		if literal != nil && k.Follow(literal).Any(func(use edit.Use) bool { return use.Kind == edit.Key }) {
			trail.Add(literal)
		}
	}
	return trail
}

// accountPosition accepts the uses that are about the chunk alone.
func (k keyring) accountPosition(mention ast.Expr) {
	trail := k.Follow(mention)
	k.Account(trail.Uses(), func(use edit.Use) bool {
		switch use.Kind {
		case edit.Computed:
			result, ok := use.In.(ast.Expr)
			if ok {
				trail.Add(result)
			}
			return ok && k.steady(use.Other)
		case edit.Key, edit.Bound:
			return use.Other != nil && k.ofChunk(use.Other)
		case edit.Compared:
			return k.steady(use.Other)
		}
		return use.Is(edit.Copied, edit.Written, edit.Logged)
	})
}

// steady reports whether expr owes nothing to earlier chunks: it is a limit, or is about this chunk.
func (k keyring) steady(expr ast.Expr) bool {
	if expr == nil {
		return true
	}
	if length, ok := expr.(*ast.CallExpr); ok && k.Name(length) == libcall.Len {
		return k.ofChunk(length.Args[0])
	}
	if sum, ok := ast.Unparen(expr).(*ast.BinaryExpr); ok {
		return k.steady(sum.X) && k.steady(sum.Y)
	}
	if k.Info.Types[expr].Value != nil || k.ofChunk(expr) {
		return true
	}
	limit := k.Target(expr)
	return limit != nil && !slices.ContainsFunc(k.Changed(k.region), func(place ast.Expr) bool {
		return k.Target(place) == limit
	})
}

// account accepts the new keys if every map that they reach has no others, and nothing takes its keys for dense.
// slots are the lookups that the fragments go to.
func (k keyring) account(exprs, slots []ast.Expr) bool {
	keys, tables := k.follow(exprs...), k.Aliases()
	for size := -1; size < keys.Len()+tables.Len(); {
		size = keys.Len() + tables.Len()
		for use := range keys.Uses() {
			if use.Kind == edit.Key && gotype.KeyOf(k.Info.TypeOf(use.Other)) != nil {
				tables.AddPlace(use.Other)
			}
		}
		for use := range tables.Uses() {
			if use.Kind == edit.Ranged {
				keys.AddKeys(use)
			}
		}
	}
	calls := k.Aliases()
	for _, slot := range slots {
		if lookup, ok := slot.(*ast.IndexExpr); ok {
			calls.AddPlace(lookup.X)
		}
	}
	return k.Account(keys.Uses(), func(use edit.Use) bool { return k.understandsKey(keys, use) }) &&
		k.Account(tables.Uses(), func(use edit.Use) bool {
			return k.understandsTable(keys, use) || isProduct(calls, use)
		})
}

// isProduct reports whether use is a function's taking or returning the map of calls itself, which is what the
// fix mends.
func isProduct(calls *edit.Trail, use edit.Use) bool {
	_, signature := use.In.(*ast.FuncDecl)
	return signature && calls.Any(func(own edit.Use) bool { return own == use })
}

func (k keyring) understandsKey(keys *edit.Trail, use edit.Use) bool {
	switch use.Kind {
	case edit.Key:
		// A wire index may be negative or huge, so it subscripts no slice unchecked.
		return gotype.KeyOf(k.Info.TypeOf(use.Other)) != nil || k.isChecked(use) && k.growsTo(keys, use.Other)
	case edit.Compared:
		if _, grows := k.Parent(use.In).(*ast.ForStmt); k.checked.IsValid() && (grows || use.Pos() < k.checked) {
			return true
		}
		return use.Other != nil && (keys.Gives(use.Other) || isNegative(use.Other)) || k.TestsNil(use)
	case edit.Written:
		return k.Starts(use) || isNegative(use.Other)
	case edit.Copied, edit.Selected, edit.Sorted:
		return true
	case edit.Unknown, edit.Passed, edit.Logged, edit.Encoded:
		// Once the chunk is over, a key can only mean its call.
		return !k.region.Has(use.Expr) || use.Kind == edit.Logged && use.Pos() < k.checked
	}
	return false
}

// isNegative reports whether expr is a mark for no call, such as -1.
func isNegative(expr ast.Expr) bool {
	negation, ok := expr.(*ast.UnaryExpr)
	return ok && negation.Op == token.SUB
}

func (k keyring) understandsTable(keys *edit.Trail, use edit.Use) bool {
	switch use.Kind {
	case edit.Subscripted, edit.Deleted:
		return use.Other == nil || keys.Gives(use.Other)
	case edit.Written:
		return k.Starts(use)
	}
	call, isCall := use.In.(*ast.CallExpr)
	return use.Is(edit.Copied, edit.Measured, edit.Ranged) || k.TestsNil(use) ||
		isCall && k.Name(call) == libcall.MapValues
}
