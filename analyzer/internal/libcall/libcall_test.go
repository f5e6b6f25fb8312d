package libcall_test

import (
	"go/token"
	"go/types"
	"testing"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

func named(path, name string) *types.Named {
	return types.NewNamed(types.NewTypeName(token.NoPos, types.NewPackage(path, "p"), name, nil), &types.Struct{}, nil)
}

func TestOf(t *testing.T) {
	for _, test := range []struct {
		path, receiver, name string
		want                 libcall.Effect
	}{
		{"fmt", "", "Println", libcall.Logs},
		{"fmt", "", "Fprintf", libcall.Outputs},
		{"strings", "", "Contains", libcall.Reads},
		{"strings", "Builder", "WriteString", libcall.Appends},
		{"strings", "Builder", "String", libcall.Content},
		{"slices", "", "Reverse", libcall.Reorders},
		{"go.uber.org/zap", "", "String", libcall.Logs},
		{"k8s.io/klog/v2", "", "V", libcall.Logs},
		{"example.com/fastjson", "", "UnmarshalString", libcall.Decodes},
		{"example.com/util", "Logger", "Debugf", libcall.Logs},
		{"example.com/util", "", "SortCalls", libcall.Sorts},
		{"example.com/catalog", "", "Add", libcall.Unknown},
		{"example.com/util", "", "Login", libcall.Unknown},
		{"example.com/util", "Builder", "Reset", libcall.Unknown},
	} {
		var receiver *types.Var
		if test.receiver != "" {
			receiver = types.NewVar(token.NoPos, nil, "r", types.NewPointer(named(test.path, test.receiver)))
		}
		signature := types.NewSignatureType(receiver, nil, nil, nil, nil, false)
		fn := types.NewFunc(token.NoPos, types.NewPackage(test.path, "p"), test.name, signature)
		if got := libcall.Of(fn, test.name); got != test.want {
			t.Errorf("%s %s.%s has effect %d, want %d", test.path, test.receiver, test.name, got, test.want)
		}
	}
	if !libcall.Of(nil, "Add").MayWrite() || libcall.Of(nil, "Infof").MayWrite() {
		t.Error("with no declaration, only a conventional name says that a function does not write")
	}
}

func TestClassOf(t *testing.T) {
	for typ, want := range map[types.Type]libcall.Class{
		types.NewPointer(named("bytes", "Buffer")):           libcall.Buffer,
		named("example.com/sdk/v3/packages/param", "Opt"):    libcall.Optional,
		types.Universe.Lookup("error").Type():                libcall.Error,
		named("example.com/results", "Result"):               libcall.Other,
		types.NewSlice(named("encoding/json", "RawMessage")): libcall.Other,
		nil: libcall.Other,
	} {
		if got := libcall.ClassOf(typ); got != want {
			t.Errorf("%v has class %d, want %d", typ, got, want)
		}
	}
}
