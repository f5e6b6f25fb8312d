package wire

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// This file reads what server-sent events have beside JSON, and what a capture
// has before its events.

// excerptBytes bounds the text that is kept for a message.
const excerptBytes = 1000

// fields is the state of the lines since the latest blank one. They may come
// in any order, but JSON is passed on at once, since the name that may follow
// matters only if it is "error".
type fields struct {
	eventField string           // a name that no data has taken
	passed     bool             // JSON has been passed on
	prose      []byte           // data that is not JSON
	notJSON    *assembler.Error // what is wrong with that, unless the name excuses it
}

// head is what came before the events.
type head struct {
	status   int              // of the latest HTTP status line
	excerpt  string           // the start of the body
	preamble string           // the first line that is a field or a header
	stray    *assembler.Error // for the first line that is neither
}

// takeData reports whether a "data" field starts an event.
func (e *eventReader) takeData(data []byte) bool {
	if len(data) == 0 {
		return false
	}
	if e.notJSON != nil {
		if !startsJSON(data) {
			e.addProse(data)
			return false
		}
		if e.checkProse(e.name); e.err != nil { // the blank line is missing
			return false
		}
	}
	e.sse, e.name, e.eventField = true, e.eventField, ""
	problem := e.parse(data)
	e.passed = problem == nil && !e.isDone()
	switch {
	case problem == nil, e.err != nil:
	case errors.Is(problem.Kind, assembler.ErrLimit):
		e.err = problem
	default:
		e.notJSON = problem
		e.addProse(e.data)
	}
	return problem == nil && e.err == nil
}

func (e *eventReader) addProse(data []byte) {
	if len(e.prose) > 0 && len(e.prose) < excerptBytes {
		e.prose = append(e.prose, '\n')
	}
	e.prose = append(e.prose, data[:min(len(data), excerptBytes-len(e.prose))]...)
}

// endFields takes the blank line that ends an event.
func (e *eventReader) endFields() {
	switch {
	case e.err != nil:
	case e.notJSON != nil:
		e.checkProse(cmp.Or(e.eventField, e.name))
	case e.passed && e.eventField == "error":
		e.err = providerFailure(describe(e.root()))
	}
	e.eventField, e.passed = "", false
}

// keepAlive matches the name of a ping or, if it has none, its data.
var keepAlive = regexp.MustCompile(`(?i)^[:\[ ]*(ping|keep[- ]?alive|heartbeat)\]?$`)

// checkProse judges data that is not JSON by the name of its event.
func (e *eventReader) checkProse(name string) {
	switch {
	case name == "error":
		e.err = providerFailure(ProviderError{Message: string(e.prose)})
	case keepAlive.MatchString(name), keepAlive.Match(e.prose):
	case startsJSON(e.prose), !isAside(name):
		e.err = e.notJSON
	}
	e.prose, e.notJSON = nil, nil
}

var (
	statusLine = regexp.MustCompile(`^HTTP/[\d.]+ (\d{3})\b`)
	fieldLine  = regexp.MustCompile(`^([\w.-]*:|(data|event|id|retry)$)`)

	// The standard has a client ignore any field that it does not know. But
	// this is the rest of an event whose line was broken, and may be a call.
	brokenLine = regexp.MustCompile(`^[^:]*["{}]`)
)

// skip passes over a line that holds no event.
func (e *eventReader) skip(line []byte) {
	if e.ended || e.start > 0 && e.lines.unterminated {
		return // a shell's prompt after the end, or the start of a line that was cut
	}
	if status := statusLine.FindSubmatch(line); status != nil {
		e.status, _ = strconv.Atoi(string(status[1])) // they are digits
		e.excerpt = ""
	} else if !fieldLine.Match(line) {
		e.skipStray(line)
		return
	}
	if e.start == 0 && e.preamble == "" {
		e.preamble = string(line)
	}
}

func (e *eventReader) skipStray(line []byte) {
	var problem *assembler.Error
	number, ignored := e.lines.number, false
	e.remember(line)
	switch {
	case line[0] == '<':
		e.excerpt = e.pageTitle(line)
		problem = failure(ErrMalformed, "this is an HTML page, not a stream: %.120q", e.excerpt)
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		problem = failure(ErrMalformed, "this is not UTF-8 text: decode UTF-16 or gzip first")
	default:
		problem = failure(ErrMalformed, "neither a server-sent event nor JSON: %.120q", line)
		ignored = (e.sse || e.start == 0) && !brokenLine.Match(line)
	}
	problem.Line = number
	if ignored {
		e.stray = cmp.Or(e.stray, problem)
	} else {
		e.err = problem
	}
}

// remember keeps the start of the body, in case the status says that it is an error.
func (e *eventReader) remember(text []byte) {
	if e.status != 0 && e.excerpt == "" {
		e.excerpt = string(text[:min(len(text), excerptBytes)])
	}
}

var titleTag = regexp.MustCompile(`(?i)<title>([^<]+)`)

// pageTitle returns the title of an error page, which usually has the status,
// or else its first line.
func (e *eventReader) pageTitle(line []byte) string {
	const searchLines = 20
	first := string(line[:min(len(line), excerptBytes)])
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
