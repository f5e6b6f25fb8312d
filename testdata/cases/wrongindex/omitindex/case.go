package omitindex

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

type chatChunk struct {
	Choices []chatChoice `json:"choices"`
}

type chatChoice struct {
	Index int       `json:"index"`
	Delta chatDelta `json:"delta"`
}

type chatDelta struct {
	Content   string         `json:"content,omitempty"`
	ToolCalls []chatToolCall `json:"tool_calls,omitempty"`
}

type chatToolCall struct {
	Index    int          `json:"index,omitempty"` // want `wrongindex: omitempty on Index leaves index 0 off the wire`
	ID       string       `json:"id,omitempty"`
	Type     string       `json:"type,omitempty"`
	Function chatFunction `json:"function"`
}

type chatFunction struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

// Redact copies a stream to w, masking secret wherever it appears in the text.
func Redact(w io.Writer, upstream io.Reader, secret string) error {
	lines := bufio.NewScanner(upstream)
	for lines.Scan() {
		line := lines.Text()
		if !strings.HasPrefix(line, "data:") {
			continue
		}
		raw := strings.TrimSpace(line[len("data:"):])
		if raw == "[DONE]" {
			break
		}
		var chunk chatChunk
		if err := json.Unmarshal([]byte(raw), &chunk); err != nil {
			return fmt.Errorf("decode event: %w", err)
		}
		for i := range chunk.Choices {
			delta := &chunk.Choices[i].Delta
			delta.Content = strings.ReplaceAll(delta.Content, secret, "***")
		}
		encoded, err := json.Marshal(chunk)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "data: %s\n\n", encoded); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	_, err := io.WriteString(w, "data: [DONE]\n\n")
	return err
}
