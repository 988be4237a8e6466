package web

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/queens/internal/testenv"
)

const editor = "#editor .cm-content"

func openCode(t *testing.T) *tab {
	t.Helper()
	if hostName == "serve" {
		testenv.Program(t, "python3", "python")
	}
	b := open(t, "#code")
	b.wantText(editor, "…def solveNQueens…")
	return b
}

func TestCodeAcceptsTheExample(t *testing.T) {
	b := openCode(t)
	b.click("#example")
	b.write("#own-cases", "0")
	b.click("#run")
	b.wantText("#verdict strong", "Accepted")
	b.wantCount(".case[data-tone=good]", 9)
	b.wantText(".case[data-tone=plain] summary", "n = 0Not judged…")
	b.await("2", "document.querySelectorAll('.case')[4].querySelectorAll('.picture').length")
	b.write("#own-cases", "ten")
	b.press(kb.Enter)
	b.wantText("#verdict", "…“ten” is not one.")
}

func TestCodeDrawsAWrongAnswer(t *testing.T) {
	b := openCode(t)
	b.write(editor, `def solveNQueens(n):
    print("trying", n)
    return [["." * i + "Q" + "." * (n - 1 - i) for i in range(n)]]
`)
	b.press(kb.Enter, commandKey())
	b.wantText("#verdict strong", "Wrong answer at n = 2")
	b.wantCount(`.fault line.attack[x1="0.5"][y1="0.5"][x2="1.5"][y2="1.5"]`, 1)
	b.wantText(".fault .board", "0101ab21") // the sentence says 0,0 (a2)
	b.wantText(".case[open] summary", "n = 2…")
	b.wantText(".case[open] .prints", "trying 2\n")
	b.wantText(".case[open] .returned", `…"Q."…".Q"…`)
}

func TestCodeMarksAnErrorOnItsLine(t *testing.T) {
	b := openCode(t)
	const markedLines = "[...document.querySelectorAll('.cm-line')].flatMap((e, i) => e.querySelector('.cm-lintRange-error') ? i + 1 : [])"
	b.write(editor, "def solveNQueens(n):\n    boards = []\n    first = boards[n]\n    return boards\n")
	b.click("#run")
	b.wantText("#verdict strong", "Runtime error at n = 1")
	b.await("3", markedLines)
	b.wantText(".errors li", "IndexError…Line 3first = boards[n]")
	b.click(".errors button")
	b.wantText(".cm-focused .cm-activeLine", "    first = boards[n]")
	b.press("#")
	b.await("", markedLines)

	b.write(editor, "def solveNQueens(n):\n    if n == 3:\n        return [][0]\n    return [['Q']]\n")
	b.click("#run")
	b.wantText("#verdict strong", "Wrong answer at n = 2")
	b.await("3", markedLines)
	b.wantText(".errors li", "At n = 3: IndexError…Line 3return [][0]")

	b.write(editor, "def solveNQueens(n):\n    return = []\n")
	b.click("#run")
	b.wantText("#verdict strong", "Compile error")
	b.await("2", markedLines)

	b.write(editor, "x = 92\n")
	b.click("#run")
	b.wantText("#verdict", "Your code has no function…Starter code.")
}

func TestRunMyMainTakesInput(t *testing.T) {
	b := openCode(t)
	b.write(editor, "n = int(input())\nprint(n * int(input()))")
	for _, c := range []struct{ input, verdict string }{{"", "Not judged…given none…"}, {"6", "Not judged…more input…"}, {"6\n7", "Finished…"}} {
		b.choose("#main-input", c.input)
		b.click("#run-main")
		b.wantText("#verdict", c.verdict)
		b.wantCount(".cm-lintRange-error", 0)
		b.await(fmt.Sprint(c.verdict != "Finished…"), "document.activeElement.id === 'main-input'")
	}
	b.wantText("#report .output", "42\n")

	b.choose("#problem", "first")
	b.write(editor, "import itertools\nn = int(input())\nassert input('Password? ') == 'open'\n"+
		"fits = lambda p: len({r + c for r, c in enumerate(p)}) == n == len({r - c for r, c in enumerate(p)})\n"+
		"print(*next(filter(fits, itertools.permutations(range(n))), [-1]))")
	b.click("#run")
	b.wantText("#verdict", "…“Input”…{n}…")
	b.await("false", "document.querySelector('#verdict').textContent.includes('--')")
	b.choose("#main-input", `{n}\nopen`)
	b.click("#run")
	b.wantText("#verdict strong", "Accepted")
}

func TestCodeJudgesWholePrograms(t *testing.T) {
	b := openCode(t)
	b.choose("#problem", "blocked")
	b.wantText(editor, "board = …")
	b.wantCount("[hidden] > #own-cases", 1)
	b.click("#example")
	b.click("#run")
	b.wantText("#verdict strong", "Accepted")
	b.wantText(".case:last-of-type summary b", "Board 12")
	b.write(editor, "import sys\nopen(0).read()\nprint('why', file=sys.stderr)\nprint(92)\nsys.stdout = None")
	b.click("#run")
	b.wantText("#verdict strong", "Wrong answer")
	b.wantCount(".fault .blocked", 1)
	b.wantText(".case[open] .prints", "why\n")

	b.choose("#problem", "first")
	b.wantText(editor, "n = …")
	b.click("#example")
	b.click("#run")
	b.wantText("#verdict strong", "Accepted")
	b.choose("#language", "c")
	b.wantText(editor, "#include…")
}

