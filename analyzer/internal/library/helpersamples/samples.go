// Package helpersamples uses the general-purpose modules that have models. It is a module of
// its own so that the linter does not depend on them.
package helpersamples

import (
	"fmt"
	"io"
	"strings"

	"github.com/google/uuid"
	"github.com/pkg/errors"
	"github.com/samber/lo"
	"golang.org/x/exp/maps"
	"golang.org/x/exp/slices"
)

func useLo(input string) string {
	words := strings.Split(input, " ")
	isLong := func(word string) bool { return len(word) > 1 }
	found, ok := lo.Find(words, isLong)
	var visited []string
	lo.ForEach(words, func(word string, i int) { visited = append(visited, fmt.Sprint(i, word)) })
	return fmt.Sprintln(
		found, ok, visited, lo.Compact(words), lo.Uniq(words), lo.UniqBy(words, isLong),
		lo.Map(words, func(word string, i int) int { return len(word) + i }),
		lo.FlatMap(words, func(word string, _ int) []rune { return []rune(word) }),
		lo.Filter(words, func(_ string, i int) bool { return i > 2 }) == nil,
		lo.FilterMap(words, func(word string, i int) (int, bool) { return i, isLong(word) }),
		lo.Contains(words, "a"), lo.ContainsBy(words, isLong), lo.SomeBy(words, isLong), lo.IndexOf(words, "b"),
		lo.CoalesceOrEmpty(words...), lo.Ternary(ok, 1, 2), lo.IsEmpty(found), lo.IsNotEmpty(found), lo.Empty[int](),
		lo.FromPtr(lo.ToPtr(input)), lo.FromPtr[int](nil), lo.FromPtrOr(nil, input), //nolint:modernize // under test
	)
}

func useMaps(input string) string {
	counts := map[string]int{}
	for word := range strings.FieldsSeq(input) {
		counts[word]++
	}
	keys, values := append(maps.Keys(counts), lo.Keys(counts)...), append(maps.Values(counts), lo.Values(counts)...)
	slices.Sort(keys)
	slices.SortFunc(values, func(a, b int) int { return b - a })
	return fmt.Sprint(keys, values, maps.Keys(counts) == nil, maps.Equal(counts, maps.Clone(counts)))
}

func useErrors(input string) string {
	root := []error{nil, io.EOF, errors.New(input), errors.Errorf("%q", input)}[len(input)%4]
	err := errors.WithMessagef(errors.WithStack(errors.Wrap(errors.Wrapf(root, "%d", 1), input)), "%s!", input)
	return fmt.Sprintln(err, errors.Cause(err), errors.Is(err, io.EOF), errors.Unwrap(errors.WithMessage(err, "m")))
}

func useUUIDs(input string) string {
	var fixed uuid.UUID
	copy(fixed[:], input)
	first, second := uuid.New(), uuid.Must(uuid.NewRandom())
	return fmt.Sprintln(fixed, first == second, first[6]>>4, len(uuid.NewString()), uuid.NewString() == first.String())
}
