// After a first paste, the verdict is drawn before the rest of the page, which takes longer to lay out.

/** A slower answer is not waited for. */
const mostMilliseconds = 100;

/** Holds back the rest until a frame after the answer, or until the user does something that may need it. */
export function drawVerdictFirst(answered: Promise<void>, showText: () => void): void {
  const waiting = new AbortController();
  const drawRest = (): void => {
    waiting.abort();
    document.body.classList.remove("verdict-first");
    showText();
  };
  document.body.classList.add("verdict-first");
  for (const type of ["keydown", "pointerdown", "paste", "beforeinput"])
    addEventListener(type, drawRest, { capture: true, signal: waiting.signal });
  setTimeout(drawRest, mostMilliseconds);
  void answered.then(() => requestAnimationFrame(() => setTimeout(drawRest)));
}
