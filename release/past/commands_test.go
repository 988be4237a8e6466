package past

import (
	"strings"
)

// files are laid in the folder of every comparison.
var files = map[string]string{
	"grid.txt":      ".Q..\n...Q\nQ...\n..Q.\n",
	"both.json":     `[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]`,
	"columns.txt":   "1 3 0 2\n2 0 3 1\n",
	"one-based.txt": "2 4 1 3\n",
	"pairs.txt":     "(0,1) (1,3) (2,0) (3,2)\n",
	"chess.txt":     "a7 b4 c2 d5 e8 f1 g3 h6\n",
	"fen.txt":       "1Q2/3Q/Q3/2Q1\n",
	"ones.csv":      "0,1,0,0\r\n0,0,0,1\r\n1,0,0,0\r\n0,0,1,0\r\n",
	"attack.txt":    "0 1 3 2\n",
	"repeat.txt":    "1 3 0 2\n1 3 0 2\n",
	"ragged.txt":    ".Q..\n...Q\nQ..\n..Q.\n",
	"puzzle.txt":    "......\n...Q..\n......\n#.....\n......\n......\n",
	"stars.txt":     "*.......\n........\n..*.....\n........\n........\n.....**.\n...*....\n........\n",
	"blocked.param": "letting n be 8\nletting blocks be [[1,1],[3,5]]\n",
	"diags.param":   "letting n be 6\nletting numdiags be 3\nletting diags be [[0,0],[3,1],[7,0]]\n",
	"facts.lp":      "#const n=8.\nblock(1,1). block(3,5).\n",
	"prose.txt":     "no board here\n",
	"empty.txt":     "",

	"walls.json":   `{"n":8,"walls":[[0,0]]}`,
	"kinds.csv":    "row,col,kind\n0,0,queen\n2,4,blocked\n",
	"timings.json": `{"board":[1,3,0,2],"timings_ms":[3,2,2,3]}`,

	"right.py": `from itertools import permutations
def solveNQueens(n):
    return [["." * c + "Q" + "." * (n - c - 1) for c in p] for p in permutations(range(n))
            if len({r + c for r, c in enumerate(p)}) == n == len({r - c for r, c in enumerate(p)})]
def totalNQueens(n):
    return len(solveNQueens(n))
if __name__ == "__main__":
    print(solveNQueens(4))
`,
	"wrong.py":   "def totalNQueens(n):\n    return 1\n",
	"crash.py":   "def totalNQueens(n):\n    return 1 // (n - 1)\n",
	"columns.py": "import sys\nprint({'4': '2 4 1 3\\n3 1 4 2'}[sys.argv[1]])\n",
}

// corrected names the commands whose results differ from the release's on purpose, and why.
var corrected = map[string]string{
	"count walls.json":         "a list under an unknown key was read as queens",
	"count kinds.csv --size 8": "a column that says which squares are blocked was passed over",
	"show timings.json":        "statistics were read as a second board",
}

// each gives a command for every choice of one part from each list.
func each(lists ...[]string) []string {
	commands := []string{""}
	for _, parts := range lists {
		var longer []string
		for _, command := range commands {
			for _, part := range parts {
				longer = append(longer, strings.TrimSpace(command+" "+part))
			}
		}
		commands = longer
	}
	return commands
}

func of(parts string) []string { return strings.Split(parts, "|") }

