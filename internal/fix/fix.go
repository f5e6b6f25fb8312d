// Package fix applies suggested fixes to the text of a Go file, and writes it back.
package fix

import (
	"bytes"
	"cmp"
	"slices"
)

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	New        string
}

// Merge adds the edits of one fix to those of others, as a whole or not at
// all. An edit that is already there is not repeated. The result is sorted.
func Merge(merged, edits []Edit) (_ []Edit, ok bool) {
	result := slices.Clone(merged)
	for _, edit := range edits {
		if !slices.Contains(merged, edit) {
			result = append(result, edit)
		}
	}
	slices.SortStableFunc(result, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	for i := 1; i < len(result); i++ {
		if result[i].Start < result[i-1].End {
			return merged, false
		}
	}
	return result, true
}

// Apply returns src after edits, which are sorted and do not overlap.
func Apply(src []byte, edits []Edit) []byte {
	var out bytes.Buffer
	done := 0
	for _, edit := range edits {
		out.Write(src[done:edit.Start])
		out.WriteString(edit.New)
		done = edit.End
	}
	out.Write(src[done:])
	return out.Bytes()
}
