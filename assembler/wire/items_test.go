package wire_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

func itemEvent(stage string, index int, item string) string {
	return fmt.Sprintf(`{"type":"response.output_item.%s","output_index":%d,"item":%s}`, stage, index, item)
}

func finalOutput(items ...string) string {
	return `{"type":"response.completed","response":{"output":[` + strings.Join(items, ",") + `]}}`
}

const incomplete = `{"type":"response.incomplete","response":{"incomplete_details":{"reason":"max_output_tokens"}}}`

// Each item is read when it is streamed, when it is only done, and when it is only in the final output.
func TestItemTypes(t *testing.T) {
	act := func(kind, arguments string) []assembler.Call {
		return []assembler.Call{{ID: "c", Name: kind, Kind: kind, Arguments: arguments}}
	}
	for _, c := range []struct {
		items string // one on each line
		want  []assembler.Call
		err   string
	}{
		{
			items: `{"type":"apply_patch_call","id":"i","call_id":"c","status":"completed","operation":{"path":"a"}}`,
			want:  act("apply_patch_call", `{"operation":{"path":"a"}}`),
		},
		{
			items: `{"type":"computer_call","call_id":"c","actions":[],"pending_safety_checks":[1]}`,
			want:  act("computer_call", `{"actions":[],"pending_safety_checks":[1]}`),
		},
		{
			items: `{"type":"local_shell_call","call_id":"c","status":"in_progress","action":{}}`,
			want:  act("local_shell_call", `{"action":{}}`),
		},
		{
			items: `{"type":"shell_call","call_id":"c","environment":{"type":"local"}}`,
			want:  act("shell_call", `{"environment":{"type":"local"}}`),
		},
		{
			items: `{"type":"tool_search_call","call_id":"c","execution":"client","arguments":{"a":1}}`,
			want:  act("tool_search_call", `{"a":1}`),
		},
		{
			items: `{"type":"mcp_approval_request","id":"i","name":"f","server_label":"s","arguments":"{}"}`,
			want:  []assembler.Call{{ID: "i", Name: "f", Arguments: "{}", Kind: "mcp_approval_request", Namespace: "s"}},
		},
		{
			items: `{"type":"function_call","call_id":"c","name":"f","namespace":"crm","arguments":"{}"}`,
			want:  []assembler.Call{{ID: "c", Name: "f", Arguments: "{}", Namespace: "crm"}},
		},

		{items: `{"type":"shell_call","call_id":"c","environment":{"type":"container_reference"}}`},
		{items: `{"type":"shell_call","call_id":"c"}` + "\n" + `{"type":"shell_call_output","call_id":"c"}`},
		{items: `{"type":"function_call","call_id":"c","name":"f"}` + "\n" + `{"type":"function_call_output","call_id":"c"}`},
		{items: `{"type":"tool_search_call","call_id":"c","execution":"server"}`},
		{items: `{"type":"program","call_id":"c"}` + "\n" + `{"type":"web_search_call","call_id":"d"}`},
		{items: `{"type":"new_call","id":"i"}`},
		{items: `{"type":"new_call","call_id":"c"}` + "\n" + `{"type":"new_call_output","call_id":"c"}`},

		{items: `{"type":"new_call","call_id":"c"}`, err: `"new_call" waits for the client`},
		{items: `{"type":"new_request","id":"i"}`, err: `"new_request" waits for the client`},
		{items: `{"type":"shell_call","call_id":"c","status":"incomplete"}`, err: "truncated: call 0"},
		{
			items: `{"type":"function_call","call_id":"c","name":"f","arguments":"{}","status":"incomplete"}`,
			err:   "truncated: call 0",
		},
	} {
		var streamed, doneOnly []string
		items := strings.Split(c.items, "\n")
		for i, item := range items {
			streamed = append(streamed, itemEvent("added", i, item), itemEvent("done", i, item))
			doneOnly = append(doneOnly, itemEvent("done", i, item))
		}
		final := finalOutput(items...)
		for _, body := range []string{sse(streamed...) + sse(final), sse(doneOnly...) + sse(completed), sse(final)} {
			got, err := wire.Read(strings.NewReader(body))
			if !slices.Equal(got, c.want) || (err == nil) != (c.err == "") || !strings.Contains(fmt.Sprint(err), c.err) {
				t.Errorf("got %+v, %v; want %+v, %q from\n%s", got, err, c.want, c.err, body)
			}
		}
	}
}

