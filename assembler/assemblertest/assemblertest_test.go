package assemblertest_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/assemblertest"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

func post(client *http.Client) ([]assembler.Call, error) {
	response, err := client.Post("https://example.invalid/", "application/json", strings.NewReader("{}"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	return wire.Read(response.Body)
}

var formats = []assemblertest.Format{
	assemblertest.Chat, assemblertest.Responses, assemblertest.Anthropic, assemblertest.Gemini,
	assemblertest.Ollama, assemblertest.Cohere, assemblertest.Bedrock,
}

func TestAssemblerPassesEverything(t *testing.T) {
	for _, format := range formats {
		opts := assemblertest.Options{Format: format, Requested: true, Quirks: true, Broken: true}
		if err := assemblertest.TestReader(wire.Read, opts); err != nil {
			t.Error(err)
		}
		if err := assemblertest.TestClient(post, opts); err != nil {
			t.Errorf("%s through a client: got %v", format, err)
		}
	}
}

// changing returns an accumulator that is right but for a change to each call.
func changing(change func(*assembler.Call)) func(io.Reader) ([]assembler.Call, error) {
	return func(body io.Reader) ([]assembler.Call, error) {
		calls, err := wire.Read(body)
		for i := range calls {
			change(&calls[i])
		}
		return calls, err
	}
}

func explode(*assembler.Call) { panic("oops") }

func TestVerdicts(t *testing.T) {
	strict := func(body io.Reader) ([]assembler.Call, error) {
		return wire.Feed(&assembler.Assembler{Strict: true}, body, nil)
	}
	heedless := func(body io.Reader) ([]assembler.Call, error) {
		calls, _ := wire.Read(body)
		return calls, nil
	}
	oneChoice := changing(func(c *assembler.Call) { c.Choice = 0 })
	type options = assemblertest.Options

	for name, c := range map[string]struct {
		accumulate func(io.Reader) ([]assembler.Call, error)
		opts       options
		want       string // in the error, or "" for none
	}{
		"quirks are opt-in":         {strict, options{}, ""},
		"quirks":                    {strict, options{Quirks: true}, "chat-index-always-0: Index 0 for both calls"},
		"broken streams are opt-in": {heedless, options{}, ""},
		"broken streams":            {heedless, options{Broken: true}, "want: an error (truncated"},
		"choices are opt-in":        {oneChoice, options{}, ""},
		"choices":                   {oneChoice, options{Requested: true}, " streams failed:\nchat-two-choices"},
		"a skip":                    {oneChoice, options{Requested: true, Skip: []string{"chat-two-choices"}}, ""},
		"a misspelt skip":           {wire.Read, options{Skip: []string{"two-choices"}}, `no stream "two-choices"`},
		"an unknown format":         {wire.Read, options{Format: "soap"}, `no streams to run in format "soap"`},
		"other white space":         {changing(func(c *assembler.Call) { c.Arguments += "\n" }), options{}, ""},
		"a lost signature": {
			changing(func(c *assembler.Call) { c.Signature = "" }), options{Format: assemblertest.Gemini}, "signature=",
		},
		"the stream":      {oneChoice, options{Requested: true}, "\tstream:\n\t      data: {"},
		"a panic's stack": {changing(explode), options{}, "assemblertest_test.explode("},
		"a panic":         {changing(explode), options{}, "got:  panic: oops"},
	} {
		err := assemblertest.TestReader(c.accumulate, c.opts)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v\nwant %q", name, err, c.want)
		}
	}
}

func TestClientAnswersOnce(t *testing.T) {
	err := assemblertest.TestClient(func(client *http.Client) ([]assembler.Call, error) {
		for {
			if _, err := post(client); err != nil {
				return nil, err
			}
		}
	}, assemblertest.Options{})
	if err == nil || !strings.Contains(err.Error(), "a second request") {
		t.Errorf("got %v, want the second request refused", err)
	}
}
