package sdks

import (
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

var accumulators = table{
	"ChatCompletionAccumulator.AddChunk":             addChunk,
	"ChatCompletionAccumulator.JustFinishedToolCall": justFinishedToolCall,
	"ChatCompletionAccumulator.JustFinishedContent":  justFinishedText(inContent, "Content"),
	"ChatCompletionAccumulator.JustFinishedRefusal":  justFinishedText(inRefusal, "Refusal"),
	"Message.Accumulate":                             accumulate,
}

// maxJump is how far past its calls an accumulator that checks the index will grow.
const maxJump = 128

// A phase is what a choice of the stream is in the middle of.
type phase struct {
	kind         int
	choice, call int64
}

const (
	inNothing = iota
	inContent
	inRefusal
	inCall
	atEnd
)

type phases struct {
	byChoice     map[int64]phase
	justFinished phase
}

// phasesOf returns the private state of an accumulator, whose fields differ between releases.
func phasesOf(acc ref) *phases {
	cell := acc.at("justFinished", "state").cell
	state, ok := (*cell).(*phases)
	if !ok {
		state = &phases{byChoice: map[int64]phase{}}
		*cell = state
	}
	return state
}

func grownTo(slice ref, index int64) ref {
	for int64(slice.length()) <= index {
		slice.push()
	}
	return slice.index(index)
}

func addChunk(c call) interp.Value {
	acc, chunk := c.arg(0), c.arg(1)
	state := phasesOf(acc)
	state.justFinished = phase{}
	if id := acc.at("ID").text(); id != "" && id != chunk.at("ID").text() || rejectsIndex(c, acc, chunk) {
		return false
	}
	acc.take(chunk, "ID", "Model", "Created", "SystemFingerprint", "ServiceTier")
	if chunk.at("Object").text() == "chat.completion.chunk" {
		acc.at("Object").set("chat.completion")
	}
	for _, count := range []string{"CompletionTokens", "PromptTokens", "TotalTokens"} {
		acc.at("Usage", count).set(acc.at("Usage", count).number() + chunk.at("Usage", count).number())
	}
	choices := chunk.at("Choices").elements()
	for _, choice := range choices {
		addChoice(c, grownTo(acc.at("Choices"), choice.at("Index").number()), choice)
	}
	if len(choices) > 0 {
		next := phaseOf(c, choices[0])
		if previous := state.byChoice[next.choice]; previous != next {
			state.justFinished, state.byChoice[next.choice] = previous, next
		}
	}
	return true
}

func rejectsIndex(c call, acc, chunk ref) bool {
	for _, choice := range chunk.at("Choices").elements() {
		var count int64
		if i := choice.at("Index").number(); i < 0 || i >= maxJump {
			return c.depends(checksIndex)
		} else if i < int64(acc.at("Choices").length()) {
			count = int64(acc.at("Choices").index(i).at("Message", "ToolCalls").length())
		}
		for _, delta := range choice.at("Delta", "ToolCalls").elements() {
			index := delta.at("Index").number()
			if index < -1 || index-count >= maxJump {
				return c.depends(checksIndex)
			}
			count = max(count, index+1)
		}
	}
	return false
}

func callIndex(c call, delta ref) int64 {
	index := delta.at("Index").number()
	if index < 0 && c.depends(allowsNegativeIndex) {
		return 0
	}
	return index
}

func addChoice(c call, choice, from ref) {
	message, delta := choice.at("Message"), from.at("Delta")
	choice.take(from, "Index", "FinishReason")
	takeUnlessEmpty(message, delta, "Role")
	message.at("Content").join(delta.at("Content").text())
	message.at("Refusal").join(delta.at("Refusal").text())
	for _, piece := range delta.at("ToolCalls").elements() {
		whole := grownTo(message.at("ToolCalls"), callIndex(c, piece))
		takeUnlessEmpty(whole, piece, "ID", "Type")
		whole.at("Function", "Name").join(piece.at("Function", "Name").text())
		whole.at("Function", "Arguments").join(piece.at("Function", "Arguments").text())
	}
}

func takeUnlessEmpty(to, from ref, names ...string) {
	for _, name := range names {
		if from.at(name).text() != "" {
			to.take(from, name)
		}
	}
}

func phaseOf(c call, choice ref) phase {
	delta, next := choice.at("Delta"), phase{choice: choice.at("Index").number()}
	calls := delta.at("ToolCalls")
	hasText := isValid(delta, "Content") || isValid(delta, "Refusal")
	switch {
	case calls.length() == 0 && !hasText && isValid(delta, "ToolCalls"):
		c.Refuse("an empty list of calls, which releases of %s treat differently", c.Func.Pkg().Path())
	case calls.length() > 0 && !hasText && isValid(delta, "ToolCalls"),
		calls.length() > 0 && delta.at("Content").text() == "" && c.depends(prefersCalls):
		next.kind, next.call = inCall, callIndex(c, calls.index(0))
	case isValid(delta, "Content"):
		next.kind = inContent
	case isValid(delta, "Refusal"):
		next.kind = inRefusal
	default:
		next.kind = atEnd
	}
	return next
}

// finishedMessage returns the message in which a phase of some kind has just ended.
func finishedMessage(c call, kind int) (message ref, finished phase, ok bool) {
	if finished = phasesOf(c.arg(0)).justFinished; finished.kind != kind {
		return message, finished, false
	}
	if finished.choice > 0 {
		c.Refuse("a second choice, which releases of %s treat differently", c.Func.Pkg().Path())
	}
	return c.arg(0).at("Choices").index(0).at("Message"), finished, true
}

func justFinishedText(kind int, field string) model {
	return func(c call) interp.Value {
		if message, _, ok := finishedMessage(c, kind); ok {
			return interp.Tuple{message.at(field).get(), true}
		}
		return interp.Tuple{"", false}
	}
}

func justFinishedToolCall(c call) interp.Value {
	result := c.result()
	message, finished, ok := finishedMessage(c, inCall)
	if ok {
		whole := message.at("ToolCalls").index(finished.call)
		result.take(whole.at("Function"), "Name", "Arguments")
		result.take(whole, "ID")
		result.at("Index").set(finished.call)
	}
	return interp.Tuple{result.get(), ok}
}
