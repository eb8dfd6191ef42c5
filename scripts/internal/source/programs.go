package source

import (
	"path"
	"regexp"
	"strings"
)

var (
	scanned = regexp.MustCompile(`^(src/[^/]+/.*\.(c|cpp|h)|(bindings/python|src/python-bindings|src/condor_tools/htcondor_cli)/.*\.py)$`)
	// Tests, other projects' code, and programs that HTCondor's packages do not hold.
	skipped = regexp.MustCompile(`(?i)(^|[/_.-])(unit_?)?test(s|er|ing)?[/_.-]|/test\w*\.|test(er)?\.|/examples/|` +
		`^src/(vendor|blahp|safefile|condor_(contrib|examples|ckpt|syscall_lib|rmdir)|\w+\.std|deployment_tools)/`)
	libraries = regexp.MustCompile(`^(ccb|classad\w*|h|condor_(utils|io|includes|daemon_client|daemon_core|sysapi|procapi|privsep))$`)
	target    = regexp.MustCompile(`condor_exe\(\s*(\w+)\s+"?([^"\s]+)`)
)

const buildFile = "CMakeLists.txt"

// programs maps a source file to the program that a build file makes of it.
type programs map[string]string

func (p programs) read(file, text string) {
	for _, found := range target.FindAllStringSubmatch(text, -1) {
		first, _, _ := strings.Cut(found[2], ";") // the others may be shared with the folder's daemon
		if source := path.Join(path.Dir(file), first); p[source] == "" {
			p[source] = found[1]
		}
	}
}

// of names the daemon or tool that a file belongs to, or "" for a library.
func (p programs) of(file string) string {
	folder, _, _ := strings.Cut(strings.Split(file, "/")[1], ".") // condor_schedd.V6
	switch {
	case strings.HasPrefix(folder, "python"):
		return "Python bindings"
	case strings.Contains(file, "/htcondor_cli/"):
		return "htcondor"
	case libraries.MatchString(folder):
		return ""
	case p[file] != "":
		return p[file]
	case folder == "condor_tools":
		return ""
	case strings.HasPrefix(folder, "condor_") || strings.HasSuffix(folder, "_gahp"):
		return folder
	}
	return "condor_" + folder
}
