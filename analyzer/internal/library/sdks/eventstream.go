package sdks

import (
	"encoding/base64"
	"errors"
	"fmt"
	"go/types"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// awsFrames serves code that reads Bedrock's binary frames itself. Witnesses are text, with an event on
// each line, so the decoder reads a line and gives the frame that Bedrock would have sent for it.
var awsFrames = table{
	"NewDecoder": func(c call) interp.Value { return c.result().made().cell },
	"Decoder.Decode": func(c call) interp.Value {
		message := c.result()
		event, err := nextEvent(c.std.Reader(c.Machine, c.Args[1]))
		if err == nil {
			frame(c, message, event)
		}
		return interp.Tuple{message.get(), c.fail(err)}
	},
	"Headers.Get": func(c call) interp.Value {
		for _, header := range c.arg(0).elements() {
			if header.at("Name").text() == c.Text(c.Args[1]) {
				return header.at("Value").get()
			}
		}
		return interp.Iface{}
	},
	"StringValue.String": func(c call) interp.Value { return c.Args[0] },
	"StringValue.Get":    func(c call) interp.Value { return c.Box(types.Typ[types.String], c.Args[0]) },
}

// nextEvent reads no further than the end of a line, as the real decoder stops at the end of a frame.
func nextEvent(reader io.Reader) (gjson.Result, error) {
	var line []byte
	for next := make([]byte, 1); ; {
		if _, err := io.ReadFull(reader, next); errors.Is(err, io.EOF) && len(line) > 0 {
			return gjson.Result{}, io.ErrUnexpectedEOF
		} else if err != nil {
			return gjson.Result{}, err
		}
		if next[0] != '\n' {
			line = append(line, next[0])
			continue
		}
		if event := gjson.Parse(strings.TrimPrefix(string(line), "data:")); event.IsObject() {
			return event, nil
		}
		line = nil
	}
}

func frame(c call, message ref, event gjson.Result) {
	// An event of the model's own is wrapped. One of Converse has its name as its only member.
	name, payload := "chunk", fmt.Sprintf(`{"bytes":%q}`, base64.StdEncoding.EncodeToString([]byte(event.Raw)))
	if members := event.Map(); len(members) == 1 {
		for key, value := range members {
			if value.IsObject() {
				name, payload = key, value.Raw
			}
		}
	}
	c.Allocate(int64(len(payload)))
	message.at("Payload").set([]byte(payload))
	pairs := [][2]string{{":event-type", name}, {":content-type", "application/json"}, {":message-type", "event"}}
	for _, pair := range pairs {
		header := message.at("Headers").push()
		header.at("Name").set(pair[0])
		header.at("Value").set(c.Box(c.declared("StringValue"), pair[1]))
	}
}
