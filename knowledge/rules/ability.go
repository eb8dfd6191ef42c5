package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// Ability is a written ability with its compiled parts.
type Ability struct {
	*schema.Ability
	ID             string
	Article        *Article // that defines it
	Proofs         []*Proof
	Prover         *Ability // whose Proofs serve for it: itself, or another
	ProvedWhen     Condition
	Needs          []Need
	Absent, Passes int64 // seconds
}

// HasEpisodes says that lines of any log can prove it working between two failures. Nil has none.
func (a *Ability) HasEpisodes() bool { return a != nil && len(a.Prover.Proofs) > 0 }

// Proof is a written proof with its compiled parts.
type Proof struct {
	schema.Proof
	Ability *Ability
	Number  int // among the ability's proofs
	Message *Message
	Tests   []Test
	Lasts   int64 // seconds
}

// Need is another ability without which one cannot work.
type Need struct {
	Ability *Ability
	Reach   Reach  // Host or Pool
	Tests   []Test // on the field "subject"
}

// Break says that an article's fault breaks an ability, if the tests hold.
type Break struct {
	Ability *Ability // nil for Nothing
	Tests   []Test
}

// Nothing is how "breaks" says that no later line mends the fault, not even its job's success.
const Nothing = "nothing"

// Alternatives splits a list of fields, such as "child/daemon".
func Alternatives(fields string) []string { return strings.Split(fields, "/") }

// Ability finds an ability by its id, or returns nil.
func (s *Set) Ability(id string) *Ability { return s.abilities[id] }

func (l *linker) declareAbilities(article *Article) {
	for _, id := range slices.Sorted(maps.Keys(article.Article.Abilities)) {
		written := article.Article.Abilities[id]
		if written == nil || l.abilities[id] != nil {
			l.fail(article, id+":", "the ability %s is empty or already defined", id)
			continue
		}
		l.abilities[id] = &Ability{Ability: written, ID: id, Article: article}
		article.Abilities = append(article.Abilities, l.abilities[id])
	}
}

func (l *linker) compileAbility(ability *Ability) {
	article := ability.Article
	if source := ability.Ability.ProvedWhen; source != "" {
		ability.ProvedWhen = l.recovery(article, source)
	}
	ability.Absent, ability.Passes = l.seconds(article, ability.Ability.Absent), l.seconds(article, ability.Ability.Passes)
	ability.Prover = cmp.Or(l.namedAbility(article, ability.ProvedAs), ability)
	for number, written := range ability.Ability.Proofs {
		proof := &Proof{Proof: written, Ability: ability, Number: number, Lasts: l.seconds(article, written.Lasts)}
		if atom := l.messageAtom(article, written.By); atom.Message != nil {
			proof.Message, proof.Tests = atom.Message, atom.Tests
			ability.Proofs, atom.Message.Proofs = append(ability.Proofs, proof), append(atom.Message.Proofs, proof)
		}
	}
	for _, source := range ability.Ability.Needs {
		step := l.oneStep(article, source)
		if needed := l.namedAbility(article, step.Atoms[0].ID); needed != nil {
			ability.Needs = append(ability.Needs, Need{needed, step.Reach, step.Atoms[0].Tests})
		}
	}
}

func (l *linker) seconds(article *Article, text string) int64 {
	length, err := time.ParseDuration(cmp.Or(text, "0s"))
	if err != nil {
		l.fail(article, text, "%q is no length of time: write 30s, 5m or 2h", text)
	}
	return int64(length / time.Second)
}

func (l *linker) compileBreaks(article *Article) {
	for _, source := range article.Breaks {
		atom := l.oneStep(article, source).Atoms[0]
		broken := Break{Tests: atom.Tests}
		if atom.ID != Nothing {
			broken.Ability = l.namedAbility(article, atom.ID)
		}
		l.keepNamed(atom.Tests)
		article.Rule.Breaks = append(article.Rule.Breaks, broken)
	}
}

// recovery compiles a condition whose first steps come after the anchor.
func (l *linker) recovery(article *Article, source string) Condition {
	condition := l.condition(article, source, false)
	for _, chain := range condition {
		chain[0].Order = Then
	}
	return condition
}

func (l *linker) namedAbility(article *Article, id string) *Ability {
	if l.abilities[id] == nil && id != "" {
		l.fail(article, id, "no ability has the id %s", id)
	}
	return l.abilities[id]
}

// oneStep reads a name with its tests. The step has one atom, which is empty after a mistake.
func (l *linker) oneStep(article *Article, source string) Step {
	condition, err := parseCondition(source)
	if err != nil || len(condition) != 1 || len(condition[0]) != 1 || len(condition[0][0].Atoms) != 1 {
		l.fail(article, source, "%q must be one name, perhaps with tests in brackets", source)
		return Step{Atoms: make([]Atom, 1)}
	}
	return condition[0][0]
}

func (l *linker) messageAtom(article *Article, source string) Atom {
	atom := l.oneStep(article, source).Atoms[0]
	if atom.Message = l.messages[atom.ID]; atom.Message == nil && atom.ID != "" {
		l.fail(article, atom.ID, "no message has the id %s", atom.ID)
	}
	return atom
}
