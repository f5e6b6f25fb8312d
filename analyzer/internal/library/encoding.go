package library

import (
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func encodingModels() models { return models{} }

func sdkModel(*types.Func) interp.Model { return nil }
