// Package sdks shows how to feed the assembler from three SDKs, and benchmarks
// it beside their own accumulators. Copy the function that you need.
//
// It is a module of its own, so that the SDKs are not toolcallvet's dependencies.
package sdks
