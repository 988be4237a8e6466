package lang

import (
	"encoding/json"
	"path"
	"strings"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

// Notebook is the extension of a Jupyter notebook.
const Notebook = ".ipynb"

// MaxBytes is the limit on the size of a file. A notebook holds its pictures too.
func MaxBytes(file string) int {
	if isNotebook(file) {
		return 16 << 20
	}
	return 1 << 20
}

func isNotebook(file string) bool { return strings.EqualFold(path.Ext(file), Notebook) }

// A notebook is the part of Jupyter's format, version 4, that holds its code.
type notebook struct {
	Cells []struct {
		Type   string `json:"cell_type"`
		Source cellText
	}
	Metadata struct{ Kernelspec struct{ Language string } }
}

// cellText is written as a string, or as a list of lines.
type cellText string

func (t *cellText) UnmarshalJSON(text []byte) error {
	var lines []string
	if json.Unmarshal(text, &lines) != nil {
		return json.Unmarshal(text, (*string)(t))
	}
	*t = cellText(strings.Join(lines, ""))
	return nil
}

var (
	timeMagic  = lazy.Compile(`(?m)^%time +`)
	otherMagic = lazy.Compile(`(?m)^(?:%%?[a-z]|![a-z]).*`)
)

// notebookCode joins the code cells. IPython's own commands become comments, but what %time times is run.
func notebookCode(file, content string) (string, error) {
	var n notebook
	if err := json.Unmarshal([]byte(strings.TrimPrefix(content, "\uFEFF")), &n); err != nil || n.Cells == nil {
		return "", verdict.Refuse(verdict.ErrBadRequest, "%s is not a whole Jupyter notebook of version 4: save it again, or export it as a Python script", file)
	}
	if language := n.Metadata.Kernelspec.Language; language != "" && !strings.EqualFold(language, "python") {
		return "", verdict.Refuse(verdict.ErrUnknownLanguage, "%s is a notebook in %q, and only Python notebooks are judged", file, language)
	}
	var code strings.Builder
	for _, cell := range n.Cells {
		if cell.Type == "code" {
			code.WriteString(strings.TrimRight(string(cell.Source), "\n") + "\n")
		}
	}
	return otherMagic().ReplaceAllString(timeMagic().ReplaceAllString(code.String(), ""), "# $0"), nil
}
