package screenrow

type ToolCall struct{ ID, Name, Arguments string }

// Line is one line of a transcript. Its fields are the package's own.
type Line struct {
	kind                       string
	toolID, toolName, toolArgs string
}

func RightRow(call ToolCall) Line {
	return Line{kind: "tool_call", toolName: call.Name, toolArgs: call.Arguments}
}

type Block struct {
	Kind                       string
	ToolID, ToolName, ToolArgs string
}

func WrongBlock(call ToolCall) Block {
	return Block{Kind: "tool_call", ToolName: call.Name, ToolArgs: call.Arguments} // want `lostid: the call is rebuilt without call.ID`
}
