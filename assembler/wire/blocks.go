package wire

import (
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// blocks serves the formats that stream numbered blocks, some of which are
// calls: Anthropic, Bedrock, Cohere and Interactions. The zero value is ready.
type blocks struct {
	byIndex map[int64]*block
	all     []*block
	stopped []*block // the calls that were stopped since the latest block began
}

type block struct {
	isCall   bool
	position int  // of a call, in the assembler
	server   bool // the provider runs it itself, though its input streams as a call's does
	thought  *thought

	// These are kept only for [Reply.Items].
	start     string
	streamed  strings.Builder // text, or a server's input
	citations []string
	changes   map[string]string // members that a delta replaced
}

// begin opens a block. A call is stopped in the same way when the reply is cut
// inside it, so only the block after it shows that it was whole.
func (b *blocks) begin(r *response, index value) *block {
	for _, call := range b.stopped {
		r.assembler.SetState(call.position, assembler.Closed)
	}
	b.stopped = nil
	if b.byIndex == nil {
		b.byIndex = map[int64]*block{}
	}
	opened := new(block)
	if r.spend(entryBytes) {
		b.byIndex[r.integer(index)], b.all = opened, append(b.all, opened)
	}
	return opened
}

// at returns the block under an index. Some formats send no start event.
func (b *blocks) at(r *response, index value) *block {
	if known := b.byIndex[r.integer(index)]; known != nil {
		return known
	}
	return b.begin(r, index)
}

// beginCall opens a block for d, whose arguments are the whole or a placeholder.
func (b *blocks) beginCall(r *response, index value, d assembler.Delta) *block {
	opened := b.begin(r, index)
	if d.Arguments == "{}" {
		d.Arguments = "" // it must not outlive a cut
	}
	d.Whole = d.Arguments != ""
	opened.isCall, opened.position = true, r.add(d)
	return opened
}

// addFragment passes on a piece of input, unless the provider runs the tool.
func (b *blocks) addFragment(r *response, index, fragment value) {
	if !fragment.exists() {
		return
	}
	d := r.at(index)
	d.Arguments = r.arguments(fragment)
	if known := b.byIndex[d.Index]; known != nil && known.server {
		known.keep(r, d.Arguments)
		return
	}
	r.add(d)
}

func (b *blocks) stop(r *response, index value) {
	if known := b.byIndex[r.integer(index)]; known != nil && known.isCall && r.spend(entryBytes) {
		b.stopped = append(b.stopped, known)
	}
}

// thinking returns the block's thought, which is of the given type if it is new.
func (b *block) thinking(r *response, kind string) *thought {
	if b.thought == nil {
		b.thought = r.newThought(0, Reasoning{Type: kind})
	}
	return b.thought
}

func (b *block) keep(r *response, piece string) {
	if r.keeps(piece) {
		b.streamed.WriteString(piece)
	}
}

// keeps reports whether text is to be kept for [Reply.Items].
func (r *response) keeps(text string) bool { return r.wantsItems && r.spend(len(text)) }
