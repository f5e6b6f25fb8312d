package load

import (
	"bytes"
	"maps"
	"slices"

	"golang.org/x/tools/go/packages"
)

// A Cache lets Programs share the types of the dependencies that nobody edits.
// The zero value is ready. It is not safe for concurrent use.
type Cache struct {
	deps map[release]*dependency
}

// A release identifies the text of a package that is not [Local].
type release struct {
	id, dir, version, goVersion string
}

// Local reports whether meta can change while go.mod stays the same. It is
// false for the standard library and for released modules.
func Local(meta *packages.Package) bool {
	return meta.Module != nil && moduleVersion(meta) == ""
}

func moduleVersion(meta *packages.Package) string {
	switch {
	case meta.Module == nil:
		return ""
	case meta.Module.Replace != nil:
		return meta.Module.Replace.Version
	}
	return meta.Module.Version
}

// Share makes p use what earlier Programs have checked, and later ones what p
// checks. It must come before the first call of p.Check.
func (c *Cache) Share(p *Program) {
	if c.deps == nil {
		c.deps = map[release]*dependency{}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for meta := range packages.Postorder(p.Packages) {
		dep := p.deps[meta.ID]
		for path, imported := range meta.Imports {
			dep.imports[path] = p.deps[imported.ID]
		}
		if Local(meta) || dep.listError != nil {
			continue
		}
		// Types are identical only if all that they import is.
		key := release{meta.ID, meta.Dir, moduleVersion(meta), p.GoVersion}
		kept := c.deps[key]
		if kept != nil && slices.Equal(kept.meta.GoFiles, meta.GoFiles) && maps.Equal(kept.imports, dep.imports) {
			p.deps[meta.ID] = kept
		} else {
			c.deps[key] = dep
		}
	}
}

// Declarations returns a text that is equal for two files if [SameDeclarations] holds.
func Declarations(src []byte) []byte {
	return bytes.Join(bytes.Fields(outline(src)), []byte(" "))
}
