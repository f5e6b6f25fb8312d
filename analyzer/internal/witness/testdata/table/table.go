// Package table keeps text under whatever key it is given.
package table

type Table struct{ Texts map[int]string }

func (t *Table) Append(key int, text string) {
	if t.Texts == nil {
		t.Texts = map[int]string{}
	}
	t.Texts[key] += text
}
