package wire

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// This file reads Amazon's event stream encoding, in which a frame is
//
//	total length | headers' length | CRC | headers | payload | CRC
//
// The numbers are big-endian, and each CRC covers all that comes before it.
const (
	wordBytes    = 4
	preludeBytes = 3 * wordBytes
)

var (
	errPrelude = errors.New("this is neither UTF-8 text nor a binary frame with the right checksum")
	errFrame   = errors.New("a binary frame has the wrong checksum")
	errLengths = errors.New("the lengths in a binary frame do not add up")
)

// startsFrame reports whether a body's first byte can be that of a frame's
// length. No text starts with such a byte.
func startsFrame(first byte) bool { return first <= MaxEventBytes>>24 }

// splitFrame is a [bufio.SplitFunc] for frames whose checksums are right.
func splitFrame(data []byte, atEOF bool) (advance int, frame []byte, err error) {
	if len(data) >= preludeBytes {
		total, headers := int64(binary.BigEndian.Uint32(data)), int64(binary.BigEndian.Uint32(data[wordBytes:]))
		switch {
		case !endsInChecksum(data[:preludeBytes]):
			return 0, nil, errPrelude
		case total > MaxEventBytes:
			return 0, nil, bufio.ErrTooLong
		case total < preludeBytes+headers+wordBytes:
			return 0, nil, errLengths
		case total > int64(len(data)):
		case !endsInChecksum(data[:total]):
			return 0, nil, errFrame
		default:
			return int(total), data[:total], nil
		}
	}
	if atEOF && len(data) > 0 {
		return 0, nil, io.ErrUnexpectedEOF
	}
	return 0, nil, nil
}

func endsInChecksum(data []byte) bool {
	end := len(data) - wordBytes
	return crc32.ChecksumIEEE(data[:end]) == binary.BigEndian.Uint32(data[end:])
}

// valueBytes gives the size of a header's value by its type: true, false, four
// integers, bytes, a string, a time and a UUID.
var valueBytes = [...]int{0, 0, 1, 2, 4, 8, counted, counted, 8, 16}

// counted marks a value that follows its own length, of two bytes.
const counted = -1

// parseHeaders returns the headers by name, or false if one is malformed.
func parseHeaders(data []byte) (map[string]string, bool) {
	headers := map[string]string{}
	for len(data) > 0 {
		typeAt := 1 + int(data[0])
		if typeAt >= len(data) || int(data[typeAt]) >= len(valueBytes) {
			return nil, false
		}
		name, size, rest := data[1:typeAt], valueBytes[data[typeAt]], data[typeAt+1:]
		if size == counted && len(rest) >= 2 {
			size, rest = int(binary.BigEndian.Uint16(rest)), rest[2:]
		}
		if size == counted || size > len(rest) {
			return nil, false
		}
		if len(name) > 0 && name[0] == ':' { // the others are the application's
			headers[string(name)] = string(rest[:size])
		}
		data = rest[size:]
	}
	return headers, true
}

// takeFrame makes a frame the current event, or returns false and sets err.
func (e *eventReader) takeFrame(frame []byte) bool {
	e.start = e.lines.number
	end := preludeBytes + int(binary.BigEndian.Uint32(frame[wordBytes:]))
	payload := frame[end : len(frame)-wordBytes]
	headers, ok := parseHeaders(frame[preludeBytes:end])

	switch kind := headers[":event-type"]; {
	case !ok:
		e.err = failure(ErrMalformed, "%w", errLengths)
	case headers[":message-type"] == "error":
		e.err = providerFailure(ProviderError{Code: headers[":error-code"], Message: headers[":error-message"]})
	case headers[":message-type"] == "exception":
		var exception struct{ Message string }
		_ = json.Unmarshal(payload, &exception) // or else all of it is the message
		message := cmp.Or(exception.Message, string(payload))
		e.err = providerFailure(ProviderError{Code: headers[":exception-type"], Message: message})
	case kind == "chunk":
		e.err = e.parseChunk(payload)
	default:
		e.data = []byte("{" + quote(kind) + ":" + cmp.Or(string(payload), "{}") + "}")
		e.err = e.parseFramed()
	}
	return e.err == nil
}

// parseChunk unwraps the model's own event from InvokeModelWithResponseStream.
func (e *eventReader) parseChunk(payload []byte) *assembler.Error {
	e.data = payload
	if err := e.parseFramed(); err != nil {
		return err
	}
	var err error
	if e.data, err = base64.StdEncoding.DecodeString(e.root().get("bytes").text()); err != nil {
		return failure(ErrMalformed, "the bytes of a chunk: %w", err)
	}
	if e.isDone() {
		return nil
	}
	return e.parseFramed()
}

func (e *eventReader) parseFramed() *assembler.Error {
	return e.judge(e.tree.Parse(string(e.data)))
}
