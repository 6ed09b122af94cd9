/** The heat map of a rack has many more, and would hold up the verdict. */
const mostElementsInFirstFrame = 2000;

function nextFrameDrawn(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Resolves once what is in view is drawn. Most of a long answer is not, and is laid out two frames later. */
export async function drawViewFirst(scroller: HTMLElement, fill: () => void): Promise<void> {
  const isAtTop = scroller.scrollTop === 0;
  fill();
  const blocks = isAtTop ? [...scroller.querySelectorAll(":scope section > *")] : [];
  for (const block of blocks) block.classList.add("waiting");
  const { bottom } = scroller.getBoundingClientRect();
  for (const block of blocks) {
    if (block.getElementsByTagName("*").length > mostElementsInFirstFrame) break;
    block.classList.remove("waiting");
    if (block.getBoundingClientRect().bottom > bottom) break;
  }
  await nextFrameDrawn();
  void nextFrameDrawn().then(() => {
    for (const block of blocks) block.classList.remove("waiting");
  });
}
