package stdsamples

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

type (
	level  uint8
	label  string
	named  struct{ name string }
	fault  struct{ code int }
	record struct {
		Name   label
		Level  level
		hidden level
		Any    any
		Err    error
		List   []float32
		Table  map[int]string
	}
)

func (l level) String() string       { return "level " + string(rune('a'+l%26)) }
func (n *named) String() string      { return n.name }
func (f fault) Error() string        { return fmt.Sprint("fault ", f.code) }
func (f fault) Is(target error) bool { return f.code == 0 && target == io.EOF }

func (s *script) operand() any {
	whole := record{label(s.piece()), 1, 2, s.piece(), fault{3}, []float32{0.1}, map[int]string{10: "a", -2: "b"}}
	all := []any{
		nil, true, s.below(300) - 150, s.wide(), int8(s.wide()), float64(s.wide()) / 1e17, float32(s.wide()),
		s.piece(), s.input, label(s.piece()), level(s.wide()), []byte(s.piece()), [2]byte{1, 200},
		[]string{s.piece(), ""}, []any{1, nil, "x"}, map[string]any{s.piece(): 1.5, "k": []int(nil)},
		whole, &whole, &named{s.piece()}, (*named)(nil), fault{1}, errors.New(s.piece()),
	}
	return all[s.below(len(all))]
}

func (s *script) oneOf(choices ...string) string { return choices[s.below(len(choices))] }

func formatOperand(input string) string {
	s := newScript(input)
	directive := "%" + s.oneOf("", "", "", "+", "-", "#", " ", "0") + s.oneOf("", "", "7") + s.oneOf("", "", "", ".2")
	directive += s.oneOf("v", "v", "v", "s", "d", "q", "x", "T", "f", "g", "t", "c")
	return fmt.Sprintf("<"+directive+">", s.operand())
}

func formatAnything(input string) string { return fmt.Sprintf(input, 1, "two") }

func formatLists(input string) string {
	s := newScript(input)
	var out strings.Builder
	s.note(fmt.Fprint(&out, s.operand(), s.operand(), s.operand()))
	s.note(fmt.Fprintln(&out, s.operand(), s.operand()))
	s.note(fmt.Fprintf(&out, "%[2]s %[1]d%% %s", 1, input))
	s.note(fmt.Appendf([]byte(input), "%*d|%-*.*f", s.below(5), 7, 8, s.below(3), 1.25))
	var number int
	var rest string
	s.note(fmt.Sscanf(s.piece()+s.piece(), "%d%s", &number, &rest))
	s.note(number, rest)
	return s.String() + out.String()
}

func wrapErrors(input string) string {
	s := newScript(input)
	all := []error{nil, io.EOF, errors.New(input), fault{0}, fault{1}, &fault{2}}
	some := func() error { return all[s.below(len(all))] }
	real := func() error { return all[1+s.below(5)] }
	s.shuffle(30,
		func() { all = append(all, fmt.Errorf("a: %w", real())) },
		func() { all = append(all, fmt.Errorf("b: %v", some())) }, //nolint:errorlint // it must not wrap
		func() { all = append(all, fmt.Errorf("%w and %w", real(), real())) },
		func() { all = append(all, errors.Join(some(), some())) },
		func() { s.note(errors.Is(some(), some()), errors.Unwrap(some()), some()) },
		func() { s.note(errors.AsType[*fault](some())) },
		func() {
			var found fault
			s.note(errors.As(some(), &found), found)
		},
	)
	return s.String()
}
