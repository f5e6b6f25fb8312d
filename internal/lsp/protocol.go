package lsp

import "encoding/json"

// The parts of the Language Server Protocol 3.17 that the server uses.

const codeServerNotInitialized = -32002

type initializeParams struct {
	ProcessID    int             `json:"processId"`
	Options      json.RawMessage `json:"initializationOptions"`
	Capabilities struct {
		Workspace clientCapabilities `json:"workspace"`
	} `json:"capabilities"`
}

type clientCapabilities struct {
	WorkspaceEdit struct {
		DocumentChanges bool `json:"documentChanges"`
	} `json:"workspaceEdit"`
	WatchedFiles struct {
		DynamicRegistration bool `json:"dynamicRegistration"`
	} `json:"didChangeWatchedFiles"`
}

type configurationParams struct {
	Settings json.RawMessage `json:"settings"`
}

// A position counts lines, and UTF-16 units within a line, from 0.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type documentID struct {
	URI     string `json:"uri"`
	Version int    `json:"version"`
}

type documentParams struct {
	Document documentID `json:"textDocument"`
}

type openParams struct {
	Document struct {
		documentID
		Text *string `json:"text"`
	} `json:"textDocument"`
}

type changeParams struct {
	Document documentID      `json:"textDocument"`
	Changes  []contentChange `json:"contentChanges"`
}

type contentChange struct {
	Range *span   `json:"range,omitempty"`
	Text  *string `json:"text"`
}

type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

const severityWarning = 2

type diagnostic struct {
	Range           span            `json:"range"`
	Severity        int             `json:"severity"`
	Code            string          `json:"code"`
	CodeDescription codeDescription `json:"codeDescription,omitzero"`
	Source          string          `json:"source"`
	Message         string          `json:"message"`
}

type codeDescription struct {
	Href string `json:"href"`
}

const messageWarning = 2

type messageParams struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}

type actionKind string

const (
	kindQuickFix actionKind = "quickfix"
	kindFixAll   actionKind = "source.fixAll." + name
)

const triggerAutomatic = 2

type actionParams struct {
	Document documentID    `json:"textDocument"`
	Range    span          `json:"range"`
	Context  actionContext `json:"context"`
}

type actionContext struct {
	Only    []actionKind `json:"only,omitempty"`
	Trigger int          `json:"triggerKind,omitempty"`
}

type codeAction struct {
	Title       string        `json:"title"`
	Kind        actionKind    `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics,omitempty"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}

type workspaceEdit struct {
	Changes         map[string][]textEdit `json:"changes,omitempty"`
	DocumentChanges []documentEdit        `json:"documentChanges,omitempty"`
}

type documentEdit struct {
	Document documentID `json:"textDocument"`
	Edits    []textEdit `json:"edits"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}
