package fix

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces the named file, which must still hold old, with fixed.
// Whatever interrupts it, the file holds one or the other. It keeps the file's
// mode, follows symbolic links, and refuses a file that is read-only.
func WriteFile(name string, old, fixed []byte) (err error) {
	name, err = filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	if info.Mode()&0o222 == 0 {
		return errors.New("the file is read-only")
	}

	// The go command ignores this name, should a kill leave the file behind.
	tmp, err := os.CreateTemp(filepath.Dir(name), ".toolcallvet-*.tmp")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.Remove(tmp.Name()))
		}
	}()
	if err := errors.Join(fill(tmp, fixed, info), tmp.Close()); err != nil {
		return err
	}

	current, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, old) {
		return errors.New("the file changed while it was being analysed")
	}
	return os.Rename(tmp.Name(), name)
}

func fill(file *os.File, content []byte, like fs.FileInfo) error {
	if _, err := file.Write(content); err != nil {
		return err
	}
	keepOwner(file, like)
	if err := file.Chmod(like.Mode()); err != nil {
		return err
	}
	return file.Sync()
}
