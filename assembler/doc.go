// Package assembler joins the fragments of streamed LLM tool calls.
//
// Give every fragment to [Assembler.Add] and every finish reason to
// [Assembler.SetFinishReason], then take the calls from [Assembler.Finish].
// A broken stream gives an [*Error], never a guess: arguments are not replaced
// with {} and ids are not invented.
//
// Package [github.com/toolcallvet/toolcallvet/assembler/wire] does all of this
// for a raw response body.
package assembler
