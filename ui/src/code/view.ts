// Code: write a program, and have the judge run it.
import { ask, hasCommand, ifSlow, isStaticSite, Job } from "../api";
import { type Child, enable, fill, find, html, onPress, say, type Tone } from "../dom";
import type { View } from "../navigation";
import { lasting, onOtherTab } from "../storage";
import { busy } from "../waiting";
import { sentence } from "../words";
import { Draft } from "./draft";
import type { Editor } from "./editor";
import type { Program, Report } from "./report";
import { makeResizable } from "./resize";
import {
  advisesAnotherProblem,
  errorsOf,
  headingOf,
  inOwnWords,
  mayBeForAnotherProblem,
  showOtherProblem,
  showRemarks,
  showRepair,
  showReport,
  toneOf,
} from "./verdict";
import { Versions } from "./versions";
import { Watch } from "./watch";

interface Language {
  name: string;
  title: string;
  installed: boolean;
  install: string; // what to do if it is not
  starters: Record<string, string>; // by problem
  examples: Record<string, string>;
}

interface Setup {
  languages: Language[];
  cannotRun?: string;
}

const watchable = isStaticSite ? ["python"] : ["python", "javascript", "java"];

function helpLink(): HTMLElement {
  return html("a", { href: "help.html" }, "How to run it on your own computer");
}

export class Code implements View {
  private readonly languageField = find("language", HTMLSelectElement);
  private readonly problemField = find("problem", HTMLSelectElement);
  private readonly casesField = find("own-cases", HTMLInputElement);
  private readonly inputField = find("main-input", HTMLTextAreaElement);
  private readonly versions = new Versions((text) => this.restore(text));
  private readonly notice = find("code-notice");
  private readonly editorStatus = find("editor-status");
  private readonly verdict = find("verdict");
  private readonly repair = find("repair");
  private readonly report = find("report");
  private readonly runButton = onPress(find("run"), () => this.run(false));
  private readonly mainButton = onPress(find("run-main"), () => this.run(true));
  private readonly stopButton = onPress(find("stop"), () => this.stop());
  private readonly watch = new Watch(() => this.current());
  private readonly opening = new Job((message) => say(this.notice, "bad", message));
  private readonly running = new Job((message) => {
    this.advisedToMove = advisesAnotherProblem(message);
    this.breakOff("bad", inOwnWords(message));
  });
  private setup: Setup | undefined;
  private editor: Editor | undefined;
  /** What the editor holds. */
  private held: { language: Language; problem: string; draft: Draft } | undefined;
  /** The verdict on show, and the program that it is about. */
  private judged: { source: string; report: Report } | undefined;
  /** The message on show says that this code is for another problem, so it goes along to that. */
  private advisedToMove = false;

