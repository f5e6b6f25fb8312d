package graphqlfields

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestSplit(t *testing.T) {
	plan := Split([]Field{{ID: "n1", Index: 0, Name: "orders"}, {ID: "n2", Index: 1, Name: "stock"}}, strings.ToUpper)
	feed.Equal(t, slices.Sorted(maps.Keys(plan)), []string{"ORDERS", "STOCK"})
}
