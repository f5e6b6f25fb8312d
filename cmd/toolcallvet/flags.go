package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

const strictUsage = "also report what needs a rare stream or rests on weaker evidence"

// ruleFlags are the flags that the standalone command shares with go vet.
type ruleFlags struct {
	strict bool
	rules  map[string]bool // those named on the command line
}

func (r *ruleFlags) register(flags *flag.FlagSet) {
	flags.BoolVar(&r.strict, "strict", false, strictUsage)
	r.rules = map[string]bool{}
	for _, rule := range analyzer.New(analyzer.Config{}) {
		flags.BoolFunc(rule.Name, "", func(value string) (err error) {
			if r.rules[rule.Name], err = strconv.ParseBool(value); err != nil {
				return errors.New("want true or false")
			}
			return nil
		})
	}
}

// config follows go vet: -RULE=false leaves a rule out, and -RULE all the others.
func (r *ruleFlags) config() analyzer.Config {
	only := false
	for _, on := range r.rules {
		only = only || on
	}
	config := analyzer.Config{Strict: r.strict}
	for _, rule := range analyzer.New(analyzer.Config{}) {
		if on, named := r.rules[rule.Name]; !on && (named || only) {
			config.Disable = append(config.Disable, rule.Name)
		}
	}
	return config
}

// options are the arguments of the standalone command.
type options struct {
	ruleFlags
	fix, diff   bool
	json, sarif bool
	buildFlags  []string
	patterns    []string
}

func (o *options) flagSet() *flag.FlagSet {
	flags := flag.NewFlagSet("toolcallvet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o.register(flags)
	o.registerLoading(flags)
	flags.BoolVar(&o.fix, "fix", false, "apply the fixes, and report what is left")
	flags.BoolVar(&o.diff, "diff", false, "print the fixes as a patch, and change nothing")
	flags.BoolVar(&o.json, "json", false, "print findings as go vet's JSON")
	flags.BoolVar(&o.sarif, "sarif", false, "print findings as SARIF 2.1.0")
	return flags
}

// registerLoading adds the flags that say how to find packages.
func (o *options) registerLoading(flags *flag.FlagSet) {
	flags.Func("C", "change to `dir` first", os.Chdir)
	flags.Func("tags", "comma-separated `list` of build tags", func(tags string) error {
		o.buildFlags = []string{"-tags=" + tags}
		return nil
	})
}

func (o *options) parsePatterns(flags *flag.FlagSet, args []string) error {
	if err := flags.Parse(args); err != nil {
		return err
	}
	o.patterns = flags.Args()
	if len(o.patterns) == 0 {
		o.patterns = []string{"."}
	}
	if i := slices.IndexFunc(o.patterns, func(arg string) bool { return strings.HasPrefix(arg, "-") }); i >= 0 {
		return fmt.Errorf("flag %s must come before the packages", o.patterns[i])
	}
	return nil
}

func parseOptions(args []string) (*options, error) {
	o := new(options)
	if err := o.parsePatterns(o.flagSet(), args); err != nil {
		return nil, err
	}
	if o.json && o.sarif || o.diff && (o.json || o.sarif) {
		return nil, errors.New("give only one of -diff, -json and -sarif")
	}
	return o, nil
}

// changeDir obeys a leading -C, which may precede any command, and returns the other arguments.
func changeDir(args []string) ([]string, error) {
	if len(args) == 0 {
		return args, nil
	}
	switch name, dir, joined := strings.Cut(args[0], "="); {
	case name != "-C" && name != "--C":
		return args, nil
	case joined:
		return args[1:], os.Chdir(dir)
	case len(args) == 1:
		return nil, errors.New("flag needs an argument: -C")
	}
	return args[2:], os.Chdir(args[1])
}
