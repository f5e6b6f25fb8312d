package stdsamples

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"log/slog"
	"maps"
	mathrand "math/rand/v2"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A server is what a test makes up, with every field unknown.
type server struct {
	text    strings.Builder
	buffer  *bytes.Buffer
	lock    sync.Mutex
	group   sync.WaitGroup
	once    sync.Once
	count   atomic.Int64
	table   sync.Map
	scanner *bufio.Scanner
	out     *io.PipeWriter
	ctx     context.Context
	logger  *slog.Logger
}

func serve(s *server) {
	s.lock.Lock()
	defer s.lock.Unlock()
	defer s.group.Done()
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	for ctx.Err() == nil && s.scanner.Scan() {
		s.logger.With("line", s.scanner.Text()).Info("read", slog.Int("length", s.text.Len()))
		log.Print(s.scanner.Text())
		s.text.WriteString(s.scanner.Text())
		s.once.Do(func() { s.buffer.WriteString(s.scanner.Text()) })
		s.table.Store(s.count.Add(1), true)
	}
	_, _ = fmt.Fprintf(s.out, "%s %s %d", &s.text, s.buffer, s.count.Load())
}

func joinPieces() {
	var text strings.Builder
	var buffer bytes.Buffer
	text.WriteString("a")
	text.WriteString("b")
	text.Reset()
	buffer.WriteString("c")
	buffer.WriteString("d")
	buffer.Reset()
	_ = fmt.Sprintf("%s%s", "e", "f") + strings.Join([]string{"g", "h"}, "")
	_ = slices.Collect(maps.Keys(map[int]int{1: 1}))
}

func drawIDs() string {
	first, second := make([]byte, 8), make([]byte, 8)
	_, _ = rand.Read(first)
	_, _ = io.ReadFull(rand.Reader, second)
	return fmt.Sprintf("%x %x %s %s %d %d", first, second, rand.Text(), rand.Text(), mathrand.Int(), mathrand.IntN(1e9))
}

func parseSetting() bool {
	_, err := url.ParseRequestURI(os.Getenv("BASE") + "v1")
	return err == nil
}

func giveUp() {
	defer fmt.Print("unwound")
	if os.Getenv("KEY") == "" {
		log.Fatal("no key") //nolint:forbidigo // only the machine runs it
	}
}
