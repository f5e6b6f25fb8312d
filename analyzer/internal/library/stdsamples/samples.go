// Package stdsamples holds small programs that use the standard library. Its tests run each one
// compiled and in the machine, on the same random inputs, and compare what they return.
package stdsamples

import (
	"fmt"
	"strconv"
)

// A script draws choices from the input, and keeps a record of what came of them.
type script struct {
	input  string
	state  uint64
	record []byte
}

func newScript(input string) *script {
	s := &script{input: input, state: 14695981039346656037}
	for i := range len(input) {
		s.state = (s.state ^ uint64(input[i])) * 1099511628211
	}
	return s
}

// below returns a number from 0 to n-1.
func (s *script) below(n int) int {
	s.state = s.state*6364136223846793005 + 1442695040888963407
	return int(s.state >> 33 % uint64(n))
}

func (s *script) wide() uint64 { return s.state }

// piece returns a short part of the input, which may cut a character in two.
func (s *script) piece() string {
	start := s.below(len(s.input) + 1)
	return s.input[start:min(len(s.input), start+s.below(4))]
}

func (s *script) numbers() (list []int) {
	for range s.below(30) {
		list = append(list, s.below(8))
	}
	return list
}

func (s *script) note(values ...any) {
	for _, v := range values {
		s.record = append(strconv.AppendQuote(s.record, fmt.Sprint(v)), ' ')
	}
	s.record = append(s.record, '\n')
}

// do takes a step, and notes whether it panicked.
func (s *script) do(step func()) {
	defer func() { s.note(recover() != nil) }()
	step()
}

// shuffle takes n steps, each chosen at random.
func (s *script) shuffle(n int, steps ...func()) {
	for range n {
		s.do(steps[s.below(len(steps))])
	}
}

func (s *script) String() string { return string(s.record) }
