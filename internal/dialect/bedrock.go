package dialect

import "fmt"

// Bedrock is Converse, with each payload under the name of its event and no binary frames.
var Bedrock = Format{
	Name:  "bedrock",
	Title: "Bedrock Converse",
	Maker: "bedrock",
	Signs: []string{"contentblockindex conversestreamoutput", "tooluseid"},
	Lines: true,
	Stream: Input{
		Words: []string{
			"tooluse contentblockdeltamembertooluse", "tooluseid",
			"contentblockindex contentblockdelta conversestreamoutputmembercontentblockdelta",
		},
		Parts:     []string{"*"},
		Witnesses: bedrockBlocks.witnesses(),
		NoCalls:   bedrockBlocks.noCalls(),
	},
	sends: func(event *Node) bool {
		return event.Get("contentBlockDelta").IsSet() || event.Get("contentBlockStart").IsSet()
	},
}

var bedrockBlocks = blockFormat{
	servers: "Bedrock",
	text: func(index int) []string {
		return []string{bedrockEvent("Delta", index, `,"delta":{"text":"Hello."}`), bedrockEvent("Stop", index, "")}
	},
	call: func(index int, c Call, pieces ...string) []string {
		events := []string{bedrockEvent("Start", index, fmt.Sprintf(`,"start":{"toolUse":{"toolUseId":%q,"name":%q}}`, c.ID, c.Name))}
		for _, text := range pieces {
			events = append(events, bedrockEvent("Delta", index, `,"delta":{"toolUse":{"input":`+quote(text)+`}}`))
		}
		return append(events, bedrockEvent("Stop", index, ""))
	},
	stream: func(reason string, blocks ...[]string) []string {
		return around([]string{`{"messageStart":{"role":"assistant"}}`}, blocks, `{"messageStop":{"stopReason":"`+reason+`"}}`,
			`{"metadata":{"usage":{"inputTokens":3,"outputTokens":4,"totalTokens":7},"metrics":{"latencyMs":1}}}`)
	},
}

func bedrockEvent(kind string, index int, members string) string {
	return fmt.Sprintf(`{"contentBlock%s":{"contentBlockIndex":%d%s}}`, kind, index, members)
}
