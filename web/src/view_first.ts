function nextFrameDrawn(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Resolves once what is in view is drawn. Most of a long answer is not, and is laid out two frames later. */
export async function drawViewFirst(scroller: HTMLElement, fill: () => void): Promise<void> {
  const isAtTop = scroller.scrollTop === 0;
  fill();
  const waiting = isAtTop ? [...scroller.querySelectorAll(":scope section > *")] : [];
  for (const block of waiting) block.classList.add("waiting");
  const { bottom } = scroller.getBoundingClientRect();
  for (let block; (block = waiting.shift());) {
    block.classList.remove("waiting");
    if (block.getBoundingClientRect().bottom > bottom) break;
  }
  await nextFrameDrawn();
  void nextFrameDrawn().then(() => {
    for (const block of waiting) block.classList.remove("waiting");
  });
}