  constructor() {
    makeResizable(find("editor"), find("editor-edge"));
    this.problemField.value = lasting.recall("problem") ?? "";
    this.problemField.value ||= "list";
    this.casesField.value = lasting.recall("cases") ?? "";
    for (const [key, field] of Object.entries({ language: this.languageField, problem: this.problemField })) {
      field.addEventListener("change", () => {
        lasting.remember(key, field.value);
        const carried = field === this.problemField && this.advisedToMove ? this.editor?.text : undefined;
        this.hide();
        this.open();
        if (carried !== undefined) this.replace(carried);
      });
    }
    this.casesField.addEventListener("input", () => lasting.remember("cases", this.casesField.value));
    this.inputField.value = lasting.recall("input") ?? "";
    this.inputField.addEventListener("input", () => lasting.remember("input", this.inputField.value));
    onPress(find("starter"), () => this.load("starters"));
    onPress(find("example"), () => this.load("examples"));
    onOtherTab((key) => {
      const { held, editor } = this;
      if (!held || !key.startsWith(held.draft.key)) return;
      const text = held.draft.read();
      if (text !== editor?.text) editor?.follow(text);
      this.showVersions();
    });
    find("code-view").addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.target === this.casesField))
        (event.target === this.inputField ? this.mainButton : this.runButton).click();
    });
  }

  show(): void {
    if (!this.held) this.open();
  }

  hide(): void {
    this.stop();
    this.watch.hide();
  }

  private stop(): void {
    if (!this.running.running) return;
    this.running.cancel();
    this.breakOff("plain", "Stopped.");
  }

  /** A verdict outlasts the search that follows it. */
  private breakOff(tone: Tone, message: string): void {
    if (!this.judged) this.finish(tone, message);
    else
      this.conclude(
        this.judged.report,
        html("p", { class: "aside" }, "The search for a faulty line did not finish. ", message),
      );
  }

  /** Once there is an editor its draft changes at once, so that no key can land in the wrong one. */
  private open(): void {
    this.openDraft();
    this.opening.start(async (signal) => {
      // The question comes first since it waits for a server that is away, where an import would fail for good.
      const setup =
        (isStaticSite ? this.setup : undefined) ??
        (await ifSlow(ask<Setup>("languages", {}, signal), signal, () => {
          if (!this.setup) say(this.notice, "plain", busy("Loading…"));
        }));
      const { Editor, loadGrammar } = await import("./editor").catch(() => {
        throw new Error("the editor could not be loaded: reload the page");
      });
      if (!this.editor) {
        this.listLanguages((this.setup = setup).languages);
        this.editor = new Editor(find("editor"), find("run-bar"), (text) => this.onEdit(text));
        this.openDraft();
      }
      const grammar = await loadGrammar(this.languageField.value).catch(() => undefined);
      signal.throwIfAborted();
      if (grammar) this.editor.speak(grammar);
    });
  }

  private openDraft(): void {
    const language = this.setup?.languages.find(({ name }) => name === this.languageField.value);
    if (!language) return;
    const problem = this.problemField.value;
    for (const part of document.querySelectorAll<HTMLElement>("[data-problems]")) {
      part.hidden = !part.dataset.problems?.includes(problem);
    }
    const stock = [language.starters[problem] ?? "", language.examples[problem] ?? ""];
    const draft = new Draft(lasting, `draft.${language.name}.${problem}`, stock);
    this.held = { language, problem, draft };
    this.editor?.open(draft.key, draft.read());
    this.showObstacle(language);
    find("watch-lack").hidden = watchable.includes(language.name) || !language.installed;
    find("watch-offer").hidden ||= !watchable.includes(language.name);
    this.showVersions();
    this.watch.close();
    this.clearVerdict();
  }

  private showObstacle({ title, installed, install }: Language): void {
    const { notice, setup } = this;
    if (setup?.cannotRun) say(notice, "bad", sentence(setup.cannotRun), ...(hasCommand ? [] : [" ", helpLink()]));
    else if (installed) say(notice, "plain");
    else if (isStaticSite) say(notice, "bad", `${title} does not run in a browser. `, helpLink());
    else say(notice, "bad", sentence(`${title} is not installed on this machine: ${install}`));
  }

  private listLanguages(languages: Language[]): void {
    fill(
      this.languageField,
      ...languages.map(({ name, title, installed }) =>
        html(
          "option",
          { value: name },
          installed ? title : `${title} (${isStaticSite ? "not here" : "not installed"})`,
        ),
      ),
    );
    const chosen =
      languages.find(({ name }) => name === lasting.recall("language")) ??
      languages.find(({ name, installed }) => name === "python" && installed);
    this.languageField.value = (chosen ?? languages.find(({ installed }) => installed) ?? languages[0])?.name ?? "";
  }

  private onEdit(text: string): void {
    this.held?.draft.write(text);
    this.showVersions();
    this.showAge();
    this.watch.pause();
  }

  private load(kind: "starters" | "examples"): void {
    if (this.held) this.replace(this.held.language[kind][this.held.problem] ?? "");
  }

  private replace(text: string): void {
    this.running.cancel();
    this.watch.close();
    this.clearVerdict();
    this.held?.draft.replace(text);
    this.editor?.replace(text);
    this.showVersions();
  }

  private restore(text: string): void {
    this.replace(text);
    this.editor?.goTo(1);
  }

  private showVersions(): void {
    if (!this.held) return;
    const { draft } = this.held;
    const { missed } = draft;
    this.versions.show(draft);
    if (!draft.isSafe) {
      say(this.editorStatus, "bad", "This browser will not keep your draft: copy it before you leave.");
    } else if (missed) {
      const restore = onPress(html("button", { class: "link" }, "Bring it back"), () => this.restore(missed.text));
      say(this.editorStatus, "plain", "Your own code is set aside. ", restore);
    } else {
      say(this.editorStatus, "plain");
    }
  }

  private clearVerdict(): void {
    this.judged = undefined;
    this.advisedToMove = false;
    this.showAge();
    fill(this.repair);
    fill(this.report);
    this.finish("plain");
  }

  private showAge(): void {
    const isOld = this.judged !== undefined && this.judged.source !== this.editor?.text;
    find("verdict-old").hidden = !isOld;
    const report = isOld ? undefined : this.judged?.report;
    this.editor?.mark(report ? errorsOf(report) : []);
    this.editor?.point("suspect", report?.repair?.line);
  }

  /** The program to run, unless the fields beside it are at fault. */
  private current(main = false): { editor: Editor; program: Program } | undefined {
    const { editor, held } = this;
    if (!editor || !held) return undefined;
    const { language, problem } = held;
    const words = main || problem === "blocked" ? [] : this.casesField.value.split(/[\s,]+/).filter(Boolean);
    const stray = words.find((word) => !/^-?\d{1,9}$/.test(word));
    if (stray !== undefined) {
      this.refuse(`Your own cases are values of n, such as 0, 10, and “${stray}” is not one.`);
      return undefined;
    }
    const typed = this.inputField.value;
    const placeholder = /\{(n|board)\}/.exec(typed)?.[0];
    if (main && placeholder) {
      this.refuse(`Only Run Code fills in ${placeholder}. For Run my main, type a value in its place in “Input”.`);
      return undefined;
    }
    // Text that was written for another problem would keep the question from the program.
    const hasBoard = typed.includes("{board}");
    const isForJudge = problem === "blocked" ? hasBoard : typed.includes("{n}") && !hasBoard;
    // The judge's advice writes a new line as \n.
    const input = main ? typed : isForJudge ? typed.replaceAll("\\n", "\n") : "";
    return {
      editor,
      program: { language: language.name, problem, source: editor.text, cases: words.map(Number), input },
    };
  }

  private refuse(message: string): void {
    this.running.cancel();
    this.clearVerdict();
    this.finish("bad", message);
  }

  private run(main: boolean): void {
    const current = this.current(main);
    if (!current) return;
    const { editor, program } = current;
    this.running.cancel();
    this.clearVerdict();
    this.watch.close();
    this.finish("plain", busy("Running…"));
    for (const button of [this.runButton, this.mainButton]) enable(button, false);
    this.stopButton.hidden = false;

    const { source } = program;
    const goTo = (line: number) => editor.goTo(line);
    const announce = (report: Report) => {
      const heading = html("strong", {}, headingOf(report, main));
      const help = report.cause === "browser-lacks" && helpLink();
      say(this.verdict, toneOf(report.verdict), heading, " ", sentence(inOwnWords(report.summary)), help && " ", help);
      this.enableRuns();
      fill(this.report, ...showReport(report, source, goTo));
      this.judged = { source, report };
      this.showAge();
    };
    this.running.start(async (signal) => {
      const question = { ...program, main, repair: !main };
      // The remarks wait for the search, which may contradict them.
      const report = await ask<Report>("run", question, signal, (early: Report) => {
        announce(early);
        fill(this.repair, html("p", { class: "aside" }, busy("Trying small edits, to find the faulty line…")));
        this.repair.scrollIntoView({ block: "nearest" });
      });
      const hasSearched = this.judged !== undefined;
      if (!hasSearched) announce(report);
      this.judged = { source, report };
      this.conclude(report, ...(report.repair ? showRepair(report.repair, goTo) : []));
      if (!hasSearched) this.verdict.scrollIntoView({ block: "nearest" });
      if (report.cause === "no-input") this.inputField.focus();
    });
  }

  private conclude(report: Report, ...repair: Child[]): void {
    fill(this.repair, ...showOtherProblem(report), ...repair);
    fill(find("remarks"), ...showRemarks(report));
    this.advisedToMove = mayBeForAnotherProblem(report);
    this.showAge();
    this.hideStop();
  }

  private finish(tone: Tone, ...message: Child[]): void {
    say(this.verdict, tone, ...message);
    this.hideStop();
    this.enableRuns();
  }

  private hideStop(): void {
    if (document.activeElement === this.stopButton) this.runButton.focus();
    this.stopButton.hidden = true;
  }

  private enableRuns(): void {
    const canRun = !this.setup?.cannotRun && this.held?.language.installed === true;
    for (const button of [this.runButton, this.mainButton]) enable(button, canRun);
    enable(find("watch"), canRun && watchable.includes(this.held?.language.name ?? ""));
  }
}
