package omittedinput

import (
	"strings"
	"testing"
)

func TestEncode(t *testing.T) {
	for _, none := range []map[string]any{{}, nil} {
		body, err := Encode(Call{ID: "toolu_1", Name: "now", Arguments: none})
		if err != nil || !strings.Contains(string(body), `"input":{}`) {
			t.Errorf("got %s, %v", body, err)
		}
	}
}
