package documents

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/parser/document"
	"github.com/condorwhy/condorwhy/parser/names"
)

// The knobs whose values are parsed as expressions.
var (
	isCondition = lazyRegexp(`^(?:START|SUSPEND|CONTINUE|PREEMPT|KILL|WANT_(?:SUSPEND|VACATE|HOLD)|IS_OWNER|PREEMPTION_REQUIREMENTS|` +
		`APPEND_REQUIREMENTS|SYSTEM_PERIODIC_(?:HOLD|RELEASE|REMOVE|VACATE))$`)
	isQuantity = lazyRegexp(`^(?:RANK|PREEMPTION_RANK|NEGOTIATOR_(?:PRE|POST)_JOB_RANK|MAXJOBRETIREMENTTIME|MEMORY|RESERVED_MEMORY|NUM_CPUS|NUM_SLOTS)$`)
)

type configCheck struct {
	*check
	own        []string        // the names that the files define
	advertised map[string]bool // those in STARTD_ATTRS and its like
}

func (o *observer) config(config *document.Config) {
	c := configCheck{check: o.newCheck(document.ConfigFile, &config.Reading, config.Documents...), advertised: map[string]bool{}}
	machine := o.logs.machineOf(config)
	for _, d := range slices.Concat(config.Documents, config.Included) {
		o.sources[d].Machine = machine
	}
	for _, setting := range c.Settings {
		c.own = append(c.own, setting.Name)
		// A list such as STARTD_ATTRS or DAEMON_LIST uses a macro by its bare name.
		upper := strings.ToUpper(setting.Name)
		for word := range strings.FieldsFuncSeq(strings.ToLower(setting.Written), isSeparator) {
			c.used[word] = true
			c.advertised[word] = c.advertised[word] || strings.HasSuffix(upper, "STARTD_ATTRS") || upper == "SUBMIT_ATTRS"
		}
	}
	c.flaws()
	c.templates()
	for _, setting := range c.Settings {
		if file, _ := setting.Line.Origin(); strings.HasPrefix(file, "<") || strings.HasPrefix(setting.Written, "=") {
			continue
		}
		c.swallowed(setting)
		c.unread(setting)
		if c.Macros.Get(setting.Name) == setting && !setting.Unsure && !c.endless {
			c.inForce(setting)
		}
	}
}

func (c configCheck) templates() {
	for _, use := range c.Uses {
		if !c.maySpell() {
			return
		}
		// A later release may have more templates, so only a near miss counts.
		if category, name, _ := strings.Cut(names.Templates.Nearest(use.Category+"_"+use.Name), "_"); name != "" {
			c.note("bad-line", use.Line, fieldsOf("slip", "template", "word", use.Name, "meant", name, "corrected", "use "+category+" : "+name))
		}
	}
}

// splitPrefix parts SCHEDD.ALLOW_WRITE.
func splitPrefix(name string) (prefix, knob string) {
	at := strings.LastIndexByte(name, '.') + 1
	return name[:at], name[at:]
}

// unread notes a name that is nearly a knob's, and that nothing uses as a macro.
func (c configCheck) unread(setting *document.Setting) {
	prefix, name := splitPrefix(setting.Name)
	if c.kind.Reads(name) || strings.Contains(name, "$") || c.used[strings.ToLower(name)] || !c.maySpell() {
		return
	}
	meant := c.meantKnob(name)
	// Beside the real knob, its plural is a name of the site's own.
	if meant == "" || strings.EqualFold(name, meant+"S") && c.Macros.Get(meant) != nil && !setting.Line.Document.IsDump {
		return
	}
	c.note("unread-name", setting.Line, fieldsOf("key", setting.Name, "written", setting.Written, "meant", meant, "corrected", prefix+meant+" = "+setting.Written))
}

