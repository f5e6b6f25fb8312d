// Package library models, for the machine, the functions that have no body:
// the standard library, and the modules that stream code commonly uses.
//
// A model does what the function does, or refuses. Tests compare them with the real ones.
package library

import (
	"go/types"
	"maps"
	"sync"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// models maps the full name of a function, such as "(*strings.Builder).Len", to its model.
type models map[string]interp.Model

// Models is the [interp.Library] of all of them.
type Models struct{}

var byName = sync.OnceValue(func() models {
	all := standardModels()
	maps.Copy(all, encodingModels())
	return all
})

// Func implements [interp.Library].
func (Models) Func(fn *types.Func) interp.Model {
	if model := byName()[fn.FullName()]; model != nil {
		return model
	}
	if model := loggingModel(fn); model != nil {
		return model
	}
	return sdkModel(fn)
}

// Var implements [interp.Library].
func (Models) Var(m *interp.Machine, v *types.Var) interp.Value {
	if value := moduleVar(m, v); value != nil {
		return value
	}
	return standardVar(m, v)
}
