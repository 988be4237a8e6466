package trace

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/text/lazy"
)

// A value is what a variable holds. Equal values are one and the same, so pointers can be compared.
type value struct {
	text     string // for the learner
	number   int
	isNumber bool // a whole one, or its digits as a string
	isBlank  bool // it is what a grid would have on an empty square
	isString bool
	isSet    bool
	isObject bool     // its keys are names
	items    []*value // of a list, a set or a map, or the characters of a string
	keys     []*value // of a map, or the names of an object's fields
}

type variable struct {
	name string
	*value
}

// entries yields the items that have a number: a place in a list, or a key.
func (v *value) entries(yield func(int, *value) bool) {
	for i, item := range v.items {
		isNumbered := !v.isSet
		if v.keys != nil {
			i, isNumbered = v.keys[i].number, v.keys[i].isNumber
		}
		if isNumbered && !yield(i, item) {
			return
		}
	}
}

var fieldName = lazy.Compile(`^"[\pL_$#][\pL\d_$]*"$`)

// spread adds a variable to a list, or if it is an object its fields, so many levels down.
func spread(list []variable, name string, v *value, levels int) []variable {
	if (name == "this" || name == "self") && v.items == nil {
		return list // it has no fields
	} else if levels == 0 || !v.isObject {
		return append(list, variable{name, v})
	}
	for i, key := range v.keys {
		list = spread(list, name+"."+strings.Trim(key.text, `"`), v.items[i], levels-1)
	}
	return list
}

// values holds each value of a run once.
type values struct {
	spell          func(string) string
	byJSON, byText map[string]*value
}

func (all values) parse(raw json.RawMessage) *value {
	if all.byJSON[string(raw)] == nil {
		var data any
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.UseNumber()
		_ = decoder.Decode(&data) // it was part of a valid message
		all.byJSON[string(raw)] = all.of(data)
	}
	return all.byJSON[string(raw)]
}

var blanks = []string{"", " ", ".", "-", "_", "·", "0", "0.0", "false", "null", "undefined"}

func (all values) of(data any) *value {
	v, word := &value{}, "?"
	switch data := data.(type) {
	case nil:
		word, v.text = "null", all.spell("null")
	case bool, json.Number:
		word = fmt.Sprint(data)
		v.text = all.spell(word)
	case string:
		word, v.text, v.isString = data, strconv.Quote(data), true
		for _, character := range data {
			if string(character) == data {
				v.items = []*value{v}
			} else {
				v.items = append(v.items, all.of(string(character)))
			}
		}
	case []any:
		v.items = all.each(data)
		v.text = "[" + join(nil, v.items) + "]"
	case map[string]any:
		kind, _ := data["type"].(string)
		if v.items, v.isSet = all.each(data["set"]), data["set"] != nil; !v.isSet {
			v.keys, v.items = all.each(data["keys"]), all.each(data["values"])
			v.keys, v.items = v.keys[:min(len(v.keys), len(v.items))], v.items[:min(len(v.keys), len(v.items))]
			v.isObject = len(v.keys) > 0 && !slices.ContainsFunc(v.keys, func(key *value) bool { return !fieldName().MatchString(key.text) })
		}
		if word, v.text = kind, kind; kind == "" || len(v.items) > 0 {
			word, v.text = "?", kind+"{"+join(v.keys, v.items)+"}"
		}
	}
	if known := all.byText[v.text]; known != nil {
		return known
	}
	number, err := strconv.Atoi(strings.TrimSuffix(word, ".0"))
	v.number, v.isNumber, v.isBlank = number, err == nil, slices.Contains(blanks, word)
	all.byText[v.text] = v
	return v
}

func (all values) each(data any) (items []*value) {
	list, _ := data.([]any)
	for _, item := range list {
		items = append(items, all.of(item))
	}
	return items
}

func join(keys, items []*value) string {
	texts := make([]string, len(items))
	for i, item := range items {
		if texts[i] = item.text; keys != nil {
			texts[i] = keys[i].text + ": " + item.text
		}
	}
	return strings.Join(texts, ", ")
}
