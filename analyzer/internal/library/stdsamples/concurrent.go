package stdsamples

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

func shareState(input string) string {
	s := newScript(input)
	var (
		lock    sync.RWMutex
		once    sync.Once
		table   sync.Map
		flag    atomic.Bool
		count   atomic.Uint32
		pointer atomic.Pointer[string]
		value   atomic.Value
		plain   int32 //nolint:modernize // the functions have models too
	)
	first := sync.OnceValue(func() int { return 8 / s.below(3) })
	s.shuffle(40,
		func() { s.note(lock.TryLock(), lock.TryRLock()); lock = sync.RWMutex{} },
		func() { lock.RLock(); s.note(lock.TryLock(), lock.TryRLock()); lock.RUnlock(); lock.RUnlock() },
		func() { once.Do(func() { s.note(first()) }) },
		func() { once = sync.Once{} },
		func() { s.note(table.LoadOrStore(s.below(3), s.piece())) },
		func() { s.note(table.Swap(s.below(3), s.piece())) },
		func() { s.note(table.LoadAndDelete(s.below(3))) },
		func() { s.note(table.CompareAndSwap(s.below(3), "", 1), table.CompareAndDelete(s.below(3), 1)) },
		func() { s.note(flag.Swap(s.below(2) == 0), flag.CompareAndSwap(false, true), count.Add(1<<31+1)) },
		func() { s.note(pointer.Load() == nil, value.Swap(s.piece()), atomic.AddInt32(&plain, -3)) },
		func() { pointer.Store(&input) },
	)
	entries := map[int]any{}
	for key, value := range table.Range {
		entries[key.(int)] = value
	}
	s.note(entries, (&sync.Pool{New: func() any { return input }}).Get(), new(sync.Pool).Get())
	return s.String()
}

func takeTurns(input string) string {
	s := newScript(input)
	var lock sync.Mutex
	var workers sync.WaitGroup
	changed, turn := sync.NewCond(&lock), s.below(6)
	for i := range turn + 1 {
		workers.Go(func() {
			lock.Lock()
			defer lock.Unlock()
			for turn != i {
				changed.Wait()
			}
			s.note(i)
			turn--
			changed.Broadcast()
		})
	}
	workers.Wait()

	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(2)
	group.Go(func() error { <-ctx.Done(); return ctx.Err() })
	group.Go(func() error { return errBroken })
	s.note(group.Wait(), context.Cause(ctx))
	return s.String()
}

type wrappedContext struct{ context.Context }

func cancelContexts(input string) string {
	s := newScript(input)
	all, cancels := []context.Context{context.Background()}, []func(){func() {}}
	some := func() context.Context { return all[s.below(len(all))] }
	add := func(ctx context.Context, cancel context.CancelFunc) {
		all, cancels = append(all, ctx), append(cancels, cancel)
	}
	s.shuffle(25,
		func() { add(context.WithCancel(some())) },
		func() { add(context.WithTimeout(some(), time.Duration(s.below(3))*time.Hour)) },
		func() {
			ctx, cancel := context.WithCancelCause(some())
			add(ctx, func() { cancel(errBroken) })
		},
		func() { all = append(all, context.WithValue(some(), level(s.below(3)), s.piece())) },
		func() { all = append(all, wrappedContext{some()}, context.WithoutCancel(some())) },
		func() { cancels[s.below(len(cancels))]() },
	)
	for _, ctx := range all {
		_, limited := ctx.Deadline()
		s.note(ctx.Err(), context.Cause(ctx), ctx.Value(level(0)), ctx.Done() == nil, limited)
	}
	for _, cancel := range cancels {
		cancel()
	}
	return s.String()
}

func awaitTimers(input string) string {
	s := newScript(input)
	start, rung := time.Now(), make(chan string)
	distant, ticker := time.NewTimer(time.Hour), time.NewTicker(time.Microsecond)
	ctx, cancel := context.WithTimeout(context.Background(), time.Microsecond)
	defer cancel()
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Microsecond, func() { rung <- input }) })
	select {
	case <-distant.C:
	case text := <-rung:
		s.note(text, ctx.Err())
	}
	<-ticker.C
	<-ticker.C
	ticker.Stop()
	time.Sleep(time.Microsecond)
	s.note(distant.Reset(0), (<-distant.C).After(start), distant.Stop(), time.Since(start) > 0)
	return s.String()
}
