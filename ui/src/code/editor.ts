// The editor. This module and each grammar are loaded only when they are wanted.
import { closeBrackets, closeBracketsKeymap, insertBracket } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  type LanguageSupport,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import {
  Compartment,
  EditorState,
  StateEffect,
  StateField,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Diagnostic } from "./report";

const grammars: Partial<Record<string, () => Promise<LanguageSupport>>> = {
  python: async () => (await import("@codemirror/lang-python")).python(),
  go: async () => (await import("@codemirror/lang-go")).go(),
  java: async () => (await import("@codemirror/lang-java")).java(),
  javascript: async () => (await import("@codemirror/lang-javascript")).javascript(),
  c: async () => (await import("@codemirror/lang-cpp")).cpp(),
  cpp: async () => (await import("@codemirror/lang-cpp")).cpp(),
};

// The colours are in the style sheet, which knows light from dark.
const highlighting = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.comment, class: "comment" },
  { tag: [tags.string, tags.character], class: "string" },
  { tag: [tags.number, tags.bool, tags.null], class: "number" },
  { tag: [tags.typeName, tags.className, tags.function(tags.definition(tags.variableName))], class: "name" },
]);

// Left to do this itself, Chromium writes a style attribute, which the page's policy refuses.
const typingOverASelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== "insertText" || data === null || state.selection.main.empty) return false;
    view.dispatch(
      insertBracket(state, data) ??
        state.update(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true }),
    );
    return true;
  },
});

/** A class for one line at most, which any edit takes off. */
function linePointer(name: string) {
  const move = StateEffect.define<number | undefined>(); // to where the line starts
  const field = StateField.define({
    create: () => Decoration.none,
    update(marks, { effects, docChanged }) {
      const moved = effects.find((effect) => effect.is(move));
      if (moved?.value !== undefined) return Decoration.set(Decoration.line({ class: name }).range(moved.value));
      return moved || docChanged ? Decoration.none : marks;
    },
    provide: (marks) => EditorView.decorations.from(marks),
  });
  return { move, field };
}

const pointers = { current: linePointer("current"), suspect: linePointer("suspect") };

const grammarSlot = new Compartment();

export async function loadGrammar(language: string): Promise<LanguageSupport | undefined> {
  return grammars[language]?.();
}

/** Changes only what differs, so that the cursor and the edits in the history keep their places. */
function foreignEdit(state: EditorState, text: string): TransactionSpec {
  const differences = diff(state.doc.toString(), text, { timeout: 200 });
  return {
    changes: differences.map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: text.slice(fromB, toB),
    })),
    annotations: Transaction.addToHistory.of(false),
  };
}

export class Editor {
  private readonly view: EditorView;
  /** The documents that have been open, each with its own history. */
  private readonly documents = new Map<string, EditorState>();
  private name = "";

  /** The bar may lie over the editor's last lines. */
  constructor(
    parent: HTMLElement,
    private readonly bar: HTMLElement,
    private readonly onEdit: (text: string) => void,
  ) {
    this.view = new EditorView({ parent, state: this.stateOf("") });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Goes to another document. If it has been open before, Undo is as it was left. */
  open(name: string, text: string): void {
    this.documents.set(this.name, this.view.state);
    this.name = name;
    const left = this.documents.get(name);
    this.view.setState(left ? left.update(foreignEdit(left, text)).state : this.stateOf(text));
  }

  speak(grammar: LanguageSupport): void {
    const indent = grammar.language.name === "go" ? indentUnit.of("\t") : [];
    this.view.dispatch({ effects: grammarSlot.reconfigure([grammar, indent]) });
  }

  /** Replaces all the text, as one edit that can be undone. */
  replace(text: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      annotations: isolateHistory.of("full"),
    });
  }

  /** Takes the text that another tab has written. Undo here cannot reach it. */
  follow(text: string): void {
    this.view.dispatch(foreignEdit(this.view.state, text));
  }

  /** Marks errors on their lines, and brings the first into view within the editor. */
  mark(errors: Diagnostic[]): void {
    const { state } = this.view;
    const diagnostics = errors.flatMap(({ line, message }) => {
      if (!line) return [];
      const { to, text } = state.doc.line(Math.min(line, state.doc.lines));
      return { from: to - text.trimStart().length, to, message, severity: "error" as const };
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
    if (diagnostics[0]) this.reveal(diagnostics[0].from);
  }

  /** Points out the line that is about to run, or the one that a repair changes; or no line. */
  point(kind: keyof typeof pointers, line: number | undefined): void {
    const { doc } = this.view.state;
    const start = line ? doc.line(Math.min(line, doc.lines)).from : undefined;
    this.view.dispatch({ effects: pointers[kind].move.of(start) });
    if (start !== undefined) this.reveal(start);
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    this.view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).from }, scrollIntoView: true });
    this.view.focus();
  }

  /** Scrolls the editor if it must, and never the page. */
  private reveal(position: number): void {
    const scroller = this.view.scrollDOM;
    const { top, bottom, height } = this.view.lineBlockAt(position);
    if (top < scroller.scrollTop || bottom + height > scroller.scrollTop + scroller.clientHeight)
      scroller.scrollTop = top - scroller.clientHeight / 2;
  }

  /** The editor keeps its cursor within the window, but knows nothing of the bar. */
  private uncoverCursor(): void {
    const cursor = this.view.coordsAtPos(this.view.state.selection.main.head);
    const covered = (cursor?.bottom ?? 0) - this.bar.getBoundingClientRect().top;
    if (covered > 0) scrollBy(0, covered + this.view.defaultLineHeight / 2);
  }

  private stateOf(doc: string): EditorState {
    return EditorState.create({
      doc,
      extensions: [
        EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? ""),
        EditorView.contentAttributes.of({ "aria-label": "Your program", "aria-describedby": "editor-keys" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) this.onEdit(this.text);
          const isScrolling = update.transactions.some(({ scrollIntoView }) => scrollIntoView);
          // A frame passes first, in which the editor scrolls.
          if (isScrolling) requestAnimationFrame(() => this.uncoverCursor());
        }),
        typingOverASelection,
        Object.values(pointers).map(({ field }) => field),
        lintGutter(),
        lineNumbers(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        history(),
        indentOnInput(),
        bracketMatching(),
        closeBrackets(),
        syntaxHighlighting(highlighting),
        // The view runs the code on this key, so here it must not also insert a line.
        keymap.of([
          { key: "Mod-Enter", run: () => true },
          ...closeBracketsKeymap,
          ...defaultKeymap,
          ...historyKeymap,
          indentWithTab,
        ]),
        grammarSlot.of([]),
        indentUnit.of("    "),
      ],
    });
  }
}
