package library

import (
	"bytes"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func addStrings(all models) {
	all.addPure(
		strings.Clone, strings.Compare, strings.Contains, strings.ContainsAny, strings.ContainsFunc,
		strings.ContainsRune, strings.Count, strings.Cut, strings.CutPrefix, strings.CutSuffix, strings.EqualFold,
		strings.Fields, strings.FieldsFunc, strings.FieldsFuncSeq, strings.FieldsSeq, strings.HasPrefix,
		strings.HasSuffix, strings.Index, strings.IndexAny, strings.IndexByte, strings.IndexFunc, strings.IndexRune,
		strings.LastIndex, strings.LastIndexAny, strings.LastIndexByte, strings.LastIndexFunc, strings.Lines,
		strings.Map, strings.NewReader, strings.NewReplacer, strings.Repeat, strings.Replace, strings.ReplaceAll,
		strings.Split, strings.SplitAfter, strings.SplitAfterN, strings.SplitAfterSeq, strings.SplitN,
		strings.SplitSeq, strings.ToLower, strings.ToTitle, strings.ToUpper, strings.ToValidUTF8, strings.Trim,
		strings.TrimFunc, strings.TrimLeft, strings.TrimLeftFunc, strings.TrimPrefix, strings.TrimRight,
		strings.TrimRightFunc, strings.TrimSpace, strings.TrimSuffix, (*strings.Replacer).WriteString,
		strings.Title, //nolint:staticcheck // code still calls it
	)
	addValued[strings.Reader](all,
		(*strings.Reader).Len, (*strings.Reader).Read, (*strings.Reader).ReadAt, (*strings.Reader).ReadByte,
		(*strings.Reader).ReadRune, (*strings.Reader).Reset, (*strings.Reader).Seek, (*strings.Reader).Size,
		(*strings.Reader).UnreadByte, (*strings.Reader).UnreadRune, (*strings.Reader).WriteTo,
	)
	chargeGrowth(all, "strings.")
	all["strings.Join"] = func(c *interp.Call) interp.Value {
		text := joinTexts(c)
		return text.result()
	}
	all["(*strings.Replacer).Replace"] = func(c *interp.Call) interp.Value {
		replacer, ok := (*hidden(c.Machine, c.Args[0], c.Receiver)).(*strings.Replacer)
		if !ok {
			return c.Unmodelled()
		}
		out := &meteredText{m: c.Machine}
		c.Spend(int64(c.Len(c.Args[1]) / 8))
		_, _ = replacer.WriteString(out, c.Text(c.Args[1])) // out never fails
		return c.Computed(string(out.text))
	}
}

func addBytes(all models) {
	all.addPure(
		bytes.Clone, bytes.Compare, bytes.Contains, bytes.ContainsAny, bytes.ContainsFunc, bytes.ContainsRune,
		bytes.Count, bytes.Cut, bytes.CutPrefix, bytes.CutSuffix, bytes.Equal, bytes.EqualFold, bytes.Fields,
		bytes.FieldsFunc, bytes.FieldsFuncSeq, bytes.FieldsSeq, bytes.HasPrefix, bytes.HasSuffix, bytes.Index,
		bytes.IndexAny, bytes.IndexByte, bytes.IndexFunc, bytes.IndexRune, bytes.LastIndex, bytes.LastIndexAny,
		bytes.LastIndexByte, bytes.LastIndexFunc, bytes.Lines, bytes.Map, bytes.NewReader, bytes.Repeat,
		bytes.Replace, bytes.ReplaceAll, bytes.Runes, bytes.Split, bytes.SplitAfter, bytes.SplitAfterN,
		bytes.SplitAfterSeq, bytes.SplitN, bytes.SplitSeq, bytes.ToLower, bytes.ToTitle, bytes.ToUpper,
		bytes.ToValidUTF8, bytes.Trim, bytes.TrimFunc, bytes.TrimLeft, bytes.TrimLeftFunc, bytes.TrimPrefix,
		bytes.TrimRight, bytes.TrimRightFunc, bytes.TrimSpace, bytes.TrimSuffix,
		bytes.Title, //nolint:staticcheck // code still calls it
	)
	addValued[bytes.Reader](all,
		(*bytes.Reader).Len, (*bytes.Reader).Read, (*bytes.Reader).ReadAt, (*bytes.Reader).ReadByte,
		(*bytes.Reader).ReadRune, (*bytes.Reader).Reset, (*bytes.Reader).Seek, (*bytes.Reader).Size,
		(*bytes.Reader).UnreadByte, (*bytes.Reader).UnreadRune, (*bytes.Reader).WriteTo,
	)
	chargeGrowth(all, "bytes.")
	all["bytes.Join"] = func(c *interp.Call) interp.Value {
		text := joinTexts(c)
		return text.mark(append([]byte{}, text.text...))
	}
}

// chargeGrowth covers the functions of strings and bytes whose result can outgrow their arguments.
func chargeGrowth(all models, prefix string) {
	all.charge(func(c *interp.Call) int64 { return product(c.Len(c.Args[0]), c.Int(1)) }, prefix+"Repeat")
	all.charge(func(c *interp.Call) int64 {
		return product(strings.Count(c.Text(c.Args[0]), c.Text(c.Args[1])), c.Len(c.Args[2]))
	}, prefix+"Replace", prefix+"ReplaceAll")
	all.charge(func(c *interp.Call) int64 { return product(c.Len(c.Args[0]), c.Len(c.Args[1])) }, prefix+"ToValidUTF8")
	all.charge(func(c *interp.Call) int64 {
		return product(strings.Count(c.Text(c.Args[0]), c.Text(c.Args[1])), cellSize)
	}, prefix+"Split", prefix+"SplitAfter")
}

func joinTexts(c *interp.Call) (text builder) {
	text.note(c.Args[0])
	for i, piece := range c.Arg(0).(interp.Slice) {
		c.Spend(1)
		if i > 0 {
			text.append(c.Machine, c.Args[1])
		}
		text.append(c.Machine, piece)
	}
	return text
}

// meteredText is a writer that pays for what it holds.
type meteredText struct {
	m    *interp.Machine
	text []byte
}

func (t *meteredText) Write(p []byte) (int, error) {
	t.m.Allocate(int64(len(p)))
	t.text = append(t.text, p...)
	return len(p), nil
}
