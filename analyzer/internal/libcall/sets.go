package libcall

import (
	"go/types"
	"path"
	"slices"
	"strings"
)

// This file has what fixes need to know. A fix must be certain, so it asks for a function by its exact name, as
// [types.Func.FullName] gives it.

// Single functions.
const (
	Append = "append"
	Cap    = "cap"
	Clear  = "clear"
	Delete = "delete"
	Len    = "len"
	Make   = "make"
	Max    = "max"
	Min    = "min"
	New    = "new"

	MapKeys   = "maps.Keys"
	MapValues = "maps.Values"

	JSONValid  = "encoding/json.Valid"
	NewScanner = "bufio.NewScanner"
	Sprintf    = "fmt.Sprintf"
	TrimSpace  = "strings.TrimSpace"
)

// The bare names of single methods, and the endings of the names that JSON libraries share.
const (
	ScannerBuffer = "Buffer"
	StreamErr     = "Err"
	BufferReset   = "Reset"

	MarshalSuffix   = ".Marshal"
	UnmarshalSuffix = ".Unmarshal"
)

// Single variables and types.
const (
	EOF          = "io.EOF"
	HTTPResponse = "*net/http.Response"
)

// A Set is some functions by full name. A name that ends in * stands for all that start with it.
type Set []string

// Has reports whether name is in the set.
func (s Set) Has(name string) bool {
	return slices.ContainsFunc(s, func(member string) bool {
		prefix, open := strings.CutSuffix(member, "*")
		return name == member || open && strings.HasPrefix(name, prefix)
	})
}

var (
	// SameElements return the elements of their first argument.
	SameElements = Set{"slices.Sorted", "slices.Collect", "slices.Clone", "slices.Values", MapValues, "maps.Clone"}
	// Sorters rearrange their first argument.
	Sorters = Set{
		"sort.Ints", "sort.Slice", "sort.SliceStable", "slices.Sort", "slices.SortFunc", "slices.SortStableFunc",
	}
	// Comparers compare their arguments, or the elements of those.
	Comparers = Set{
		"reflect.DeepEqual", "cmp.Compare", "cmp.Less", "bytes.Equal", "maps.Equal",
		"slices.Contains", "slices.Index", "slices.Equal", "slices.Compact",
	}
	// Formatters return text that is made of their arguments.
	Formatters = Set{"fmt.Sprint", "fmt.Sprintf"}
	// Parsers take text apart.
	Parsers = Set{
		"strconv.Atoi", "strconv.Parse*", "fmt.Sscan*", "(*regexp.Regexp).*", "path.*", "path/filepath.*",
		"strings.Cut*", "strings.Split*", "strings.Index*", "strings.LastIndex*",
	}
	// Hashes make a fingerprint of their arguments.
	Hashes = Set{"crypto/*", "hash/*", "(crypto/*", "(hash/*", "(hash.*"}
	// Pure functions change nothing, and give one result for one input.
	Pure = Set{
		Len, Cap, Min, Max, Make, New, "fmt.Sprint", "fmt.Sprintf", "strings.*", "strconv.*", "bytes.*", "cmp.*",
		"(*strings.Builder).String", "(*strings.Builder).Len",
		"(*bytes.Buffer).String", "(*bytes.Buffer).Len", "(*bytes.Buffer).Bytes",
		"github.com/tidwall/gjson.*", "(github.com/tidwall/gjson.*", "github.com/aws/aws-sdk-go-v2/aws.*",
		"github.com/samber/lo.*",
	}
	// BufferWriters and BufferEmptiers are the bare names of a text buffer's methods.
	BufferWriters  = Set{"Write*"}
	BufferEmptiers = Set{"Reset", "Truncate"}
)

// SurelyLogs reports whether fn belongs to a logger, or has the name and the signature of a logger's method.
func SurelyLogs(fn *types.Func) bool {
	_, named := effects[importPath(fn.Pkg())]
	return Of(fn, fn.Name()) == Logs && (named || fn.Signature().Variadic() || loggers[path.Base(fn.Pkg().Path())])
}

var loggers = index(map[bool]string{true: `log slog zap zerolog logrus klog`})

// IsContextMethod reports whether fn is a method of a context, which runs none of the program's code.
func IsContextMethod(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	return receiver != nil && ClassOf(receiver.Type()) == Context
}
