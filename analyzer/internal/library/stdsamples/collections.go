package stdsamples

import (
	"cmp"
	"container/list"
	"iter"
	"maps"
	"reflect"
	"slices"
	"sort"
)

type (
	item   struct{ key, place int }
	byKeys []item
)

func (b byKeys) Len() int           { return len(b) }
func (b byKeys) Less(i, j int) bool { return b[i].key < b[j].key }
func (b byKeys) Swap(i, j int)      { b[i], b[j] = b[j], b[i] }

func compareKeys(a, b item) int { return cmp.Compare(a.key, b.key) }

func (s *script) items() (items []item) {
	for place, key := range s.numbers() {
		items = append(items, item{key, place})
	}
	return items
}

func sortLists(input string) string {
	s := newScript(input)
	for _, order := range []func([]item){
		func(items []item) { slices.SortFunc(items, compareKeys) },
		func(items []item) { slices.SortStableFunc(items, compareKeys) },
		func(items []item) { sort.Slice(items, byKeys(items).Less) },
		func(items []item) { sort.SliceStable(items, byKeys(items).Less) },
		func(items []item) { sort.Sort(sort.Reverse(byKeys(items))) },
		slices.Reverse[[]item],
	} {
		items := append(s.items(), item{})
		first := &items[0].place
		order(items)
		s.note(items, *first, slices.IsSortedFunc(items, compareKeys), slices.MaxFunc(items, compareKeys))
	}
	numbers, data := s.numbers(), []byte(input)
	s.do(func() { s.note(slices.Min(numbers), slices.Compare(numbers, s.numbers())) })
	sort.Sort(sort.Reverse(sort.IntSlice(numbers)))
	s.note(numbers, slices.Sorted(slices.Values(numbers)), cmp.Or(s.piece(), s.piece()), cmp.Less(s.wide(), 1<<63))
	sort.Ints(numbers)
	slices.Sort(data)
	s.note(slices.BinarySearch(numbers, 3))
	s.note(data, sort.Search(len(numbers), func(i int) bool { return numbers[i] > 3 }))
	return s.String()
}

func editLists(input string) string {
	s := newScript(input)
	list := s.numbers()
	odd := func(n int) bool { return n%2 == 1 }
	for range 10 {
		// The capacity is exact, because how far append rounds it up is the runtime's choice.
		shared := append(make([]int, 0, len(list)+2), list...)
		s.shuffle(1,
			func() { list = slices.Insert(shared, s.below(12), s.numbers()...) },
			func() { list = slices.Delete(shared, s.below(4), s.below(12)) },
			func() { list = slices.Replace(shared, s.below(3), s.below(6), 9) },
			func() { list = slices.DeleteFunc(shared, odd) },
			func() { list = slices.Compact(shared) },
			func() { list = slices.Concat(shared, slices.Repeat([]int{7}, s.below(4)-1)) },
			func() { list = append(slices.Grow(shared, s.below(5)), 5) },
			func() { list = slices.AppendSeq(shared[:0], slices.Values(slices.Clone(shared))) },
			func() {
				s.note(slices.Collect(slices.Chunk(shared, s.below(4))), maps.Collect(slices.Backward(shared)))
			},
		)
		s.note(list, shared, list == nil, slices.Index(list, 3))
		s.note(slices.ContainsFunc(list, odd), slices.Equal(list, shared))
	}
	s.note(slices.Clone([]int(nil)) == nil, slices.Clone([]int{}) == nil, slices.Insert([]byte(input), 0, 1))
	return s.String()
}

func editMaps(input string) string {
	s := newScript(input)
	table := maps.Collect(slices.All(s.items()))
	other := maps.Clone(table)
	s.shuffle(8,
		func() { maps.DeleteFunc(table, func(k int, v item) bool { return k%3 == v.key }) },
		func() { maps.Copy(other, table) },
		func() { maps.Insert(table, maps.All(other)) },
		func() { s.note(slices.Sorted(maps.Keys(table)), len(slices.Collect(maps.Values(other)))) },
		func() { s.note(maps.Equal(table, other), reflect.DeepEqual(&table, &other)) },
		func() {
			s.note(reflect.DeepEqual(s.operand(), []any{1, nil, "x"}), reflect.DeepEqual(s.numbers(), []int{}))
		},
		func() { s.note(reflect.DeepEqual(record{Any: []byte(s.piece())}, record{Any: []byte(s.piece())})) },
	)
	s.note(table, other, maps.Clone(map[int]int(nil)) == nil)
	return s.String()
}

func pullValues(input string) string {
	s := newScript(input)
	next, stop := iter.Pull2(func(yield func(int, string) bool) {
		defer s.note("over")
		for i := 0; i < 4 && yield(8/s.below(6), input); i++ {
			s.note("resumed")
		}
	})
	defer stop()
	advance := func() { s.note(next()) }
	s.shuffle(8, advance, advance, advance, advance, stop)
	return s.String()
}

func linkValues(input string) string {
	s := newScript(input)
	queue := list.New()
	s.shuffle(20,
		func() { queue.PushBack(s.piece()) },
		func() { queue.MoveToBack(queue.PushFront(s.below(9))) },
		func() { s.note(queue.Remove(queue.Front())) },
		func() { s.note(queue.Back().Prev().Value, queue.Len()) },
	)
	for e := queue.Front(); e != nil; e = e.Next() {
		s.note(e.Value)
	}
	return s.String()
}
