// Multichecker runs the rules under the stock driver, as a yardstick for BenchmarkCost.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

func main() {
	multichecker.Main(analyzer.New(analyzer.Config{})...)
}
