package fix

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func newFile(t *testing.T, text string) string {
	name := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return name
}

// wantAlone checks that a file holds text, and that nothing was left beside it.
func wantAlone(t *testing.T, name, text string) {
	t.Helper()
	if got, err := os.ReadFile(name); string(got) != text {
		t.Errorf("the file holds %q (%v), want %q", got, err, text)
	}
	if entries, err := os.ReadDir(filepath.Dir(name)); len(entries) != 1 {
		t.Errorf("the directory holds %v (%v)", entries, err)
	}
}

func TestWriteFileSparesALaterEdit(t *testing.T) {
	name := newFile(t, "edited")
	if err := WriteFile(name, []byte("old"), []byte("fixed")); err == nil || !strings.Contains(err.Error(), "changed") {
		t.Errorf("got %v, want an error that says the file changed", err)
	}
	wantAlone(t, name, "edited")
}

func TestWriteFileFollowsALink(t *testing.T) {
	name, link := newFile(t, "old"), filepath.Join(t.TempDir(), "link.go")
	if err := os.Symlink(name, link); err != nil {
		t.Skip(err)
	}
	if err := WriteFile(link, []byte("old"), []byte("fixed")); err != nil {
		t.Fatal(err)
	}
	wantAlone(t, name, "fixed")
	if info, err := os.Lstat(link); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		t.Errorf("the link was replaced (%v)", err)
	}
}
