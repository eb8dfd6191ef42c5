package markdown

import (
	"errors"
	"path"
	"regexp"
	"slices"

	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// sitePrefix is put before an id of a site's own that a built-in article or message has too.
const sitePrefix = "site-"

// renameTakenIDs lets a site's articles outlive a release that comes to use one of their
// ids. It renames that id throughout them, so they go on meaning their own by it.
func renameTakenIDs(all []*schema.Article) error {
	first := slices.IndexFunc(all, func(article *schema.Article) bool { return article.Local })
	if first < 0 {
		return nil
	}
	builtIn, taken := declaredIDs(all[:first]), map[string]bool{}
	for id := range declaredIDs(all[first:]) {
		if builtIn[id] {
			taken[id.name] = true
		}
	}
	if len(taken) == 0 {
		return nil
	}
	word := regexp.MustCompile(`[\w-]+`)
	rename := func(name string) string {
		if taken[name] {
			return sitePrefix + name
		}
		return name
	}
	var errs []error
	for _, article := range all[first:] {
		page := &article.Page
		file := page.File
		page.Source = []byte(word.ReplaceAllStringFunc(string(page.Source), rename))
		page.File = path.Join(path.Dir(file), rename(article.ID)+".md")
		errs = append(errs, read(article))
		page.File = file
	}
	return errors.Join(errs...)
}

type declaredID struct {
	name      string
	ofMessage bool
}

func declaredIDs(articles []*schema.Article) map[declaredID]bool {
	ids := map[declaredID]bool{}
	for _, article := range articles {
		for _, name := range append([]string{article.ID}, article.Formerly...) {
			ids[declaredID{name, false}] = true
		}
		for _, message := range article.Messages {
			ids[declaredID{message.ID, true}] = true
		}
	}
	return ids
}
