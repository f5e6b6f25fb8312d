package assemblertest

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A failure is a wrong answer to one stream.
type failure struct {
	stream corpus.Stream
	got    outcome
}

// basics says how the code did on the plainest streams. One mistake fails many
// streams, so what is special about one explains nothing unless those passed.
type basics struct{ oneCall, pieces, twoCalls bool }

func basicsOf(failures []failure) basics {
	passed := func(witness string) bool {
		return !slices.ContainsFunc(failures, func(f failure) bool { return f.stream.Name == f.stream.Format+"-"+witness })
	}
	return basics{passed("one-call"), passed("pieces"), passed("two-calls")}
}

func (b basics) all() bool { return b.oneCall && b.pieces && b.twoCalls }

// rule names the lint rule for what came out wrong.
func (f failure) rule(passed basics) string {
	got, want := f.got.calls, f.stream.Want.Calls
	switch {
	case f.got.err != nil && len(got) == 0:
		return f.errorRule(passed)
	case allMatch(got, want) && len(f.got.breaches) > 0:
		return f.got.breaches[0].Rule
	case slices.EqualFunc(got, want, matchesButForID):
		return headerRule(got, want)
	case len(got) == len(want) && containsAll(got, want):
		return dialect.FlushOrder
	case allMatch(slices.DeleteFunc(slices.Clone(got), isBlank), want):
		return dialect.UnsafeIndex // it sized a list
	case slices.EqualFunc(got, want, func(g, w assembler.Call) bool { return g.Arguments == "null" || matches(g, w) }):
		return dialect.EmptyArgs
	}

	switch extra := argumentBytes(got) - argumentBytes(want); {
	case len(got) > len(want) && !passed.pieces && slices.ContainsFunc(got, isNameless):
		return dialect.Fragment // each piece was pushed as a call
	case extra > 0, slices.ContainsFunc(got, hasDoubledName), len(got) > len(want) && containsAll(want, got):
		return dialect.Replay
	case extra < 0, len(got) < len(want) && containsAll(want, got):
		return f.lossRule(passed)
	case slices.EqualFunc(got, want, sameArguments), len(got) == 1 && len(want) == 1:
		return dialect.LostCall // a name, or the order of the pieces
	}
	return dialect.WrongIndex // all the text is there, in other calls
}

func headerRule(got, want []assembler.Call) string {
	switch {
	case sharesID(got) && !sharesID(want):
		return dialect.SameID
	case slices.EqualFunc(got, want, matchesID):
		return dialect.LostSignature
	}
	return dialect.LostID
}

// errorRule explains an error or a panic.
func (f failure) errorRule(passed basics) string {
	switch {
	case len(f.got.breaches) > 0:
		return f.got.breaches[0].Rule
	case passed.oneCall && !passed.pieces && !f.got.panicked():
		return dialect.Fragment // a piece was parsed alone
	case !passed.all():
	case f.got.panicked() && !layoutOf(f.stream).dense():
		return dialect.UnsafeIndex
	case slices.ContainsFunc(f.stream.Want.Calls, hasNoArguments):
		return dialect.EmptyArgs
	}
	return dialect.LostCall
}

// lossRule explains calls or text that are missing.
func (f failure) lossRule(passed basics) string {
	got, want := f.got.calls, f.stream.Want.Calls
	if !passed.pieces && slices.EqualFunc(got, want, isOnePieceOf) {
		return dialect.Fragment
	}
	if !passed.all() {
		if len(got) > 0 && len(got) < len(want) && !matchesButForID(got[0], want[0]) && passed.pieces {
			return dialect.WrongIndex // a later call took the place of the first
		}
		return dialect.LostCall
	}
	switch l := layoutOf(f.stream); {
	case allMatch(got, slices.DeleteFunc(slices.Clone(want), hasNoArguments)):
		return dialect.EmptyArgs
	case allMatch(slices.DeleteFunc(slices.Clone(got), isBlank), l.counted(want)):
		return dialect.SparseFlush
	case l.batched:
		return dialect.FirstOnly
	case len(got) > 0 && len(got) < len(want) && !matchesButForID(got[0], want[0]):
		return dialect.WrongIndex
	}
	return dialect.LostCall
}

// A layout is how a stream numbers and packs its calls.
type layout struct {
	indexes []string // in order of first appearance, with "" for a missing one
	batched bool     // an event has several entries
}

// entryPaths lead from an event to its entries, and from each to its index.
var entryPaths = [][2]string{
	{"choices.*.delta.tool_calls.*", "index"},
	{"contentBlockStart", "contentBlockIndex"},
	{"candidates.*.content.parts.*.functionCall", ""},
	{"message.tool_calls.*", ""},
}

func layoutOf(s corpus.Stream) (l layout) {
	number := func(index *dialect.Node) {
		if !slices.Contains(l.indexes, index.String()) {
			l.indexes = append(l.indexes, index.String())
		}
	}
	// A broken stream has a layout too.
	_, _ = wire.Feed(new(assembler.Assembler), bytes.NewReader(s.Body), func(text []byte) {
		event := dialect.Parse(string(text))
		for _, path := range entryPaths {
			entries := event.All(path[0])
			l.batched = l.batched || len(entries) > 1
			for _, entry := range entries {
				if path[1] != "" {
					number(entry.Get(path[1]))
				}
			}
		}
		if event.Get("content_block.type").String() == "tool_use" {
			number(event.Get("index"))
		}
		if event.Get("item.call_id").IsSet() {
			number(event.Get("output_index"))
		}
	})
	return l
}

// dense reports whether the indexes are the calls' positions.
func (l layout) dense() bool {
	for i, index := range l.indexes {
		if index != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

// counted returns the calls that counting to their number would reach.
func (l layout) counted(calls []assembler.Call) (reached []assembler.Call) {
	if len(l.indexes) != len(calls) {
		return calls
	}
	for i, index := range l.indexes {
		if n, _ := strconv.Atoi(index); 0 <= n && n < len(calls) { // a missing index decodes as 0
			reached = append(reached, calls[i])
		}
	}
	return reached
}

// argumentBytes leaves out {}, which may stand for no bytes at all, and what a
// decoder puts for half a character.
func argumentBytes(calls []assembler.Call) (n int) {
	for _, c := range calls {
		if !hasNoArguments(c) {
			n += len(strings.ReplaceAll(c.Arguments, "\uFFFD", ""))
		}
	}
	return n
}

func containsAll(all, some []assembler.Call) bool {
	return !slices.ContainsFunc(some, func(wanted assembler.Call) bool {
		return !slices.ContainsFunc(all, func(c assembler.Call) bool { return matchesButForID(c, wanted) })
	})
}

func isNameless(c assembler.Call) bool { return c.Name == "" }

func isBlank(c assembler.Call) bool { return c.ID+c.Name == "" && hasNoArguments(c) }

func hasNoArguments(c assembler.Call) bool { return c.Arguments == "" || c.Arguments == "{}" }

func hasDoubledName(c assembler.Call) bool {
	return c.Name != "" && strings.Index((c.Name + c.Name)[1:], c.Name) < len(c.Name)-1
}

func sameArguments(got, want assembler.Call) bool {
	got.Name = want.Name
	return matchesButForID(got, want)
}

// isOnePieceOf reports whether got kept only the first or the last fragments of want.
func isOnePieceOf(got, want assembler.Call) bool {
	kept := strings.HasSuffix(want.Arguments, got.Arguments) || strings.HasPrefix(want.Arguments, got.Arguments)
	return got.Name == want.Name && (kept || hasNoArguments(got))
}
