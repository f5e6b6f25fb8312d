package sdks

import (
	"go/types"
	"regexp"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// A change is a difference between releases of an SDK. It came at some point between two whose source was read.
type change struct {
	what          string
	before, after string
}

// The changes to openai-go.
var (
	allowsNegativeIndex = change{"takes a negative index for 0", "v3.15.0", "v3.24.0"}
	skipsEmptyEvents    = change{"skips an event that has no data", "v3.42.0", "v3.44.0"}
	checksIndex         = change{"rejects an index that is out of bounds", "v3.52.0", "v3.105.0"}
	prefersCalls        = change{"counts empty content beside a call as the call", "v3.52.0", "v3.105.0"}
)

// The changes to anthropic-sdk-go.
var (
	takesPlainContent = change{"decodes a string as a list of one text block", "v1.9.1", "v1.13.0"}
	followsIndex      = change{"finds a block by its index, and not as the last", "v1.34.0", "v1.47.0"}
	editsRawJSON      = change{"accepts a block whose input is not JSON", "v1.61.0", "v1.63.0"}
)

var cachedVersion = regexp.MustCompile(`@(v\d+\.\d+\.\d+[^/\\]*)[/\\]`)

// releaseOf returns the version of the module that declares an object, or "". If the driver does not
// say, as under go vet, the name of its directory in the module cache does.
func releaseOf(m *interp.Machine, declared types.Object) string {
	if m.Release != nil {
		return m.Release(declared.Pkg().Path())
	}
	if match := cachedVersion.FindStringSubmatch(m.Root.Prog.Fset.Position(declared.Pos()).Filename); match != nil {
		return match[1]
	}
	return ""
}

// in reports whether the release that declares an object has the change, and whether that is known.
func (change change) in(m *interp.Machine, declared types.Object) (has, known bool) {
	release := releaseOf(m, declared)
	if release == "" || module.IsPseudoVersion(release) {
		return false, false
	}
	has = semver.Compare(release, change.after) >= 0
	return has, has || semver.Compare(release, change.before) <= 0
}

// lacks reports whether the release is known to be older than the change.
func (c call) lacks(change change) bool {
	has, known := change.in(c.Machine, c.Func)
	return known && !has
}

// depends reports whether the release has a change on which the result rests, and refuses if that is not known.
func (c call) depends(change change) bool {
	has, known := change.in(c.Machine, c.Func)
	if !known {
		c.Refuse("whether this release of %s %s", c.Func.Pkg().Path(), change.what)
	}
	return has
}
