package main

import (
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/xeipuuv/gojsonschema"
)

// validsarif FILE checks a log against the SARIF 2.1.0 schema.
//
// The schema is taken from go-sarif's source. Its own Validate would judge the
// log only after decoding it, which drops unknown keys and fills in missing ones.
func validSARIF(ts *testscript.TestScript, neg bool, args []string) {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	ts.Check(err)
	_, schema, _ := strings.Cut(ts.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go")), "`")
	schema, _, _ = strings.Cut(schema, "`")

	result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(schema), gojsonschema.NewStringLoader(ts.ReadFile(args[0])))
	ts.Check(err)
	if result.Valid() == neg {
		ts.Fatalf("valid: %v, errors: %v", result.Valid(), result.Errors())
	}
}
