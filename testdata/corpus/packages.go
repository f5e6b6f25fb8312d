package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A scope says which packages of a checkout to lint.
type scope string

const (
	labelled   scope = "labelled"
	mentioning scope = "mentioning"
	all        scope = "all"
)

func (s *scope) String() string { return string(*s) }

func (s *scope) Set(text string) error {
	if *s = scope(text); *s != labelled && *s != mentioning && *s != all {
		return errors.New("want labelled, mentioning or all")
	}
	return nil
}

// This is the scorer's own test, so that every build of the linter is given the same packages.
var mention = regexp.MustCompile(
	`tool_?(call|use|request|input|delta)|function_?call|(partial|input)_?json|chatcompletionaccumulator`)

// packages returns the patterns of the packages in scope, by the directory of their module.
func (s scope) packages(checkout fs.FS, labelledDirs []string) (map[string][]string, error) {
	dirs := slices.Clone(labelledDirs)
	if s != labelled {
		more, err := s.search(checkout)
		if err != nil {
			return nil, err
		}
		dirs = append(dirs, more...)
	}
	slices.Sort(dirs)
	modules := map[string][]string{}
	for _, dir := range slices.Compact(dirs) {
		module := moduleOf(checkout, dir)
		modules[module] = append(modules[module], "."+strings.TrimPrefix(path.Join("/", dir), rooted(module)))
	}
	return modules, nil
}

// rooted returns "/a/b" for "a/b", and "" for ".".
func rooted(dir string) string { return strings.TrimSuffix(path.Join("/", dir), "/") }

func (s scope) search(checkout fs.FS) (dirs []string, err error) {
	err = fs.WalkDir(checkout, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && ignoredByGo(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !isSource(file) || slices.Contains(dirs, path.Dir(file)):
			return nil
		}
		text, err := fs.ReadFile(checkout, file)
		if s == all || mention.MatchString(strings.ToLower(string(text))) {
			dirs = append(dirs, path.Dir(file))
		}
		return err
	})
	return dirs, err
}

func ignoredByGo(dir string) bool {
	return dir == "vendor" || dir == "testdata" || dir[0] == '.' || dir[0] == '_'
}

func isSource(file string) bool {
	return strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go")
}

func moduleOf(checkout fs.FS, dir string) string {
	for ; dir != "."; dir = path.Dir(dir) {
		if _, err := fs.Stat(checkout, path.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}

// declarationAt names the declaration that holds a line, as the labels do: F, T.M, "type T", or a variable.
// It returns "" for a line between declarations.
func declarationAt(filename string, line int) (string, error) {
	text, err := os.ReadFile(filename)
	if err != nil {
		return "", err
	}
	fset := token.NewFileSet()
	// The linter reports in files with syntax errors too, so the partial tree is used.
	file, _ := parser.ParseFile(fset, filename, text, parser.SkipObjectResolution)
	lineOf := func(pos token.Pos) int { return fset.PositionFor(pos, false).Line }
	for node := range ast.Preorder(file) {
		if line < lineOf(node.Pos()) || line > lineOf(node.End()) {
			continue
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			return receiverPrefix(node) + node.Name.Name, nil
		case *ast.TypeSpec:
			return "type " + node.Name.Name, nil
		case *ast.ValueSpec:
			return node.Names[0].Name, nil
		}
	}
	return "", nil
}

func receiverPrefix(function *ast.FuncDecl) string {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return ""
	}
	for node := range ast.Preorder(function.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name + "."
		}
	}
	return ""
}
