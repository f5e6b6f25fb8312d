package sdks

import (
	"errors"
	"go/types"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// This file has the smaller SDKs, whose types are plain structs with a few methods for JSON.

var goOpenAI = table{
	"ChatCompletionMessage.MarshalJSON":   marshalChatMessage,
	"ChatCompletionMessage.UnmarshalJSON": unmarshalChatMessage,
	"FinishReason.MarshalJSON":            marshalFinishReason,
	"ResponseStreamEvent.UnmarshalJSON": func(c call) interp.Value {
		c.arg(0).at("Raw").set([]byte(c.Text(c.Args[1])))
		return unmarshalFields(c)
	},
	"Tool.MarshalJSON": func(c call) interp.Value {
		if extra, ok := c.arg(0).find("Parameters"); ok && extra.length() > 0 {
			return c.Unmodelled()
		}
		return marshalFields(c)
	},
	"CreateResponseRequest.MarshalJSON": marshalFields,
}

func marshalFinishReason(c call) interp.Value {
	if reason := c.Text(c.Args[0]); reason != "" && reason != "null" {
		return marshalled(`"` + reason + `"`)
	}
	return marshalled("null")
}

// marshalChatMessage writes either Content or MultiContent as the content.
func marshalChatMessage(c call) interp.Value {
	message := c.arg(0)
	content, parts := message.at("Content"), message.at("MultiContent")
	if _, guessed := content.get().(*interp.Guess); !guessed && content.text() != "" && !parts.isNil() {
		return c.failed(errors.New("can't use both Content and MultiContent properties simultaneously"))
	}
	results := c.marshal(message, true).(interp.Tuple)
	data, ok := results[0].([]byte)
	if !ok || data == nil {
		return results
	}
	if parts.length() > 0 {
		data, _ = sjson.SetRawBytes(data, "content", []byte(gjson.GetBytes(data, "MultiContent").Raw))
	}
	data, _ = sjson.DeleteBytes(data, "MultiContent")
	return marshalled(string(data))
}

func unmarshalChatMessage(c call) interp.Value {
	message, text := fresh(c.Machine, gotype.Pointee(c.Receiver)), c.Text(c.Args[1])
	if content := gjson.Get(text, "content"); content.IsArray() {
		text, _ = sjson.Delete(text, "content")
		text, _ = sjson.SetRaw(text, "MultiContent", content.Raw)
	}
	err := message.decodeFields(text)
	if err == nil {
		c.arg(0).target().set(message.get())
	}
	return c.fail(err)
}

var ark = table{
	"FinishReason.MarshalJSON": marshalFinishReason,
	"ChatCompletionMessageContent.MarshalJSON": func(c call) interp.Value {
		if text := c.arg(0).at("StringValue"); !text.isNil() {
			return c.marshal(text, false)
		}
		return c.marshal(c.arg(0).at("ListValue"), false)
	},
	"ChatCompletionMessageContent.UnmarshalJSON": func(c call) interp.Value {
		content, text := c.arg(0).target(), c.Text(c.Args[1])
		if !replace(content, func(v ref) bool { return v.at("StringValue").made().decode(text) == nil }) {
			replace(content, func(v ref) bool { return v.at("ListValue").decode(text) == nil })
		}
		return interp.Iface{}
	},
}

var deepseek = table{"StreamDelta.UnmarshalJSON": unmarshalReasoning, "Message.UnmarshalJSON": unmarshalReasoning}

// unmarshalReasoning also takes "reasoning" for "reasoning_content".
func unmarshalReasoning(c call) interp.Value {
	err := unmarshalFields(c)
	if content := c.arg(0).at("ReasoningContent"); content.text() == "" {
		content.set(gjson.Get(c.Text(c.Args[1]), "reasoning").Str)
	}
	return err
}

var langchain = table{
	"TextPart": func(c call) interp.Value {
		part := c.result()
		part.at("Text").set(c.Args[0])
		return part.get()
	},
	"TextParts": func(c call) interp.Value {
		message := c.result()
		message.at("Role").set(c.Args[0])
		message.at("Parts").set(interp.Slice{})
		for _, text := range c.arg(1).elements() {
			part := fresh(c.Machine, c.declared("TextContent"))
			part.at("Text").set(text.get())
			assign(message.at("Parts").push(), part)
		}
		return message.get()
	},
}

// cohereModel serves cohere-go, in which each struct has getters and an UnmarshalJSON.
func cohereModel(f function) model {
	if f.owner == nil {
		return pointerModel(f)
	}
	field, isGetter := strings.CutPrefix(f.Name(), "Get")
	switch {
	case isGetter && hasField(f.owner, field):
		return func(c call) interp.Value {
			if interp.IsNil(c.Arg(0)) {
				return c.result().get()
			}
			return c.arg(0).at(field).get()
		}
	case f.Name() == "UnmarshalJSON" && hasField(f.owner, "extraProperties"):
		return unmarshalAnew
	case f.Name() == "UnmarshalJSON" && hasField(f.owner, "ToolCallDelta"):
		return unmarshalCohereEvent
	}
	return nil
}

// unmarshalAnew decodes by fields into a zero value, so that nothing is left of the receiver.
func unmarshalAnew(c call) interp.Value {
	var err error
	replace(c.arg(0).target(), func(v ref) bool {
		err = v.decodeFields(c.Text(c.Args[1]))
		return err == nil
	})
	return c.fail(err)
}

func unmarshalCohereEvent(c call) interp.Value {
	event, text := c.arg(0), c.Text(c.Args[1])
	kind, ok := event.find("Type")
	if !ok {
		return c.Unmodelled()
	}
	if kind.set(gjson.Get(text, "type").Str); kind.text() == "" {
		return c.fail(errors.New("the event did not include discriminant type"))
	}
	if variant, ok := event.like(kind.text()); ok && is[*types.Pointer](variant.t) {
		variant.set((*interp.Value)(nil))
		return c.fail(variant.decode(text))
	}
	return interp.Iface{}
}

const azureTo = "github.com/Azure/azure-sdk-for-go/sdk/azcore/to"

// pointerModel serves helpers such as aws.String and aws.ToString, which only their signatures describe.
func pointerModel(f function) model {
	params, results := f.Signature().Params(), f.Signature().Results()
	if f.owner != nil || params.Len() != 1 || results.Len() != 1 {
		return nil
	}
	switch from, to := params.At(0).Type(), results.At(0).Type(); {
	case types.Identical(types.NewPointer(from), to):
		return pointerTo
	case types.Identical(from, types.NewPointer(to)):
		return func(c call) interp.Value {
			if interp.IsNil(c.Arg(0)) {
				return c.Computed(c.result().get())
			}
			return c.Load(c.Arg(0))
		}
	}
	return nil
}

func pointerTo(c call) interp.Value { return new(c.arg(0).get()) }
