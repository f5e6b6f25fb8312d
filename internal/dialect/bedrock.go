package dialect

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
)

// Bedrock is Converse, with each payload under the name of its event.
var Bedrock = Format{
	Name:   "bedrock",
	Title:  "Bedrock Converse",
	Maker:  "bedrock",
	Signs:  []string{"contentblockindex conversestreamoutput", "tooluseid"},
	Lines:  true,
	Binary: bedrockFrame,
	Stream: Input{
		Words: []string{
			"tooluse contentblockdeltamembertooluse", "tooluseid",
			"contentblockindex contentblockdelta conversestreamoutputmembercontentblockdelta",
		},
		Telling:   "contentblockindex conversestreamoutputmembercontentblockdelta",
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
		start := fmt.Sprintf(`,"start":{"toolUse":{"toolUseId":%q,"name":%q}}`, c.ID, c.Name)
		events := []string{bedrockEvent("Start", index, start)}
		for _, text := range pieces {
			events = append(events, bedrockEvent("Delta", index, `,"delta":{"toolUse":{"input":`+quote(text)+`}}`))
		}
		return append(events, bedrockEvent("Stop", index, ""))
	},
	stream: func(reason string, blocks ...[]string) []string {
		return around([]string{`{"messageStart":{"role":"assistant"}}`}, blocks,
			`{"messageStop":{"stopReason":"`+reason+`"}}`,
			`{"metadata":{"usage":{"inputTokens":3,"outputTokens":4,"totalTokens":7},"metrics":{"latencyMs":1}}}`)
	},
}

func bedrockEvent(kind string, index int, members string) string {
	return fmt.Sprintf(`{"contentBlock%s":{"contentBlockIndex":%d%s}}`, kind, index, members)
}

// bedrockFrame returns an event in Amazon's event stream encoding, where a header names it.
func bedrockFrame(event string) string {
	const stringType, overhead = 7, 16
	node := Parse(event)
	if !node.Is(Object) || len(node.Keys) == 0 {
		return ""
	}
	name, payload := node.Keys[0][:min(len(node.Keys[0]), 127)], node.Items[0].JSON()
	var headers []byte
	for _, h := range [][2]string{
		{":event-type", name}, {":content-type", "application/json"}, {":message-type", "event"},
	} {
		headers = fmt.Appendf(headers, "%c%s%c\x00%c%s", len(h[0]), h[0], stringType, len(h[1]), h[1])
	}
	frame := binary.BigEndian.AppendUint32(nil, uint32(overhead+len(headers)+len(payload)))
	frame = binary.BigEndian.AppendUint32(frame, uint32(len(headers)))
	for _, next := range []string{string(headers) + payload, ""} {
		frame = append(binary.BigEndian.AppendUint32(frame, crc32.ChecksumIEEE(frame)), next...)
	}
	return string(frame)
}
