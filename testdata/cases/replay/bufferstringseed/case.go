package bufferstringseed

import (
	"bytes"
	"slices"

	"github.com/tidwall/gjson"
)

type entry struct {
	id, name string
	args     *bytes.Buffer
}

type Call struct {
	ID        string
	Name      string
	Arguments string
}

type Parser struct {
	byIndex map[int64]entry
	seen    []int64
}

func (p *Parser) Feed(data []byte) {
	gjson.GetBytes(data, "choices.0.delta.tool_calls").ForEach(func(_, tc gjson.Result) bool {
		index, text := tc.Get("index").Int(), tc.Get("function.arguments").String()
		if !slices.Contains(p.seen, index) {
			p.seen = append(p.seen, index)
			p.byIndex[index] = entry{id: tc.Get("id").String(), name: tc.Get("function.name").String(), args: bytes.NewBufferString(text)}
		}
		p.byIndex[index].args.WriteString(text) // want `replay: p\.byIndex\[index\]\.args starts with tc\.Get\("function\.arguments"\) \(line \d+\) and then gets it again`
		return true
	})
}

func NewParser() *Parser { return &Parser{byIndex: map[int64]entry{}} }

func (p *Parser) Calls() (calls []Call) {
	for _, index := range p.seen {
		e := p.byIndex[index]
		calls = append(calls, Call{ID: e.id, Name: e.name, Arguments: e.args.String()})
	}
	return calls
}
