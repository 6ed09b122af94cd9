// The right side of the page: the answer, and what can be done with it.
import { announce, create, find } from "./dom";
import type { Parser } from "./parser";
import type { Answer, Format } from "./protocol";
import { drawViewFirst } from "./view_first";

/** A quick reading shows no progress, so that typing does not flicker. */
const quietMilliseconds = 150;

type State = "empty" | "working" | "stopped" | "answered";

export class AnswerView {
  private readonly element = find(HTMLElement, "#answer");
  private readonly progress = find(HTMLProgressElement, "progress");
  private readonly sides = [find(HTMLSelectElement, "#side-a"), find(HTMLSelectElement, "#side-b")] as const;
  private timer = 0;

  constructor(private readonly parser: Parser) {
    for (const side of this.sides)
      side.addEventListener("change", () => void this.comparePair().catch(announceError));
    find(HTMLElement, "#cards").addEventListener(
      "toggle",
      ({ target }) => void this.fill(target).catch(announceError),
      { capture: true },
    );
    this.offer("#copy-reply", "markdown", (content) => copy(content, "The reply was copied."));
    this.offer("#copy-report", "text", (content) => copy(content, "The report was copied."));
    this.offer("#save-json", "json", (content) => save(content, "gpureport.json"));
    this.offer("#save-csv", "csv", (content) => save(content, "gpureport.csv"));
  }

  showEmpty(): void {
    this.enter("empty");
  }

  showWork(): void {
    if (this.timer !== 0) return;
    this.element.ariaBusy = "true";
    this.progress.value = 0;
    this.timer = setTimeout(() => {
      this.element.dataset.state = "working";
      announce("Reading the input.");
    }, quietMilliseconds);
  }

  scrollToVerdict(): void {
    this.element.scrollTo(0, 0);
  }

  showProgress(share: number): void {
    this.progress.value = share;
  }

  showStopped(message: string): void {
    find(HTMLElement, "#reason").textContent = message;
    this.enter("stopped");
    announce(message);
  }

  /** The first layout loads fonts and styles, which the first paste should not wait for. */
  rehearse(html: string): void {
    const stage = create("div", { className: "rehearsal", innerHTML: html });
    this.element.append(stage);
    stage.getBoundingClientRect();
    stage.remove();
  }

  /** Resolves once the answer is drawn. */
  async showAnswer(answer: Answer): Promise<void> {
    await drawViewFirst(this.element, () => {
      this.fillSections(answer);
      this.enter("answered");
      announce(
        [...this.element.querySelectorAll("#verdict h2")].map((heading) => heading.textContent).join(". "),
      );
    });
  }

  private fillSections(answer: Answer): void {
    find(HTMLElement, "#verdict").innerHTML = answer.verdict;
    find(HTMLElement, "#cards").innerHTML = answer.cards;
    find(HTMLElement, "#pair").replaceChildren();
    find(HTMLElement, "#chooser").hidden = answer.choices.length === 0;
    for (const side of this.sides)
      side.replaceChildren(
        new Option("Choose a machine", ""),
        ...answer.choices.map(({ name, index }) => new Option(name, String(index))),
      );
    for (const button of this.element.querySelectorAll<HTMLButtonElement>(".records"))
      button.disabled = !answer.hasRecords;
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  private enter(state: State): void {
    this.stopTimer();
    this.element.ariaBusy = "false";
    this.element.dataset.state = state;
    announce("");
  }

  /** Gives a card its list of every fact. While a new text is read, the machine's number may be another's. */
  private async fill(fold: EventTarget | null): Promise<void> {
    if (!(fold instanceof HTMLElement) || !fold.dataset.machine || this.element.ariaBusy === "true") return;
    const machine = Number(fold.dataset.machine);
    delete fold.dataset.machine;
    fold.insertAdjacentHTML("beforeend", await this.parser.ask("everyFact", machine));
  }

  private async comparePair(): Promise<void> {
    const [a, b] = [this.sides[0].value, this.sides[1].value];
    const pair = find(HTMLElement, "#pair");
    pair.innerHTML = a && b ? await this.parser.ask("compare", Number(a), Number(b)) : "";
    announce(pair.querySelector("h3")?.textContent ?? "");
  }

  private offer(selector: string, format: Format, deliver: (content: Promise<Blob>) => Promise<void>): void {
    find(HTMLButtonElement, selector).addEventListener(
      "click",
      () => void deliver(this.parser.ask("write", format)).catch(announceError),
    );
  }
}

function announceError(error: unknown): void {
  announce(error instanceof Error ? error.message : String(error));
}

/** Safari lets a click write to the clipboard only before anything is awaited. */
async function copy(content: Promise<Blob>, done: string): Promise<void> {
  const text = content.then((blob) => new Blob([blob], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  announce((await text).size === 0 ? "The text has error lines, but no report to copy." : done);
}

async function save(content: Promise<Blob>, name: string): Promise<void> {
  const href = URL.createObjectURL(await content);
  create("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
  announce(`${name} was saved.`);
}
