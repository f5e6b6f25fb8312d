package library

import "go/types"

// Logs reports whether fn belongs to a logger, whose model shows nothing to the World.
func Logs(fn *types.Func) bool { return loggingModel(fn) != nil }
