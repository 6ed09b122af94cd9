// One side of the input: a text to type or paste into, and any files.
import { announce, find } from "./dom";
import type { Input, Lines, PaneInputs } from "./protocol";
import { Sheet } from "./sheet";
import { Undo } from "./undo";

/** A text area gets slow beyond this, so a longer paste is kept as a file. */
const mostEditableCharacters = 200_000;
const linesInWindow = 1000;

export type Change = "edited" | "replaced";

export interface PaneHost {
  changed(change: Change): void;
  isTaken(name: string): boolean;
  lines(input: number, first: number, count: number): Promise<Lines>;
}

export class Pane {
  readonly element = find(HTMLElement, ".pane", find(HTMLTemplateElement, "#pane").content).cloneNode(
    true,
  ) as HTMLElement;
  private readonly editor = new Sheet(find(HTMLElement, ".editor", this.element));
  private readonly viewer = new Sheet(find(HTMLElement, ".viewer", this.element));
  private readonly sources = find(HTMLSelectElement, ".sources", this.element);
  private readonly undo = new Undo(this.editor.area);
  private files: Input[] = [];
  private version = 0;
  private windowStart = 1;

  constructor(
    private readonly name: string,
    title: string,
    private readonly host: PaneHost,
  ) {
    this.element.ariaLabel =
      this.editor.area.ariaLabel =
      find(HTMLElement, "h2", this.element).textContent =
        title;
    this.viewer.area.ariaLabel = `${title}: the chosen file`;
    this.listenForInput();
    this.onClick(".clear", () => {
      this.setText("");
      this.focus();
    });
    this.onClick(".remove", () => {
      this.removeChosenFile();
      this.listSources(this.files.length);
      this.focus();
    });
    this.onClick(".earlier", () => void this.showWindow(this.windowStart - linesInWindow));
    this.onClick(".later", () => void this.showWindow(this.windowStart + linesInWindow));
    this.sources.addEventListener("change", () => void this.showWindow(1));
  }

  contents(): PaneInputs {
    const typed = this.editor.text();
    return {
      version: this.version,
      inputs: [...(typed.trim() ? [{ name: this.name, content: typed }] : []), ...this.files],
    };
  }

  has(name: string): boolean {
    return name === this.name || this.files.some((file) => file.name === name);
  }

  focus(): void {
    this.shownSheet().area.focus();
  }

  setText(text: string): void {
    this.editor.setText(text);
    this.files = [];
    this.listSources(0);
  }

  addFiles(files: Iterable<File>): void {
    for (const file of files) {
      let name = file.name;
      for (let copy = 2; this.host.isTaken(name); ++copy) name = `${file.name} (${copy})`;
      this.files.push({ name, content: file });
    }
    this.listSources(this.files.length);
  }

  takePaste(event: ClipboardEvent): void {
    this.focus();
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const fitsEditor = text !== "" && text.length <= mostEditableCharacters && !this.chosenFile();
    // The browser's own paste lays out all the text before the reading can start.
    if (fitsEditor && !this.editor.isAllSelected()) return;
    event.preventDefault();
    if (fitsEditor) {
      this.editor.hold(text);
      this.noteChange("replaced");
      return;
    }
    if (text) this.removeSelection();
    this.addFiles(text ? [new File([text], "pasted text")] : (event.clipboardData?.files ?? []));
    this.focus();
  }

  showAllText(): void {
    this.editor.showAll();
  }

  /** Call it once the contents have been read. */
  async showMarks(): Promise<void> {
    const { version, inputs } = this.contents();
    if (inputs[0]?.name === this.name) {
      const { marks } = await this.host.lines(0, 1, mostEditableCharacters);
      if (version === this.version) this.editor.mark(marks);
    }
    await this.showWindow(this.windowStart);
  }

  async showLine(name: string, line: number): Promise<void> {
    const source = 1 + this.files.findIndex((file) => file.name === name);
    const isInView = source === this.sources.selectedIndex && (source === 0 || this.viewer.has(line));
    this.sources.selectedIndex = source;
    if (!isInView) await this.showWindow(line - linesInWindow / 2);
    announce(`Line ${line}: ${(source === 0 ? this.editor : this.viewer).choose(line).trim()}`);
  }

  private chosenFile(): Input | undefined {
    return this.files[this.sources.selectedIndex - 1];
  }

  private shownSheet(): Sheet {
    return this.chosenFile() ? this.viewer : this.editor;
  }

  private onClick(selector: string, act: () => void): void {
    find(HTMLButtonElement, selector, this.element).addEventListener("click", act);
  }

  private listenForInput(): void {
    const chooser = find(HTMLInputElement, "input[type=file]", this.element);
    this.onClick(".open", () => {
      chooser.click();
    });
    chooser.addEventListener("change", () => {
      this.addFiles(chooser.files ?? []);
      chooser.value = "";
    });
    this.editor.area.addEventListener("input", () => {
      this.noteChange("edited");
    });
  }

  /** A paste takes the place of what is selected. Of a file, that can only be all of it. */
  private removeSelection(): void {
    const { value, selectionStart, selectionEnd } = this.editor.area;
    if (!this.chosenFile()) this.editor.setText(value.slice(0, selectionStart) + value.slice(selectionEnd));
    else if (this.viewer.isAllSelected()) this.removeChosenFile();
  }

  private removeChosenFile(): void {
    this.files.splice(this.sources.selectedIndex - 1, 1);
  }

  private noteChange(change: Change): void {
    this.undo.record(this.editor.text());
    ++this.version;
    this.host.changed(change);
  }

  private listSources(chosen: number): void {
    this.sources.replaceChildren(
      ...["Typed text", ...this.files.map((file) => file.name)].map((name) => new Option(name)),
    );
    this.sources.selectedIndex = chosen;
    this.sources.hidden = this.files.length === 0;
    this.viewer.setText("");
    this.windowStart = 1;
    this.showChosenSheet();
    this.noteChange("replaced");
  }

  private showChosenSheet(): void {
    const showsFile = this.chosenFile() !== undefined;
    this.editor.element.hidden = showsFile;
    this.viewer.element.hidden = find(HTMLElement, ".window", this.element).hidden = !showsFile;
  }

  private async showWindow(first: number): Promise<void> {
    this.showChosenSheet();
    const file = this.chosenFile();
    if (!file) return;
    const { version, inputs } = this.contents();
    // A file that was not read to its end has no lines to show.
    const lines = await this.host
      .lines(inputs.indexOf(file), Math.max(first, 1), linesInWindow)
      .catch(() => null);
    if (version !== this.version || file !== this.chosenFile()) return;
    const { text, marks, total } = lines ?? { text: [], marks: "", total: 0 };
    this.windowStart = lines?.first ?? 1;
    this.viewer.setText(text.join("\n"), this.windowStart);
    this.viewer.mark(marks);
    const last = this.windowStart + text.length - 1;
    find(HTMLElement, ".range", this.element).textContent =
      total === 0 ? "" : `Lines ${this.windowStart} to ${last} of ${total}`;
    find(HTMLButtonElement, ".earlier", this.element).disabled = this.windowStart === 1;
    find(HTMLButtonElement, ".later", this.element).disabled = last >= total;
  }
}
