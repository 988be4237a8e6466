//go:build js && wasm

// Judge answers the Code view on the static site.
package main

import (
	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/page"
	"example.com/queens/internal/page/code"
	"example.com/queens/release/site/wasm"
)

// maxOutput is low because nothing holds a worker back while its prints wait to be read.
const maxOutput = 16 << 20

func main() {
	for _, l := range lang.All {
		l.Install = "reload the page" // the advice if one does not start
	}
	host := code.Host{
		Languages: languages,
		Judge:     judgeInBrowser,
		Limits:    verdict.Limits{Output: maxOutput},
	}
	wasm.Serve(map[string]page.Route{"languages": host.LanguagesRoute(), "run": host.RunRoute()})
}

func languages() []judge.Language {
	all := judge.Languages()
	for i := range all {
		l, _ := lang.Named(all[i].Name)
		_, err := l.FindTools(new(browser).FindTool)
		all[i].Installed = err == nil
	}
	return all
}
