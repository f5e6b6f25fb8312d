package lsp

import (
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
)

// dependencyPath matches vendored code and the module cache, where "go to definition" leads.
var dependencyPath = regexp.MustCompile(`/vendor/[^/]+\.[^/]+/|@v\d+\.\d+\.\d+[^/]*/`)

// sourcePath returns the path that uri names, if that is a Go file of the user's own.
func sourcePath(uri string) (_ string, ok bool) {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" || !strings.HasSuffix(u.Path, ".go") || dependencyPath.MatchString(u.Path) {
		return "", false
	}
	path := u.Path
	if u.Host != "" && u.Host != "localhost" {
		path = "//" + u.Host + path
	} else if rest := strings.TrimPrefix(path, "/"); len(filepath.VolumeName(rest)) == len("c:") {
		path = strings.ToUpper(rest[:1]) + rest[1:] // as the go command spells a drive
	}
	path = filepath.Clean(filepath.FromSlash(path))
	return path, filepath.IsAbs(path)
}
