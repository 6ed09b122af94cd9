// Times the built page on the inputs that `./dev bench` makes, or on those that are named.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { launch, pageUrl } from "./tests/chromium.js";

const inputs = fileURLToPath(new URL("../build/bench/inputs/", import.meta.url));
const rounds = 5;
const browser = await launch();

/** From the input's event until the answer is drawn, until what is out of view is laid out too,
 * and the longest that nothing was. */
function watch() {
  const answer = document.querySelector("#answer");
  const drawn = () => new Promise((resolve) => scheduler.postTask(resolve, { priority: "user-blocking" }));
  const figures = new Promise((resolve) => {
    const start = async () => {
      const begin = performance.now();
      let [answered, last, longestPause] = [0, begin, 0];
      for (let isAll = false; !isAll;) {
        await new Promise(requestAnimationFrame);
        const isAnswered = answer.dataset.state === "answered";
        isAll = answered > 0 && !answer.querySelector(".waiting");
        await drawn();
        longestPause = Math.max(longestPause, performance.now() - last);
        last = performance.now();
        if (isAnswered) answered ||= last - begin;
      }
      resolve([answered, last - begin, longestPause]);
    };
    for (const type of ["paste", "change"]) addEventListener(type, start, { capture: true, once: true });
  });
  return { figures };
}

async function time(name) {
  const page = await browser.newPage({ permissions: ["clipboard-write"] });
  await page.goto(pageUrl);
  const isPaste = name.endsWith("paste.txt");
  if (isPaste)
    await page.evaluate((text) => navigator.clipboard.writeText(text), readFileSync(inputs + name, "utf8"));
  await page.waitForTimeout(1000); // As long as a person takes to paste.
  const watching = await page.evaluateHandle(watch);
  if (isPaste) {
    await page.keyboard.press("Control+V");
  } else {
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles(inputs + name);
  }
  const figures = await watching.evaluate(({ figures }) => figures);
  await page.close();
  return figures;
}

console.log("| input | answer, ms | whole page, ms | longest pause, ms |\n| --- | --- | --- | --- |");
const all = [
  "bug-paste.txt",
  "paste.txt",
  "near-miss.log",
  "fleet.log",
  "dense.log",
  "matrix.txt",
  "xids.log",
  "samples.csv",
  "loop.log",
];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
  const runs = [];
  while (runs.length < rounds) runs.push(await time(name));
  const median = (column) => runs.map((run) => run[column]).sort((a, b) => a - b)[rounds >> 1];
  console.log(`| ${name} | ${median(0).toFixed(0)} | ${median(1).toFixed(0)} | ${median(2).toFixed(0)} |`);
}
await browser.close();
