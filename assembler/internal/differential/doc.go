// Package differential tests the linter, the assembler and assemblertest against
// one another, on the accumulators in testdata/mistakes.
package differential
