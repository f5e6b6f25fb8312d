package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

const doneMarker = "[DONE]"

// An eventReader splits a body into parsed events. An event ends where its
// JSON does, so it may span lines, and the blank line after it may be missing.
type eventReader struct {
	lines *lineReader
	tree  jsonscan.Tree

	data  []byte // the current event
	name  string // its "event" field
	start int    // its first line
	sse   bool   // it came in a "data" field
	err   *assembler.Error

	preamble string // the first line, if it came before any event
	ended    bool   // the end marker has come
}

func newEventReader(body io.Reader) *eventReader {
	return &eventReader{
		lines: newLineReader(body),
		tree:  jsonscan.Tree{MaxDepth: assembler.MaxDepth, MaxNodes: MaxEventValues, Leaf: holdsArguments},
	}
}

// holdsArguments reports whether a member is only passed on as text.
func holdsArguments(name string) bool {
	return name == "arguments" || name == "args" || name == "input"
}

func (e *eventReader) root() value { return value{tree: &e.tree} }

func (e *eventReader) isDone() bool { return string(e.data) == doneMarker }

// next advances to the next event, or returns false and perhaps sets err.
func (e *eventReader) next() bool {
	e.name = ""
	for e.err == nil && e.lines.Scan() {
		line := bytes.TrimSpace(e.lines.text())
		if data, ok := bytes.CutPrefix(line, []byte("data:")); ok {
			e.data, e.sse = bytes.TrimSpace(data), true
		} else if data, ok := bytes.CutPrefix(line, []byte("error:")); ok && !e.ended {
			e.data, e.sse, e.name = bytes.TrimSpace(data), true, "error" // as llama.cpp reports one
		} else if len(line) > 0 && (line[0] == '{' || line[0] == '[') {
			e.data, e.sse = line, false
		} else {
			e.skip(line)
			continue
		}
		if len(e.data) == 0 {
			continue
		}
		e.start = e.lines.number
		if e.isDone() || e.parse() {
			return true
		}
	}
	e.checkRead()
	return false
}

// fieldLine matches the other fields of server-sent events, their comments,
// and the response header that curl -i prints.
var fieldLine = regexp.MustCompile(`^([\w-]*:|(data|event|id|retry)$|HTTP/\d)`)

// skip passes over a line that holds no event.
func (e *eventReader) skip(line []byte) {
	switch name, isName := bytes.CutPrefix(line, []byte("event:")); {
	case len(line) == 0:
		e.name = ""
		return
	case isName:
		e.name = string(bytes.TrimSpace(name))
		return
	case e.ended, e.start > 0 && e.lines.unterminated:
		return // a shell's prompt after the end, or the start of a line that was cut
	case fieldLine.Match(line):
		if e.start == 0 && e.preamble == "" {
			e.preamble = string(line)
		}
		return
	case line[0] == '<':
		e.err = failure(ErrMalformed, "this is an HTML page, not a stream: %.120q", e.pageTitle(line))
		return
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		e.err = failure(ErrMalformed, "this is not UTF-8 text: decode UTF-16, gzip or Bedrock's binary frames first")
	default:
		e.err = failure(ErrMalformed, "neither a server-sent event nor JSON: %.120q", line)
	}
	e.err.Line = e.lines.number
}

var titleTag = regexp.MustCompile(`(?i)<title>([^<]+)`)

// pageTitle returns the title of an error page, which usually has the status,
// or else its first line.
func (e *eventReader) pageTitle(line []byte) string {
	const searchLines = 20
	e.start = e.lines.number
	first := string(line)
	for range searchLines {
		if title := titleTag.FindSubmatch(line); title != nil {
			return string(title[1])
		}
		if !e.lines.Scan() {
			break
		}
		line = e.lines.text()
	}
	return first
}

// parse indexes the current event, or returns false and sets err.
func (e *eventReader) parse() bool {
	rest, err := e.tree.Parse(string(e.data))
	if errors.Is(err, jsonscan.ErrEnd) {
		e.readRest()
		rest, err = e.tree.Parse(string(e.data))
	}
	if err == nil && rest == "" && e.err == nil {
		return true
	}
	switch e.checkRead(); {
	case e.err != nil:
	case errors.Is(err, jsonscan.ErrDepth):
		e.err = failure(assembler.ErrLimit, "an event nests more than %d deep", assembler.MaxDepth)
	case errors.Is(err, jsonscan.ErrSize):
		e.err = failure(assembler.ErrLimit, "an event holds more than %d values", MaxEventValues)
	case e.name == "error":
		e.err = failure(ErrProvider, "%s", e.data)
	case errors.Is(err, jsonscan.ErrEnd), strings.HasPrefix(doneMarker, string(e.data)):
		e.err = failure(assembler.ErrTruncated, "the body ends inside an event")
	case err == nil:
		e.err = failure(ErrMalformed, "text follows the event's JSON: %.60q", rest)
	default:
		e.err = failure(ErrMalformed, "the event is not JSON: %w at byte %d, in %.60q", err, len(e.data)-len(rest), e.data)
	}
	return false
}

// readRest adds lines to the current event until its brackets close.
func (e *eventReader) readRest() {
	e.data = bytes.Clone(e.data)
	var nesting jsonscan.Nesting
	nesting.Scan(string(e.data))
	for nesting.Deepest() > 0 && !nesting.Closed() && nesting.Deepest() <= assembler.MaxDepth && e.lines.Scan() {
		line, isData := bytes.CutPrefix(bytes.TrimSpace(e.lines.text()), []byte("data:"))
		if len(line) == 0 || e.sse && !isData {
			continue
		}
		if e.data = append(append(e.data, '\n'), line...); len(e.data) > MaxEventBytes {
			e.err = tooLong(e.start)
			return
		}
		nesting.Scan(string(line))
	}
}

// checkRead reports a failure to read lines.
func (e *eventReader) checkRead() {
	switch err := e.lines.Err(); {
	case err == nil, e.err != nil:
	case errors.Is(err, bufio.ErrTooLong):
		e.err = tooLong(e.lines.number + 1)
	default:
		e.err = failure(assembler.ErrTruncated, "reading the body: %w", err)
	}
}

func tooLong(line int) *assembler.Error {
	err := failure(assembler.ErrLimit, "an event is longer than %d MiB", MaxEventBytes>>20)
	err.Line = line
	return err
}