// meantKnob rules out a name that has another number, or in which one sound word
// stands for another: NUM_GPUS for NUM_CPUS, or the site's own daemon for HTCondor's.
// The listed names that are not in capitals are only macros of the default policy.
func (c configCheck) meantKnob(name string) string {
	meant := names.Knobs.Nearest(name)
	if meant == "" || meant != strings.ToUpper(meant) || len(name) < 5 || !slices.Equal(digits().FindAllString(name, -1), digits().FindAllString(meant, -1)) {
		return ""
	}
	if names.Slips(name, meant) == 0 {
		if !strings.Contains(name, "_") && name != strings.ToUpper(name) { // IsOwner is written as a site's own macros are
			return ""
		}
		return meant
	}
	theirs := strings.Split(strings.ToUpper(meant), "_")
	own := strings.Split(strings.ToUpper(name), "_")
	if len(own) != len(theirs) && names.Slips(name, meant) > 1 { // MY_CONDOR_HOST
		return ""
	}
	for _, word := range own {
		isPlural := slices.Contains(theirs, word+"S") || slices.Contains(theirs, strings.TrimSuffix(word, "S"))
		if !isPlural && (names.Knobs.HasWord(word) || len(own) > 1 && c.Macros.Get(word) != nil) {
			return ""
		}
	}
	return meant
}

func (c configCheck) inForce(setting *document.Setting) {
	prefix, name := splitPrefix(setting.Name)
	key := strings.ToUpper(name)
	c.references(setting, c.Macros, c.kind.Reads, c.meantMacro)
	if c.faulted[setting.Line] {
		return
	}
	switch isKnown := func(name string) bool { return names.Attributes.Has(name) || c.advertised[strings.ToLower(name)] }; {
	case isCondition().MatchString(key):
		culprit := c.culprit(setting)
		c.badValue(culprit, conditionSlip(culprit.Written, c.Macros, isKnown))
	case isQuantity().MatchString(key):
		c.badValue(setting, numberSlip(key, setting.Written, c.Macros))
	case c.advertised[strings.ToLower(name)] && !c.kind.Reads(name):
		c.badValue(setting, textSlip(setting.Written, c.Macros, isKnown))
	case names.Knobs.Has(name) && !setting.Line.Opens && hasComment().MatchString(setting.Written):
		c.badValue(setting, slip{kind: "comment", repaired: hasComment().ReplaceAllString(setting.Written, "$1")})
	}
	if daemon := strings.TrimSuffix(prefix, "."); daemon == "" && !c.isOverruled(name) || c.logs.has(daemon) && daemon != "" {
		c.trace(setting, key)
	}
}

func (c configCheck) meantMacro(name string) string {
	if meant := c.nearestOwn(name, c.own); meant != "" && !c.used[strings.ToLower(meant)] {
		return meant
	}
	return c.meantKnob(name)
}

// isOverruled says that a daemon whose log is given has a setting of its own.
func (c configCheck) isOverruled(name string) bool {
	return slices.ContainsFunc(c.logs.sources, func(source *facts.Source) bool { return source.Log != "" && c.Macros.Get(source.Log+"."+name) != nil })
}

// culprit follows an expression that cannot be parsed to the macro that spoils it.
func (c configCheck) culprit(setting *document.Setting) *document.Setting {
	for range maxRepeats {
		if syntaxSlip(setting.Written, c.Macros).kind == "" {
			break
		}
		var inner *document.Setting
		for _, found := range document.Reference().FindAllStringSubmatch(setting.Written, maxRepeats) {
			part := c.Macros.Get(found[2])
			if strings.EqualFold(found[2], setting.Name) {
				part = setting.Replaces
			}
			if part != nil && syntaxSlip(c.Macros.Value(part).Text, c.Macros).kind != "" {
				inner = part
			}
		}
		if inner == nil {
			break
		}
		setting = inner
	}
	return setting
}

// trace notes a setting in force with where it came from and what it replaced.
func (c configCheck) trace(setting *document.Setting, key string) {
	values := describe(setting, key, c.Macros)
	_, values["key_rest"], _ = strings.Cut(key, "_")
	values["key_number"] = strings.TrimLeft(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")
	values["value_logged"] = flag(slices.ContainsFunc(items(c.Macros.Value(setting).Text), c.logs.quote))
	// Lines that only add to a list are less telling than one that began it anew.
	cited := setting
	for cited.Extends && cited.Replaces != nil {
		cited = cited.Replaces
	}
	if cited.Replaces == nil {
		cited = setting
	}
	replaced := cited.Replaces
	if replaced == nil && !strings.EqualFold(setting.Name, key) {
		replaced = c.Macros.Get(key)
	}
	if values["written"] = cited.Written; cited.Extends {
		replaced = nil
	}
	c.noteSetting(cited, replaced, values)
}
