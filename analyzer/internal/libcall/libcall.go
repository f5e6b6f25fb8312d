// Package libcall says what library functions do with their operands. A function that it does not know may do anything.
package libcall

import (
	"go/types"
	"path"
	"regexp"
	"strings"
)

// An Effect is what a function does.
type Effect uint8

// The effects. All but the first five leave their operands as they are, a text buffer or a stream aside.
const (
	Unknown  Effect = iota
	Decodes         // parses text into the pointer that it is given
	Sorts           // puts a list in order
	Reorders        // moves, adds or drops the elements of a list
	Spawns          // calls a function on another goroutine

	Reads     // only looks
	Logs      // shows its operands to a person
	Outputs   // writes text to its first operand
	Encodes   // writes an operand as JSON
	Validates // tells whether text is JSON
	Formats   // returns text that is made of its operands
	Tidies    // returns its first operand, less some characters
	Clones    // returns a copy of its first operand
	Picks     // returns one of its operands
	Searches  // returns the position of the element that a function accepts
	Entries   // returns an iterator over keys and elements
	Keys      // returns an iterator over keys
	Values    // returns an iterator over elements
	Collects  // returns what an iterator yields, in that order
	Wraps     // returns a reader of what another reader holds
	OpensText // returns a reader of text that is at hand
	Drains    // returns all that a reader holds

	NewBuffer // returns a text buffer with the given content
	Appends   // adds to a text buffer
	Empties   // empties a text buffer
	Measures  // returns the length of a text buffer
	Content   // returns the text of a buffer

	Selects  // returns the part of a JSON document at a path, or the document itself
	Exists   // tells whether a part of a document is there
	Iterates // calls a function with each key and element of a document
)

// MayWrite reports whether the function may change what its operands point to.
func (e Effect) MayWrite() bool { return e < Reads }

// effects has the functions by full name, without a major version. A row for a type or a package covers the rest of it.
var effects = index(map[Effect]string{
	Reads: `strings bytes strconv errors unicode unicode/utf8 math time cmp fmt slices maps reflect.DeepEqual
		crypto/sha256 crypto/sha1 crypto/md5 encoding/hex.EncodeToString encoding/base64.Encoding.EncodeToString
		sync.Mutex sync.RWMutex github.com/tidwall/sjson`,
	Logs: `fmt.Print fmt.Printf fmt.Println fmt.Errorf log log/slog go.uber.org/zap github.com/sirupsen/logrus
		github.com/rs/zerolog github.com/rs/zerolog/log github.com/charmbracelet/log github.com/go-logr/logr
		k8s.io/klog github.com/golang/glog github.com/hashicorp/go-hclog`,
	Outputs: `fmt.Fprint fmt.Fprintf fmt.Fprintln io.WriteString`,
	Decodes: `fmt.Sscan fmt.Sscanf fmt.Sscanln`,
	Sorts: `sort slices.Sort slices.SortFunc slices.SortStableFunc
		slices.Sorted slices.SortedFunc slices.SortedStableFunc`,
	Reorders: `slices.Reverse slices.Insert slices.Delete slices.DeleteFunc slices.Compact slices.CompactFunc
		slices.Replace maps.Copy maps.Insert maps.DeleteFunc`,
	Spawns:    `sync.WaitGroup.Go golang.org/x/sync/errgroup.Group.Go golang.org/x/sync/errgroup.Group.TryGo`,
	Validates: `encoding/json.Valid github.com/tidwall/gjson.Valid github.com/tidwall/gjson.ValidBytes`,
	Formats:   `fmt.Sprintf fmt.Sprint strconv.Itoa strconv.FormatInt`,
	Tidies: `strings.TrimSpace strings.TrimPrefix strings.TrimSuffix strings.ReplaceAll strings.ToValidUTF8
		bytes.TrimSpace bytes.TrimPrefix bytes.TrimSuffix bytes.ReplaceAll bytes.ToValidUTF8`,
	Clones:    `maps.Clone slices.Clone strings.Clone bytes.Clone`,
	Picks:     `cmp.Or`,
	Searches:  `slices.IndexFunc`,
	Entries:   `maps.All slices.All`,
	Keys:      `maps.Keys`,
	Values:    `maps.Values slices.Values`,
	Collects:  `slices.Collect`,
	Wraps:     `bufio.NewScanner bufio.NewReader bufio.NewReaderSize encoding/json.NewDecoder`,
	OpensText: `strings.NewReader bytes.NewReader`,
	Drains:    `io.ReadAll io/ioutil.ReadAll`,
	NewBuffer: `bytes.NewBuffer bytes.NewBufferString`,
	Appends: `strings.Builder.Write strings.Builder.WriteString strings.Builder.WriteByte strings.Builder.WriteRune
		bytes.Buffer.Write bytes.Buffer.WriteString bytes.Buffer.WriteByte bytes.Buffer.WriteRune`,
	Empties:  `strings.Builder.Reset bytes.Buffer.Reset bytes.Buffer.Truncate`,
	Measures: `strings.Builder.Len bytes.Buffer.Len`,
	Content:  `strings.Builder bytes.Buffer`,
	Selects:  `github.com/tidwall/gjson`,
	Exists: `github.com/tidwall/gjson.Result.Exists github.com/tidwall/gjson.Result.IsArray
		github.com/tidwall/gjson.Result.IsObject github.com/tidwall/gjson.Result.IsBool`,
	Iterates: `github.com/tidwall/gjson.Result.ForEach`,
})

