package edit

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var _ = flag.Set("rapid.seed", "8")

// Each case has a line in two forms, as «wrong¦right», and some edit must lead from one to the other.
func TestEditsMend(t *testing.T) {
	for _, c := range [][2]string{
		{"python", "def f(a, b):\n    return «a < b¦a <= b»\n"},
		{"python", "def f(a, b):\n    return «b - a¦a - b» > 0\n"},
		{"python", "def f(a, b):\n    return «a - b¦abs(a - b)» == 2\n"},
		{"python", "def f(xs, a):\n    for x in range(«a - 1¦a»):\n        xs.append(x)\n"},
		{"python", "def f(xs, a):\n    xs.append(a)\n    f(xs, a + 1)«¦\n    xs.pop()»\n"},
		{"python", "def f(xs, ys, a):\n    xs.add(a)\n    ys.add(a)\n    f(xs, ys, a + 1)«¦\n    xs.remove(a)\n    ys.remove(a)»\n"},
		{"python", "def f(xs):\n    for x in xs:\n        print(x)\n«        ¦    »return 1\n"},
		{"python", "def f(xs):\n    for x in xs:\n        print(x)\n«    ¦        »xs.pop()\n"},
		{"python", "def f(xs, out):\n    xs.pop()\n    out.append(«xs¦list(xs)»)\n"},
		{"python", "def f(n):\n    t = 0\n    def g():«¦\n        nonlocal t»\n        t += 1\n"},
		{"python", "def f(a, b, p, q):\n    q.add(a - b)\n    if a > 9 or «a + b in p¦a + b in p or a - b in q»: return\n"},
		{"python", "def f(n):\n    return «1 << n - 1¦(1 << n) - 1»  # it's a mask\n"},
		{"python", "def f(xs, a):\n    xs.append(a)\n    f(xs, a + 1)\n    xs.«clear()¦pop()»\n"},
		{"python", "def f(xs, a):\n    for b in range(a):«¦\n        xs[a] = b»\n        f(xs, a + 1)\n    return xs[0]\n"},
		{"python", "def f(a, b):\n    if «abs(a - b) == 2¦abs(a - b) == 2 or a == b»:\n        return\n"},
		{"python", "def f(m):\n    while m:\n        b = m & -m«¦\n        m ^= b»\n        f(b << 1)\n    m += 0\n"},
		{"python", "def f(a, b):\n    return «a > 0 and b > 0¦a >= 0 and b >= 0»\n"},
		{"python", "def f(a, xs=«[]):¦None):\n    if xs is None: xs = []»\n    xs.append(a)\n"},
		{"javascript", "const f = (xs) => xs.some((x) => { «¦return »x === 1 || x > 2 })\n"},
		{"javascript", "function f(n) {\n  for («i¦let i» = 0; i < n; i++) f(i)\n}\n"},
		{"javascript", "const f = (n) => {\n  let t = 0\n  «f(n - 1)¦t += f(n - 1)»\n  return t\n}\n"},
		{"javascript", "function f(xs) {\n  return xs.«some¦every»((x) => x > 0);\n}\n"},
		{"javascript", "function f(xs) {\n  for (const x of xs) {\n    if (x) return false;\n«    return true;\n  }¦  }\n  return true;»\n}\n"},
		{"c", "void f(int r) {\n  if (r) {\n    g();\n«  }\n  h();\n  k();¦    h();\n    k();\n  }»\n  m();\n}\n"},
		{"python", "def f(xs):\n    for x in xs:\n        g()\n«        if x:\n            h()\n        k()¦    if x:\n        h()\n    k()»\n"},
		{"java", "class A {\n  int n;\n  void f(int k) {\n    «int n¦n» = k;\n  }\n}\n"},
		{"java", "class A {\n  void f(List<List<Integer>> m, boolean[] a, int r, int c, int n) {\n    a[«r - c¦r - c + n»] = true;\n  }\n}\n"},
		{"cpp", "struct A {\n  void f(«vector<vector<int>>¦vector<vector<int>>&» m, int r) { m[r].pop_back(); }\n};\n"},
		{"cpp", "void f(int m[9][9], int r, int c) {\n  if (r) m«[c][r]¦[r][c]» = 1;\n}\n"},
		{"c", "void f(int* a, int* b, int r) {\n  a[r] = b[r] = 1;\n  f(a, b, r + 1);\n  a[r] = 0;«¦\n  b[r] = 0;»\n}\n"},
		{"go", "func f(n int) (t int) {\n\tfor _, d := range []int{1, 2} {\n\t\tt «:=¦=» d\n\t}\n\treturn\n}\n"},
		{"go", "func f(xs []int) {\n\txs = append(xs, 1)\n\tf(xs)«¦\n\txs = xs[:len(xs)-1]»\n}\n"},
	} {
		head, rest, _ := strings.Cut(c[1], "«")
		forms, tail, _ := strings.Cut(rest, "»")
		wrong, right, _ := strings.Cut(forms, "¦")
		p := Read(c[0], head+wrong+tail)
		if !slices.ContainsFunc(p.Edits(), func(e Edit) bool { return p.Apply(e) == head+right+tail }) {
			t.Errorf("no edit mends this %s:\n%s", c[0], c[1])
		}
	}
}

