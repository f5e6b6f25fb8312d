package wire

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

// This file gathers what a reply holds beside its calls.

// entryBytes is what each block or item counts against [MaxContentBytes]
// beside its text, so that empty ones cannot come without end.
const entryBytes = 256

type content struct {
	texts    map[int]*passage // by choice
	thoughts []*thought       // in order of first appearance
	thinking map[int]*thought // the latest of each choice
	size     int
}

// A passage is text that arrives in pieces, which may split a character.
type passage struct {
	strings.Builder
	unfinished string
}

// add takes a piece, and returns the whole characters that it adds.
func (p *passage) add(piece string) string {
	if piece = p.unfinished + piece; utf8.ValidString(piece) {
		p.unfinished = ""
	} else {
		piece, p.unfinished = jsonscan.CutUnfinished(piece)
		piece = wellFormed(piece)
	}
	p.WriteString(piece)
	return piece
}

// end returns a stand-in for a character that was never finished, or "".
func (p *passage) end() string {
	rest := wellFormed(p.unfinished)
	p.unfinished = ""
	return p.add(rest)
}

func wellFormed(text string) string {
	return strings.ToValidUTF8(jsonscan.JoinSurrogates(text), string(utf8.RuneError))
}

// A thought is a [Reasoning] under way.
type thought struct {
	choice    int
	header    Reasoning
	text      passage
	signature []byte
}

// spend counts bytes that are about to be kept, and reports whether they may be.
func (r *response) spend(n int) bool {
	if r.size += n; r.size > MaxContentBytes {
		r.fail(assembler.ErrLimit, "the reply holds more than %d MiB beside its calls", MaxContentBytes>>20)
	}
	return r.err == nil
}

// admit reports whether a piece of text or reasoning is to be taken.
func (r *response) admit(piece string) bool {
	if piece == "" {
		return false
	}
	if r.events.ended {
		r.fail(assembler.ErrReplay, "text came after the end of the response")
	}
	r.begun = true
	return r.spend(len(piece))
}

// say adds a piece to the text of a choice.
func (r *response) say(choice int, piece string) {
	if !r.admit(piece) {
		return
	}
	if r.texts[choice] == nil {
		r.spend(entryBytes)
		r.texts[choice] = new(passage)
	}
	r.emit(TextPiece, choice, r.texts[choice].add(piece))
}

func (r *response) newThought(choice int, header Reasoning) *thought {
	t := &thought{choice: choice, header: header}
	if r.spend(entryBytes + len(header.Type) + len(header.ID) + len(header.Format)) {
		r.thoughts, r.thinking[choice] = append(r.thoughts, t), t
	}
	return t
}

// currentThought serves the formats that have no blocks. There a thought lasts
// until it is signed, or one of another type comes.
func (r *response) currentThought(choice int, kind string) *thought {
	if t := r.thinking[choice]; t != nil && t.header.Type == kind && t.signature == nil {
		return t
	}
	return r.newThought(choice, Reasoning{Type: kind})
}

// muse adds a piece to the current thought of a choice.
func (r *response) muse(choice int, kind, piece string) {
	if piece != "" {
		r.think(r.currentThought(choice, kind), piece)
	}
}

func (r *response) think(t *thought, piece string) {
	if r.admit(piece) {
		r.emit(ReasoningPiece, t.choice, t.text.add(piece))
	}
}

// sign adds a piece to a thought's signature, unless it is the whole again.
func (r *response) sign(t *thought, piece string) {
	if piece != string(t.signature) && r.admit(piece) {
		t.signature = append(t.signature, piece...)
	}
}

// endContent puts the text and the reasoning into the reply.
func (r *response) endContent() {
	for _, t := range r.thoughts {
		r.emit(ReasoningPiece, t.choice, t.text.end())
		if t.choice == 0 {
			whole := t.header
			whole.Text, whole.Signature = t.text.String(), string(t.signature)
			r.reply.Reasoning = append(r.reply.Reasoning, whole)
		}
	}
	for _, choice := range slices.Sorted(maps.Keys(r.texts)) {
		r.emit(TextPiece, choice, r.texts[choice].end())
		if choice == 0 {
			r.reply.Text = r.texts[choice].String()
		}
	}
}
