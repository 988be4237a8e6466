package parse

// The instance files of CSPLib, MiniZinc, PyCSP3 and ASP: settings and facts with fixed names.

import (
	"bytes"
	"slices"
	"strings"

	"example.com/queens/internal/text/lazy"
	"example.com/queens/internal/text/words"
)

var (
	settingLists = map[string]meaning{"init": queens, "blocks": blocked, "diags": diagonals, "row": rowList, "col": columnList}
	assignment   = lazy.Compile(`^(?i)\s*(letting\s+|#const\s+|int\s*:\s*)?(n|m|numdiags|init|blocks|diags|row|col)(\s*[=:]|\s+be\b)\s*`)
	fact         = lazy.Compile(`^(?i)\s*(num|board|block)\s*\(\s*(?:1\s*\.\.\s*)?(\d+|n)\s*(?:,\s*(\d+)\s*)?\)\s*\.?`)
	startsName   = setOf("lLnNmMiIbBdDrRcC#")
	blockFact    = &label{text: "block", meaning: blocked, says: blockWord}
)

// readSetting reads the assignment or the fact that a line starts with, if it does.
func readSetting(r *Reader, text []byte) bool {
	indent := spaces.span(text)
	if indent == len(text) || !startsName[text[indent]] {
		return false
	}
	window := text[indent:min(len(text), indent+bracketWindow)]
	if match := fact().FindSubmatch(window); match != nil && readFact(r, match[1], match[2], match[3]) {
		r.src.skip(indent + len(match[0]))
		return true
	}
	match := assignment().FindSubmatch(window)
	if match == nil {
		return false
	}
	name, value := strings.ToLower(string(match[2])), window[len(match[0]):]
	if len(value) == 0 {
		value = cellPadding.trim(firstLine(r.src.following))
	}
	_, isList := settingLists[name]
	fits := len(value) > 0 && (isList && (openers[value[0]] || bytes.HasPrefix(value, []byte("array"))) || !isList && (digits[value[0]] || value[0] == '-'))
	if len(match[1]) == 0 && !fits {
		return false
	}
	r.src.skip(indent + len(match[0]))
	if isList {
		readEntries(r, name, noLabel, 0)
	} else {
		readCount(r, name, r.src.token(), false)
	}
	return true
}

func readFact(r *Reader, name, first, second []byte) bool {
	d, isBlock := &r.draft, strings.EqualFold(string(name), "block")
	switch last := len(d.parts) - 1; {
	case isBlock != (len(second) > 0), isBlock && !digits.all(first):
		return false
	case isBlock && last >= 0 && d.parts[last].label == blockFact:
		d.parts[last].numbers = append(d.parts[last].numbers, atoi(first), atoi(second))
		r.allows(d.parts[last].count(), r.src.line)
	case isBlock:
		d.sizeCameLast = false
		d.add(part{label: blockFact, form: Pairs, line: r.src.line, numbers: []int32{atoi(first), atoi(second)}, fixed: true, base: 1})
	case !digits.all(first), !r.allows(int(atoi(first)), r.src.line):
	case d.isFresh && strings.EqualFold(string(name), "num"): // there is one for each row
		d.size = max(d.size, int(atoi(first)))
	default:
		d.setSize(atoi(first), r.src.line, false)
	}
	r.label = noLabel
	return true
}

// readCount reads the size, or the stated length of a list.
func readCount(r *Reader, name string, t token, inObject bool) {
	number, ok := parseNumber(t.text)
	switch {
	case t.kind != wordToken && t.kind != keyToken, !ok, number < 0:
		r.refuse(r.src.line, ErrSyntax, "", "%s is %s, but it must be a whole number from 0 to %d", name, quote(t.text), MaxSize)
	case name == "n":
		r.draft.setSize(number, r.src.line, inObject)
	default:
		r.draft.counts[name] = part{line: r.src.line, numbers: []int32{number}}
	}
	if !inObject && r.label.says&blockWord == 0 {
		r.label = noLabel // what stands above the size is a title
	}
}

