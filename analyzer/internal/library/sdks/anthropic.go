package sdks

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

// accumulate is Message.Accumulate.
func accumulate(c call) interp.Value {
	if interp.IsNil(c.Arg(0)) {
		return c.fail(errors.New("accumulate: cannot accumulate into nil Message"))
	}
	message, event := c.arg(0).target(), c.arg(1)
	switch event.at("Type").text() {
	case "message_start":
		message.set(event.at("Message").get())
	case "message_delta":
		message.take(event.at("Delta"), "StopReason", "StopSequence")
		message.at("Usage").take(event.at("Usage"), "OutputTokens")
	case "message_stop":
		return c.fail(finishMessage(c, message))
	case "content_block_start":
		return c.fail(startBlock(c, message.at("Content"), event))
	case "content_block_delta":
		block, err := blockOf(c, message.at("Content"), event)
		if err == nil {
			addDelta(block, event.at("Delta"))
		}
		return c.fail(err)
	case "content_block_stop":
		block, err := blockOf(c, message.at("Content"), event)
		if err == nil {
			err = finishBlock(c, block)
		}
		return c.fail(err)
	}
	return interp.Iface{}
}

func startBlock(c call, blocks, event ref) error {
	if index := event.at("Index").number(); index != int64(blocks.length()) && c.depends(followsIndex) {
		return fmt.Errorf("received event of type content_block_start for content block at index %d, expected index %d",
			index, blocks.length())
	}
	decodeStainless(gjson.Parse(event.at("ContentBlock", "JSON", "raw").text()), blocks.push(), false)
	return nil
}

func blockOf(c call, blocks, event ref) (ref, error) {
	index, count := event.at("Index").number(), int64(blocks.length())
	if count > 0 && (index == count-1 || !c.depends(followsIndex)) {
		index = count - 1
	}
	if index < 0 || index >= count {
		return blocks, fmt.Errorf(
			"received event of type %s for content block at index %d but there are only %d content blocks",
			event.at("Type").text(), index, count)
	}
	return blocks.index(index), nil
}

func addDelta(block, delta ref) {
	switch kind := delta.at("Type").text(); kind {
	case "text_delta":
		block.at("Text").join(delta.at("Text").text())
	case "thinking_delta":
		block.at("Thinking").join(delta.at("Thinking").text())
	case "signature_delta":
		block.at("Signature").join(delta.at("Signature").text())
	case "input_json_delta":
		input, piece := block.at("Input"), delta.at("PartialJSON").text()
		if piece == "" {
			return
		}
		if input.text() == "{}" {
			input.set([]byte(nil))
		}
		input.set(block.m.Append(nil, input.settled(), piece))
	case "citations_delta", "compaction_delta":
		block.m.Refuse("a %s", kind)
	}
}

// finishBlock brings the JSON that AsAny reads up to date. Where the release is unknown and the input is
// sound, either way gives the same variant.
func finishBlock(c call, block ref) error {
	input, raw := block.at("Input"), block.at("JSON", "raw")
	broken := !input.isNil() && !json.Valid([]byte(input.text()))
	if c.lacks(editsRawJSON) || broken && !c.depends(editsRawJSON) {
		return reencode(block, "content block")
	}
	text := raw.text()
	c.Scan(4 * len(text))
	for _, name := range []string{"Text", "Thinking", "Signature"} {
		if value := block.at(name).text(); value != "" {
			text, _ = sjson.Set(text, snakeCase(name), value)
		}
	}
	if !broken && !input.isNil() {
		text, _ = sjson.SetRaw(text, "input", input.text())
	} else if input.length() > 0 {
		input.set([]byte("{}"))
	}
	c.Allocate(int64(len(text)))
	raw.set(text)
	return nil
}

func finishMessage(c call, message ref) error {
	if c.lacks(editsRawJSON) {
		return reencode(message, "accumulated message")
	}
	text, _ := sjson.SetRaw(message.at("JSON", "raw").text(), "content", "[]")
	for _, block := range message.at("Content").elements() {
		if err := finishBlock(c, block); err != nil {
			return err
		}
		c.Scan(len(text))
		text, _ = sjson.SetRaw(text, "content.-1", block.at("JSON", "raw").text())
	}
	if reason := message.at("StopReason").text(); reason != "" {
		text, _ = sjson.Set(text, "stop_reason", reason)
	}
	c.Allocate(int64(len(text)))
	message.at("JSON", "raw").set(text)
	return nil
}

func reencode(r ref, what string) error {
	text, err := (&jsonmodel.Encoder{Machine: r.m}).Marshal(*r.cell, r.t)
	if err != nil {
		return fmt.Errorf("error converting %s to JSON: %w", what, err)
	}
	r.at("JSON", "raw").set(text)
	return nil
}
