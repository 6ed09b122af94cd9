// The browser compiles a function when it first runs, and again once it has run often. Either takes longer than
// reading a paste, so the worker reads these texts before it is given one.
import bandwidthTest from "../../../testdata/captures/h100/bandwidthTest.txt";
import deviceQuery from "../../../testdata/captures/h100/deviceQuery.txt";
import fullQuery from "../../../testdata/captures/h100/nvidia-smi-q.txt";
import forumThread from "../../../testdata/damage/forum-thread.txt";
import { examples } from "../examples";

function wrappedAndNumbered(text: string): string {
  return text
    .replace(/.{60}/g, "$&\n")
    .split("\n")
    .map((line, index) => `${index + 1} ${line}`)
    .join("\n");
}

function unlikeMachines(count: number): string {
  return Array.from({ length: count }, (_, index) => deviceQuery.replace("H100", `H${index}00`)).join("");
}

/** The last has something of every kind. */
export function warmUpTexts(): string[] {
  const texts = [
    ...Object.values(examples),
    deviceQuery,
    fullQuery,
    forumThread,
    wrappedAndNumbered(deviceQuery + bandwidthTest),
  ];
  return [...texts, wrappedAndNumbered(unlikeMachines(20)), texts.join("\n")];
}
