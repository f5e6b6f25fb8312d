package streamgen

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// Header returns a header with a string value in Amazon's event stream encoding.
func Header(name, value string) string {
	const stringType = 7
	header := append(append([]byte{byte(len(name))}, name...), stringType)
	return string(binary.BigEndian.AppendUint16(header, uint16(len(value)))) + value
}

// Prelude returns the start of a frame that claims the given lengths.
func Prelude(total, headers int) string {
	lengths := binary.BigEndian.AppendUint32(nil, uint32(total))
	return checksummed(string(binary.BigEndian.AppendUint32(lengths, uint32(headers))))
}

// Frame returns a binary frame.
func Frame(headers, payload string) string {
	const overhead = 16
	return checksummed(Prelude(overhead+len(headers)+len(payload), len(headers)) + headers + payload)
}

func checksummed(text string) string {
	return string(binary.BigEndian.AppendUint32([]byte(text), crc32.ChecksumIEEE([]byte(text))))
}

// EventFrame returns the frame of a named event.
func EventFrame(name, payload string) string {
	headers := Header(":event-type", name) + Header(":content-type", "application/json") + Header(":message-type", "event")
	return Frame(headers, payload)
}

// SplitBedrock takes apart a line such as {"messageStop":{…}}.
func SplitBedrock(line string) (name, payload string) {
	name, payload, _ = strings.Cut(strings.TrimPrefix(line, `{"`), `":`)
	return name, strings.TrimSuffix(strings.TrimSpace(payload), "}")
}

func (g Generator) converseFrames(calls []assembler.Call) string {
	var body strings.Builder
	for line := range strings.Lines(g.bedrock(calls)) {
		name, payload := SplitBedrock(line)
		// A header of any type may come first: true, a short, bytes or a UUID.
		other := pick(g, "", "\x01a\x00", "\x01a\x03xx", "\x01a\x06\x00\x01x", "\x01a\x09"+strings.Repeat("x", 16))
		body.WriteString(Frame(other+Header(":event-type", name), payload))
	}
	return body.String()
}

func (g Generator) invokeFrames(calls []assembler.Call) string {
	var body strings.Builder
	for line := range strings.Lines(g.anthropic(calls)) {
		if event, ok := strings.CutPrefix(line, "data: "); ok {
			body.WriteString(EventFrame("chunk", `{"bytes":"`+base64.StdEncoding.EncodeToString([]byte(event))+`","p":"abc"}`))
		}
	}
	return body.String()
}
