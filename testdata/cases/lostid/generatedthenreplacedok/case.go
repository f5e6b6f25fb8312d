package generatedthenreplacedok

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func adopt(call *Call, source gjson.Result) {
	if id := source.Get("id").String(); id != "" {
		call.ID = id
	}
}

func Collect(body io.Reader) ([]Call, error) {
	var calls []Call
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		ev := gjson.Parse(data)
		for _, fc := range ev.Get("candidates.0.content.parts.#.functionCall").Array() {
			calls = append(calls, Call{ID: fmt.Sprintf("call_%d", len(calls)), Name: fc.Get("name").String(), Arguments: fc.Get("args").Raw})
			adopt(&calls[len(calls)-1], fc)
		}
	}
	return calls, lines.Err()
}
