package library

import (
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func standardModels() models { return models{} }

func standardVar(m *interp.Machine, v *types.Var) interp.Value {
	if v.Pkg().Path() == "io" && v.Name() == "EOF" {
		return EOF(m)
	}
	return nil
}

// NewError returns an error as errors.New does.
func NewError(text string) interp.Iface {
	methods := map[string]interp.Model{"Error": func(*interp.Call) interp.Value { return text }}
	return (&interp.Object{Name: "errors.errorString", Methods: methods, State: text}).Iface()
}

// EOF returns io.EOF.
func EOF(m *interp.Machine) interp.Iface {
	return m.Static("io.EOF", func() interp.Value { return NewError("EOF") }).(interp.Iface)
}

// errorFromHost converts an error of the host's library.
func errorFromHost(m *interp.Machine, err error) interp.Iface {
	switch {
	case err == nil:
		return interp.Iface{}
	case err.Error() == "EOF":
		return EOF(m)
	}
	return NewError(err.Error())
}
