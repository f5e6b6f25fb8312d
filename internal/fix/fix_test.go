package fix

import (
	"strings"
	"testing"
)

func TestMerge(t *testing.T) {
	const src = "abcdef"
	first := []Edit{{1, 3, "X"}, {4, 4, "+"}}
	for _, test := range []struct {
		name   string
		second []Edit
		want   string
		ok     bool
	}{
		{"apart", []Edit{{0, 1, "Y"}}, "YXd+ef", true},
		{"shared edit", []Edit{{4, 4, "+"}, {5, 6, "Y"}}, "aXd+eY", true},
		{"two insertions at one place", []Edit{{4, 4, "-"}}, "aXd+-ef", true},
		{"insertion before a replacement", []Edit{{1, 1, "-"}}, "a-Xd+ef", true},
		{"overlap", []Edit{{0, 1, "Y"}, {2, 4, "Z"}}, "aXd+ef", false},
		{"insertion inside a replacement", []Edit{{2, 2, "-"}}, "aXd+ef", false},
	} {
		merged, ok := Merge(first, test.second)
		if got := string(Apply([]byte(src), merged)); got != test.want || ok != test.ok {
			t.Errorf("%s: got %q, %v, want %q, %v", test.name, got, ok, test.want, test.ok)
		}
	}
}

func TestTidy(t *testing.T) {
	for _, test := range []struct{ name, src, old, new, want string }{
		{
			"a formatted file stays formatted",
			"package p\n\ntype T struct {\n\tA int\n}\n", "A int", "A int\nName string",
			"package p\n\ntype T struct {\n\tA    int\n\tName string\n}\n",
		},
		{
			"any other keeps its old lines",
			"package p\ntype T struct {\n  A  int\n}\n", "}", "Name   string\n}",
			"package p\ntype T struct {\n  A  int\n  Name string\n}\n",
		},
		{
			"a new block is indented by the file's own step",
			"package p\nfunc f() {\n    a()\n    b()\n}\n", "b()", "if c {\nb()\n}",
			"package p\nfunc f() {\n    a()\n    if c {\n        b()\n    }\n}\n",
		},
		{
			"no final newline",
			"package p\r\n\r\nvar a = 1", "1", "2\nvar b = 3",
			"package p\r\n\r\nvar a = 2\r\nvar b = 3",
		},
		{
			"mixed line ends",
			"package p\n\r\nvar a = 1\r\nvar c = 4\n", "1", "2\nvar b = 3",
			"package p\n\r\nvar a = 2\r\nvar b = 3\r\nvar c = 4\n",
		},
		{
			"an edit on the line of the byte order mark",
			"\ufeffpackage p\n", "package p", "package q",
			"\ufeffpackage q\n",
		},
		{
			"an edit that copies text with its line ends",
			"package p\r\n\r\nvar a = 1\r\n", "1", "2\r\nvar b = 3",
			"package p\r\n\r\nvar a = 2\r\nvar b = 3\r\n",
		},
	} {
		src, start := []byte(test.src), strings.Index(test.src, test.old)
		edits := Tidy(src, []Edit{{start, start + len(test.old), test.new}})
		if got := string(Apply(src, edits)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTidyIndentsALineThatIsPushedDown(t *testing.T) {
	src := []byte("package p\nfunc  f() {\n\tb()\n}\n")
	at := strings.Index(string(src), "b()")
	got := string(Apply(src, Tidy(src, []Edit{{Start: at, End: at, New: "a()\n"}})))
	if want := "package p\nfunc  f() {\n\ta()\n\tb()\n}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTidyIndentsALineThatLeavesItsBlock(t *testing.T) {
	const src = "package p\nfunc f() {\n  a()\n  if c {\n    b( )\n  }\n}\n"
	head, tail := strings.Index(src, "  if"), strings.Index(src, "  }")
	edits := []Edit{{Start: head, End: head + len("  if c {\n")}, {Start: tail, End: tail + len("  }\n")}}
	got := string(Apply([]byte(src), Tidy([]byte(src), edits)))
	if want := "package p\nfunc f() {\n  a()\n  b( )\n}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
