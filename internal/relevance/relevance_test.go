package relevance

import (
	"strings"
	"testing"
)

func TestMentions(t *testing.T) {
	for _, word := range words {
		for _, text := range []string{word, "x." + strings.ToUpper(word) + "s", word[:4] + "_" + word[4:]} {
			if !Mentions(text) || !Mentions([]byte(text)) {
				t.Errorf("%q is not seen", text)
			}
		}
	}
	for _, text := range []string{"", "to", "tool", "toolcal", "tool call", "func call()", "toolchain", "input.json"} {
		if Mentions(text) {
			t.Errorf("%q is taken for a mention", text)
		}
	}
}
