// Earlier versions: a menu that only previews, so that arrow keys can go through it, and a button that restores.
import { fill, find, html, onPress } from "../dom";
import type { Draft } from "./draft";

export class Versions {
  private readonly menu = find("versions", HTMLSelectElement);
  private readonly preview = find("version-preview");

  constructor(onRestore: (text: string) => void) {
    this.menu.addEventListener("change", () => this.showChoice());
    onPress(find("restore-version"), () => onRestore(this.menu.value));
    onPress(find("close-version"), () => {
      this.menu.value = "";
      this.showChoice();
      this.menu.focus();
    });
  }

  show(draft: Draft): void {
    const { versions, labels } = draft;
    const title = html("option", { value: "" }, `Earlier versions (${versions.length})`);
    fill(this.menu, title, ...versions.map(({ text }, i) => html("option", { value: text }, labels[i])));
    this.menu.hidden = versions.length === 0;
    this.showChoice();
  }

  private showChoice(): void {
    this.preview.hidden = this.menu.value === "";
    find("version-text").textContent = this.menu.value;
  }
}
