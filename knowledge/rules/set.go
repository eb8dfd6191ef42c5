package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/condorwhy/condorwhy/internal/parallel"
	"github.com/condorwhy/condorwhy/knowledge/catalogue"
	"github.com/condorwhy/condorwhy/knowledge/internal/pattern"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// Set is a compiled knowledge base. It is read-only, and safe for concurrent use.
type Set struct {
	Articles []*Article
	Messages []*Message

	Catalogue catalogue.Loader // of HTCondor's source; nil if the program has none

	articles map[string]*Article
	messages map[string]*Message
	tables   []*Table

	abilities   map[string]*Ability
	tools       map[string]*schema.Tool
	particulars sync.Map
	usage       func() *usage

	patterns []*pattern.Pattern
	owners   []*Message // of each pattern
	index    *pattern.Index
	rows     []int32 // the patterns for rows of a table
	byEvent  map[int][]*Message

	observers map[string][]*Message // by the kind of observation
}

// Base is a Set with nothing exported, which is how outside programs see one.
type Base struct{ set *Set }

// Wrap hides a set in a Base.
func Wrap(set *Set) *Base { return &Base{set} }

// Of opens a Base.
func Of(base *Base) *Set { return base.set }

// Article finds an article by its id or a former one, or returns nil.
func (s *Set) Article(id string) *Article { return s.articles[id] }

// Message finds a message by its id, or returns nil.
func (s *Set) Message(id string) *Message { return s.messages[id] }

// Mistake is something wrong in an article.
type Mistake struct {
	Article *Article
	Near    string // text on the line at fault
	Err     error
}

func (m *Mistake) Error() string { return m.Article.ID + ": " + m.Err.Error() }

// linker compiles articles, and gathers every mistake rather than the first.
type linker struct {
	*Set
	mistakes []error
	openers  int
}

func (l *linker) fail(article *Article, near, format string, arguments ...any) {
	l.mistakes = append(l.mistakes, &Mistake{article, near, fmt.Errorf(format, arguments...)})
}

// Link compiles articles into a Set. Its error joins one *Mistake per fault.
func Link(written []*schema.Article) (*Set, error) {
	articles := parallel.Map(written, newArticle)
	l := linker{Set: &Set{
		Articles: articles, articles: map[string]*Article{}, messages: map[string]*Message{}, byEvent: map[int][]*Message{},
		abilities: map[string]*Ability{}, tools: map[string]*schema.Tool{},
	}}
	l.usage = sync.OnceValue(l.findUsage)
	l.mistakes = slices.Concat(parallel.Map(articles, compilePatterns)...)
	for _, article := range articles {
		l.declare(article)
	}
	indexed := make(chan *pattern.Index)
	go func() { indexed <- pattern.NewIndex(l.patterns) }()
	for _, article := range articles {
		l.compileRule(article)
		l.compileStates(article)
		for _, ability := range article.Abilities {
			l.compileAbility(ability)
		}
	}
	l.index = <-indexed
	return l.Set, errors.Join(l.mistakes...)
}

func newArticle(written *schema.Article) *Article {
	article := &Article{Article: written}
	for _, message := range written.Messages {
		article.Messages = append(article.Messages, &Message{Message: *message})
	}
	return article
}

func compilePatterns(article *Article) []error {
	var l linker
	for _, message := range article.Messages {
		for _, source := range message.Match {
			if compiled, err := pattern.Compile(source); err != nil {
				l.fail(article, source, "the pattern %q is wrong: %w", source, err)
			} else {
				message.Patterns = append(message.Patterns, compiled)
			}
		}
	}
	return l.mistakes
}

func (l *linker) declare(article *Article) {
	for _, id := range append([]string{article.ID}, article.Formerly...) {
		if other := l.articles[id]; other != nil {
			l.fail(article, id, "the id %s is taken by an article in %s", id, other.Topic)
		}
		l.articles[id] = article
	}
	l.declareAbilities(article)
	if article.Table != "" {
		l.tables = append(l.tables, newTable(article))
	}
	for _, message := range article.Messages {
		if other := l.messages[message.ID]; other != nil {
			l.fail(article, message.ID+":", "the message %s is already defined in %s", message.ID, other.Article.ID)
		}
		message.Article, message.Number = article, len(l.Messages)
		l.messages[message.ID], l.Messages = message, append(l.Messages, message)
		l.declareMessage(message)
	}
}

