package witness

import (
	"regexp"
	"strings"
	"sync"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// This file holds all that runs know of names. Names choose what to run and
// how to read its output; a verdict needs a calibrated run whatever they say.
var (
	// Methods and functions.
	readsName   = matching(`^(Scan|Read\w*|Recv\w*|Receive\w*|Next\w*|Decode|Events|Chat|\w*Stream\w*)$`)
	pullsName   = matching(`^(?i)(next\w*|recv\w*|receive\w*|read(event|chunk|next|message|frame)|scan)$`)
	currentName = matching(`^(?i)(current|event|value|chunk|item|part|get|data)$`)
	writesName  = matching(`^(Write|WriteString|WriteMessage)$`)
	finishName  = matching(
		`(?i)flush|finish|final|result|calls|build|complete|done|end$|response$|message$|output$|close$|drain|snapshot`,
	)
	errorMakerName  = matching(`^(New|Errorf)$`)
	decodesName     = matching(`^(Unmarshal|Decode)$`)
	transfersName   = matching(`^(Read|Write)$`)
	printsName      = matching(`^print(ln)?$`)
	sendsHTTPName   = matching(`^(net/http\.|\(\*net/http\.Client\))`)
	constructorName = matching(`(?i)^new`)
	setterName      = matching(`^(Set|With)`)
	codecName       = matching(`(?i)arshal|^String$`)

	// Functions, parameters and types.
	streamingName = nameLike{
		is:  matching(`(?i)stream|chunk|delta|sse|accum|partial|fragment`),
		but: matching(`(?i)non_?stream`),
	}
	payloadName = matching(
		`(?i)^(p|b|s|text|event|evt|ev|input|.*(data|line|chunk|payload|raw|body|json|msg|frame|resp|req|bytes|event).*)$`,
	)
	partName      = matching(`(?i)delta|choice|call|message|content|history|item|^v$|^tc$`)
	eventTypeName = matching(`(?i)^(event|ev|evt|(event|ev|evt|sse)_?(type|name|kind)|type|typ|kind)$`)
	ownEventName  = matching(`(?i)(event|chunk|delta|update|stream\w*(response|result|item|part))$`)
	addressName   = matching(`(?i)(url|endpoint|base)$`)
	requestName   = matching(`Request$`)
	dataName      = matching(`^(?i)(data|payload|bytes)$`)

	// argumentsName matches a variable, field or JSON path that holds a call's arguments.
	argumentsName = matching(`(?i)args|argument|input$|input_?(json|buf)|partial_?json`)
	// settingName matches what configures calls, such as FunctionCallingConfig.
	settingName = matching(`(?i)calling|choice|config|option`)

	// Members of what comes out.
	idKey        = matching(`(?i)^((tool_?|function_?)?(call|use|item)?_?id|ref)$`)
	callIDKey    = matching(`(?i)^(tool_?|function_?)?(call|use)_?id$`)
	indexKey     = matching(`(?i)(index|idx)$`)
	notCallIndex = matching(`(?i)(choice|candidate|summary|chunk|annotation)s?(\[\])?[._]?(index|idx)$`)
	tagKey       = matching(`(?i)^(\$?type|kind|event|event_?type|phase|op)$`)
	flagKey      = matching(`(?i)^(is_?)?(done|final|partial|completed?|finished)$`)
	doneKey      = matching(`^[dD]one$`)
	lastKey      = matching(`(?i)^(is_?)?(done|final|completed?|finished)$`)
	partialName  = matching(`(?i)delta|chunk|stream|partial|fragment|progress|piece|update|event`)
	chatEntries  = matching(`(?i)delta\.tool_?calls\[\]`)
)

// nameLike matches the names that one pattern does, and another does not.
type nameLike struct {
	is, but interface{ MatchString(string) bool }
}

func (p nameLike) MatchString(name string) bool {
	return p.is.MatchString(name) && !p.but.MatchString(name)
}

// What the formats put where, as it stands in the kind of a unit and the paths of its leaves.
const (
	chatWrapper   = "function" // the type of a call, and the member that holds its name
	chatArguments = "." + chatWrapper + ".arguments"
	chatDelta     = "delta"
	rolePath      = ".role"
	resultRole    = "tool"

	blockInput    = ".input"
	blockID       = ".id"
	bedrockID     = ".toolUseId"
	callBlock     = "=tool_use>"
	resultBlock   = "=tool_result>"
	itemArguments = ".arguments"
	callItem      = "=function_call>"
)

// What the standard library and other modules call things.
const (
	contextType    = "context.Context"
	durationType   = "time.Duration"
	errorType      = "error"
	rawMessageType = "encoding/json.RawMessage"
	appendBuiltin  = "append"
	testingPackage = "testing"

	errorMethod = "Error"
	readMethod  = "Read"
	recvMethod  = "Recv"

	httpPackage  = "net/http"
	headerType   = httpPackage + ".Header"
	requestType  = httpPackage + ".Request"
	responseType = httpPackage + ".Response"
	bodyField    = "Body"
	statusField  = "StatusCode"

	gjsonResult   = "github.com/tidwall/gjson.Result"
	gjsonParse    = "Parse"
	rawEventField = "JSON" // in which an SDK keeps the text of an event

	// Google's streams end when Next returns iterator.Done.
	iteratorPackage, iteratorMethod, iteratorEnd = "iterator", "Next", "Done"
)

// How go/ssa marks the head of a loop over a slice, and the variable of a composite literal.
const rangeBlock = "rangeindex"

var literalComments = []string{"complit", "slicelit"}

// A namePattern remembers its answers, as every run asks about the same few names.
type namePattern struct {
	pattern *regexp.Regexp
	answers sync.Map
}

func matching(pattern string) *namePattern { return &namePattern{pattern: regexp.MustCompile(pattern)} }

func (p *namePattern) MatchString(name string) bool {
	if answer, ok := p.answers.Load(name); ok {
		return answer.(bool)
	}
	matches := p.pattern.MatchString(name)
	if len(name) <= maxWord {
		p.answers.Store(name, matches)
	}
	return matches
}

// A vocabulary is a set of the words by which inputs are known.
type vocabulary uint64

// The words that say more about a package than which format it reads.
const (
	sendsResultsWord = "functionresponse"
	signatureWord    = "extracontent"
	usageWord        = "includeusage"
	argumentWords    = "arguments args input partialjson delta toolcalls"
	reasonWords      = "stopreason finishreason"
	requestWord      = "maxtokens" // which each request to Anthropic has
	// standInWords are what Gemini accepts in place of a signature.
	standInWords = "skipthoughtsignaturevalidator contextengineeringisthewaytogo"
	callsWord    = "toolcalls"
	ownEventWord = "<event>" // in no text: code has it by taking one
	customWord   = "customtoolcall"
)

var wordBits = sync.OnceValue(func() map[string]vocabulary {
	all := []string{sendsResultsWord, signatureWord, usageWord, requestWord, customWord, ownEventWord}
	all = append(all, strings.Fields(reasonWords+" "+argumentWords+" "+standInWords)...)
	for _, f := range dialect.Formats {
		for _, input := range []dialect.Input{f.Stream, f.Reply, f.History} {
			all = append(all, strings.Fields(strings.Join(input.Words, " ")+" "+input.ForeignEnd+" "+input.Telling)...)
		}
	}
	bits := map[string]vocabulary{}
	for _, word := range all {
		if bits[word] == 0 {
			bits[word] = 1 << len(bits)
		}
	}
	return bits
})

var separators = strings.NewReplacer("_", "", ".", "", "-", "")

const maxWord = 80

// chatSignature is spelt as chat servers do. Gemini's own API has it in camel case.
const chatSignature = "thought_signature"

// word returns the vocabulary of a name, a tag, or a constant such as "choices.0.delta".
func word(text string) vocabulary {
	if len(text) > maxWord {
		return 0
	}
	text = strings.ToLower(text)
	found := wordBits()[separators.Replace(text)]
	if strings.Contains(text, chatSignature) {
		found |= wordBits()[signatureWord]
	}
	if strings.HasSuffix(text, sendsResultsWord) {
		found |= wordBits()[sendsResultsWord] // an SDK's constructor of one
	}
	if strings.Contains(text, ".") {
		found |= wordBits()["response"+separators.Replace(text)] // an event's type, with its prefix cut off
		for part := range strings.SplitSeq(text, ".") {
			found |= wordBits()[separators.Replace(part)]
		}
	}
	return found
}

// speaks reports whether v has one word of each group.
func (v vocabulary) speaks(groups []string) bool {
	for _, group := range groups {
		if v&anyOf(group) == 0 {
			return false
		}
	}
	return len(groups) > 0
}

// isForeign reports whether v is that of code for a format which only looks like an input.
func (v vocabulary) isForeign(input *dialect.Input) bool {
	return v&anyOf(input.ForeignEnd) != 0 && v&anyOf(input.OwnEnd) == 0
}

func anyOf(group string) (v vocabulary) {
	for w := range strings.FieldsSeq(group) {
		v |= wordBits()[w]
	}
	return v
}

// shapeAliases says which fields of a program's own types hold the members of a chat history.
var shapeAliases = []struct {
	path   string
	fields []string
}{
	{"tool_calls", []string{"toolcalls", "calls", "tooluses"}},
	{"tool_call_id", []string{"toolcallid", "callid", "tooluseid", "toolid"}},
	{"id", []string{"callid", "toolcallid", "tooluseid"}},
	{"function.name", []string{"name", "toolname", "functionname"}},
	{
		"function.arguments",
		[]string{"arguments", "args", "input", "parameters", "params", "argumentsjson", "argsjson", "rawarguments"},
	},
	{"content", []string{"text"}},
}
