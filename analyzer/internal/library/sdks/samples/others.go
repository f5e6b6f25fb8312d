package samples

import (
	"encoding/json"
	"strings"

	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/ast"
	"github.com/cloudwego/eino/schema"
	jsoniter "github.com/json-iterator/go"
	"github.com/ollama/ollama/api"
	"github.com/sashabaranov/go-openai"
	"google.golang.org/genai"
)

// GoOpenAI decodes a chunk, a reply or a request, and encodes it again.
func GoOpenAI(text string) string {
	var chunk openai.ChatCompletionStreamResponse
	var reply openai.ChatCompletionResponse
	var request openai.ChatCompletionRequest
	out := show(json.Unmarshal([]byte(text), &chunk), sonic.UnmarshalString(text, &reply))
	out += show(jsoniter.ConfigDefault.NewDecoder(strings.NewReader(text)).Decode(&request))
	if model, _ := sonic.GetFromString(text, "model"); model.Exists() {
		out += show(model.Raw()) + show(model.String())
	}
	call, err := sonic.Get([]byte(text), "choices", 0, "delta", "tool_calls")
	out += show(call.Exists(), err)
	root, _ := sonic.GetFromString(text)
	out += show(root.Get("created").Int64()) + show(root.Get("none").Get("deeper").Check(), root.Get("usage").Valid())
	var exact struct{ Model string }
	out += show(sonic.Config{CaseSensitive: true}.Froze().UnmarshalFromString(text, &exact), exact)
	return out + show(sonic.MarshalString(chunk)) + show(reply, request)
}

// Edited changes a chunk in place, as a gateway does.
func Edited(text string) (out string) {
	root, _ := sonic.GetFromString(text)
	out = show(root.Set("model", ast.NewString("other"))) + show(root.Unset("id")) + show(root.Unset("none"))
	err := root.Get("choices").ForEach(func(at ast.Sequence, choice *ast.Node) bool {
		out += show(at.Index, choice.TypeSafe() == ast.V_OBJECT, choice.Get("index").TypeSafe() == ast.V_NUMBER)
		out += show(choice.SetAny("extra", []int{at.Index}))
		return true
	})
	return out + show(err, root.GetByPath("choices", 0, "extra").Index(0), &root)
}

// Gemini reads a response through its helpers.
func Gemini(text string) string {
	var reply genai.GenerateContentResponse
	var out strings.Builder
	out.WriteString(show(json.Unmarshal([]byte(text), &reply), &reply, reply.FunctionCalls(), genai.Text("a")))
	for _, call := range reply.FunctionCalls() {
		parts := []*genai.Part{genai.NewPartFromFunctionCall(call.Name, call.Args), genai.NewPartFromText("a")}
		out.WriteString(show(genai.NewContentFromParts(parts, "model"),
			genai.NewContentFromFunctionResponse(call.Name, call.Args, "")))
	}
	return out.String()
}

// Ollama reads and edits ordered arguments.
func Ollama(text string) string {
	var reply api.ChatResponse
	var out strings.Builder
	out.WriteString(show(json.Unmarshal([]byte(text), &reply), reply))
	for _, call := range reply.Message.ToolCalls {
		arguments := call.Function.Arguments
		arguments.Set("a", 1)
		for key, value := range arguments.All() {
			out.WriteString(show(key, value))
		}
		out.WriteString(show(arguments.String(), arguments.ToMap(), arguments.Len()) + show(arguments.Get("a")))
	}
	return out.String()
}

// Eino sends the deltas of chat chunks, one to a line, through a pipe, and joins them.
func Eino(lines string) string {
	reader, writer := schema.Pipe[string](0)
	go func() {
		defer writer.Close()
		for line := range strings.Lines(lines) {
			writer.Send(line, nil)
		}
	}()
	deltas := schema.StreamReaderWithConvert(reader, func(line string) (*schema.Message, error) {
		var chunk struct {
			Choices []struct{ Delta *schema.Message }
		}
		if json.Unmarshal([]byte(line), &chunk) != nil || len(chunk.Choices) == 0 {
			return nil, schema.ErrNoValue
		}
		return chunk.Choices[0].Delta, nil
	})
	copies := deltas.Copy(2)
	return show(copies[0].Recv()) + show(schema.ConcatMessageStream(copies[1]))
}