func (l *linker) declareMessage(message *Message) {
	message.Loudness = Loudness(l.choose(message.Article, "tone", &message.Tone, Tones, "routine"))
	message.Kept = message.Loudness != Routine || message.Run != "" || message.Outcome != ""
	l.declareObserver(message)
	if message.Run == Opens {
		message.Opener, l.openers = 1<<(l.openers%32), l.openers+1
	}
	if message.Event != nil {
		l.byEvent[*message.Event] = append(l.byEvent[*message.Event], message)
	}
	for _, compiled := range message.Patterns {
		if compiled.IsRow() {
			l.rows = append(l.rows, int32(len(l.patterns)))
		}
		l.patterns, l.owners = append(l.patterns, compiled), append(l.owners, message)
		for _, field := range compiled.Fields() {
			message.Kept = message.Kept || message.DAG == "" && !slices.Contains(bindingFields, field.Name) && !slices.Contains(AdDates[:], field.Name)
			message.Measures = message.Measures || field.Name == MemoryPeak || field.Name == MemoryKB || slices.Contains(Figures[:], field.Name)
		}
	}
}

// choose fills in a key's default and returns its place among the choices.
func (l *linker) choose(article *Article, key string, value *string, choices []string, fallback string) int {
	if *value == "" {
		*value = fallback
	}
	at := slices.Index(choices, *value)
	if at < 0 && *value != "" {
		l.fail(article, key+": "+*value, "%s cannot be %q: use one of %s", key, *value, strings.Join(choices, ", "))
	}
	return max(at, 0)
}

func (l *linker) compileRule(article *Article) {
	if article.When == "" {
		return
	}
	rule := &article.Rule
	rule.Depth = Depth(l.choose(article, "level", &article.Level, levels, "cause"))
	rule.When = l.condition(article, article.When, false)
	for _, chain := range rule.When {
		if first := chain[0]; first.Not || first.Maybe || first.Reach != Local || first.Within != NoWindow {
			l.fail(article, "when:", "each alternative of when must begin with a plain message, which is the finding's anchor")
		}
	}
	l.compileBreaks(article)
	if article.RecoveredWhen == "never" {
		rule.Breaks = append(rule.Breaks, Break{})
	} else if article.RecoveredWhen != "" {
		rule.Recovered = l.recovery(article, article.RecoveredWhen)
	}
	rule.Explains, rule.Harmless = l.targets(article, article.Explains), l.targets(article, article.Harmless)
	for _, id := range article.Supersedes {
		if other := l.articles[id]; other != nil {
			rule.Supersedes = append(rule.Supersedes, other)
		} else {
			l.fail(article, id, "supersedes names %s, which is no article", id)
		}
	}
	for _, c := range article.Cases {
		tests, err := parseTests(c.If)
		if err != nil {
			l.fail(article, c.If, "the case %q is wrong: %w", c.If, err)
		}
		rule.Cases = append(rule.Cases, tests)
		l.keepNamed(tests)
	}
}

func (l *linker) condition(article *Article, source string, ofTargets bool) Condition {
	condition, err := parseCondition(source)
	if err != nil {
		l.fail(article, source, "the condition %q is wrong: %w", source, err)
		return nil
	}
	for _, chain := range condition {
		for _, step := range chain {
			for i := range step.Atoms {
				atom := &step.Atoms[i]
				if atom.Message = l.messages[atom.ID]; atom.Message != nil {
					atom.Message.Kept = true
				}
				if ofTargets {
					atom.Article = l.articles[atom.ID]
				}
				if atom.Message == nil && atom.Article == nil && (!ofTargets || atom.ID != Symptoms) {
					l.fail(article, atom.ID, "no message has the id %s", atom.ID)
				}
				l.keepNamed(atom.Tests)
			}
		}
	}
	return condition
}

// keepNamed keeps the messages that tests name, as in "job-exited.status".
func (l *linker) keepNamed(tests []Test) {
	for _, test := range tests {
		id, _, _ := strings.Cut(test.Field, ".")
		if message := l.messages[id]; message != nil {
			message.Kept = true
		}
	}
}

func (l *linker) targets(article *Article, sources []string) []Step {
	var steps []Step
	for _, source := range sources {
		for _, chain := range l.condition(article, source, true) {
			if len(chain) > 1 || chain[0].Not || chain[0].Maybe {
				l.fail(article, source, "%q must be one step, without and, then, not or maybe", source)
			}
			steps = append(steps, chain[0])
		}
	}
	return steps
}
