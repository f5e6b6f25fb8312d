// Showtrace prints what the patterns see in the packages that it is given: each walk, and the model's reading of it.
package main

import (
	"context"
	"fmt"
	"os"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/internal/lint"
	"github.com/toolcallvet/toolcallvet/internal/load"
)

func main() {
	if err := show(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "showtrace:", err)
		os.Exit(1) //nolint:forbidigo // this is a command, and no pass
	}
}

func show(ctx context.Context, patterns []string) error {
	program, err := load.List(ctx, load.Config{}, patterns...)
	if err != nil {
		return err
	}
	shared := model.NewAnalyzer()
	printer := &analysis.Analyzer{
		Name:     "showtrace",
		Doc:      "print the model",
		Requires: []*analysis.Analyzer{shared},
		Run: func(pass *analysis.Pass) (any, error) {
			_, err := fmt.Print(pass.ResultOf[shared])
			return nil, err
		},
	}
	for _, meta := range program.Packages {
		if _, err := lint.Analyze([]*analysis.Analyzer{printer}, program.Check(ctx, meta, nil)); err != nil {
			return err
		}
	}
	return nil
}
