package assemblertest_test

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler/assemblertest"
)

func TestGatewayFromEveryFormat(t *testing.T) {
	serve := func(w http.ResponseWriter, upstream *http.Client) {
		response, err := upstream.Get("https://example.invalid/")
		if err == nil {
			defer func() { _ = response.Body.Close() }()
			err = toChat(w, response.Body)
		}
		if err != nil {
			http.Error(w, "\n"+err.Error(), http.StatusBadGateway)
		}
	}
	for _, from := range formats {
		// toChat would have to send a late signature on from the reply.
		opts := assemblertest.Options{Format: from, Quirks: true, Broken: true, Skip: []string{"chat-gemini-signature"}}
		if err := assemblertest.TestGateway(serve, assemblertest.Chat, opts); err != nil {
			t.Error(err)
		}
	}
}

func passOn(dst io.Writer, src io.Reader) error {
	_, err := io.Copy(dst, src)
	return err
}

func TestConverterFlaws(t *testing.T) {
	const chat, anthropic, gemini = assemblertest.Chat, assemblertest.Anthropic, assemblertest.Gemini
	for name, c := range map[string]struct {
		from, to  assemblertest.Format
		old, with string // what the converter gets wrong
		rule      string
	}{
		"stop after calls":     {gemini, chat, `"finish_reason":"tool_calls"`, `"finish_reason":"stop"`, "protocol"},
		"indexes from 1":       {anthropic, chat, `"index":(\d)`, `"index":1$1`, "protocol"},
		"no end marker":        {anthropic, chat, `data: \[DONE\]\n\n`, "", "protocol"},
		"no blank lines":       {anthropic, chat, `\n\n`, "\n", "protocol"},
		"no end at all":        {anthropic, chat, `(?s)data: \{"choices":\[\{"delta":\{\},.*`, "", "protocol"},
		"no event names":       {anthropic, anthropic, `event: .*\n`, "", "protocol"},
		"a block left open":    {anthropic, anthropic, `content_block_stop`, "ping", "protocol"},
		"another format":       {gemini, chat, "", "", "protocol"},
		"null for input":       {anthropic, anthropic, `"input":\{\}`, `"input":null`, "emptyargs"},
		"null for arguments":   {gemini, chat, `"arguments":"\{\}"`, `"arguments":"null"`, "emptyargs"},
		"every index 0":        {gemini, chat, `"index":\d`, `"index":0`, "wrongindex"},
		"one made-up id":       {gemini, chat, `"id":"call_\d"`, `"id":"call_0"`, "sameid"},
		"no made-up id":        {gemini, chat, `"id":"call_\d"`, `"id":""`, "lostid"},
		"no signature":         {gemini, chat, `"thought_signature":"[^"]*"`, "", "lostsignature"},
		"arguments sent twice": {gemini, chat, `data: .*"arguments".*\n\n`, "$0$0", "replay"},
		"nothing wrong":        {anthropic, anthropic, "", "", ""},
	} {
		convert := toChat
		if c.to != chat || c.old == "" {
			convert = passOn
		}
		err := assemblertest.TestConverter(func(dst io.Writer, src io.Reader) error {
			var right strings.Builder
			if err := convert(&right, src); err != nil {
				return err
			}
			return passOn(dst, strings.NewReader(regexp.MustCompile(c.old).ReplaceAllString(right.String(), c.with)))
		}, c.to, assemblertest.Options{Format: c.from})
		checkRules(t, name, err, strings.Fields(c.rule)...)
		if (err != nil) != (c.rule != "") || err != nil && !strings.Contains(err.Error(), "\toutput:") {
			t.Errorf("%s: got %.2000v, want the output to be shown with any failure", name, err)
		}
	}
}
