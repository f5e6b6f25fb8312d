package omittedinput

import (
	"strings"
	"testing"
)

func TestEncode(t *testing.T) {
	body, err := Encode(Call{ID: "toolu_1", Name: "now", Arguments: map[string]any{}})
	if err != nil || !strings.Contains(string(body), `"input":{}`) {
		t.Errorf("got %s, %v", body, err)
	}
}
