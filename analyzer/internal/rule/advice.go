package rule

import (
	"strings"

	"golang.org/x/tools/go/analysis"
)

// settle returns the finding's message and fix. Without a fix, the message must say what to do after
// a semicolon; if it does not already, the title of the withheld fix does.
func (f finding) settle() (message string, fixes []analysis.SuggestedFix) {
	fixes = f.fix.Finish()
	if len(fixes) > 0 || f.fix == nil || strings.Contains(f.message, "; ") {
		return f.message, fixes
	}
	return f.message + "; " + f.fix.Advice(), nil
}
