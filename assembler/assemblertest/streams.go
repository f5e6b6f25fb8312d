package assemblertest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// streams returns the linter's witnesses, simplest first, and then the
// assembler's own streams, as far as the options want them.
func (o Options) streams() ([]corpus.Stream, error) {
	own, err := corpus.Streams()
	if err != nil {
		return nil, err
	}
	streams := append(witnesses(), own...)
	for _, name := range o.Skip {
		if !slices.ContainsFunc(streams, func(s corpus.Stream) bool { return s.Name == name }) {
			return nil, fmt.Errorf("there is no stream %q to skip", name)
		}
	}
	format := cmp.Or(o.Format, Chat)
	wanted := map[corpus.Class]bool{
		corpus.Legal:     true,
		corpus.Requested: o.Requested,
		corpus.Unseen:    o.Quirks,
		corpus.Deviant:   o.Quirks,
		corpus.Broken:    o.Broken,
	}
	streams = slices.DeleteFunc(streams, func(s corpus.Stream) bool {
		return Format(s.Format) != format || !wanted[s.Class] || slices.Contains(o.Skip, s.Name)
	})
	if len(streams) == 0 {
		return nil, fmt.Errorf("there are no streams to run in format %q", format)
	}
	return streams, nil
}

func witnesses() (streams []corpus.Stream) {
	for _, f := range dialect.Formats {
		for _, w := range f.Stream.Witnesses {
			turn := func(events []string, calls []dialect.Call) corpus.Stream {
				s := corpus.Stream{Name: f.Name + "-" + w.Name, Format: f.Name, SSE: !f.Lines, Class: classOf(f, w)}
				s.Body, s.Quirk = []byte(strings.Join(f.Frame(w, events), "")), "A stream with "+w.About
				for _, c := range calls {
					s.Want.Calls = append(s.Want.Calls, assembler.Call{
						ID: c.ID, Name: c.Name, Arguments: c.Arguments, Signature: c.Signature, Freeform: c.Freeform,
					})
				}
				return s
			}
			if last := len(w.Calls) - 1; w.Next != nil {
				streams = append(streams, turn(w.Events, w.Calls[:last]), turn(w.Next, w.Calls[last:]))
			} else {
				streams = append(streams, turn(w.Events, w.Calls))
			}
		}
	}
	return streams
}

// The linter's tiers go by how much accepted code fails a stream. The options
// here go by whether its format allows it, and these are the differences.
var (
	legalThoughStrict    = []string{"long-line", "no-space", "comment"}
	deviantThoughDefault = []string{"index-from-1", "finish-stop", "blank-id", "signature"} // in chat completions
)

func classOf(f *dialect.Format, w *dialect.Witness) corpus.Class {
	switch {
	case slices.ContainsFunc(w.Calls, func(c dialect.Call) bool { return c.Freeform }):
		return corpus.Requested
	case slices.Contains(legalThoughStrict, w.Name):
		return corpus.Legal
	case w.Strict, f == &dialect.Chat && slices.Contains(deviantThoughDefault, w.Name):
		return corpus.Deviant
	}
	return corpus.Legal
}
