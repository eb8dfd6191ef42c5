package document

import (
	"cmp"
	"slices"
	"strings"
)

// Config is the configuration of one machine, as far as it was given.
type Config struct {
	Reading
	Folder    string
	Documents []*Document // in the order in which HTCondor reads them
}

// ReadConfigs groups the configuration among the given documents by machine.
// Files of one folder, or of the config.d within it, are one machine's.
func ReadConfigs(given []*Document) []*Config {
	var configs []*Config
	byPlace := map[string]*Config{}
	for _, document := range given {
		if document.Kind != ConfigFile || document.TooLarge {
			continue
		}
		folder := Folder(document.File)
		if Base(folder) == "config.d" {
			folder = Folder(folder)
		}
		place := folder
		if document.Name != document.File {
			place = document.File
		}
		// Nothing says that two excerpts without names, or with one name, are of one machine.
		config, alone := byPlace[place], document.Name == "" || document.IsDump
		if alone || config == nil || slices.ContainsFunc(config.Documents, func(other *Document) bool { return other.Name == document.Name }) {
			config = &Config{Folder: folder, Reading: Reading{Macros: newMacros(), given: given}}
			if configs = append(configs, config); !alone {
				byPlace[place] = config
			}
		}
		config.Documents = append(config.Documents, document)
	}
	for _, config := range configs {
		config.readAll()
	}
	return configs
}

// What LOCAL_CONFIG_DIR_EXCLUDE_REGEXP leaves out by default.
var isExcluded = lazyRegexp(`^[.#]|(?:~|\.rpmsave|\.rpmnew|\.dpkg-old|\.dpkg-dist|\.cfsaved)$`)

func (c *Config) readAll() {
	stage := func(d *Document) int {
		return map[string]int{"condor_config": -1, "condor_config.local": 1}[Base(d.Name)]
	}
	slices.SortStableFunc(c.Documents, func(a, b *Document) int {
		return cmp.Or(stage(a)-stage(b), cmp.Compare(Base(a.Name), Base(b.Name)))
	})
	c.onUse = c.takeRole
	for _, document := range c.Documents {
		if !isExcluded().MatchString(Base(document.Name)) && !slices.Contains(c.Included, document) {
			c.read(document, document.Lines, 0)
		}
	}
}

// What each "use ROLE" does to DAEMON_LIST. No other template's content is known.
var roles = map[string]string{
	"personal":       "MASTER COLLECTOR NEGOTIATOR STARTD SCHEDD",
	"centralmanager": "$(DAEMON_LIST) COLLECTOR NEGOTIATOR",
	"submit":         "$(DAEMON_LIST) SCHEDD",
	"execute":        "$(DAEMON_LIST) STARTD",
}

func (c *Config) takeRole(use Use) {
	name := strings.ReplaceAll(strings.TrimPrefix(strings.ToLower(use.Name), "get_htcondor_"), "_", "")
	if daemons := roles[name]; daemons != "" && strings.EqualFold(use.Category, "role") {
		c.assign(use.Line, &assignment{Name: "DAEMON_LIST", Operator: "=", Value: daemons})
	}
}

var saysOrigin = lazyRegexp(`^#\s+at: (?:(<.*>)|(.*?), line (\d+))`)

// Origin is where condor_config_val -verbose says that the setting on this line
// was made: a file and a line in it, or a word such as "<Default>". -summary gives only the file.
func (l *Line) Origin() (file, line string) {
	if next := l.Next(); next != nil {
		if found := saysOrigin().FindStringSubmatch(next.Text); found != nil {
			return found[1] + found[2], found[3]
		}
	}
	return l.from, ""
}
