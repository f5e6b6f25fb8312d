package sdks_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	anthropicoption "github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	goopenai "github.com/sashabaranov/go-openai"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/assemblertest"
	"github.com/toolcallvet/toolcallvet/assembler/sdks"
)

// hiddenBySDKs are the streams whose answer rests on something that the
// examples are not handed: [DONE], a vendor's field, or half a character.
var hiddenBySDKs = []string{
	"chat-finish-missing", "chat-no-finish", "chat-gemini-signature", "chat-signature", "chat-surrogate-split",
}

func TestGoOpenAI(t *testing.T) {
	// Its decoder also refuses object arguments and replaces stray bytes.
	skip := slices.Concat(hiddenBySDKs, []string{"chat-arguments-object", "chat-utf8-split"})
	err := assemblertest.TestClient(func(client *http.Client) ([]assembler.Call, error) {
		config := goopenai.DefaultConfig("unused")
		config.HTTPClient = client
		stream, err := goopenai.NewClientWithConfig(config).CreateChatCompletionStream(t.Context(), goopenai.ChatCompletionRequest{})
		if err != nil {
			return nil, err
		}
		defer func() { _ = stream.Close() }()
		return sdks.FromGoOpenAI(stream)
	}, assemblertest.Options{Requested: true, Quirks: true, Broken: true, Skip: skip})
	if err != nil {
		t.Fatal(err)
	}
}

func TestOpenAIGo(t *testing.T) {
	err := assemblertest.TestClient(func(client *http.Client) ([]assembler.Call, error) {
		service := openai.NewChatCompletionService(option.WithEnvironmentProduction(), option.WithAPIKey("unused"), option.WithHTTPClient(client))
		return sdks.FromOpenAIGo(service.NewStreaming(t.Context(), openai.ChatCompletionNewParams{}))
	}, assemblertest.Options{Requested: true, Quirks: true, Broken: true, Skip: hiddenBySDKs})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnthropic(t *testing.T) {
	err := assemblertest.TestClient(func(client *http.Client) ([]assembler.Call, error) {
		service := anthropic.NewMessageService(anthropicoption.WithEnvironmentProduction(), anthropicoption.WithAPIKey("unused"), anthropicoption.WithHTTPClient(client))
		return sdks.FromAnthropic(service.NewStreaming(t.Context(), anthropic.MessageNewParams{}))
	}, assemblertest.Options{Format: assemblertest.Anthropic, Requested: true, Quirks: true, Broken: true})
	if err != nil {
		t.Fatal(err)
	}
}
