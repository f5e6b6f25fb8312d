package wire

import (
	"bufio"
	"bytes"
	"io"
)

// A lineReader splits text at LF, CRLF or CR, as server-sent events require.
// If the body turns out to be binary frames, it gives one of those at a time.
type lineReader struct {
	*bufio.Scanner
	number       int  // of the current line, from 1
	unterminated bool // the body ended inside it
	framed       bool // it is a frame

	searched int  // bytes of the next line known to hold no line end
	afterCR  bool // an LF now belongs to the line before
	inText   bool // the line before was not blank, so a body cannot start here
}

func newLineReader(body io.Reader) *lineReader {
	l := &lineReader{Scanner: bufio.NewScanner(body)}
	l.Buffer(make([]byte, 16<<10), MaxEventBytes)
	l.Split(l.split)
	return l
}

// text returns the current line, which is valid until the next Scan.
func (l *lineReader) text() []byte {
	return bytes.TrimPrefix(l.Bytes(), []byte("\uFEFF"))
}

// split goes on from where it last stopped. bufio.ScanLines starts over after
// each read, which is quadratic when a long event trickles in.
func (l *lineReader) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	if !l.inText && len(data) > start && startsFrame(data[start]) {
		l.framed = true
	}
	if l.framed {
		return l.splitFrame(data, start, atEOF)
	}
	from := max(start, min(l.searched, len(data))) // a Scan after the end has no data
	if i := indexLineEnd(data[from:]); i >= 0 {
		end := from + i
		l.number++
		l.searched, l.afterCR = 0, data[end] == '\r'
		l.inText = end > start
		return end + 1, data[start:end], nil
	}
	if atEOF && len(data) > start {
		l.number++
		l.searched, l.unterminated = 0, true
		return len(data), data[start:], nil
	}
	l.searched = len(data)
	return 0, nil, nil
}

func (l *lineReader) splitFrame(data []byte, start int, atEOF bool) (advance int, frame []byte, err error) {
	if advance, frame, err = splitFrame(data[start:], atEOF); frame == nil {
		return 0, nil, err
	}
	l.number++
	l.afterCR = false
	return start + advance, frame, nil
}

// indexLineEnd is bytes.IndexAny for CR and LF, at the speed of IndexByte.
func indexLineEnd(data []byte) int {
	const window = 1024 // bounds the search for whichever of the two is not in use
	for from := 0; from < len(data); from += window {
		part := data[from:min(from+window, len(data))]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return from + cr
		}
		if lf >= 0 {
			return from + lf
		}
	}
	return -1
}