func TestItemsAreMatchedUp(t *testing.T) {
	call := func(item, id string) string {
		return `{"type":"function_call","id":"` + item + `","call_id":"` + id + `","name":"f","arguments":"{}"}`
	}
	const (
		custom = `{"type":"custom_tool_call","call_id":"a","name":"sql","input":"select 1"}`
		patch  = `{"type":"apply_patch_call","call_id":"a","operation":{"diff":""}}`
		search = `{"type":"response.created","response":{"tools":[{"type":"x_search"}]}}`
	)
	numbered := func(id string) string {
		return `{"type":"apply_patch_call","id":"item_` + id + `","call_id":"` + id + `"}`
	}
	a, b := call("1", "a"), call("2", "b")
	for name, c := range map[string]struct {
		events    []string
		good, bad string // their ids
	}{
		"done under another index": {[]string{itemEvent("added", 0, a), itemEvent("done", 1, a), completed}, "a", ""},
		"done under each other's": {
			[]string{itemEvent("added", 0, a), itemEvent("added", 1, b), itemEvent("done", 1, a), itemEvent("done", 0, b),
				completed},
			"ab", "",
		},
		"done with another item id": {
			[]string{itemEvent("added", 0, a), itemEvent("done", 1, call("9", "a")), completed}, "a", "",
		},
		"done twice": {
			[]string{itemEvent("done", 0, a), itemEvent("done", 1, a), finalOutput(a, a)}, "a", "",
		},
		"added twice": {
			[]string{itemEvent("added", 0, a), itemEvent("done", 0, a), itemEvent("added", 1, a), itemEvent("done", 1, a),
				completed},
			"a", "",
		},
		"a delta under another one": {
			[]string{itemEvent("added", 3, call("fc_1", "a")), argumentsDelta("1", `{"a":1}`), completed}, "a", "",
		},
		"a final call id that's new": {[]string{itemEvent("done", 0, a), finalOutput(call("1", "z"), b)}, "ab", ""},
		"one item id for all": {
			[]string{itemEvent("done", 0, a), itemEvent("done", 1, call("1", "b")), completed}, "ab", "",
		},
		"one call id for two": {
			[]string{itemEvent("done", 0, a), itemEvent("done", 1, call("2", "a")), completed}, "aa", "",
		},
		"text, whole before a cut": {
			[]string{itemEvent("done", 0, custom), itemEvent("added", 1, `{"type":"message"}`), incomplete}, "a", "",
		},
		"text, perhaps cut":          {[]string{itemEvent("done", 0, custom), incomplete}, "", "a"},
		"a patch that is never done": {[]string{itemEvent("added", 0, patch), completed}, "", "a"},
		"a patch's id changes": {
			[]string{itemEvent("added", 0, patch), itemEvent("done", 0, strings.Replace(patch, `"a"`, `"z"`, 1)), completed},
			"z", "",
		},
		"two patches under one index": {
			[]string{itemEvent("added", 0, numbered("a")), itemEvent("added", 0, numbered("b")),
				itemEvent("done", 0, numbered("a")), itemEvent("done", 1, numbered("b")), completed},
			"ab", "",
		},
		"xAI's own search": {
			[]string{search, itemEvent("done", 0, custom), itemEvent("done", 1, b), completed}, "b", "",
		},
	} {
		reply, err := wire.ReadReply(strings.NewReader(sse(c.events...)), wire.Options{})
		var good, bad string
		for _, call := range reply.Calls {
			good += call.ID
		}
		for _, call := range reply.BadCalls {
			bad += call.ID
		}
		if err != nil || good != c.good || bad != c.bad {
			t.Errorf("%s: got %q and bad %q, %v; want %q and bad %q", name, good, bad, err, c.good, c.bad)
		}
	}
}