// commands lists the comparisons. In each, ";" parts commands that share a folder, "< FILE"
// gives standard input, and "cat FILE" prints a file.
func commands() (all []string) {
	formats := each(of("--format"), of("grid|json|jsonl|columns|pairs|algebraic|fen|svg"))
	answers := of("grid.txt|both.json|columns.txt|one-based.txt|pairs.txt|chess.txt|fen.txt|ones.csv|attack.txt|repeat.txt|ragged.txt|prose.txt|empty.txt|absent.txt")
	boards := of("8 --queen b4 --queen d5|6 --block 0,1|puzzle.txt|stars.txt --star blocked|blocked.param|diags.param --diagonals 2|facts.lp|" +
		"pairs.txt --size 6 --from pairs --base 0 --by row|- < puzzle.txt|4 --queen 0,0 --queen 1,1|4 --queen 9,9|-1|prose.txt")
	for _, group := range [][]string{
		each(of("list"), of("0|1|3|6"), formats),
		each(of("list"), boards),
		each(of("list 8"), of("--unique|--limit 3|--limit 0|--threads 3|--format dimacs|--unique --block 0,0|-o out.txt ; cat out.txt|--output out.json --format json ; cat out.json")),
		each(of("count"), of("0|1|2|5|8|12|33"), of("|--json|--unique|--unique --json")),
		each(of("count"), boards),
		each(of("count 9"), of("--method scan|--method columns|--method bitmask --threads 2|--method colour --json|--method magic|--no-ledger|--light-rows 0,2,3,5,8|--shard 0/2|--ledger a --method scan")),
		of("count 10 --ledger a ; count 10 --ledger a --estimate|count 10 --ledger a ; count 10 --ledger a --estimate --json|count 10 --ledger a ; count 11 --ledger a"),
		each(of("solve"), of("0|1|3|8|50|200"), of("|--format columns|--seed 7 --format pairs")),
		each(of("solve 9"), formats),
		each(of("solve"), boards),
		of("solve 12 --random --seed 1 --threads 1|solve 8 --timeout 1m -o out.txt ; cat out.txt|solve 8 --output out.txt --format fen ; cat out.txt|solve 100000001"),
		each(of("check"), answers, of("|--json|--all|--all --json")),
		each(of("show"), answers, of("|--format json")),
		each(of("show"), of("both.json|puzzle.txt|5 --queen 0,0 --block 2,1"), append(formats, "--format dimacs")),
		each(of("check|show"), of("one-based.txt --base 1|one-based.txt --base 0|columns.txt --by column|grid.txt --size 5|fen.txt --from fen|grid.txt --from columns|stars.txt --star queen|stars.txt --star free|diags.param --diagonals 1|< grid.txt")),
		of("show grid.txt -o out.svg --format svg ; cat out.svg|show grid.txt --output out.txt ; cat out.txt"),
		each(of("trace"), of("0|2|4|5 --first|6 --limit 20|33"), of("|--format jsonl")),
		each(of("trace"), boards, of("--limit 40 --format jsonl")),

		each(of("count 11 --shard 1/3 --ledger a ;"), of("ledger status a|ledger status a --json|ledger merge a -o b|ledger merge a --output b --json|ledger verify a --all --json|count 11 --ledger a")),
		each(of("count 12 --ledger a ; ledger"), of("status a|status a --json|merge a a -o b|verify a --all|verify a --all --json|verify a --units 1,2 --skip-half-turn --json|verify a --sample 5 --seed 3 --threads 1 --json|verify a --units 999")),
		of("ledger|ledger status|ledger status prose.txt|ledger status empty.txt|ledger status empty.txt --json|ledger merge absent -o b"),
		// What these do once they run is tested with two builds in TestBuildsShareACluster and in internal/web.
		of("cluster|cluster work|cluster work --join-file prose.txt --threads 1 --patience 1s|serve --listen nowhere --no-open --no-run"),
		each(of("cluster coordinate"), boards[:8], of("--ledger a --join-file a --listen 127.0.0.1:0 --advertise 127.0.0.1 --lease 10s --light-rows 0 --json")),
		each(of("judge"), of("--starter|--example"), of("python|javascript|java|cpp|go|cobol"), of("|--count")),
		of("judge absent.py|judge right.py --watch --max-n 0|completion|nonsense|list|count 8 9|count 8 --nonsense"),
		each(of("completion"), of("bash|zsh|fish|powershell")),
	} {
		all = append(all, group...)
	}
	for command := range corrected {
		all = append(all, command)
	}
	return all
}

// pythonCommands are the comparisons that run a program.
func pythonCommands() []string {
	return append(
		each(of("judge"), of("right.py --max-n 4|right.py --n 4,5 --count|wrong.py --timeout 1m --memory 512|crash.py --language python|right.py --main|right.py --n 4 --show"), of("--json")),
		"judge --n 4 --base 1 --by row --from columns --star free --json -- python3 columns.py {n}")
}
