package judge

import (
	"cmp"
	"slices"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
)

// A Language is one that snippets can be written in.
type Language struct {
	Name      string             `json:"name"`  // for Request.Language
	Title     string             `json:"title"` // for people
	Installed bool               `json:"installed"`
	Install   string             `json:"install"` // what to do if it is not
	Starters  map[Problem]string `json:"starters"`
	Examples  map[Problem]string `json:"examples"`
}

// Languages lists them all by name. It looks at PATH, and starts nothing.
func Languages() []Language {
	var all []Language
	for _, l := range lang.All {
		all = append(all, describeLanguage(l))
	}
	slices.SortFunc(all, func(a, b Language) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// LanguageNamed finds a language by its name, or a common one such as py or c++.
func LanguageNamed(name string) (Language, error) {
	l, err := lang.Named(name)
	if err != nil {
		return Language{}, err
	}
	return describeLanguage(l), nil
}

func describeLanguage(l *lang.Language) Language {
	_, err := l.FindTools(contain.FindTool)
	starters, examples := map[Problem]string{}, map[Problem]string{}
	for problem := range verdict.MaxN {
		starters[problem], examples[problem] = l.Starter(problem), l.Example(problem)
	}
	return Language{Name: l.Name, Title: l.Title, Installed: err == nil, Install: l.Install, Starters: starters, Examples: examples}
}
