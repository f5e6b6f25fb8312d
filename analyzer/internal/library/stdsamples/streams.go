package stdsamples

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
)

var errBroken = errors.New("broken")

// A trickle gives and takes a few bytes at a time, and notes each call, since a model must make the same ones.
type trickle struct {
	*script
	rest string
	end  error
}

func (s *script) trickle() *trickle {
	return &trickle{s, s.input + "\n" + s.input, []error{io.EOF, io.EOF, errBroken}[s.below(3)]}
}

func (t *trickle) Read(p []byte) (int, error) {
	if t.note("read", len(p)); t.rest == "" {
		return 0, t.end
	}
	n := copy(p, t.rest[:min(len(t.rest), t.below(12))])
	t.rest = t.rest[n:]
	return n, nil
}

func (t *trickle) Write(p []byte) (int, error) {
	if t.note("write", string(p)); t.below(20) == 0 {
		return 0, errBroken
	}
	return len(p), nil
}

func splitAtCommas(data []byte, atEOF bool) (int, []byte, error) {
	switch i := bytes.IndexByte(data, ','); {
	case i >= 0:
		return i + 1, data[:i], nil
	case atEOF:
		return 0, data, bufio.ErrFinalToken
	}
	return 0, nil, nil
}

func scanLines(input string) string {
	s := newScript(input)
	scanner := bufio.NewScanner(s.trickle())
	scanner.Buffer(make([]byte, s.below(8)), s.below(60))
	scanner.Split([]bufio.SplitFunc{bufio.ScanLines, bufio.ScanWords, splitAtCommas}[s.below(3)])
	var tokens [][]byte // later scans overwrite them
	for scanner.Scan() {
		s.note(scanner.Text())
		tokens = append(tokens, scanner.Bytes())
	}
	s.note(tokens, scanner.Err(), errors.Is(scanner.Err(), bufio.ErrTooLong), errors.Is(scanner.Err(), errBroken))

	long := bufio.NewScanner(strings.NewReader(strings.Repeat("x", bufio.MaxScanTokenSize-2+s.below(4)) + "\n"))
	s.note(long.Scan(), long.Err())
	return s.String()
}

func bufferStreams(input string) string {
	s := newScript(input)
	reader, writer := bufio.NewReaderSize(s.trickle(), 16), bufio.NewWriterSize(s.trickle(), 8)
	s.shuffle(25,
		func() { s.note(reader.ReadString('\n')) },
		func() { s.note(reader.ReadLine()) },
		func() { s.note(reader.Peek(s.below(20))) },
		func() { s.note(reader.ReadRune()) },
		func() { s.note(bufio.NewReaderSize(reader, 16).ReadByte()) },
		func() { s.note(io.ReadFull(reader, make([]byte, s.below(6)))) },
		func() { s.note(writer.WriteString(s.piece())) },
		func() { s.note(writer.Write([]byte(input))) },
		func() { s.note(writer.Flush(), writer.Buffered()) },
	)
	return s.String()
}

func copyStreams(input string) string {
	s := newScript(input)
	s.note(io.ReadAll(io.NopCloser(s.trickle())))
	s.note(io.Copy(s.trickle(), io.TeeReader(s.trickle(), s.trickle())))
	s.do(func() { s.note(io.ReadAll(nil)) })
	s.note(io.Copy(io.Discard, bytes.NewReader([]byte(input))))
	s.note(io.Copy(s.trickle(), strings.NewReader(input)))
	s.note(io.ReadAll(io.MultiReader(strings.NewReader(input), io.LimitReader(s.trickle(), 9), s.trickle())))
	return s.String()
}

func usePipe(input string) string {
	s := newScript(input)
	reader, writer := io.Pipe()
	pieces, cause := []string{s.piece(), s.piece(), input}, []error{nil, errBroken}[s.below(2)]
	written := make(chan error)
	go func() {
		var err error
		for _, piece := range pieces {
			_, err = io.WriteString(writer, piece)
		}
		written <- errors.Join(err, writer.CloseWithError(cause))
	}()
	for range s.below(8) {
		buffer := make([]byte, 1+s.below(20))
		s.note(reader.Read(buffer))
		s.note(buffer)
	}
	s.note(reader.Close(), <-written)
	s.note(reader.Read(nil))
	return s.String()
}
