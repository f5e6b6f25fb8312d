package sendorder

import (
	"context"
	"fmt"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Job is a finished tool call.
type Job struct {
	ID   string
	Tool string
	Args string
}

// Dispatcher queues the tool calls of a reply for a single worker.
type Dispatcher struct {
	Queue chan Job
	jobs  map[int64]Job
}

// Handle reads one reply and queues its calls.
func (d *Dispatcher) Handle(ctx context.Context, stream *openai.ChatCompletionStream) error {
	d.jobs = map[int64]Job{}
	for {
		resp, err := stream.Recv()
		if err == io.EOF {
			break
		} else if err != nil {
			return fmt.Errorf("receive: %w", err)
		}
		for _, choice := range resp.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				var key int64
				if tc.Index != nil {
					key = int64(*tc.Index)
				}
				job := d.jobs[key]
				if tc.ID != "" {
					job.ID = tc.ID
				}
				if tc.Function.Name != "" {
					job.Tool = tc.Function.Name
				}
				job.Args += tc.Function.Arguments
				d.jobs[key] = job
			}
		}
	}
	return d.release(ctx)
}

func (d *Dispatcher) release(ctx context.Context) error {
	for _, job := range d.jobs { // want `flushorder: calls leave the map d\.jobs in random order`
		select {
		case d.Queue <- job:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
