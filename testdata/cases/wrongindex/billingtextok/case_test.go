package billingtextok

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestEstimate(t *testing.T) {
	u, err := Estimate(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	if u.Tokens != 12 || u.WholeJSON != 0 || u.ByPosition[0] != 28 {
		t.Fatalf("got %+v", u)
	}
}
