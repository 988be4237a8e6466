package parse

import (
	"slices"
	"strings"

	"example.com/queens/internal/text/lazy"
)

// A square as named fields: a record of a table, or an object.

// A field is a cell of a table, or a plain value in an object.
type field struct{ name, value string }

var creditName = lazy.Compile(`^(?i)(author|source|algorithm|method|solver)$`)

// isNoKind knows a field that cannot say what the squares beside it are.
func (f field) isNoKind() bool {
	return digits.span([]byte(f.value)) > 0 || creditName().MatchString(f.name)
}

// axis is 0 for the name of a row, 1 for that of a column, and otherwise Unset. In wall_row, the owner is wall.
func axis(name string) (which int, owner string) {
	switch strings.ToLower(name) {
	case "row", "r", "x":
		return 0, ""
	case "col", "column", "c", "y":
		return 1, ""
	}
	match := axisName().FindStringSubmatch(name)
	if match == nil || match[2] == "" {
		return Unset, ""
	}
	return strings.Index("rc", strings.ToLower(match[2][:1])), match[1]
}

// squareOf finds the row and the column among some fields, and the label that the others give them.
func squareOf(r *Reader, outer *label, fields []field) (pair [2]int32, under *label, found int) {
	var seen [2]bool
	said, doubt := noLabel, noLabel
	for _, f := range fields {
		which, owner := axis(f.name)
		if number, ok := parseNumber([]byte(f.value)); which != Unset && !seen[which] {
			if seen[which] = true; ok && number >= 0 {
				pair[which], found = number, found+1
			}
			if owner != "" {
				outer = outer.over(r.newLabel([]byte(owner)))
			}
			continue
		}
		if f.value == "" && f.name == "" {
			continue
		}
		name, value := r.newLabel([]byte(f.name)), r.newLabel([]byte(strings.Replace(f.value, "#", "blocked", 1)))
		isYes, isTruth := truths[strings.ToLower(f.value)]
		switch says := name.meaning == blocked || name.says == queenWord && !groupName().MatchString(f.name); {
		case says && isYes && (name.meaning == blocked || f.value != "1"):
			said = name
		case says && isTruth && (name.meaning == blocked || f.value != "1"):
			doubt = r.newLabel([]byte("not " + f.name))
			doubt.title = name.meaning == queens
		case value.meaning != unlabelled && value.meaning != unknown && !groupName().MatchString(f.name):
			said = said.over(value)
		case f.value == "", name.meaning == ignored, says, groupName().MatchString(f.name), doubt != noLabel:
		case remarkName().MatchString(f.name) && value.says&blockWord == 0 && (value.meaning != unknown || !kindWord().MatchString(f.value)):
			r.notes.passKey(f.name)
		case value.name == "":
			doubt = r.newLabel([]byte(f.name + " " + f.value)).asTitle()
			if doubt.name = strings.ToLower(doubt.text); r.options.Labels[doubt.name] == 0 {
				doubt.meaning = unknown
			}
		default:
			doubt = value.as(unknown).asTitle()
			doubt.text = f.name + ": " + f.value
		}
		if doubt != noLabel {
			r.notes.passKey(f.name)
		}
	}
	if said != noLabel {
		doubt = said
	}
	return pair, outer.over(doubt), found
}

var truths = map[string]bool{"1": true, "true": true, "yes": true, "y": true, "x": true, "0": false, "false": false, "no": false, "n": false, "": false}

// readObjectSquare reads {"row": 0, "col": 1}. Of any other object it names the fields as passed over.
func readObjectSquare(r *Reader, object *list) bool {
	if slices.ContainsFunc(object.fields, func(f field) bool { which, _ := axis(f.name); return which == 0 && f.name != "x" }) {
		if pair, under, found := squareOf(r, object.label, object.fields); found == 2 {
			r.pairs.add(under, pair[:], object.line, roundPair)
			return true
		}
	}
	var values []string
	for _, f := range object.fields {
		r.notes.passKey(f.name)
		values = append(values, f.value)
		if _, says := r.notes.wordsOf(f.name); says&blockWord != 0 || !digits.all([]byte(f.value)) && !remarkName().MatchString(f.name) && isDataLine([]byte(f.value)) {
			r.suspect(object.line, []byte(strings.ReplaceAll(f.name, "_", " ")+": "+f.value), says)
		}
	}
	if object.optional && (!object.isValue || object.meaning == blocked || len(values) == 2) {
		r.suspect(object.line, []byte(object.text+": "+strings.Join(values, ", ")), object.says)
	}
	return false
}
