//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner stops a run as root, as in a container, from taking over the user's file.
func keepOwner(file *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid)) // other users may not give files away
	}
}
