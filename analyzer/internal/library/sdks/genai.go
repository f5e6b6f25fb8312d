package sdks

import (
	"strings"

	"github.com/tidwall/sjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func genaiModel(f function) model {
	if found := genai[f.key]; found != nil {
		return found
	}
	if kind, ok := strings.CutPrefix(f.key, "NewPartFrom"); ok {
		return func(c call) interp.Value {
			if part := c.result(); fillPart(c, part.made(), kind, len(c.Args)) {
				return part.get()
			}
			return c.Unmodelled()
		}
	}
	if kind, ok := strings.CutPrefix(f.key, "NewContentFrom"); ok {
		return func(c call) interp.Value { return newContent(c, kind) }
	}
	return nil
}

var genai = table{
	"GenerateContentResponse.UnmarshalJSON": unmarshalFields,
	"GenerateContentResponse.MarshalJSON": func(c call) interp.Value {
		results := marshalFields(c).(interp.Tuple)
		if data, ok := results[0].([]byte); ok && data != nil && c.arg(0).at("CreateTime").isZero() {
			results[0], _ = sjson.DeleteBytes(data, "createTime")
		}
		return results
	},

	"GenerateContentResponse.Text": func(c call) interp.Value {
		text := c.result()
		for _, part := range firstParts(c.arg(0)) {
			if part.at("Thought").isZero() {
				text.join(part.at("Text").text())
			}
		}
		return text.get()
	},
	"GenerateContentResponse.FunctionCalls": func(c call) interp.Value {
		calls := c.result()
		for _, part := range firstParts(c.arg(0)) {
			if !part.at("FunctionCall").isNil() {
				calls.push().set(part.at("FunctionCall").get())
			}
		}
		return calls.get()
	},
	"Text": func(c call) interp.Value {
		contents := c.result()
		content := contents.push().made()
		content.at("Role").set("user")
		content.at("Parts").push().made().at("Text").set(c.Args[0])
		return contents.get()
	},
	"Ptr": pointerTo,
}

func firstParts(response ref) []ref {
	candidates := response.at("Candidates")
	if candidates.length() == 0 || candidates.index(0).at("Content").isNil() {
		return nil
	}
	return candidates.index(0).at("Content", "Parts").elements()
}

// fillPart stores the first so many arguments in the field of a part that kind names.
func fillPart(c call, part ref, kind string, count int) bool {
	payload, ok := part.find(kind)
	if ok && kind != "Text" {
		part = payload.made()
	}
	for i := range count {
		field, named := part.like(c.Signature.Params().At(i).Name())
		ok = ok && named && assign(field, c.arg(i))
	}
	return ok
}

func newContent(c call, kind string) interp.Value {
	result, last := c.result(), len(c.Args)-1
	content := result.made()
	if content.at("Role").set(c.Args[last]); c.Text(c.Args[last]) == "" {
		content.at("Role").set("user")
	}
	if kind == "Parts" {
		content.at("Parts").set(c.Args[0])
	} else if !fillPart(c, content.at("Parts").push().made(), kind, last) {
		return c.Unmodelled()
	}
	return result.get()
}

const olderGenai = "github.com/google/generative-ai-go/genai"

var olderGenaiModels = table{
	"Candidate.FunctionCalls": func(c call) interp.Value {
		calls, content := c.result(), c.arg(0).at("Content")
		if content.isNil() {
			return calls.get()
		}
		for _, part := range content.at("Parts").elements() {
			if call, ok := c.Assert(part.settled().(interp.Iface), interp.Elem(calls.t)); ok {
				calls.push().set(call)
			}
		}
		return calls.get()
	},
	"NewUserContent": func(c call) interp.Value {
		content := c.result()
		content.made().at("Role").set("user")
		content.at("Parts").set(c.Append(interp.Elem(c.ArgType(0)), interp.Slice{}, c.Args[0]))
		return content.get()
	},
	"Ptr": pointerTo,
}
