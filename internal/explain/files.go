package explain

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// WriteWitnesses saves each witness that some place gets wrong in dir, with
// the calls that it means beside it. It returns how many there are.
func (e *Explanation) WriteWitnesses(dir string) (int, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return 0, err
	}
	saved := map[*dialect.Witness]bool{}
	for _, place := range e.Places {
		for _, v := range place.with(runs.Wrong) {
			if saved[v.Witness] {
				continue
			}
			for name, text := range files(place, v.Witness) {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
					return len(saved), err
				}
			}
			saved[v.Witness] = true
		}
	}
	return len(saved), nil
}

// files returns the text of a witness's files, by name.
func files(place Place, w *dialect.Witness) map[string]string {
	format := place.Format
	if !place.readsStream() {
		stem := format.Name + "-" + place.Input + "-" + w.Name
		return map[string]string{stem + ".json": w.Events[0] + "\n", stem + ".want.json": answer(w.Calls)}
	}
	stem, extension := format.Name+"-"+w.Name, ".sse"
	if format.Lines {
		extension = ".ndjson"
	}
	all, calls := map[string]string{stem + extension: format.Body(w)}, w.Calls
	if w.Next != nil {
		last := len(calls) - 1
		all[stem+"-2"+extension] = strings.Join(format.Frame(w, w.Next), "")
		all[stem+"-2.want.json"], calls = answer(calls[last:]), calls[:last]
	}
	all[stem+".want.json"] = answer(calls)
	return all
}

func answer(calls []dialect.Call) string {
	type call struct {
		ID        string `json:"id"`
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
		Signature string `json:"signature,omitempty"`
	}
	var want struct {
		Calls []call `json:"calls"`
	}
	for _, c := range calls {
		want.Calls = append(want.Calls, call{c.ID, c.Name, c.Arguments, c.Signature})
	}
	text, _ := json.MarshalIndent(want, "", "  ") // strings always encode
	return string(text) + "\n"
}
