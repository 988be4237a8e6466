package main

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A description lists the features of an API. A type goes by its first public name, so that it
// may move between internal packages, and parameters go by their types alone.
type description struct {
	names map[*types.TypeName]string
	lines []string
}

func describe(packages []*types.Package) []string {
	d := description{names: map[*types.TypeName]string{}}
	var objects []types.Object
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				objects = append(objects, object)
			}
		}
	}
	for _, object := range objects {
		if named := namedBy(object); named != nil && d.names[named.Obj()] == "" {
			d.names[named.Obj()] = publicName(object)
		}
	}
	for _, object := range objects {
		d.addObject(object)
	}
	slices.Sort(d.lines)
	return d.lines
}

func publicName(object types.Object) string { return object.Pkg().Name() + "." + object.Name() }

// namedBy returns the type of ours that an object declares or is an alias of, if any.
func namedBy(object types.Object) *types.Named {
	named, _ := types.Unalias(object.Type()).(*types.Named)
	if _, isType := object.(*types.TypeName); !isType || named == nil || !isOurs(named) || named.TypeArgs() != nil {
		return nil
	}
	return named
}

func isOurs(t *types.Named) bool {
	return t.Obj().Pkg() != nil && strings.HasPrefix(t.Obj().Pkg().Path(), module)
}

func (d *description) add(format string, args ...any) {
	d.lines = append(d.lines, strings.TrimSpace(fmt.Sprintf(format, args...)))
}

func (d *description) addObject(object types.Object) {
	name := publicName(object)
	switch object := object.(type) {
	case *types.Const:
		d.add("%s const %s = %s", name, d.spell(object.Type()), object.Val().ExactString())
	case *types.Var:
		d.add("%s var %s", name, d.spell(object.Type()))
	case *types.Func:
		d.add("%s %s", name, d.spell(object.Type()))
	default:
		if named := namedBy(object); named != nil && d.names[named.Obj()] == name {
			d.addType(name, named)
		} else {
			d.add("%s type = %s", name, d.spell(object.Type()))
		}
	}
}

func (d *description) addType(name string, t *types.Named) {
	if structure, ok := t.Underlying().(*types.Struct); ok {
		d.add("%s type%s struct", name, d.spellTypeParameters(t.TypeParams()))
		d.addFields(name, structure)
	} else {
		d.add("%s type%s %s", name, d.spellTypeParameters(t.TypeParams()), d.spell(t.Underlying()))
	}
	if types.Comparable(t) {
		d.add("%s is comparable", name)
	}
	for receiver, holder := range map[string]types.Type{"a value": t, "a pointer": types.NewPointer(t)} {
		for method := range types.NewMethodSet(holder).Methods() {
			if method.Obj().Exported() {
				d.add("%s.%s method of %s %s", name, method.Obj().Name(), receiver, d.spell(method.Type()))
			}
		}
	}
}

func (d *description) addFields(owner string, structure *types.Struct) {
	for i := range structure.NumFields() {
		field := structure.Field(i)
		if field.Exported() {
			d.add("%s.%s field %s %s", owner, field.Name(), d.spell(field.Type()), structure.Tag(i))
		}
		inner := field.Type()
		if pointer, ok := inner.(*types.Pointer); ok {
			inner = pointer.Elem()
		}
		if promoted, ok := inner.Underlying().(*types.Struct); ok && field.Embedded() && promoted != structure {
			d.addFields(owner, promoted)
		}
	}
}

func (d *description) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return d.spellNamed(t)
	case *types.Pointer:
		return "*" + d.spell(t.Elem())
	case *types.Slice:
		return "[]" + d.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), d.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", d.spell(t.Key()), d.spell(t.Elem()))
	case *types.Signature:
		return strings.TrimSuffix(fmt.Sprintf("func%s(%s) (%s)", d.spellTypeParameters(t.TypeParams()),
			d.spellTuple(t.Params(), t.Variadic()), d.spellTuple(t.Results(), false)), " ()")
	default: // an interface is spelt whole, since one more method breaks those who implement it
		return t.String()
	}
}

func (d *description) spellNamed(t *types.Named) string {
	name := d.names[t.Obj()]
	if name == "" {
		name = t.Obj().Name()
		if p := t.Obj().Pkg(); p != nil {
			name = p.Path() + "." + name
		}
		// A program cannot name this type, but it can use the fields and methods of a value.
		if isOurs(t) {
			d.names[t.Obj()] = name
			d.addType(name, t.Origin())
		}
	}
	var arguments []string
	for argument := range t.TypeArgs().Types() {
		arguments = append(arguments, d.spell(argument))
	}
	return name + bracketed(arguments)
}

func (d *description) spellTuple(tuple *types.Tuple, variadic bool) string {
	var items []string
	for item := range tuple.Variables() {
		items = append(items, d.spell(item.Type()))
	}
	if last := len(items) - 1; variadic {
		items[last] = "..." + strings.TrimPrefix(items[last], "[]")
	}
	return strings.Join(items, ", ")
}

func (d *description) spellTypeParameters(list *types.TypeParamList) string {
	var items []string
	for parameter := range list.TypeParams() {
		items = append(items, parameter.String()+" "+parameter.Constraint().String())
	}
	return bracketed(items)
}

func bracketed(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "[" + strings.Join(items, ", ") + "]"
}
