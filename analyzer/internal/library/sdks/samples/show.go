// Package samples holds code that uses the SDKs, which its tests run both compiled and in the machine.
// It is a module of its own because the SDKs take minutes to compile.
package samples

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
)

// show writes values as JSON, and errors as a word, since models need not match their text.
func show(values ...any) (out string) {
	for _, v := range values {
		if _, ok := v.(error); ok {
			v = "failed"
		}
		data, err := json.Marshal(v)
		if err != nil {
			data = []byte("unfit")
		}
		out += string(data) + " "
	}
	return out + "\n"
}

func response(body string) *http.Response {
	return &http.Response{Body: io.NopCloser(strings.NewReader(body))}
}
