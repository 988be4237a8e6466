package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/class"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
)

type judgeCommand struct {
	language, starter, example string
	input, out                 string
	cases                      []string
	maxN, mebibytes, trace     int
	timeout                    time.Duration
	count, show, main          bool
	watch, json, csv           bool
	repair, noRepair, fix      bool
	noSandbox, one             bool
	problem                    judge.Problem
	reading                    readingFlags
}

// outputFlags are the reading flags that apply to a whole program's output, whose size is known.
var outputFlags = []string{"base", "by", "star", "from"}

func newJudgeCommand() *cobra.Command {
	c := judgeCommand{maxN: judge.DefaultMaxN, mebibytes: judge.DefaultMemory >> 20, timeout: judge.DefaultTime}
	cmd := &cobra.Command{
		Use:   "judge {FILE | FOLDER | ZIP | -- COMMAND ARG...}",
		Short: "Run your own program against the cases, and explain the verdict",
		Long: `Run your own program for n = 1 to 9, and explain the verdict.

FILE is in Go, Python, Java, JavaScript, C or C++. It is a LeetCode-style snippet that defines
solveNQueens or totalNQueens, or a whole program that takes n and prints its answer; or it is a
Python notebook. A FOLDER or a ZIP is a class: a file or a sub-folder for each student, or an export
from Canvas, Moodle or GitHub Classroom. After --, any program is judged by what it prints: n
replaces {n} in its arguments, or else comes on its standard input. A program's output is the
input that --base, --by, --star and --from speak of.

For a file that fails, small edits of a copy are then run, to find the faulty line.

On Linux a file is confined: it gets a scratch folder, and none of your files, your environment
or the network. Elsewhere a folder needs --no-sandbox. A COMMAND runs with your rights.`,
		Example: `  queens judge --starter python > solution.py
  queens judge solution.py --watch
  queens judge Solution.java --n 4 --show
  queens judge homework.c --problem first --n 4-12
  queens judge menu.py --input '1\n{n}\nq'
  queens judge submissions.zip --out graded
  queens judge --count -- ruby count.rb {n}`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.Var(rangeValue{&c.maxN, 1, verdict.MaxFirstN}, "max-n", "judge n = 1 to `N`")
	flags.StringSliceVar(&c.cases, "n", nil, "judge only these `SIZES`, such as 4, 4,8 or 4-8")
	flags.Var(choiceOf(&c.problem, judge.List, judge.Count, judge.First, judge.Blocked), "problem",
		"the `TASK`: list every board, count them, print the first found, or count on a board with blocked squares")
	flags.BoolVar(&c.count, "count", false, "the same as --problem count")
	flags.StringVar(&c.input, "input", "", "give a whole program this `TEXT` to read, with {n} for the size and \\n for a new line")
	flags.BoolVar(&c.one, "one", false, "judge a folder or a zip as one program")
	flags.StringVar(&c.out, "out", "", "write a class's gradebook, and a page of feedback for each student, to this `FOLDER`")
	flags.BoolVar(&c.show, "show", false, "print what each case returned")
	flags.BoolVar(&c.main, "main", false, "just run the program's own main, under the same limits")
	flags.BoolVar(&c.watch, "watch", false, "judge again each time the file is saved")
	flags.BoolVar(&c.fix, "fix", false, "show the edit that mends the faulty line; the file is not changed")
	flags.BoolVar(&c.noRepair, "no-repair", false, "do not search for the faulty line")
	flags.BoolVar(&c.repair, "repair", false, "search for the faulty lines in a folder too")
	flags.Var(rangeValue{&c.trace, 1, verdict.MaxTraceN}, "trace", "then follow the search at size `N`, and show its first wrong step")
	flags.BoolVar(&c.json, "json", false, "print one JSON object, or for a folder one a line")
	flags.BoolVar(&c.csv, "csv", false, "print the grades of a folder as CSV")
	flags.Var(timeValue{&c.timeout}, "timeout", "give each case this much `TIME`, such as 2s or 1m")
	flags.Var(rangeValue{&c.mebibytes, 64, 1 << 20}, "memory", "let the program use this many `MIB` of memory")
	addNoSandboxFlag(cmd, &c.noSandbox)
	flags.StringVar(&c.language, "language", "", "the `LANGUAGE` of FILE, if its name does not say")
	flags.StringVar(&c.starter, "starter", "", "print an empty snippet in this `LANGUAGE`")
	flags.StringVar(&c.example, "example", "", "print a correct, commented solution in this `LANGUAGE`")
	var reader cobra.Command
	c.reading.addTo(&reader)
	for _, name := range outputFlags {
		flags.AddFlag(reader.Flags().Lookup(name))
	}
	flags.Lookup("star").Usage = "the `MEANING` of * in the input: queen (the default), blocked or free"
	for _, flag := range []string{"language", "starter", "example"} {
		_ = cmd.RegisterFlagCompletionFunc(flag, completeLanguage) // the flag exists
	}
	return cmd
}

func addNoSandboxFlag(cmd *cobra.Command, noSandbox *bool) {
	cmd.Flags().BoolVar(noSandbox, "no-sandbox", false, "run programs with your own rights and environment, unconfined")
}

// noteIfUnconfined speaks up where the user may expect a sandbox, and there is none.
func noteIfUnconfined(cmd *cobra.Command, noSandbox bool) {
	if err := judge.CannotConfine(); err != nil && !noSandbox {
		note(cmd, "the code runs with your rights, since %v", err)
	}
}

func completeLanguage(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, language := range judge.Languages() {
		names = append(names, language.Name)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// judgeClashes are flags that make no sense together.
var judgeClashes = [][2]string{{"n", "max-n"}, {"starter", "example"}, {"main", "n"}, {"main", "max-n"}, {"main", "count"}, {"main", "show"},
	{"main", "problem"}, {"csv", "json"}, {"repair", "no-repair"}, {"fix", "no-repair"}, {"main", "fix"}, {"main", "repair"},
	{"one", "csv"}, {"one", "out"}, {"one", "watch"}}

func (c *judgeCommand) run(cmd *cobra.Command, args []string) error {
	given := cmd.Flags().Changed
	for _, clash := range judgeClashes {
		if given(clash[0]) && given(clash[1]) {
			return fmt.Errorf("give --%s or --%s, not both", clash[0], clash[1])
		}
	}
	if c.count {
		if c.problem != "" && c.problem != judge.Count {
			return fmt.Errorf("give --count or --problem %s, not both", c.problem)
		}
		c.problem = judge.Count
	}
	if given("starter") || given("example") {
		return c.printSnippet(cmd, args)
	}
	err := c.judgeArguments(cmd, args)
	if cmd.Context().Err() != nil {
		return exit{exitInterrupted, "interrupted"}
	}
	return err
}

func (c *judgeCommand) judgeArguments(cmd *cobra.Command, args []string) error {
	request, err := c.request(cmd)
	dash := cmd.ArgsLenAtDash()
	isClass := dash != 0 && len(args) == 1 && class.IsClass(args[0])
	switch {
	case err != nil:
		return err
	case len(args) == 0:
		return errors.New("name a file to judge, or a command after --; to begin, try: queens judge --starter python > solution.py")
	case dash > 0:
		return errors.New("give a file or a command after --, not both")
	case dash == 0 && (c.main || c.watch || c.language != "" || c.repair || c.fix):
		return errors.New("--main, --watch, --language, --repair and --fix are for a file, not for a command")
	case (c.main || c.problem == judge.Count || c.problem == judge.Blocked) && slices.ContainsFunc(outputFlags, cmd.Flags().Changed):
		return errors.New("--base, --by, --star and --from are for a program that prints boards")
	case isClass && !c.one:
		return c.gradeClass(cmd, args[0], request)
	case c.csv || c.out != "":
		return errors.New("--csv and --out are for one folder or zip, and give its gradebook: queens judge FOLDER --csv > grades.csv")
	case c.one && !isClass:
		return errors.New("--one is for a folder or a zip that holds one program")
	case dash == 0:
		request.Command = args
		return c.judge(cmd.Context(), cmd, request)
	case len(args) > 1:
		return fmt.Errorf("give one file; a command goes after --, as in: queens judge -- %s", strings.Join(args, " "))
	case c.watch && args[0] == "-":
		return errors.New("--watch needs a file, not standard input")
	}
	request.Repair = !c.noRepair
	if isClass {
		err = fillFromFolder(args[0], &request)
	} else if request.Source, err = readProgram(cmd, args[0]); args[0] != "-" {
		request.File = args[0]
	}
	if err != nil {
		return err
	}
	noteIfUnconfined(cmd, c.noSandbox)
	if c.watch {
		return c.keepJudging(cmd, request)
	}
	if c.main && c.input == "" && !isTerminal(os.Stdin) {
		request.Stdin = os.Stdin
	}
	return c.judge(cmd.Context(), cmd, request)
}

func (c *judgeCommand) printSnippet(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("--starter and --example only print; to save the code, add: > %s", args[0])
	}
	language, err := judge.LanguageNamed(c.starter + c.example)
	if err != nil {
		return err
	}
	snippets := language.Starters
	if c.example != "" {
		snippets = language.Examples
	}
	_, err = io.WriteString(cmd.OutOrStdout(), snippets[cmp.Or(c.problem, judge.List)])
	return err
}

// request holds all that the flags say.
func (c *judgeCommand) request(cmd *cobra.Command) (judge.Request, error) {
	request := judge.Request{
		Problem: c.problem, Reading: c.reading.options, Language: c.language, Main: c.main, Trace: c.trace, AllBoards: c.show,
		NoSandbox: c.noSandbox, Limits: verdict.Limits{Time: c.timeout, Memory: int64(c.mebibytes) << 20},
	}
	request.EveryCase = cmd.Flags().Changed("n")
	if cmd.Flags().Changed("input") {
		request.Input = strings.TrimSuffix(strings.ReplaceAll(c.input, `\n`, "\n"), "\n") + "\n"
	}
	if cmd.Flags().Changed("max-n") {
		request.Cases = judge.UpTo(c.maxN)
	} else if cmd.Flags().Changed("n") && len(c.cases) == 0 {
		return request, errors.New("--n needs a size, such as 4, 4,8 or 4-8")
	}
	for _, text := range c.cases {
		match := sizeRange.FindStringSubmatch(text)
		if match == nil {
			return request, fmt.Errorf("--n: %q is not a size: write whole numbers, such as 4, 4,8 or 4-8", text)
		}
		from, _ := strconv.Atoi(match[1]) // the pattern allows only what fits
		to, _ := strconv.Atoi(cmp.Or(match[2], match[1]))
		if to < from || to-from >= judge.MaxCases {
			return request, fmt.Errorf("--n: %q must go upwards, over at most %d sizes", text, judge.MaxCases)
		}
		for n := from; n <= to; n++ {
			request.Cases = append(request.Cases, n)
		}
	}
	return request, nil
}

var sizeRange = regexp.MustCompile(`^\s*([-+]?\d{1,9})\s*(?:(?:-|–|\.\.)\s*(\d{1,9})\s*)?$`)

// readProgram reads one byte past the judge's limit, so that the judge can refuse it.
func readProgram(cmd *cobra.Command, path string) (string, error) {
	texts := make(chan []byte, 1)
	err := untilInterrupted(cmd.Context(), func() error {
		input := cmd.InOrStdin()
		if path != "-" {
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			defer func() { _ = file.Close() }() // it was only read
			input = file
		}
		text, err := io.ReadAll(io.LimitReader(input, int64(lang.MaxBytes(path))+1))
		texts <- text
		return err
	})
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		return "", fmt.Errorf("cannot read %s: %w", path, pathError.Err)
	} else if err != nil {
		return "", err
	}
	return string(<-texts), nil
}

func (c *judgeCommand) judge(ctx context.Context, cmd *cobra.Command, request judge.Request) error {
	text := c.newJudgement(cmd)
	if !c.json {
		request.OnVerdict = text.printVerdict
	}
	report, err := judge.Run(ctx, request)
	if absent, ok := errors.AsType[*judge.AbsentError](err); ok {
		return fmt.Errorf("%w; write one like this, or a whole program that reads n and prints its answer:\n\n%s", err, absent.Starter)
	} else if err != nil {
		return err
	}
	if c.json {
		if !c.show {
			for i := range report.Cases {
				report.Cases[i].Boards = nil
			}
		}
		err = printJSON(cmd, report)
	} else {
		err = text.print(report)
	}
	if report.Verdict != judge.Accepted && (err == nil || isClosedOutput(err) && !c.watch) {
		return exit{status: exitNo}
	}
	return err
}
