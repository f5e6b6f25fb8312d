package explain

import (
	"encoding/json"
	"go/token"
	"io"

	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// The shapes of "toolcallvet explain -json". Positions are as in "go vet -json".
type (
	jsonExplanation struct {
		Stream   *jsonStream `json:"stream,omitempty"`
		Places   []jsonPlace `json:"places"`
		Problems []string    `json:"problems,omitempty"`
	}
	jsonStream struct {
		File    string `json:"file"`
		Format  string `json:"format"`
		Events  int    `json:"events"`
		Refusal string `json:"error,omitempty"`
	}
	jsonFunction struct {
		Func string `json:"func"`
		Posn string `json:"posn"`
		End  string `json:"end"`
	}
	jsonPlace struct {
		Package string `json:"package"`
		jsonFunction
		Format    string         `json:"format,omitempty"`
		Input     string         `json:"input,omitempty"`
		Via       string         `json:"via,omitempty"`
		Gives     string         `json:"gives,omitempty"`
		Through   []jsonFunction `json:"through,omitempty"`
		Checked   bool           `json:"checked"`
		Reason    string         `json:"reason,omitempty"`
		LostAt    string         `json:"lost_at,omitempty"`
		RightFor  []string       `json:"right_for,omitempty"`
		Witnesses []jsonVerdict  `json:"witnesses,omitempty"`
		Stream    *jsonVerdict   `json:"stream,omitempty"`
	}
	jsonVerdict struct {
		Name    string   `json:"name,omitempty"`
		About   string   `json:"about,omitempty"`
		Servers []string `json:"servers,omitempty"`
		Result  string   `json:"result"`
		What    string   `json:"what,omitempty"`
		Rule    string   `json:"rule,omitempty"`
		Posn    string   `json:"posn,omitempty"`
		Strict  bool     `json:"strict,omitempty"`
		Follows bool     `json:"follows,omitempty"`
		// The rest is left out for a witness that is not wrong.
		Events []json.RawMessage `json:"events,omitempty"`
		Next   []json.RawMessage `json:"next,omitempty"`
		Got    []string          `json:"got,omitempty"`
		Want   []string          `json:"want,omitempty"`
	}
)

var resultNames = map[runs.Result]string{runs.Right: "right", runs.Wrong: "wrong", runs.Unproven: "unsure"}

// WriteJSON writes all of the explanation.
func (e *Explanation) WriteJSON(w io.Writer) error {
	all := jsonExplanation{Places: []jsonPlace{}, Problems: e.Report.Problems}
	if c := e.Capture; c != nil {
		all.Stream = &jsonStream{c.Name, c.Format.Name, len(c.Witness.Events), c.Refusal}
	}
	for _, place := range e.Places {
		all.Places = append(all.Places, newJSONPlace(place))
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	return encoder.Encode(all)
}

func newJSONPlace(p Place) jsonPlace {
	out := jsonPlace{
		Package: p.Package, jsonFunction: newJSONFunction(p.Function), Input: p.Input, Via: p.Via, Gives: p.Gives,
		Checked: p.Checked(), Reason: p.Reason, LostAt: posn(p.LostAt), RightFor: p.rightServers(),
	}
	if p.Format != nil {
		out.Format = p.Format.Name
	}
	for _, function := range p.Through {
		out.Through = append(out.Through, newJSONFunction(function))
	}
	for _, v := range p.Verdicts {
		verdict := newJSONVerdict(v)
		if v.Result == runs.Wrong {
			verdict.Events, verdict.Next = raw(v.Witness.Events), raw(v.Witness.Next)
			verdict.Got, verdict.Want = v.Evidence.Got, v.Evidence.Want
		}
		out.Witnesses = append(out.Witnesses, verdict)
	}
	if v := p.Capture; v != nil {
		out.Stream = new(newJSONVerdict(*v))
		out.Stream.Got, out.Stream.Want = v.Evidence.Got, v.Evidence.Want
	}
	return out
}

func newJSONFunction(f Function) jsonFunction {
	return jsonFunction{f.Name, posn(f.Start), posn(f.End)}
}

func newJSONVerdict(v Verdict) jsonVerdict {
	return jsonVerdict{
		Name: v.Witness.Name, About: v.Witness.About, Servers: servers(v.Witness), Result: resultNames[v.Result],
		What: v.What, Rule: v.Rule, Posn: posn(v.At), Strict: v.Strict, Follows: v.Follows,
	}
}

func posn(at token.Position) string {
	if !at.IsValid() {
		return ""
	}
	return at.String()
}

func raw(events []string) (all []json.RawMessage) {
	for _, event := range events {
		all = append(all, json.RawMessage(event))
	}
	return all
}
