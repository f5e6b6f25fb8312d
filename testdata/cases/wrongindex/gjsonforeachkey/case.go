package gjsonforeachkey

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

type Pending struct {
	ID, Name string
	Args     strings.Builder
}

type Session struct{ tools map[int64]*Pending }

func (s *Session) OnData(data []byte) {
	if s.tools == nil {
		s.tools = map[int64]*Pending{}
	}
	gjson.GetBytes(data, "choices.0.delta.tool_calls").ForEach(func(key, value gjson.Result) bool {
		n := key.Int()
		p, ok := s.tools[n]
		if !ok {
			p = &Pending{ID: value.Get("id").String(), Name: value.Get("function.name").String()}
			s.tools[n] = p
		}
		p.Args.WriteString(value.Get("function.arguments").String()) // want `wrongindex: s\.tools is keyed on key, the position in the chunk`
		return true
	})
}

func (s *Session) Tools() []*Pending {
	var out []*Pending
	for _, n := range slices.Sorted(maps.Keys(s.tools)) {
		out = append(out, s.tools[n])
	}
	return out
}