// conventions are the names that JSON libraries, sorts and loggers share with the standard ones, whoever wrote them.
var conventions = []struct {
	name   *regexp.Regexp
	effect Effect
}{
	{regexp.MustCompile(`Unmarshal|^Decode|^ReadJSON$`), Decodes},
	{regexp.MustCompile(`^Marshal|^Encode$|^WriteJSON$`), Encodes},
	{regexp.MustCompile(`(?i)sort`), Sorts},
	{regexp.MustCompile(`^(Sys|Ctx)?(?i:print|debug|info|warn|warning|error|trace|log|fatal)(f|w|ln)?($|[A-Z])`), Logs},
}

// Of returns the effect of a function with the given name. fn is nil if its declaration is missing.
func Of(fn *types.Func, name string) Effect {
	if fn != nil && fn.Pkg() != nil {
		pkg := importPath(fn.Pkg())
		owner := pkg
		if receiver := fn.Signature().Recv(); receiver != nil {
			owner = fullName(receiver.Type())
		}
		for _, key := range []string{owner + "." + name, owner, pkg} {
			if effect, ok := effects[key]; ok {
				return effect
			}
		}
	}
	for _, convention := range conventions {
		if convention.name.MatchString(name) {
			return convention.effect
		}
	}
	return Unknown
}

// A Class is a kind of library type.
type Class uint8

// The classes.
const (
	Other    Class = iota
	Buffer         // gathers text
	Document       // parsed JSON, whose fields all give the value that it holds
	RawJSON        // bytes that must be JSON
	Optional       // an SDK's wrapper of a value that may be absent
	Reader         // a body that has yet to be read
	Context
	Error
)

var classes = index(map[Class]string{
	Buffer:   `strings.Builder bytes.Buffer`,
	Document: `github.com/tidwall/gjson.Result`,
	RawJSON:  `encoding/json.RawMessage encoding/json/jsontext.Value`,
	Reader:   `io.Reader io.ReadCloser`,
	Context:  `context.Context`,
	Error:    `error`,
	// Generated SDKs and their forks each have a copy, so these go by the package's last element.
	Optional: `param.Opt param.Field`,
})

// classNames has the bare names of those types, which rule out nearly all others at little cost.
var classNames = func() map[string]bool {
	names := map[string]bool{}
	for name := range classes {
		names[name[strings.LastIndex(name, ".")+1:]] = true
	}
	return names
}()

// ClassOf returns the class of t, or of what it points to.
func ClassOf(t types.Type) Class {
	if name := typeName(t); name == nil || !classNames[name.Name()] {
		return Other
	}
	name := fullName(t)
	if class, ok := classes[name]; ok {
		return class
	}
	return classes[path.Base(name)]
}

var consoles = index(map[bool]string{true: `os.Stdout os.Stderr io.Discard`})

// IsConsole reports whether what is written to the variable v reaches no program.
func IsConsole(v *types.Var) bool {
	return v != nil && v.Pkg() != nil && consoles[v.Pkg().Path()+"."+v.Name()]
}

// Accessor takes apart the name of a generated method: GetX and SetX for a field X, and a union's AsX.
func Accessor(method string) (gets, sets string, narrows bool) {
	if match := accessor.FindStringSubmatch(method); match != nil {
		return match[1], match[2], match[3] != ""
	}
	return "", "", false
}

var accessor = regexp.MustCompile(`^(?:Get([A-Z].*)|Set([A-Z].*)|As([A-Z].*))$`)

func index[T comparable](rows map[T]string) map[string]T {
	byName := map[string]T{}
	for value, names := range rows {
		for name := range strings.FieldsSeq(names) {
			byName[name] = value
		}
	}
	return byName
}

// typeName returns the name of the type that t is or points to, or nil.
func typeName(t types.Type) *types.TypeName {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

func fullName(t types.Type) string {
	switch name := typeName(t); {
	case name == nil:
		return ""
	case name.Pkg() == nil:
		return name.Name()
	default:
		return importPath(name.Pkg()) + "." + name.Name()
	}
}

// importPath returns a package's path without a final major version.
func importPath(pkg *types.Package) string {
	dir, last := path.Split(pkg.Path())
	if len(last) > 1 && strings.TrimRight(last, "0123456789") == "v" {
		return path.Clean(dir)
	}
	return pkg.Path()
}

var omitters = index(map[bool]string{true: `omitempty omitzero`})

// OmitsZero reports whether the option of a json tag leaves a zero number out.
func OmitsZero(option string) bool { return omitters[option] }
