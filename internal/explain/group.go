package explain

import (
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// A mistake is the wrong verdicts that have one cause.
type mistake struct {
	shown     []Verdict // each by a stream that differs in one way from one that is right
	following []Verdict // by streams that build on those
}

func (p Place) with(result runs.Result) []Verdict {
	return slices.DeleteFunc(slices.Clone(p.Verdicts), func(v Verdict) bool { return v.Result != result })
}

// mistakes groups the wrong verdicts, with those that are reported by default first.
func (p Place) mistakes() []*mistake {
	var usual, strict []*mistake
	for _, v := range p.with(runs.Wrong) {
		switch m := causeOf(v, slices.Concat(usual, strict)); {
		case m != nil && v.Follows:
			m.following = append(m.following, v)
		case m != nil:
			m.shown = append(m.shown, v)
		case v.Strict:
			strict = append(strict, &mistake{shown: []Verdict{v}})
		default:
			usual = append(usual, &mistake{shown: []Verdict{v}})
		}
	}
	return append(usual, strict...)
}

// causeOf returns the known mistake that v shows again, or nil.
func causeOf(v Verdict, known []*mistake) *mistake {
	tests := []func(Verdict) bool{
		func(u Verdict) bool { return u.What == v.What && u.At == v.At && u.Strict == v.Strict },
	}
	if v.Follows {
		tests = []func(Verdict) bool{
			func(u Verdict) bool { return u.Witness.Name == v.Witness.Base && u.Rule == v.Rule },
			func(u Verdict) bool { return u.What == v.What },
			func(u Verdict) bool { return u.Witness.Name == v.Witness.Base },
			func(u Verdict) bool { return u.Rule == v.Rule },
		}
	}
	for _, test := range tests {
		for _, m := range known {
			if slices.ContainsFunc(m.shown, test) || slices.ContainsFunc(m.following, test) {
				return m
			}
		}
	}
	return nil
}

func servers(w *dialect.Witness) []string {
	if w.Servers == "" {
		return nil
	}
	return strings.Split(w.Servers, ", ")
}

// anyServer stands for all of them in [dialect.Witness].
const anyServer = "any"

// rightServers returns the servers none of whose streams went wrong or unproven.
func (p Place) rightServers() (right []string) {
	var failing []string
	for _, v := range p.Verdicts {
		if v.Result == runs.Right {
			continue
		}
		// The servers of the simplest stream set the format, so what they send, the others send too.
		if v.Witness.Servers == p.Verdicts[0].Witness.Servers || v.Witness.Servers == anyServer {
			return nil
		}
		failing = append(failing, servers(v.Witness)...)
	}
	for _, v := range p.with(runs.Right) {
		for _, server := range servers(v.Witness) {
			isPart := func(other string) bool { return covers(other, server) }
			if !slices.ContainsFunc(failing, isPart) && !slices.ContainsFunc(right, isPart) && server != anyServer {
				right = append(right, server)
			}
		}
	}
	return right
}

// covers reports whether what holds for server a holds for b: from "vLLM" to
// "vLLM with GLM" but not back, and both ways for "Ollama" and "Ollama's /v1".
func covers(a, b string) bool { return strings.HasPrefix(b, a) || strings.HasPrefix(a, b+"'s ") }

// names returns those of the verdicts' witnesses.
func names(verdicts []Verdict) (all []string) {
	for _, v := range verdicts {
		all = append(all, v.Witness.Name)
	}
	return slices.Compact(all)
}
