// A text area with line numbers and marks behind it. Only the lines in view are drawn.
import { create, find } from "./dom";
import { markNames } from "./protocol";

const longestHoldMilliseconds = 150;

export class Sheet {
  readonly area: HTMLTextAreaElement;
  private readonly backdrop: HTMLElement;
  private heldText: string | undefined;
  private firstLine = 1;
  private lineCount = 1;
  private marks = "";
  private chosenLine = 0;

  constructor(readonly element: HTMLElement) {
    this.area = find(HTMLTextAreaElement, "textarea", element);
    this.backdrop = find(HTMLElement, ".backdrop", element);
    this.area.addEventListener("scroll", () => {
      this.draw();
    });
    this.area.addEventListener("input", () => {
      this.forgetMarks();
    });
    for (const type of ["keydown", "pointerdown", "paste", "beforeinput"])
      addEventListener(type, this.showAll.bind(this), { capture: true });
    new ResizeObserver(() => {
      this.draw();
    }).observe(element);
  }

  /** Its first line has that number. */
  setText(text: string, firstLine = 1): void {
    this.heldText = undefined;
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.area.scrollTo(0, 0);
    this.firstLine = firstLine;
    this.forgetMarks();
  }

  text(): string {
    return this.heldText ?? this.area.value;
  }

  isAllSelected(): boolean {
    return this.area.selectionEnd - this.area.selectionStart === this.area.value.length;
  }

  /** Takes a text without the time that its layout takes, until `showAll` or for a moment at most. */
  hold(text: string): void {
    this.heldText = text.replaceAll(/\r\n?/g, "\n"); // As the text area will.
    setTimeout(() => {
      this.showAll();
    }, longestHoldMilliseconds);
  }

  showAll(): void {
    if (this.heldText === undefined) return;
    this.area.value = this.heldText;
    this.heldText = undefined;
    this.area.scrollTo(0, 0);
    this.forgetMarks();
  }

  /** Takes a digit for each line. */
  mark(marks: string): void {
    this.marks = marks;
    this.draw();
  }

  has(line: number): boolean {
    return line >= this.firstLine && line < this.firstLine + this.lineCount;
  }

  /** Scrolls to the line, and returns its text. */
  choose(line: number): string {
    this.chosenLine = line;
    this.element.scrollIntoView({ block: "nearest" });
    this.area.scrollTo(0, (line - this.firstLine + 0.5) * this.lineHeight() - this.area.clientHeight / 2);
    this.draw();
    return this.area.value.split("\n")[line - this.firstLine] ?? "";
  }

  private forgetMarks(): void {
    this.lineCount = this.text().split("\n").length;
    this.chosenLine = 0;
    this.marks = "";
    // Drawing lays the text out, and the worker should be at work by then.
    requestAnimationFrame(() => {
      this.draw();
    });
  }

  private lineHeight(): number {
    return parseFloat(getComputedStyle(this.area).lineHeight);
  }

  private draw(): void {
    const height = this.lineHeight();
    const top = Math.floor(this.area.scrollTop / height);
    const end = Math.min(top + Math.ceil(this.area.clientHeight / height) + 1, this.lineCount);
    const rows = [];
    for (let index = top; index < end; ++index) {
      const line = this.firstLine + index;
      const row = create("div", { className: markNames[Number(this.marks[index] ?? 0)] });
      row.classList.toggle("chosen", line === this.chosenLine);
      row.append(create("span", { textContent: String(line) }));
      rows.push(row);
    }
    this.element.style.setProperty(
      "--digits",
      String(Math.max(3, String(this.firstLine + this.lineCount).length)),
    );
    this.backdrop.style.translate = `0 ${top * height - this.area.scrollTop}px`;
    this.backdrop.replaceChildren(...rows);
  }
}
