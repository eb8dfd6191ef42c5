package lookup

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/internal/parallel"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

const maxLeads = 25

// Leads knows which articles are about which codes. Nobody keeps that list: an
// article is about the codes that it links to, and those in its samples' causes.
type Leads struct {
	articles []*rules.Article
	shares   []map[string]float64 // for each article, how much of it is about each code
}

// NewLeads runs the samples of a base that markdown.Load made.
func NewLeads(base *knowledge.Base) *Leads {
	articles := slices.DeleteFunc(slices.Clone(rules.Of(base).Articles), func(a *rules.Article) bool { return a.Table != "" })
	return &Leads{articles, parallel.Map(articles, func(a *rules.Article) map[string]float64 { return sharesOf(base, a) })}
}

// From lists the articles about a code. Those that are also
// about the further codes come first, and then those that are most about it.
func (l *Leads) From(code *schema.Row, further ...Code) (articles []*rules.Article) {
	weights := map[*rules.Article]float64{}
	for i, article := range l.articles {
		if weights[article] = l.shares[i][code.ID]; article.ID == code.Article { // which its table names
			weights[article] = math.Inf(1)
		}
		if weights[article] == 0 {
			continue
		}
		for _, other := range further {
			weights[article] += 100 * l.shares[i][other.ID]
		}
		articles = append(articles, article)
	}
	slices.SortStableFunc(articles, func(a, b *rules.Article) int { return cmp.Compare(weights[b], weights[a]) })
	return articles[:min(len(articles), maxLeads)]
}

func sharesOf(base *knowledge.Base, article *rules.Article) map[string]float64 {
	shares, firing := map[string]float64{}, 0
	for _, sample := range markdown.Samples(base, article.ID) {
		if sample.Kind == "fires" {
			firing++
			for code := range codesOf(base, article, sample.Text) {
				shares[code]++
			}
		}
	}
	for code := range shares {
		shares[code] *= shares[code] / float64(firing) // many samples count, and so does a large part of them
	}
	for _, link := range strings.Split(string(article.Page.Body), "](code:")[1:] {
		code, _, _ := strings.Cut(link, ")")
		shares[code]++
	}
	return shares
}

// codesOf lists the codes of a sample that its finding cites, or that the article's conditions test for.
func codesOf(base *knowledge.Base, article *rules.Article, log string) map[string]bool {
	conditions := article.When
	for _, c := range article.Cases {
		conditions += " " + c.If
	}
	tested := number.FindAllString(conditions, -1)
	codes, decoded := map[string]bool{}, map[int][]explain.Decoding{}
	analysis, _ := explain.New(base, explain.Options{Untraced: true, OnRecord: func(record explain.Record) { // which fails only on a filter
		decoded[record.Line] = record.Decoded
		for _, decoding := range record.Decoded {
			if decoding.Code != "" && slices.Contains(tested, decoding.Text) {
				codes[decoding.Code] = true
			}
		}
	}})
	_ = analysis.Read("", strings.NewReader(log)) // a string cannot fail
	findings := analysis.Report().Findings
	for _, finding := range findings[:min(len(findings), 1)] {
		for _, evidence := range finding.Evidence {
			for _, decoding := range decoded[evidence.Line] {
				if decoding.Code != "" && (evidence.Role == "cause" || evidence.Role == "consequence") {
					codes[decoding.Code] = true
				}
			}
		}
	}
	return codes
}
