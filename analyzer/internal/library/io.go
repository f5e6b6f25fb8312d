package library

import (
	"bufio"
	"io"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// The host's io and bufio run on the code's readers and writers through these two adapters,
// so they read as much, and as often, as the real ones.
type (
	guestReader struct {
		m      *interp.Machine
		reader interp.Value
	}
	guestWriter struct {
		m      *interp.Machine
		writer interp.Value
	}
)

func (r guestReader) Read(p []byte) (int, error) { return transfer(r.m, r.reader, "Read", p) }

func (w guestWriter) Write(p []byte) (int, error) { return transfer(w.m, w.writer, "Write", p) }

func transfer(m *interp.Machine, stream interp.Value, method string, p []byte) (int, error) {
	results := m.Invoke(stream, method, p).(interp.Tuple)
	n := int(m.Plain(results[0]).(int64))
	if _, unknown := results[0].(*interp.Guess); unknown && method == "Write" {
		n = len(p)
	}
	m.Allocate(int64(max(n, 0))) // the caller may keep it all
	return n, errorToHost(m, results[1])
}

// readerToHost keeps a bufio.Reader as it is, since bufio.NewReader does not wrap one twice.
func readerToHost(m *interp.Machine, v interp.Iface) io.Reader {
	if v.Type != nil && interp.FullName(gotype.Pointee(v.Type)) == "bufio.Reader" {
		if host, ok := (*hidden(m, v.Value, v.Type)).(*bufio.Reader); ok {
			return host
		}
	}
	return guestReader{m, v}
}

// NewReader returns an io.ReadCloser of text.
func NewReader(text string) interp.Iface {
	reader := strings.NewReader(text)
	return newObject("strings.Reader", reader, models{"Read": readBy(reader), "Close": always(interp.Iface{})})
}

// readBy models a Read method. Unlike [bound], it costs nothing for the part of the buffer that stays empty.
func readBy(reader io.Reader) interp.Model {
	return func(c *interp.Call) interp.Value {
		n, err := reader.Read(c.Arg(1).([]byte))
		c.Scan(n)
		return interp.Tuple{int64(n), errorFromHost(c.Machine, err)}
	}
}

const nopCloser = "io.nopCloser"

func addIO(all models) {
	all.addPure(io.ReadAll, io.ReadAtLeast, io.ReadFull, io.Copy, io.CopyBuffer, io.CopyN)
	reader := func(c *interp.Call, host io.Reader) interp.Value {
		return newObject(c.Name, nil, models{"Read": readBy(host)})
	}
	plainCopy := sized(func(*interp.Call) int64 { return 32 << 10 }, all["io.Copy"])
	all.addUnder("io.", models{
		"Copy": func(c *interp.Call) interp.Value {
			if offers(c.Machine, c.Arg(1).(interp.Iface), "WriteTo") {
				return c.Invoke(c.Args[1], "WriteTo", c.Args[0])
			}
			return plainCopy(c)
		},
		"WriteString": func(c *interp.Call) interp.Value {
			if offers(c.Machine, c.Arg(0).(interp.Iface), "WriteString") {
				return c.Invoke(c.Args[0], "WriteString", c.Args[1])
			}
			var text builder
			text.append(c.Machine, c.Args[1])
			return c.Invoke(c.Args[0], "Write", text.mark(text.text))
		},
		"NopCloser": func(c *interp.Call) interp.Value {
			return newObject(nopCloser, c.Arg(0), models{
				"Read":  func(read *interp.Call) interp.Value { return c.Invoke(c.Args[0], "Read", read.Args[1]) },
				"Close": always(interp.Iface{}),
			})
		},
		"LimitReader": func(c *interp.Call) interp.Value {
			if _, unknown := c.Args[1].(*interp.Guess); unknown {
				return c.Args[0] // a limit that is configured is taken to be enough
			}
			return reader(c, io.LimitReader(guestReader{c.Machine, c.Args[0]}, int64(c.Int(1))))
		},
		"TeeReader": func(c *interp.Call) interp.Value {
			return reader(c, io.TeeReader(guestReader{c.Machine, c.Args[0]}, guestWriter{c.Machine, c.Args[1]}))
		},
		"MultiReader": func(c *interp.Call) interp.Value {
			var readers []io.Reader
			for _, v := range elements(c.Machine, c.Args[0]) {
				readers = append(readers, guestReader{c.Machine, v})
			}
			return reader(c, io.MultiReader(readers...))
		},
		"MultiWriter": func(c *interp.Call) interp.Value {
			var writers []io.Writer
			for _, v := range elements(c.Machine, c.Args[0]) {
				writers = append(writers, guestWriter{c.Machine, v})
			}
			return newObject(c.Name, nil, models{"Write": bound(io.MultiWriter(writers...).Write)})
		},
	})
	all["io/ioutil.ReadAll"], all["io/ioutil.NopCloser"] = all["io.ReadAll"], all["io.NopCloser"]
}

// ampleBuffer stands for a limit that is configured, and so not known.
const ampleBuffer = 64 << 20

func addBufio(all models) {
	all.addPure(
		bufio.NewReader, bufio.NewReaderSize, bufio.NewScanner, bufio.NewWriter, bufio.NewWriterSize,
		bufio.ScanBytes, bufio.ScanLines, bufio.ScanRunes, bufio.ScanWords,
	)
	all.charge(argument(1), "bufio.NewReaderSize", "bufio.NewWriterSize")
	all.charge(func(*interp.Call) int64 { return 4096 }, "bufio.NewReader", "bufio.NewWriter", "bufio.NewScanner")

	anyScanner := func(m *interp.Machine) *bufio.Scanner {
		return bufio.NewScanner(guestReader{m, interp.Foreign("reader")})
	}
	addShared(all, anyScanner, (*bufio.Scanner).Err, (*bufio.Scanner).Split)
	all.addUnder("(*bufio.Scanner).", models{
		"Scan":  func(c *interp.Call) interp.Value { return sharedState(c, anyScanner).Scan() },
		"Bytes": func(c *interp.Call) interp.Value { return sharedState(c, anyScanner).Bytes() },
		"Text": func(c *interp.Call) interp.Value {
			token := sharedState(c, anyScanner).Bytes()
			c.Allocate(int64(len(token)))
			return string(token)
		},
	})
	all["(*bufio.Scanner).Buffer"] = effect(func(c *interp.Call) {
		limit := c.Int(2)
		if _, unknown := c.Args[2].(*interp.Guess); unknown {
			limit = ampleBuffer
		}
		sharedState(c, anyScanner).Buffer(c.Arg(1).([]byte), limit)
	})
	addShared(all,
		func(m *interp.Machine) *bufio.Reader {
			return bufio.NewReader(guestReader{m, interp.Foreign("reader")})
		},
		(*bufio.Reader).Buffered, (*bufio.Reader).Discard, (*bufio.Reader).Peek, (*bufio.Reader).Read,
		(*bufio.Reader).ReadByte, (*bufio.Reader).ReadBytes, (*bufio.Reader).ReadLine, (*bufio.Reader).ReadRune,
		(*bufio.Reader).ReadSlice, (*bufio.Reader).ReadString, (*bufio.Reader).Reset, (*bufio.Reader).Size,
		(*bufio.Reader).UnreadByte, (*bufio.Reader).UnreadRune, (*bufio.Reader).WriteTo,
	)
	addShared(all,
		func(m *interp.Machine) *bufio.Writer {
			return bufio.NewWriter(guestWriter{m, interp.Foreign("writer")})
		},
		(*bufio.Writer).Available, (*bufio.Writer).AvailableBuffer, (*bufio.Writer).Buffered, (*bufio.Writer).Flush,
		(*bufio.Writer).ReadFrom, (*bufio.Writer).Reset, (*bufio.Writer).Size, (*bufio.Writer).Write,
		(*bufio.Writer).WriteByte, (*bufio.Writer).WriteRune, (*bufio.Writer).WriteString,
	)
}
