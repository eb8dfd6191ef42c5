// Package project runs the Go toolchain on the checkout that holds the working directory.
package project

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const module = "github.com/condorwhy/condorwhy"

// A Project is a checkout of condorwhy.
type Project struct {
	Root    string
	GoRoot  string
	Version string
	Date    string // of the commit, so that a build can be repeated; "" outside Git
}

// Open finds the checkout, and asks Git for its version.
func Open() (*Project, error) {
	p := &Project{}
	out, err := p.run(nil, "go", "env", "GOMOD", "GOROOT")
	if err != nil {
		return nil, err
	}
	goMod, goRoot, _ := strings.Cut(out, "\n")
	p.Root, p.GoRoot = filepath.Dir(goMod), goRoot
	if _, err := os.Stat(filepath.Join(p.Root, "site", "web")); err != nil {
		return nil, errors.New("run this inside a checkout of condorwhy")
	}
	// A source archive has no history, and still builds.
	described, _ := p.run(nil, "git", "describe", "--tags", "--always", "--dirty", "--abbrev=10")
	p.Version = cmp.Or(described, "devel")
	p.Date, _ = p.run(nil, "git", "log", "-1", "--no-show-signature", "--format=%cs")
	return p, nil
}

// A Program is one of the module's commands, for one platform.
type Program struct {
	Package, OS, Arch string
	// Inlined, if set, lists the only packages whose functions the compiler may inline, as patterns of the go command.
	Inlined []string
}

func (g Program) compilerFlags() (flags []string) {
	if len(g.Inlined) > 0 {
		// Stack buffers for make and append, and defers written out in place, also buy speed with size.
		flags = []string{"-gcflags=all=-l -d=variablemakehash=qn,noopendefer=1"}
	}
	for _, pattern := range g.Inlined {
		flags = append(flags, "-gcflags="+pattern+"=")
	}
	return flags
}

func (g Program) env() []string {
	return []string{"GOOS=" + g.OS, "GOARCH=" + g.Arch, "CGO_ENABLED=0"}
}

// Compile writes a static, stripped and reproducible binary to path, which is absolute.
func (p *Project) Compile(g Program, path string) error {
	stamp := fmt.Sprintf("-s -w -X %[1]s/internal/version.number=%[2]s -X %[1]s/internal/version.date=%[3]s", module, p.Version, p.Date)
	args := append([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags", stamp, "-o", path}, g.compilerFlags()...)
	_, err := p.run(g.env(), "go", append(args, g.Package)...)
	return err
}

// A Licence is the terms of one piece of software.
type Licence struct{ Name, Text string }

// Licences returns ours, then Go's, then those of the modules that the programs link.
func (p *Project) Licences(programs ...Program) ([]Licence, error) {
	var modules []string
	for _, g := range programs {
		const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
		out, err := p.run(g.env(), "go", "list", "-deps", "-f", format, g.Package)
		if err != nil {
			return nil, err
		}
		modules = append(modules, strings.FieldsFunc(out, func(r rune) bool { return r == '\n' })...)
	}
	slices.Sort(modules)
	var licences []Licence
	for _, line := range append([]string{"condorwhy\t" + p.Root, "Go\t" + p.GoRoot}, slices.Compact(modules)...) {
		name, folder, _ := strings.Cut(line, "\t")
		text := licenceText(folder)
		if text == "" && name == "Go" {
			// Some distributions move it out of GOROOT, but leave its copy among the vendored packages.
			text = cmp.Or(licenceText(filepath.Dir(folder)), licenceText(filepath.Join(folder, "src/vendor/golang.org/x/text")))
		}
		if text == "" {
			return nil, fmt.Errorf("no licence of %s in %s", name, folder)
		}
		licences = append(licences, Licence{name, text})
	}
	return licences, nil
}

func licenceText(folder string) string {
	var texts []string
	for _, name := range []string{"LICENSE", "LICENSE.md", "LICENSE.txt", "COPYING", "NOTICE"} {
		if text, err := os.ReadFile(filepath.Join(folder, name)); err == nil {
			texts = append(texts, strings.TrimRight(string(text), "\n"))
		}
	}
	return strings.Join(texts, "\n\n")
}

func (p *Project) run(env []string, name string, args ...string) (string, error) {
	command := exec.Command(name, args...)
	command.Dir, command.Env = p.Root, append(os.Environ(), env...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", name, args[0], err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}
