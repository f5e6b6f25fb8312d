// Package corpus holds synthetic response bodies with their right answers.
//
// NAME.sse or NAME.ndjson is a body, whose format is the first word of NAME.
// NAME.want.json is its model-labelled answer, and INDEX.tsv describes it.
package corpus

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

//go:embed streams
var embedded embed.FS

// A Class says how a stream stands to its format.
type Class string

// The classes.
const (
	Legal     Class = "legal"
	Requested Class = "requested" // legal, but sent only when the request asks for it
	Unseen    Class = "unseen"    // legal, but no provider is known to send it
	Deviant   Class = "deviant"   // not legal, yet it has one right answer
	Broken    Class = "broken"    // the right answer is an error
)

// A Stream is a response body and its answer.
type Stream struct {
	Name   string
	Format string
	SSE    bool
	Body   []byte
	Want   Answer

	// These come from INDEX.tsv.
	Class Class
	Rule  string // the lint rule that it bears on, if any
	Quirk string
}

// An Answer is either calls or an error, whose first word is its kind.
type Answer struct {
	Calls   []assembler.Call
	Error   string
	Partial []assembler.Call
}

// Streams returns the project's own streams.
func Streams() ([]Stream, error) {
	index, err := embedded.ReadFile("streams/INDEX.tsv")
	if err != nil {
		return nil, err
	}
	var streams []Stream
	_, rows, _ := strings.Cut(string(index), "\n")
	for row := range strings.Lines(rows) {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		if len(cells) != 4 {
			return nil, fmt.Errorf("INDEX.tsv: want four cells in %q", row)
		}
		s, err := Load(embedded, "streams/"+cells[0])
		if err != nil {
			return nil, err
		}
		s.Class, s.Rule, s.Quirk = Class(cells[1]), strings.Trim(cells[2], "-"), cells[3]
		streams = append(streams, s)
	}
	return streams, nil
}

// Load reads one body and the answer beside it.
func Load(fsys fs.FS, file string) (s Stream, err error) {
	stem := strings.TrimSuffix(file, path.Ext(file))
	s.Name, s.SSE = path.Base(stem), path.Ext(file) == ".sse"
	s.Format, _, _ = strings.Cut(s.Name, "-")
	if s.Body, err = fs.ReadFile(fsys, file); err != nil {
		return s, err
	}
	answer, err := fs.ReadFile(fsys, stem+".want.json")
	if err != nil {
		return s, err
	}
	if err := json.Unmarshal(answer, &s.Want); err != nil {
		return s, fmt.Errorf("the answer to %s: %w", file, err)
	}
	return s, nil
}
