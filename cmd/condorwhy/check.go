package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/condorwhy/condorwhy/explain/samples"
	"github.com/condorwhy/condorwhy/internal/visible"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// check validates the articles and runs samples: those of the articles or topics
// named, else those of the folders named, else those of the built-in articles.
func check(o *options) (status int, err error) {
	folders := slices.Clone(o.articles)
	var names []string
	for _, operand := range o.operands {
		if isFolder(operand) {
			folders = append(folders, operand)
		} else {
			names = append(names, operand)
		}
	}
	base, err := load(folders)
	if err == nil {
		err = markdown.Check(base)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, visible.Text(err.Error()))
		return exitProblem, nil
	}
	articles, err := chosen(base, folders, names)
	if err != nil {
		return exitFailed, err
	}
	runner := samples.NewRunner(base)
	var failures []error
	for _, article := range articles {
		failures = append(failures, runner.Run(article)...)
	}
	if o.coverage {
		for _, article := range articles {
			failures = append(failures, runner.Untaken(article)...)
		}
	}
	for _, failure := range failures {
		fmt.Fprintln(os.Stderr, visible.Text(failure.Error()))
		status = exitProblem
	}
	return status, output(fmt.Sprintf("articles: %d, samples: %d, failures: %d\n", len(articles), runner.Count, len(failures)))
}

func chosen(base *knowledge.Base, folders, names []string) ([]*rules.Article, error) {
	all := rules.Of(base).Articles
	var articles []*rules.Article
	for _, name := range names {
		named := slices.DeleteFunc(slices.Clone(all), func(a *rules.Article) bool { return a.ID != name && a.Topic != name })
		if len(named) == 0 {
			return nil, fmt.Errorf("%q is no folder, article or topic", name)
		}
		articles = append(articles, named...)
	}
	if len(names) > 0 {
		return articles, nil
	}
	if len(folders) == 0 {
		return all, nil
	}
	builtIn, err := markdown.Load()
	if err != nil {
		return nil, err
	}
	articles = slices.DeleteFunc(slices.Clone(all), func(a *rules.Article) bool { return rules.Of(builtIn).Article(a.ID) != nil })
	if len(articles) == 0 {
		return nil, fmt.Errorf("there is no article (a .md file) in %q", folders)
	}
	return articles, nil
}
