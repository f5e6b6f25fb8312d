package samples

import (
	"bytes"
	"context"
	"encoding/json"
	"go/types"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/protocol/eventstream"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/twin"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// variants returns a witness's events as they are, and with one dropped, repeated or moved.
func variants(r *rand.Rand, events []string) [][]string {
	all := [][]string{events}
	for range 2 {
		i, j := r.IntN(len(events)), r.IntN(len(events))
		without := slices.Delete(slices.Clone(events), i, i+1)
		all = append(all, without,
			slices.Insert(slices.Clone(events), j, events[i]), slices.Insert(slices.Clone(without), j, events[i]))
	}
	return all
}

func TestStreams(t *testing.T) {
	samples := twin.Load(t, ".")
	for _, test := range []struct {
		name     string
		compiled func(string) string
		format   *dialect.Format
	}{
		{"Chat", Chat, &dialect.Chat},
		{"Responses", Responses, &dialect.Responses},
		{"Anthropic", Anthropic, &dialect.Anthropic},
		{"Beta", Beta, &dialect.Anthropic},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 2))
			for _, witness := range test.format.Stream.Witnesses {
				for _, events := range variants(r, witness.Events) {
					samples.Compare(t, test.name, test.compiled, strings.Join(test.format.Frame(witness, events), ""))
				}
			}
		})
	}
	t.Run("Eino", func(t *testing.T) {
		r := rand.New(rand.NewPCG(1, 2))
		for _, witness := range dialect.Chat.Stream.Witnesses {
			for _, events := range variants(r, witness.Events) {
				samples.Compare(t, "Eino", Eino, strings.Join(events, "\n"))
			}
		}
	})
}

func eventsOf(inputs ...dialect.Input) (events []string) {
	for _, input := range inputs {
		for _, witness := range input.Witnesses {
			events = append(events, witness.Events...)
		}
	}
	slices.Sort(events)
	return slices.Compact(events)
}

func TestEvents(t *testing.T) {
	samples := twin.Load(t, ".")
	const parts = `{"messages":[{"role":"user","content":[{"type":"text","text":"a"}]}]}`
	for _, test := range []struct {
		name     string
		compiled func(string) string
		events   []string
	}{
		{"ChatReply", ChatReply, eventsOf(dialect.Chat.Reply)},
		{"ChatHistory", ChatHistory, append(eventsOf(dialect.Chat.History), parts)},
		{"AnthropicHistory", AnthropicHistory, eventsOf(dialect.Anthropic.History)},
		{"GoOpenAI", GoOpenAI, append(eventsOf(dialect.Chat.Stream, dialect.Chat.Reply, dialect.Chat.History), parts)},
		{"Edited", Edited, eventsOf(dialect.Chat.Stream)},
		{"Gemini", Gemini, eventsOf(dialect.Gemini.Stream)},
		{"Ollama", Ollama, eventsOf(dialect.Ollama.Stream)},
		{"Gin", Gin, []string{"", "two\nlines", `{"a":"<b>"}`}},
		{"Fast", Fast, []string{"", "a"}},
		{"Document", Document, []string{"", `"a"`}},
	} {
		t.Run(test.name, func(t *testing.T) {
			if len(test.events) == 0 {
				t.Fatal("no events")
			}
			for _, event := range test.events {
				samples.Compare(t, test.name, test.compiled, event)
			}
		})
	}
}

// A canned is an HTTP client that answers from memory.
type canned struct{ body []byte }

func (c canned) Do(*http.Request) (*http.Response, error) {
	body := io.NopCloser(bytes.NewReader(c.body))
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: body}, nil
}

// framed returns an event of Converse as Bedrock sends it.
func framed(t *testing.T, event string) []byte {
	var named map[string]json.RawMessage
	if err := json.Unmarshal([]byte(event), &named); err != nil {
		t.Fatal(err)
	}
	var body bytes.Buffer
	for name, payload := range named {
		message := eventstream.Message{Payload: payload}
		message.Headers.Set(":message-type", eventstream.StringValue("event"))
		message.Headers.Set(":event-type", eventstream.StringValue(name))
		if err := eventstream.NewEncoder().Encode(&body, message); err != nil {
			t.Fatal(err)
		}
	}
	return body.Bytes()
}

// throughBedrock returns what the real SDK delivers for an event.
func throughBedrock(t *testing.T, event string) string {
	client := bedrockruntime.New(bedrockruntime.Options{
		Region: "us-east-1", HTTPClient: canned{framed(t, event)},
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "none", SecretAccessKey: "none"}, nil
		}),
	})
	output, err := client.ConverseStream(t.Context(), &bedrockruntime.ConverseStreamInput{ModelId: new("model")})
	if err != nil {
		t.Fatal(err)
	}
	return Describe(<-output.GetStream().Events())
}

func TestBedrock(t *testing.T) {
	samples := twin.Load(t, ".")
	union := samples.Type("Event").Underlying().(*types.Struct).Field(0).Type()
	for _, event := range eventsOf(dialect.Bedrock.Stream) {
		var got, encoded string
		outcome := samples.Run(t, func(m *interp.Machine) {
			v, _ := library.Decode(m, event, union)
			got = m.Text(m.Apply(&interp.Func{Code: samples.Root.Func("Describe")}, v))
			encoded, _ = library.Encode(m, v, union)
		})
		want := throughBedrock(t, event)
		if got != want || throughBedrock(t, encoded) != want {
			t.Errorf("%s gave %s and %s, want %s: %s", event, got, encoded, want, outcome.Reason)
		}
		samples.Compare(t, "Frames", func(string) string { return Frames(string(framed(t, event))) }, event+"\n")
	}
}

func TestReleaseDecidesOnlyWhereReleasesDiffer(t *testing.T) {
	samples := twin.Load(t, ".")
	witness := dialect.Anthropic.Stream.Witnesses[0]
	dense := dialect.Anthropic.Body(witness)
	sparse := strings.ReplaceAll(dense, `"index":0`, `"index":5`)
	for _, test := range []struct {
		release, body string
		ending        interp.Ending
		fails         bool
	}{
		{"", dense, interp.Finished, false},
		{"", sparse, interp.Refused, false},
		{"v1.40.0", sparse, interp.Refused, false},
		{"v1.26.0", sparse, interp.Finished, false},
		{"v1.52.0", sparse, interp.Finished, true},
	} {
		samples.Release = func(string) string { return test.release }
		got, outcome := samples.Call(t, "Anthropic", test.body)
		if outcome.Ending != test.ending || strings.Contains(got, `"failed"`) != test.fails {
			t.Errorf("%q: got %+v and %s", test.release, outcome, got)
		}
	}
}

func TestChatChunkAsEinoMessage(t *testing.T) {
	samples := twin.Load(t, ".")
	message := samples.Type("Event").Underlying().(*types.Struct).Field(1).Type()
	const calls = `"tool_calls":[{"index":1,"id":"a","type":"function","function":{"name":"f","arguments":"{"}}]`
	var got string
	samples.Run(t, func(m *interp.Machine) {
		v, _ := library.Decode(m, `{"choices":[{"delta":{`+calls+`},"finish_reason":"stop"}]}`, message)
		got, _ = library.Encode(m, v, message)
	})
	if want := `{"role":"assistant","content":"",` + calls + `,"response_meta":{"finish_reason":"stop"}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
