package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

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
	name  string // its "event" field, if that came first
	start int    // its first line, or the number of its frame
	sse   bool   // it came in a "data" field
	ended bool   // the end marker has come
	err   *assembler.Error

	fields
	head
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
	for e.err == nil && e.lines.Scan() {
		if e.lines.framed {
			return e.takeFrame(e.lines.Bytes())
		}
		if e.takeLine(bytes.TrimSpace(e.lines.text())) {
			return true
		}
	}
	e.checkRead()
	e.endFields()
	return false
}

// takeLine reports whether a line starts an event.
func (e *eventReader) takeLine(line []byte) bool {
	if len(line) == 0 {
		e.endFields()
		return false
	}
	if data, ok := bytes.CutPrefix(line, []byte("data:")); ok {
		return e.takeData(bytes.TrimSpace(data))
	}
	if name, ok := bytes.CutPrefix(line, []byte("event:")); ok {
		e.eventField = string(bytes.TrimSpace(name))
		return false
	}
	if data, ok := bytes.CutPrefix(line, []byte("error:")); ok && !e.ended {
		e.eventField = "error" // as llama.cpp reports one
		return e.takeData(bytes.TrimSpace(data))
	}
	if !startsJSON(line) {
		e.skip(line)
		return false
	}
	if e.endFields(); e.start == 0 && e.status == 0 {
		e.err = e.stray // JSON lines have no unknown fields
	}
	if e.err != nil {
		return false
	}
	e.sse, e.name = false, ""
	problem := e.parse(line)
	if e.err == nil {
		e.err = problem
	}
	return e.err == nil
}

func startsJSON(text []byte) bool { return text[0] == '{' || text[0] == '[' }

// parse makes data the current event, and returns what is wrong with it.
func (e *eventReader) parse(data []byte) *assembler.Error {
	e.data, e.start = data, e.lines.number
	e.remember(data)
	if e.isDone() {
		return nil
	}
	rest, err := e.tree.Parse(string(e.data))
	if err == nil && rest == "" {
		return nil
	}
	if errors.Is(err, jsonscan.ErrEnd) && !keepAlive.MatchString(e.name) {
		e.readRest()
		rest, err = e.tree.Parse(string(e.data))
	}
	problem := e.judge(rest, err)
	if problem != nil && errors.Is(problem.Kind, assembler.ErrTruncated) {
		e.checkRead()
	}
	return problem
}

// judge turns the outcome of parsing the current event into an error, or nil.
func (e *eventReader) judge(rest string, err error) *assembler.Error {
	switch {
	case err == nil && rest == "":
		return nil
	case errors.Is(err, jsonscan.ErrDepth):
		return failure(assembler.ErrLimit, "an event nests more than %d deep", assembler.MaxDepth)
	case errors.Is(err, jsonscan.ErrSize):
		return failure(assembler.ErrLimit, "an event holds more than %d values", MaxEventValues)
	case errors.Is(err, jsonscan.ErrEnd), strings.HasPrefix(doneMarker, string(e.data)):
		return failure(assembler.ErrTruncated, "the body ends inside an event")
	case err == nil:
		return failure(ErrMalformed, "text follows the event's JSON: %.60q", rest)
	default:
		return failure(ErrMalformed, "the event is not JSON: %w at byte %d, in %.60q", err, len(e.data)-len(rest), e.data)
	}
}

// readRest adds lines to the current event until its brackets close.
func (e *eventReader) readRest() {
	e.data = bytes.Clone(e.data)
	var nesting jsonscan.Nesting
	nesting.Scan(string(e.data))
	for nesting.Deepest() > 0 && !nesting.Closed() && nesting.Deepest() <= assembler.MaxDepth && e.lines.Scan() {
		line, isData := bytes.CutPrefix(bytes.TrimSpace(e.lines.text()), []byte("data:"))
		if name, isName := bytes.CutPrefix(line, []byte("event:")); isName && !isData {
			e.name = string(bytes.TrimSpace(name))
		}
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

// checkRead reports a failure to read lines or frames.
func (e *eventReader) checkRead() {
	switch err := e.lines.Err(); {
	case err == nil, e.err != nil:
	case errors.Is(err, bufio.ErrTooLong):
		e.err = tooLong(e.lines.number + 1)
	case errors.Is(err, errPrelude), errors.Is(err, errFrame), errors.Is(err, errLengths):
		e.err = failure(ErrMalformed, "%w", err)
		e.err.Line = e.lines.number + 1
	default:
		e.err = failure(assembler.ErrTruncated, "reading the body: %w", err)
	}
}

func tooLong(line int) *assembler.Error {
	err := failure(assembler.ErrLimit, "an event is longer than %d MiB", MaxEventBytes>>20)
	err.Line = line
	return err
}