// permutations defines boards(n), which lists the solutions.
const permutations = `import itertools
def boards(n):
    fits = lambda p: len({r + c for r, c in enumerate(p)}) == n == len({r - c for r, c in enumerate(p)})
    return [p for p in itertools.permutations(range(n)) if fits(p)]
`

func TestCodeNamesTheProblemThatAProgramSolves(t *testing.T) {
	b := openCode(t)
	for _, c := range []struct{ ending, where, label, problem string }{
		{"print(len(boards(int(input('n? ')))))", "#repair p", "Count them", "count"},
		{"def totalNQueens(n): return len(boards(n))", "#verdict", "Count them", "count"},
		{"for p in boards(int(input()))[:1]: print(*p)", "#remarks .likely", "Find any one", "first"},
	} {
		b.choose("#problem", "list")
		b.write(editor, permutations+c.ending)
		b.click("#run")
		b.wantText(c.where, "…choose “"+c.label+"”…")
		b.await("false", "document.querySelector('#next-steps').offsetHeight > 0")
		b.choose("#problem", c.problem) // the code goes along
		b.click("#run")
		b.wantText("#verdict strong", "Accepted")
		b.await("true", "document.querySelector('#next-steps').offsetHeight > 0")
	}
}

func TestInputForOneProgramDoesNotFailAnother(t *testing.T) {
	b := openCode(t)
	b.choose("#main-input", `{n}\n0`)
	for _, problem := range []string{"list", "blocked"} {
		b.choose("#problem", problem)
		b.click("#example")
		b.click("#run")
		b.wantText("#verdict strong", "Accepted")
	}

	b.write(editor, permutations+"rows = [input() for _ in range(8)]\nassert input() == 'go'\n"+
		"print(sum(all(rows[r][c] == '.' for r, c in enumerate(p)) for p in boards(8)))")
	b.click("#run")
	b.wantText("#verdict", "…“Input”…{board}…")
	b.choose("#main-input", `{board}\ngo`)
	b.click("#run")
	b.wantText("#verdict strong", "Accepted")
}

func TestCodeSaysWhereNComesFrom(t *testing.T) {
	b := openCode(t)
	b.write(editor, "import sys\nprint(sys.argv[1])")
	b.click("#run-main")
	b.wantText("#remarks", "…arguments…")

	if hostName == "serve" {
		testenv.Program(t, "node")
	}
	b.choose("#language", "javascript")
	b.write(editor, "console.log(prompt('n?'))")
	b.click("#run")
	b.wantText("#remarks .likely", "…readFileSync…")
}

func TestCodeShowsMarkupAsText(t *testing.T) {
	b := openCode(t)
	quoted := strconv.Quote(markup)
	b.write(editor, "def solveNQueens(n):\n    print("+quoted+")\n    return [["+quoted+"]]\n")
	b.click("#run")
	b.wantText(".case[open] .prints", markup+"\n")
	b.wantText(".case[open] .misshapen", markup)
	b.wantCount("main img, marquee", 0)

	b.write(editor, "print("+quoted+")\nraise ValueError("+quoted+")\n")
	b.click("#run-main")
	b.wantText("#report .output", markup+"…")
	b.wantText(".errors pre", "ValueError: "+markup)
	b.wantCount("main img, marquee", 0)
}

func TestCodeKeepsDraftsAndHeight(t *testing.T) {
	b := serve(t, Options{NoRun: true}).open("#code")
	b.wantText("#code-notice", "…--no-run.")
	b.wantCount("#run[aria-disabled=true], #run-main[aria-disabled=true]", 2)

	b.write(editor, "# mine")
	b.click("#example")
	b.click("#starter")
	b.must(b.reload())
	b.click("#editor-status button")
	b.wantText(editor, "# mine")
	b.choose("#language", "go")
	b.wantText(editor, "…func solveNQueens…")
	b.write(editor, "// also mine")
	b.press(kb.Escape + kb.Tab)
	b.await("editor-edge", "document.activeElement.id")

	const height = "document.querySelector('#editor').offsetHeight"
	before := b.eval(height)
	b.press(kb.ArrowUp)
	x, y := b.pointAt("#editor-edge")
	b.must(b.drag(x, y, -60), b.reload())
	b.wantText(editor, "// also mine")
	b.await("100", "%s - %s", before, height)
	b.choose("#language", "python")
	b.wantText(editor, "# mine")
}

func TestCodeSaysWhatIsNotInstalled(t *testing.T) {
	b := serve(t, Options{}).open("#play")
	t.Setenv("PATH", t.TempDir())
	b.click("#code-link")
	b.wantText("#language [value=java]", "Java (not installed)")
	b.choose("#language", "java")
	b.wantText("#code-notice", "Java is not installed…")
	b.wantCount("#run[aria-disabled=true]", 1)
}
