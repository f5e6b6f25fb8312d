package explain_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/explain"
)

func TestWhatIsNoStreamIsNamed(t *testing.T) {
	for body, want := range map[string]string{
		"":                                      "empty",
		" \r\n":                                 "empty",
		"<html><body>Bad Gateway</body></html>": "an HTML page",
		`{"error":{"message":"Incorrect key"}}`: "provider error: Incorrect key",
		"\x1f\x8b\x08\x00\xff\xfe":              "not UTF-8",
		"upstream connect error":                "neither a server-sent event nor JSON",

		dialect.Chat.Reply.Witnesses[0].Events[0]:      "a whole reply",
		dialect.Anthropic.Reply.Witnesses[0].Events[0]: "a whole reply",
		dialect.Responses.Reply.Witnesses[0].Events[0]: "a whole reply",
	} {
		_, err := explain.ReadCapture("file", strings.NewReader(body))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", body, err, want)
		}
	}
}

func TestCapturesSavedOnWindows(t *testing.T) {
	for _, format := range dialect.Formats {
		witness := format.Stream.Witness(dialect.TwoCalls)
		plain := format.Body(witness)
		crlf := strings.ReplaceAll(plain, "\n", "\r\n")
		for _, body := range []string{crlf, "\ufeff" + plain, "\ufeff" + crlf} {
			capture, err := explain.ReadCapture("file", strings.NewReader(body))
			if err != nil || capture.Format != format || !slices.Equal(capture.Witness.Events, witness.Events) {
				t.Errorf("%.40q: got %+v, error %v", body, capture, err)
			}
		}
	}
}
