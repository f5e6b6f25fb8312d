package library

import (
	"fmt"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func addFmt(all models) {
	for suffix, render := range map[string]func(*interp.Call, int) *printer{
		"": printSpaced, "f": printFormatted, "ln": printLine,
	} {
		all["fmt.Sprint"+suffix] = func(c *interp.Call) interp.Value { return render(c, 0).result() }
		all["fmt.Fprint"+suffix] = func(c *interp.Call) interp.Value {
			p := render(c, 1)
			return c.Invoke(c.Args[0], "Write", p.mark(p.text))
		}
		all["fmt.Append"+suffix] = func(c *interp.Call) interp.Value {
			p := render(c, 1)
			return p.mark(c.Append(types.Typ[types.Byte], c.Args[0], p.text))
		}
		all["fmt.Print"+suffix] = func(c *interp.Call) interp.Value {
			p := render(c, 0)
			printed := interp.Call{Machine: c.Machine, Name: "print", Args: []interp.Value{p.result()}}
			printed.Signature = types.NewSignatureType(nil, nil, nil, printParams, nil, false)
			printed.Unmodelled()
			return interp.Tuple{int64(len(p.text)), interp.Iface{}}
		}
	}
	all["fmt.Errorf"] = func(c *interp.Call) interp.Value {
		switch p := printFormatted(c, 0); len(p.wrapped) {
		case 0:
			return newObject("errors.errorString", string(p.text), models{"Error": always(p.result())})
		case 1:
			return wrapError(c.Machine, "fmt.wrapError", p.result(), p.wrapped[0])
		default:
			return wrapError(c.Machine, "fmt.wrapErrors", p.result(), slices.Clip(p.wrapped))
		}
	}
	all["fmt.Sscan"] = func(c *interp.Call) interp.Value {
		return scanInto(c, func(targets []any) (int, error) { return fmt.Sscan(c.Text(c.Args[0]), targets...) })
	}
	all["fmt.Sscanf"] = func(c *interp.Call) interp.Value {
		return scanInto(c, func(targets []any) (int, error) {
			return fmt.Sscanf(c.Text(c.Args[0]), c.Text(c.Args[1]), targets...)
		})
	}
}

var printParams = types.NewTuple(types.NewParam(0, nil, "text", types.Typ[types.String]))

// A printer formats values as package fmt does. Where it cannot, its text is a derived guess.
type printer struct {
	builder
	m       *interp.Machine
	wrapped interp.Slice // the operands of %w
}

func (p *printer) literal(text string) {
	p.m.Allocate(int64(len(text)))
	p.text = append(p.text, text...)
}

func (p *printer) inexact(what string) {
	p.derived = &interp.Guess{Origin: "fmt of " + what, Derived: true}
}

func (p *printer) operands(list interp.Value) (operands []interp.Iface) {
	p.note(list)
	for _, v := range p.m.Plain(list).(interp.Slice) {
		p.note(v)
		operands = append(operands, p.m.Plain(v).(interp.Iface))
	}
	return operands
}

// printSpaced is Sprint of the arguments from first on.
func printSpaced(c *interp.Call, first int) *printer {
	p, afterText := &printer{m: c.Machine}, true
	for _, operand := range p.operands(c.Args[first]) {
		isText := operand.Type != nil && gotype.IsString(operand.Type)
		if !isText && !afterText {
			p.literal(" ")
		}
		p.operand(operand, directive{verb: 'v'})
		afterText = isText
	}
	return p
}

func printLine(c *interp.Call, first int) *printer {
	p := &printer{m: c.Machine}
	for i, operand := range p.operands(c.Args[first]) {
		if i > 0 {
			p.literal(" ")
		}
		p.operand(operand, directive{verb: 'v'})
	}
	p.literal("\n")
	return p
}

// A directive is a verb, with the flags, width and precision before it.
type directive struct {
	modifiers string
	verb      rune
}

func (d directive) String() string { return "%" + d.modifiers + string(d.verb) }

func (d directive) has(flag string) bool { return strings.Contains(d.modifiers, flag) }

var directiveSyntax = regexp.MustCompile(`(?s)^%([-+# 0]*)(\*|\d*)(\.\*|\.\d*)?(?:\[(\d+)\])?(.?)`)

func printFormatted(c *interp.Call, first int) *printer {
	p := &printer{m: c.Machine}
	p.note(c.Args[first])
	rest, operands := c.Text(c.Args[first]), &operandList{all: p.operands(c.Args[first+1])}
	for {
		start := strings.IndexByte(rest, '%')
		if start < 0 {
			break
		}
		p.literal(rest[:start])
		parts := directiveSyntax.FindStringSubmatch(rest[start:])
		rest = rest[start+len(parts[0]):]
		p.directive(parts[1], parts[2], parts[3], parts[4], parts[5], operands)
	}
	p.literal(rest)
	if !operands.reordered && operands.next < len(operands.all) {
		p.inexact("too many operands")
	}
	return p
}

type operandList struct {
	all       []interp.Iface
	next      int
	reordered bool
}

func (l *operandList) take() (interp.Iface, bool) {
	if l.next < 0 || l.next >= len(l.all) {
		return interp.Iface{}, false
	}
	l.next++
	return l.all[l.next-1], true
}

func (p *printer) directive(flags, width, precision, index, verb string, operands *operandList) {
	p.m.Spend(2)
	modifiers := flags + p.number(width, operands)
	if digits, ok := strings.CutPrefix(precision, "."); ok {
		modifiers += "." + p.number(digits, operands)
	}
	if position, err := strconv.Atoi(index); err == nil {
		operands.next, operands.reordered = position-1, true
	}
	r, _ := utf8.DecodeRuneInString(verb)
	if !unicode.IsLetter(r) && (modifiers != "" || r == '[' || r > unicode.MaxASCII) {
		p.inexact("a malformed directive")
	}
	switch verb {
	case "":
		p.literal("%!(NOVERB)")
		return
	case "%":
		p.literal("%")
		return
	}
	operand, ok := operands.take()
	if !ok && operands.reordered {
		p.inexact("a malformed directive")
	}
	if !ok {
		p.literal("%!" + verb + "(MISSING)")
		return
	}
	if verb == "w" && offers(p.m, operand, "Error") {
		p.wrapped, r = append(p.wrapped, operand), 'v'
	}
	p.operand(operand, directive{modifiers, r})
}

// maxWidth bounds padding, which is made before it is paid for.
const maxWidth = 10_000

// number returns a width or a precision. A star takes it from the operands.
func (p *printer) number(digits string, operands *operandList) string {
	if digits == "*" {
		operand, _ := operands.take()
		digits = fmt.Sprint(p.m.Plain(operand.Value))
	}
	if n, err := strconv.Atoi(digits); digits != "" && (err != nil || n < 0 || n > maxWidth) {
		p.inexact("the width " + digits)
		return ""
	}
	return digits
}

// scanInto lets the host scan into variables of basic types, and copies those that it filled.
func scanInto(c *interp.Call, scan func([]any) (int, error)) interp.Value {
	pointers := c.Arg(len(c.Args) - 1).(interp.Slice)
	var targets []any
	for _, pointer := range pointers {
		basic, ok := gotype.Pointee(c.Plain(pointer).(interp.Iface).Type).(*types.Basic)
		if !ok || hostBasics[basic.Kind()] == nil {
			return c.Unmodelled()
		}
		targets = append(targets, reflect.New(reflect.TypeOf(hostBasics[basic.Kind()])).Interface())
	}
	c.Spend(int64(c.Len(c.Args[0])))
	n, err := scan(targets)
	for i, target := range targets[:n] {
		scanned := fromHost(c.Machine, reflect.ValueOf(target).Elem(), nil)
		c.Store(c.Plain(pointers[i]).(interp.Iface).Value, c.Computed(scanned))
	}
	return c.Computed(interp.Tuple{int64(n), errorFromHost(c.Machine, err)})
}
