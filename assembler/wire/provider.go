package wire

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/finish"
)

// A ProviderError is what a provider said of a failure or a refusal. Take it
// with [errors.As] from an error of the kind [ErrProvider] or [assembler.ErrRefused].
type ProviderError struct {
	Code    string // such as "overloaded_error" or "429", or else the finish reason
	Message string
	Status  int // the HTTP status, if the body starts with its head as curl -i prints it
}

func (e *ProviderError) Error() string {
	text := e.Message
	if e.Code != "" && !strings.HasSuffix(text, e.Code) {
		text += " (" + e.Code + ")"
	}
	if e.Status != 0 {
		text = fmt.Sprintf("HTTP %d: %s", e.Status, text)
	}
	return text
}

func providerFailure(problem ProviderError) *assembler.Error {
	return &assembler.Error{Kind: ErrProvider, Err: &problem, Call: -1}
}

func (r *response) report(problem ProviderError) {
	if r.err == nil {
		r.err = providerFailure(problem)
	}
}

// checkEvent fails the response if the event is an error, in any format.
func (r *response) checkEvent(event value) {
	flagged := r.events.name == "error"
	for member := range event.members() {
		switch name := member.name(); name {
		case "error":
			r.checkError(member)
		case "type", "object", "event_type":
			flagged = flagged || member.raw() == `"error"` || member.raw() == `"response.error"`
		default:
			if strings.HasSuffix(name, "Exception") && member.exists() {
				r.report(describe(member))
			}
		}
	}
	if flagged || r.format == nil && !isAside(r.events.name) && isBareMessage(event) {
		r.report(describe(event))
	}
}

// isBareMessage recognises how AWS, Cohere and FastAPI answer a bad request.
func isBareMessage(event value) bool {
	return (event.get("message").isString() || event.get("detail").isString()) &&
		!event.get("type").exists() && detect(event) == nil
}

// checkError fails the response if a member that is kept for errors holds one.
func (r *response) checkError(problem value) {
	if problem.filled() {
		r.report(describe(problem))
	}
}

// describe reads an error, which is a message or an object.
func describe(problem value) ProviderError {
	if problem.isString() {
		return ProviderError{Message: problem.clone()}
	}
	if inner := problem.get("error"); inner.filled() {
		return describe(inner)
	}
	code := cmp.Or(problem.get("code").text(), problem.get("status").text(), problem.get("type").text(),
		problem.get("code").raw(), problem.name())
	if code == "error" || code == "null" {
		code = ""
	}
	message := cmp.Or(problem.get("message").text(), problem.get("detail").text(), "no message")
	return ProviderError{Code: strings.Clone(code), Message: strings.Clone(message)}
}

// decline notes that the text is a refusal.
func (r *response) decline() {
	if r.refusal == nil {
		r.refusal = &ProviderError{Code: "refusal"}
	}
}

// checkRefusal fails a refused reply. That says more than a cut after it would.
func (r *response) checkRefusal() {
	if r.refusal == nil || r.err != nil && !errors.Is(r.err.Kind, assembler.ErrTruncated) {
		return
	}
	r.refusal.Message = cmp.Or(r.refusal.Message, r.reply.Text, "the model declined")
	r.class, r.err = finish.Refused, &assembler.Error{Kind: assembler.ErrRefused, Err: r.refusal, Call: -1}
}

// checkStatus fails a capture whose HTTP status is not a success, whatever its body is.
func (r *response) checkStatus() {
	const firstFailure = 300
	e := r.events
	if e.status < firstFailure {
		return
	}
	if r.err != nil {
		if problem, ok := errors.AsType[*ProviderError](r.err); ok {
			problem.Status = e.status
			return
		}
	}
	r.err = providerFailure(ProviderError{Status: e.status, Message: cmp.Or(e.excerpt, "no message")})
}
