// Package sdks models the LLM SDKs: how they decode and encode their types, and their helpers and accumulators.
//
// The calls that open or pull a remote stream have no model, so that the World answers them.
// A model finds fields by name, and so serves every version and fork that has them.
package sdks

import (
	"go/types"
	"io"
	"regexp"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

// Standard is what these models need from those of the standard library.
type Standard interface {
	// Error converts an error of the host, which may be nil or io.EOF.
	Error(m *interp.Machine, err error) interp.Iface
	// Reader lets the host read from an io.Reader in the machine.
	Reader(m *interp.Machine, reader interp.Value) io.Reader
}

// A call is a call of an SDK's function.
type call struct {
	*interp.Call
	std Standard
}

type model func(c call) interp.Value

// A table holds the models of one package, under names such as "Pipe" and "StreamReader.Recv".
type table map[string]model

// A function is a declaration that may have a model.
type function struct {
	*types.Func
	owner types.Type // the receiver without its pointer, or nil
	key   string     // as in a table
}

// Model returns the model of fn, or nil.
func Model(fn *types.Func, std Standard) interp.Model {
	if fn.Pkg() == nil {
		return nil
	}
	f := function{Func: fn, key: fn.Name()}
	if receiver := fn.Signature().Recv(); receiver != nil {
		f.owner = gotype.Pointee(receiver.Type())
		f.key = nameOf(f.owner) + "." + f.key
	}
	found := f.model()
	if found == nil {
		return nil
	}
	return func(c *interp.Call) interp.Value { return found(call{c, std}) }
}

func (f function) model() model {
	switch path := f.Pkg().Path(); {
	case stainlessPath.MatchString(path):
		return stainlessModel(f)
	case strings.HasSuffix(path, "/go-openai"):
		return goOpenAI[f.key]
	case path == "google.golang.org/genai":
		return genaiModel(f)
	case path == olderGenai:
		return olderGenaiModels[f.key]
	case path == "github.com/ollama/ollama/api":
		return ollamaModel(f)
	case path == einoSchema:
		return eino[f.key]
	case path == "github.com/aws/aws-sdk-go-v2/aws", path == "github.com/aws/smithy-go/ptr", path == azureTo:
		return pointerModel(f)
	case path == "github.com/aws/aws-sdk-go-v2/aws/protocol/eventstream":
		return awsFrames[f.key]
	case path == "github.com/cohesion-org/deepseek-go":
		return deepseek[f.key]
	case path == bedrock+"/document":
		return bedrockDocuments[f.key]
	case path == "github.com/volcengine/volcengine-go-sdk/service/arkruntime/model":
		return ark[f.key]
	case strings.HasPrefix(path, "github.com/cohere-ai/cohere-go"):
		return cohereModel(f)
	case strings.HasSuffix(path, "/langchaingo/llms"):
		return langchain[f.key]
	}
	return nil
}

// Var returns the value of an SDK's variable, or nil.
func Var(m *interp.Machine, v *types.Var, std Standard) interp.Value {
	if v.Pkg().Path() == einoSchema && v.Name() == "ErrNoValue" {
		return errNoValue(m, std)
	}
	return nil
}

func (c call) fail(err error) interp.Iface { return c.std.Error(c.Machine, err) }

// arg returns an argument, or the receiver, as a variable. It is no copy, since an SDK's structs are
// large: write only through a pointer in it.
func (c call) arg(i int) ref { return ref{c.Machine, c.ArgType(i), new(c.Args[i])} }

// result returns a variable for the first result.
func (c call) result() ref { return fresh(c.Machine, c.ResultType(0)) }

// declared returns a type of the called function's package, or refuses.
func (c call) declared(name string) types.Type {
	t := lookup(c.Func.Pkg(), name)
	if t == nil {
		c.Refuse("a version of %s with no %s", c.Func.Pkg().Path(), name)
	}
	return t
}

// marshal returns what a MarshalJSON does.
func (c call) marshal(r ref, byFields bool) interp.Value {
	encoder := &jsonmodel.Encoder{Machine: c.Machine, ByFields: byFields, KeepHTML: true}
	text, err := encoder.Marshal(*r.cell, r.t)
	switch {
	case err != nil:
		return c.failed(err)
	case encoder.Unknown != "":
		return interp.Tuple{&interp.Guess{Origin: encoder.Unknown, Derived: true, Value: []byte(text)}, interp.Iface{}}
	}
	return marshalled(text)
}

// failed returns the results of a function that gives a value and an error.
func (c call) failed(err error) interp.Tuple { return interp.Tuple{c.result().get(), c.fail(err)} }

func marshalled(text string) interp.Tuple { return interp.Tuple{[]byte(text), interp.Iface{}} }

func marshalFields(c call) interp.Value { return c.marshal(c.arg(0).target(), true) }

func unmarshalFields(c call) interp.Value {
	return c.fail(c.arg(0).target().decodeFields(c.Text(c.Args[1])))
}

func nameOf(t types.Type) string {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Name()
	}
	return ""
}

func packageOf(t types.Type) *types.Package {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Pkg()
	}
	return nil
}

func hasField(t types.Type, name string) bool { return interp.FieldIndex(t, name) >= 0 }

func lookup(pkg *types.Package, name string) types.Type {
	if object, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
		return object.Type()
	}
	return nil
}

var separators = strings.NewReplacer("_", "", ".", "", "-", "")

// sameWords reports whether two names, such as "tool_use" and "ToolUse", differ only in style.
func sameWords(a, b string) bool {
	return strings.EqualFold(separators.Replace(a), separators.Replace(b))
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "$1${3}_$2$4"))
}
