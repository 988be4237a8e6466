// Code: write a program, and have the judge run it.
import type { View } from "../address";
import { ask, Job } from "../api";
import { type Child, enable, fill, find, html, onPress, say, type Tone } from "../dom";
import { recall, remember } from "../storage";
import { sentence } from "../words";
import type { Editor } from "./editor";
import type { Report } from "./report";
import { makeResizable } from "./resize";
import { headingOf, showReport } from "./verdict";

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

export class Code implements View {
  private readonly languageField = find("language", HTMLSelectElement);
  private readonly problemField = find("problem", HTMLSelectElement);
  private readonly casesField = find("own-cases", HTMLInputElement);
  private readonly notice = find("code-notice");
  private readonly editorStatus = find("editor-status");
  private readonly verdict = find("verdict");
  private readonly report = find("report");
  private readonly runButton = onPress(find("run"), () => this.run(false));
  private readonly mainButton = onPress(find("run-main"), () => this.run(true));
  private readonly stopButton = onPress(find("stop"), () => this.hide());
  private readonly opening = new Job((message) => say(this.notice, "bad", message));
  private readonly running = new Job((message) => this.finish("bad", message));
  private setup: Setup | undefined;
  private editor: Editor | undefined;
  /** The draft that the editor holds. While another loads, the fields are ahead of it. */
  private draft: { language: Language; problem: string; key: string } | undefined;

  constructor() {
    makeResizable(find("editor"), find("editor-edge"));
    this.problemField.value = recall("problem") === "count" ? "count" : "list";
    this.casesField.value = recall("cases") ?? "";
    for (const [key, field] of Object.entries({ language: this.languageField, problem: this.problemField })) {
      field.addEventListener("change", () => {
        remember(key, field.value);
        this.hide();
        this.open();
      });
    }
    this.casesField.addEventListener("input", () => remember("cases", this.casesField.value));
    onPress(find("starter"), () => this.load("starters"));
    onPress(find("example"), () => this.load("examples"));
    find("code-view").addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.target === this.casesField))
        this.runButton.click();
    });
  }

  show(): void {
    if (!this.draft) this.open();
  }

  hide(): void {
    if (!this.running.running) return;
    this.running.cancel();
    this.finish("plain", "Stopped.");
  }

  private open(): void {
    this.opening.start(async (signal) => {
      const [{ Editor, loadGrammar }, setup] = await Promise.all([
        import("./editor"),
        this.setup ?? ask<Setup>("languages", {}, signal),
      ]);
      if (!this.setup) this.listLanguages((this.setup = setup).languages);
      const language = setup.languages.find(({ name }) => name === this.languageField.value);
      if (!language) return;
      const grammar = await loadGrammar(language.name);
      signal.throwIfAborted();
      const problem = this.problemField.value;
      this.draft = { language, problem, key: `draft.${language.name}.${problem}` };
      this.editor ??= new Editor(find("editor"), (text) => this.save(text));
      this.editor.open(recall(this.draft.key) ?? language.starters[problem] ?? "", grammar);
      const obstacle =
        setup.cannotRun ??
        (!language.installed && `${language.title} is not installed on this machine: ${language.install}`);
      if (obstacle) say(this.notice, "bad", sentence(obstacle));
      else say(this.notice, "plain");
      this.offerOwnCode();
      fill(this.report);
      this.finish("plain");
    });
  }

  private listLanguages(languages: Language[]): void {
    fill(
      this.languageField,
      ...languages.map(({ name, title, installed }) =>
        html("option", { value: name }, installed ? title : `${title} (not installed)`),
      ),
    );
    const chosen =
      languages.find(({ name }) => name === recall("language")) ??
      languages.find(({ name, installed }) => name === "python" && installed);
    this.languageField.value = (chosen ?? languages.find(({ installed }) => installed) ?? languages[0])?.name ?? "";
  }

  private save(text: string): void {
    if (!this.draft || remember(this.draft.key, text)) this.offerOwnCode();
    else say(this.editorStatus, "bad", "This browser will not keep your draft: copy it before you leave.");
  }

  /** Reports whether the editor holds the starter or the example, unchanged. */
  private get isStock(): boolean {
    if (!this.draft) return false;
    const { language, problem } = this.draft;
    return [language.starters[problem], language.examples[problem]].includes(this.editor?.text);
  }

  /** What the learner wrote is set aside, so that a look at the example loses nothing. */
  private load(kind: "starters" | "examples"): void {
    const { editor, draft } = this;
    if (!editor || !draft) return;
    if (!this.isStock && editor.text.trim()) remember(`${draft.key}.aside`, editor.text);
    editor.replace(draft.language[kind][draft.problem] ?? "");
  }

  private offerOwnCode(): void {
    const own = this.draft && this.isStock && recall(`${this.draft.key}.aside`);
    if (!own) {
      say(this.editorStatus, "plain");
      return;
    }
    const restore = onPress(html("button", { class: "link" }, "Bring it back"), () => {
      this.editor?.replace(own);
      this.editor?.goTo(1);
    });
    say(this.editorStatus, "plain", "Your own code is set aside. ", restore);
  }

  private run(main: boolean): void {
    const { editor, draft } = this;
    if (!editor || !draft) return;
    const words = main ? [] : this.casesField.value.split(/[\s,]+/).filter(Boolean);
    const stray = words.find((word) => !/^-?\d{1,9}$/.test(word));
    fill(this.report);
    editor.mark([]);
    if (stray !== undefined) {
      this.finish("bad", `Your own cases are values of n, such as 0, 10, and “${stray}” is not one.`);
      return;
    }
    this.finish("plain", "Running…");
    for (const button of [this.runButton, this.mainButton]) enable(button, false);
    this.stopButton.hidden = false;
    this.running.start(async (signal) => {
      const source = editor.text;
      // The menu chooses between two functions; a lone one is judged for what it is.
      const problem = source.includes("solveNQueens") && source.includes("totalNQueens") ? draft.problem : "";
      const report = await ask<Report>(
        "run",
        { language: draft.language.name, source, problem, main, cases: words.map(Number) },
        signal,
      );
      const accepted = report.verdict === "accepted";
      this.finish(
        accepted ? "good" : "bad",
        html("strong", {}, headingOf(report, main)),
        " ",
        sentence(report.summary),
      );
      fill(this.report, ...showReport(report, (line) => editor.goTo(line)));
      if (editor.text === source) editor.mark(report.errors);
      this.verdict.scrollIntoView({ block: "nearest" });
    });
  }

  private finish(tone: Tone, ...message: Child[]): void {
    say(this.verdict, tone, ...message);
    if (document.activeElement === this.stopButton) this.runButton.focus();
    this.stopButton.hidden = true;
    for (const button of [this.runButton, this.mainButton])
      enable(button, !this.setup?.cannotRun && this.draft?.language.installed === true);
  }
}
