package library

import "github.com/toolcallvet/toolcallvet/analyzer/internal/interp"

// A pipe is what the two ends of an io.Pipe share.
type pipe struct {
	pending []byte // the unread part of the write in progress
	offered bool   // a reader has yet to take it
	writing bool

	readerErr, writerErr interp.Iface // set when that end closes
}

func (p *pipe) closed() bool { return p.readerErr.Type != nil || p.writerErr.Type != nil }

func addPipe(all models) {
	all["io.Pipe"] = func(c *interp.Call) interp.Value {
		p := new(pipe)
		return interp.Tuple{newHidden(c.Machine, c.ResultType(0), p), newHidden(c.Machine, c.ResultType(1), p)}
	}
	closeReader := func(c *interp.Call) interp.Value {
		return closeEnd(c, &pipeOf(c).readerErr, sentinel(c.Machine, "io.ErrClosedPipe"))
	}
	closeWriter := func(c *interp.Call) interp.Value { return closeEnd(c, &pipeOf(c).writerErr, EOF(c.Machine)) }
	all.addUnder("(*io.PipeReader).", models{"Read": readPipe, "Close": closeReader, "CloseWithError": closeReader})
	all.addUnder("(*io.PipeWriter).", models{"Write": writePipe, "Close": closeWriter, "CloseWithError": closeWriter})
}

func isInventedPipe(c *interp.Call) bool {
	_, ok := (*hidden(c.Machine, c.Args[0], c.Receiver)).(*pipe)
	return !ok
}

func pipeOf(c *interp.Call) *pipe {
	if isInventedPipe(c) {
		return new(pipe)
	}
	return stateOf[pipe](c)
}

func closeEnd(c *interp.Call, end *interp.Iface, err interp.Iface) interp.Value {
	if len(c.Args) > 1 && !interp.IsNil(c.Arg(1)) {
		err = c.Arg(1).(interp.Iface)
	}
	if end.Type == nil {
		*end = err
	}
	return interp.Iface{}
}

// closedError returns the error that the other end closed with, unless this end is closed too.
func closedError(m *interp.Machine, own, other interp.Iface) interp.Iface {
	if own.Type == nil {
		return other
	}
	return sentinel(m, "io.ErrClosedPipe")
}

func readPipe(c *interp.Call) interp.Value {
	if isInventedPipe(c) {
		return c.Invoke(interp.Foreign("reader"), "Read", c.Args[1])
	}
	p := pipeOf(c)
	c.Wait(func() bool { return p.offered || p.closed() })
	if p.closed() {
		return interp.Tuple{int64(0), closedError(c.Machine, p.readerErr, p.writerErr)}
	}
	n := copy(c.Arg(1).([]byte), p.pending)
	c.Scan(n)
	p.pending = p.pending[n:]
	p.offered = len(p.pending) > 0
	return interp.Tuple{int64(n), interp.Iface{}}
}

func writePipe(c *interp.Call) interp.Value {
	if isInventedPipe(c) {
		return c.Invoke(interp.Foreign("writer"), "Write", c.Args[1])
	}
	p, data := pipeOf(c), c.Arg(1).([]byte)
	c.Wait(func() bool { return !p.writing })
	p.pending, p.offered, p.writing = data, true, true
	c.Wait(func() bool { return !p.offered || p.closed() })
	var err interp.Iface
	if p.offered {
		err = closedError(c.Machine, p.writerErr, p.readerErr)
	}
	p.offered, p.writing = false, false
	return interp.Tuple{int64(len(data) - len(p.pending)), err}
}