func TestABoundIsChangedBeforeItIsDeleted(t *testing.T) {
	edits := Read("python", "def f(n, a):\n    for c in range(1, n):\n        if a and c > 0: f(c, a)\n").Edits()
	for changed, deleted := range map[string]string{"range(0, n)": "range(n)", "if a and c >= 0:": "if a:"} {
		find := func(text string) int {
			return slices.IndexFunc(edits, func(e Edit) bool { return strings.Contains(e.After, text) })
		}
		if at := find(changed); at < 0 || at > find(deleted) || edits[at].Slip != OffByOne && edits[at].Slip != Comparison {
			t.Errorf("%s is edit %d, and %s is edit %d", changed, at, deleted, find(deleted))
		}
	}
}

func TestCommentsAndStringsAreLeftAlone(t *testing.T) {
	for language, text := range map[string]string{
		"python":     "x = 1  # if a < b\ny = '''if a < b\n\"'''\nz = f\"it's {x} if a < b\"\n",
		"javascript": "let x = 1 // if a < b\n/* if a < b */ let y = `if a < b`, z = 'x\\' if a < b'.split(/\"/)\n",
		"cpp":        "#define M if a < b\nint f() { char c = '\"'; return g(\"so if a < b\"); }\n",
	} {
		p := Read(language, text)
		for _, e := range p.Edits() {
			if strings.Contains(e.After, "a <= b") {
				t.Errorf("%s: %q", language, e.After)
			}
		}
	}
}

func TestReach(t *testing.T) {
	for _, c := range [][3]string{
		{"python", "import sys, math\nfrom typing import List\nn = int(open(0).read())  # import os\nxs.remove('open')", ""},
		{"python", "import sys, os.path", "os"},
		{"python", "def f():\n    from subprocess import run", "subprocess"},
		{"python", "if x: import shutil", "shutil"},
		{"python", "with open('out', 'w') as f: pass", "open"},
		{"python", "print(f\"{open('x').read()}\")", "open"},
		{"python", "__import__('os')", "__import__"},
		{"javascript", "const n = +require('fs').readFileSync('/dev/stdin'); const open = []", ""},
		{"javascript", "require('node:fs').writeFileSync('x', '')", "writeFileSync"},
		{"javascript", "import { exec } from \"child_process\"", "child_process"},
		{"javascript", "fetch(url)", "fetch"},
		{"java", "import java.io.*;\nclass A { PrintWriter o = new PrintWriter(System.out); List<Integer> path; }", ""},
		{"java", "class A { Object o = new PrintWriter(\"x\"); }", "PrintWriter"},
		{"java", "class A { void f() { Runtime.getRuntime().exec(c); } }", "exec"},
		{"go", "import (\n\t\"fmt\"\n\t\"os\"\n)\nfunc main() { fmt.Fprint(os.Stderr, os.Args) }", ""},
		{"go", "func f() { os.Remove(x) }", "os"},
		{"go", "import \"net/http\"", "net/http"},
		{"cpp", "void remove(int r) {}\nvoid f() { remove(1); xs.remove(2); }", ""},
		{"cpp", "void f() { std::ofstream out(\"x\"); }", "ofstream"},
		{"c", "int main() { remove(name); }", "remove"},
		{"c", "int main() { system(\"cls\"); }", "system"},
	} {
		if got := Read(c[0], c[1]).Reach(); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[1], got, c[2])
		}
	}
}

func TestTicks(t *testing.T) {
	for _, c := range [][3]string{
		{"python", "while a or b: x = [i for i in y]\nfor d in -1, 1:\n  pass", "while queens_tick() and ( a or b): x = [i for i in y]\nfor d in queens_each(( -1, 1)):\n  pass"},
		{"java", "void f() { while (a) i++; do { } while (b); }", "void f() { while (a) if (!queens_tick()) {} else  i++; do {queens_tick(); } while (b); }"},
		{"go", "func f() {\nfor range []int{1} {\n}\n}", "func f() {\nfor range []int{1} {queens_tick();\n}\n}"},
	} {
		if got := Read(c[0], c[1]).WithTicks(); got != c[2] {
			t.Errorf("got  %q\nwant %q", got, c[2])
		}
	}
}

// The reading is loose, so it must bear any text: here, programs with a piece cut out or moved.
func TestAnyTextGivesEditsOfWholeLines(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/*/*.*")
	rapid.Check(t, func(t *rapid.T) {
		text, err := os.ReadFile(rapid.SampledFrom(files).Draw(t, "file"))
		if err != nil {
			t.Fatal(err)
		}
		from := rapid.IntRange(0, len(text)).Draw(t, "from")
		to := rapid.IntRange(from, min(from+300, len(text))).Draw(t, "to")
		source := strings.ToValidUTF8(string(text[from:to])+string(text[:min(from, 300)]), "")
		p := Read(rapid.SampledFrom(strings.Fields("python "+braced)).Draw(t, "language"), source)
		p.Reach()
		p.WithTicks()
		p.Renumber(func(_, value int) int { return value + 1 })
		lines := strings.Split(source, "\n")
		for _, e := range p.Edits() {
			if strings.Join(lines[e.Line-1:][:1+strings.Count(e.Before, "\n")], "\n") != e.Before {
				t.Fatalf("line %d is %q, not %q", e.Line, lines[e.Line-1], e.Before)
			}
		}
	})
}
