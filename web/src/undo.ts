// Undo and redo for a text area. The browser's own would not know of the texts that the page puts there.

const mostSteps = 200;

export class Undo {
  private readonly past: string[] = [];
  private future: string[] = [];
  private present = "";

  constructor(private readonly area: HTMLTextAreaElement) {
    area.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y"))
        this.step(event, key === "z" && !event.shiftKey);
    });
    area.addEventListener("beforeinput", (event) => {
      if (event.inputType.startsWith("history")) this.step(event, event.inputType === "historyUndo");
    });
  }

  record(text: string): void {
    if (text === this.present) return;
    if (this.past.push(this.present) > mostSteps) this.past.shift();
    this.present = text;
    this.future = [];
  }

  private step(request: Event, goesBack: boolean): void {
    request.preventDefault();
    // The browser sends its own Undo to where was last typed, though that may be hidden by now.
    if (document.activeElement !== this.area) return;
    const text = (goesBack ? this.past : this.future).pop();
    if (text === undefined) return;
    (goesBack ? this.future : this.past).push(this.present);
    const cursor = text.length - commonEnd(text, this.present);
    this.area.value = this.present = text;
    this.area.setSelectionRange(cursor, cursor);
    this.area.dispatchEvent(new Event("input"));
  }
}

function commonEnd(a: string, b: string): number {
  let size = 0;
  while (size < a.length && a.at(-1 - size) === b.at(-1 - size)) ++size;
  return size;
}
