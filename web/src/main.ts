// Joins the panes, the parser and the answer.
import { AnswerView } from "./answer";
import { create, find } from "./dom";
import { examples } from "./examples";
import { Pane } from "./pane";
import { Parser } from "./parser";

const parser = new Parser((share) => {
  view.showProgress(share);
});
const view: AnswerView = new AnswerView(parser);
const panes = [
  paneNumbered(0, "paste", "Your text"),
  paneNumbered(1, "second paste", "Second text"),
] as const;
let latestReading = 0;

function paneNumbered(index: number, name: string, title: string): Pane {
  return new Pane(name, title, {
    changed: (change) => {
      void read();
      if (change === "replaced") view.scrollToVerdict();
    },
    isTaken: (file): boolean => panes.some((pane) => pane.has(file)),
    lines: (input, first, count) => parser.ask("lines", index, input, first, count),
  });
}

async function read(): Promise<void> {
  const reading = ++latestReading;
  const contents = panes.map((pane) => pane.contents());
  const isCurrent = (): boolean => reading === latestReading;
  const isEmpty = contents.every(({ inputs }) => inputs.length === 0);
  if (isEmpty) view.showEmpty();
  else view.showWork();
  try {
    const answer = await parser.ask("read", contents);
    if (!isCurrent() || answer === null || isEmpty) return;
    await view.showAnswer(answer);
    if (!isCurrent()) return;
    for (const pane of panes) pane.showAllText();
    await Promise.all(panes.map((pane) => pane.showMarks()));
  } catch (error) {
    if (!isCurrent()) return;
    parser.restart();
    view.showStopped(error instanceof Error ? error.message : String(error));
  }
}

function offerSecondPane(): void {
  const toggle = find(HTMLButtonElement, "#second");
  const second = panes[1];
  second.element.hidden = true;
  toggle.addEventListener("click", () => {
    second.element.hidden = !second.element.hidden;
    toggle.textContent = second.element.hidden ? "Compare with a second text" : "Remove the second text";
    if (second.element.hidden) second.setText("");
    else second.focus();
  });
}

function offerExamples(): void {
  for (const [title, text] of Object.entries(examples)) {
    const button = create("button", { type: "button", textContent: title });
    button.addEventListener("click", () => {
      panes[0].setText(text);
      panes[0].focus();
    });
    find(HTMLElement, "#examples").append(button);
  }
}

/** What is pasted or dropped outside the panes goes to the first. */
function acceptInputAnywhere(): void {
  const paneOf = (event: Event): Pane =>
    panes.find((pane) => event.composedPath().includes(pane.element)) ?? panes[0];
  addEventListener("paste", (event) => {
    paneOf(event).takePaste(event);
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    paneOf(event).addFiles(event.dataTransfer.files);
  });
}

function followCitations(): void {
  find(HTMLElement, "#answer").addEventListener("click", ({ target }) => {
    const { file, line } = target instanceof HTMLElement ? target.dataset : {};
    if (file) void panes.find((pane) => pane.has(file))?.showLine(file, Number(line));
  });
}

find(HTMLElement, "#panes").append(...panes.map((pane) => pane.element));
find(HTMLButtonElement, "#cancel").addEventListener("click", () => {
  parser.restart();
  view.showStopped("The reading was cancelled.");
  find(HTMLButtonElement, "#again").focus();
});
find(HTMLButtonElement, "#again").addEventListener("click", () => void read());
offerSecondPane();
offerExamples();
acceptInputAnywhere();
followCitations();
panes[0].focus();
void parser.ask("sample").then((html) => {
  if (latestReading === 0) view.rehearse(html);
});
