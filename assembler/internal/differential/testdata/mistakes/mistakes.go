// Package mistakes holds accumulators with one fixable mistake each.
package mistakes

type ToolCall struct {
	ID, Name, Arguments string
}