// readEntries reads a list of numbers or of pairs, also inside MiniZinc's array2d(1..m, 1..2, […]).
// In an object, depth is 1, as the list has been opened, and squares count from 0.
func readEntries(r *Reader, name string, within *label, depth int) {
	p := part{label: &label{text: name, name: name, meaning: settingLists[name], key: depth > 0}, form: Pairs, line: r.src.line, fixed: true, base: 1 - depth}
	length := 2
	if p.meaning >= rowList {
		p.form, length = Columns, 1
		if within.key {
			p.within = within
		}
	} else if p.meaning == queens {
		p.base = 0 // as in CSPLib's problem 79
	}
	for r.end == nil {
		t := r.src.token()
		number, isNumber := parseNumber(t.text)
		switch line := r.src.line; {
		case t.kind == endOfText:
			r.refuse(p.line, ErrSyntax, "", "the input ends before the list of %s is closed: was it cut off?", name)
		case (t.kind == opening || t.kind == closing || t.afterBar) && len(p.numbers)%length != 0:
			r.refuse(line, ErrSyntax, "", "each entry of %s must be two numbers", name)
		case t.kind == opening:
			if depth++; depth > maxDepth {
				r.refuse(line, ErrLimit, "", "brackets are nested more than %d deep", maxDepth)
			}
		case t.kind == closing:
			if depth--; depth <= 0 {
				r.turnTo(nil)
				r.draft.add(p)
				return
			}
		case len(p.numbers) == 0 && (bytes.HasPrefix(t.text, []byte("array")) || bytes.Contains(t.text, []byte(".."))),
			bytes.HasPrefix(t.text, []byte("int")) || bytes.Contains(t.text, []byte("..")) && !cellBytes.all(t.text):
			// Essence may name the range of the index after the entries.
		case !isNumber || number < 0 || depth == 0:
			r.refuse(line, ErrSyntax, "", "%s in the list of %s is not a whole number from 0 up", quote(t.text), name)
		case r.allows(len(p.numbers)/length+1, line):
			p.numbers = append(p.numbers, number)
		}
	}
}

// zip makes blocked squares of the lists row and col. Either on its own is an answer, since models call theirs that too.
func (d *draft) zip(parts []part) []part {
	find := func(m meaning) int { return slices.IndexFunc(parts, func(p part) bool { return p.meaning == m }) }
	at, other := find(rowList), find(columnList)
	if max(at, other) < 0 {
		return parts
	}
	p, m := &parts[max(at, other)], d.counts["m"]
	switch {
	case min(at, other) < 0 && (m.line > 0 || len(parts) > 1):
		d.r.refuse(p.line, ErrSyntax, "", "blocked squares need both a list row and a list col")
	case min(at, other) < 0:
		p.label, p.fixed = p.as(queens), false
		return parts[:min(1, p.count())]
	case parts[at].count() != parts[other].count():
		d.r.refuse(p.line, ErrSyntax, "", "row has %s, but col has %d", words.Count(parts[at].count(), "number"), parts[other].count())
	case m.line > 0 && int(m.numbers[0]) != p.count():
		d.r.refuse(m.line, ErrSyntax, "", "m is %d, but row and col have %s", m.numbers[0], words.Count(p.count(), "number"))
	case p.within != nil && p.within.meaning > blocked:
		d.refuseLabel(&part{label: p.within, line: p.line})
	default:
		var both []int32
		for i, row := range parts[at].numbers {
			both = append(both, row, parts[other].numbers[i])
		}
		if p.label, p.form, p.numbers = p.as(blocked), Pairs, both; p.within != nil {
			p.label, p.fixed = p.within, false
		}
		return slices.Concat(parts[:min(at, other)], parts[min(at, other)+1:])
	}
	return nil
}
