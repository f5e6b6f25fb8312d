package jsonsamples

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// Queried reads a path, which is the first line, from the rest of text.
func Queried(text string) string {
	path, document, _ := strings.Cut(text, "\n")
	found := gjson.GetBytes([]byte(document), path)
	out := show([]any{
		found, found.Exists(), found.String(), found.Int(), found.Bool(), found.IsArray(), found.Type.String(),
		found.Array(), found.Map(), found.Value(), gjson.Valid(document), gjson.GetMany(document, path, "a"),
	}, nil)
	gjson.Parse(document).Get(path).ForEach(func(key, value gjson.Result) bool {
		out += key.String() + "=" + value.Raw
		return value.Type != gjson.Null
	})
	return out
}

// Edited sets values of several types at a path, which is the first line, in the rest of text.
func Edited(text string) (out string) {
	path, document, _ := strings.Cut(text, "\n")
	for _, v := range []any{
		nil, "<\"é>", []byte("a"), 7, uint8(2), 1e21, true, json.RawMessage("[ ]"), json.RawMessage{}, Inner{A: 1},
	} {
		out += show(sjson.Set(document, path, v))
	}
	out += show(sjson.SetRawBytes([]byte(document), path, []byte("{}")))
	return out + show(sjson.Delete(document, path))
}
