package witness

import (
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A comparison that is exponential in the depth would never end here.
func TestSameOnDeepValues(t *testing.T) {
	nested := func(leaf string) *dialect.Node {
		return dialect.Parse(strings.Repeat(`{"a":`, 60) + leaf + strings.Repeat("}", 60))
	}
	if !(leeway{}).same("", nested("1"), nested("1")) {
		t.Error("equal values differ")
	}
	if (leeway{}).same("", nested("1"), nested("2")) {
		t.Error("different values are the same")
	}
}
