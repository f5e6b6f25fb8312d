package shapes

import "encoding/json"

type pendingBlock struct{ name, text string }

func RightEveryBlock(events <-chan Event) (out []pendingBlock) {
	blocks := map[int]*pendingBlock{}
	for event := range events {
		switch event.Type {
		case "content_block_start":
			blocks[event.Index] = &pendingBlock{name: event.ContentBlock.Name}
		case "content_block_delta":
			blocks[event.Index].text += event.Delta.PartialJSON
		}
	}
	for i := range len(blocks) {
		out = append(out, *blocks[i])
	}
	return out
}

func WrongOnlyCalls(events <-chan Event) (out []pendingBlock) {
	blocks := map[int]*pendingBlock{}
	for event := range events {
		if event.Type == "content_block_start" && event.ContentBlock.Type == "tool_use" {
			blocks[event.Index] = &pendingBlock{name: event.ContentBlock.Name}
		} else if block := blocks[event.Index]; block != nil {
			block.text += event.Delta.PartialJSON
		}
	}
	for i := range len(blocks) { // want `sparseflush: blocks is keyed by wire index but read by counting to its length`
		out = append(out, *blocks[i])
	}
	return out
}

func RightInputThatIsMoreThanBraces(events <-chan Event, blocks map[int]*pendingBlock) {
	for event := range events {
		switch event.Type {
		case "content_block_start":
			var start []byte
			if len(event.ContentBlock.Input) > 0 {
				start, _ = json.Marshal(event.ContentBlock.Input)
			}
			blocks[event.Index] = &pendingBlock{name: event.ContentBlock.Name, text: string(start)}
		case "content_block_delta":
			blocks[event.Index].text += event.Delta.PartialJSON
		}
	}
}
