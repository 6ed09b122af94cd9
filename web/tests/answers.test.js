import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

import { answered, assertShows, capture, copied, file, open, pageTest, paste, saved } from "./browser.js";

const h100 = capture("h100/deviceQuery.txt");
const h200 = capture("h200/deviceQuery.txt");

async function example(page, name) {
  await page.getByRole("button", { name }).click();
  await answered(page);
}

async function follow(page, fact) {
  await page.evaluate(() => document.querySelector("#status").replaceChildren());
  await fact.click();
  await page.locator("#status", { hasText: "Line " }).waitFor();
  const isInView = await page.evaluate(() =>
    [...document.querySelectorAll(".sheet:not([hidden]) .chosen")].some((row) => {
      const [line, sheet] = [row, row.closest(".sheet")].map((element) => element.getBoundingClientRect());
      return line.top >= sheet.top && line.bottom <= sheet.bottom;
    }),
  );
  assert.ok(isInView);
  return page.locator("#status").innerText();
}

pageTest("a bug report gets its cause and remedy first, and then a card", async (page) => {
  await example(page, "A bug report");
  await assertShows(page, "#verdict", /^1 problem\s+.*no code for this GPU.*\s+.*pip install/);
  await assertShows(page, "#verdict code", /^pip install [^`]*$/);
  await assertShows(page, ".card", /RTX 5080/);
  assert.match(
    await follow(page, page.getByRole("button", { name: /no kernel image/ }).first()),
    /^Line 5: RuntimeError/,
  );
  assert.match(await copied(page, "Copy reply as Markdown"), /^\*\*.*\n[^]*`pip install/);
});

pageTest("typing is answered too, and other text cannot be told", async (page) => {
  const area = page.getByRole("textbox", { name: "Your text", exact: true });
  await area.pressSequentially("Hello");
  await answered(page);
  await assertShows(page, "#verdict", /Cannot tell[^]*nvidia-smi/);
  await area.pressSequentially("\nCUDA out of memory");
  await answered(page);
  await assertShows(page, "#verdict", /memory is used up/);
  await page.getByRole("button", { name: "Clear" }).click();
  await assertShows(page, "#answer", /On Linux[^]*On Windows/);
});

pageTest("two machines in one paste give a diff with a plot and heat maps", async (page) => {
  await example(page, "Two machines");
  await assertShows(page, ".comparison", /^Different/);
  assert.equal(await page.locator(".comparison svg").count(), 1);
  assert.equal(await page.locator(".comparison .heat").count(), 2);
  assert.match(
    await follow(page, page.locator(".comparison").getByRole("button", { name: "12.3 GB/s" })),
    /12\.3$/,
  );
});

pageTest("a second pane gives a diff whose sides lead to their own texts", async (page) => {
  await paste(page, h100);
  await page.getByRole("button", { name: "Compare with a second text" }).click();
  await paste(page, "\n\n" + h200, "Second text");
  await assertShows(page, "#verdict", /^Different: 5 of/);
  const side = (name) => page.locator(".comparison").getByRole("button", { name, exact: true });
  assert.match(await follow(page, side("2619 MHz")), /^Line 13: Memory Clock rate: 2619/);
  assert.match(await follow(page, side("3201 MHz")), /^Line 15: Memory Clock rate: 3201/);
  await page.getByRole("button", { name: "Remove the second text" }).click();
  await answered(page);
  await assertShows(page, "#verdict", /^No problem found/);
});

pageTest(
  "a figure stays on one line at a phone's width",
  async (page) => {
    await paste(page, h100 + h200);
    const lines = await page.locator(".comparison td", { hasText: /^\+\d+%$/ }).evaluateAll((cells) =>
      cells.map((cell) => {
        const range = new Range();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
      }),
    );
    assert.deepEqual(new Set(lines), new Set([1]));
  },
  { viewport: { width: 375, height: 667 } },
);

pageTest("more machines give the fleet, and any two can be compared", async (page) => {
  await example(page, "A fleet");
  await assertShows(page, ".comparison", /^2 of 6 machines need attention/);
  await page.locator("#side-a").selectOption("gpu01");
  await page.locator("#side-b").selectOption("gpu03");
  await page.locator("#pair h3").waitFor();
  await assertShows(page, "#pair", /350 W\s+250 W/);
});

pageTest("keys that follow a first paste at once find all of its text", async (page) => {
  const text = capture("h100/nvidia-smi-q.txt");
  await page.evaluate((content) => navigator.clipboard.writeText(content), text.replaceAll("\n", "\r\n"));
  await page.keyboard.press("Control+V");
  await page.keyboard.type("thanks");
  assert.equal(
    await page.getByRole("textbox", { name: "Your text", exact: true }).inputValue(),
    `${text}thanks`,
  );
});

pageTest("a paste is taken wherever the focus is", async (page) => {
  await paste(page, h100);
  await page.locator(".findings h2").click();
  await page.evaluate((content) => navigator.clipboard.writeText(content), h200);
  await page.keyboard.press("Control+V");
  await page.locator(".comparison").waitFor();
  assert.equal(await page.getByRole("textbox", { name: "Your text", exact: true }).inputValue(), h100 + h200);
});

pageTest("a paste and Clear can be undone and done again", async (page) => {
  const area = page.getByRole("textbox", { name: "Your text", exact: true });
  await area.pressSequentially("x");
  await area.press("Backspace");
  await paste(page, h100);
  await page.getByRole("button", { name: "Clear" }).click();
  for (const [keys, text] of [
    ["Control+Z", h100],
    ["Control+Z", ""],
    ["Control+Shift+Z", h100],
  ]) {
    await page.keyboard.press(keys);
    assert.equal(await area.inputValue(), text);
  }
  await answered(page);
  await assertShows(page, ".card", /H100/);
});

pageTest("machines that differ get no all-clear, on the page or in the reply", async (page) => {
  await paste(page, h100 + h200);
  await assertShows(page, "#verdict", /^Different/);
  assert.doesNotMatch(await page.locator("#verdict").textContent(), /No problem|ran to its end/);
  assert.match(await copied(page, "Copy reply as Markdown"), /^\W*Different(?![^]*ran to its end)/);
});

pageTest("a node that lacks a GPU is not called faultless above the fleet's verdict", async (page) => {
  const list = (host, gpus) =>
    [
      "index, name, ecc.mode.current",
      ...Array.from({ length: gpus }, (_, gpu) => `${gpu}, NVIDIA L40S, Enabled`),
    ]
      .map((line) => `${host}: ${line}\n`)
      .join("");
  const failure = "gpu04: Failed to initialize NVML: Driver/library version mismatch\n";
  await paste(page, list("gpu01", 4) + list("gpu02", 4) + list("gpu03", 3) + failure);
  await assertShows(page, ".comparison", /^2 of 4 machines need attention/);
  await assertShows(page, ".findings", /gpu04/);
  assert.doesNotMatch(await page.locator(".findings").innerText(), /gpu03/);
});

pageTest("a card lists every fact of its own machine once it is opened", async (page) => {
  await paste(page, h100 + h200);
  const card = page.locator(".card").nth(1);
  await card.getByText("Every fact").click();
  await card.locator("details table").first().waitFor();
  assert.match(await card.locator("details").innerText(), /H200[^]*Warp size\s+32/);
  await card.getByText("Every fact").click();
  await card.getByText("Every fact").click();
  assert.equal(await card.locator("details").getByText("Warp size").count(), 1);
});

pageTest("what was read, repaired and dropped is marked", async (page) => {
  await paste(
    page,
    "Hello\n" +
      h100.replace(/(Memory Clock rate: +)2619/, "$1zu").replace("Memory Bus Width:", "Memory Bus Width："),
  );
  await page.locator(".editor .read").first().waitFor({ state: "attached" });
  assert.match(
    await follow(page, page.getByRole("button", { name: /^79.2 GiB/ })),
    /Total amount of global memory/,
  );
  const markOf = (line) =>
    page
      .locator(".editor .backdrop div", { hasText: new RegExp(`^${line}$`) })
      .first()
      .getAttribute("class");
  assert.deepEqual(await Promise.all([1, 13, 14, 15].map(markOf)), ["none", "read", "dropped", "repaired"]);
});

pageTest("the report is copied clean, and saved as CSV", async (page) => {
  await paste(page, h100.replaceAll("\n", "\n> "));
  assert.match(await copied(page, "Copy clean report"), /^ {2}Warp size: +32$/m);
  assert.match(await saved(page, "Save CSV"), /^file,.*\npaste,.*NVIDIA H100 80GB HBM3,9\.0/);
});

pageTest("files are read, in gzip and UTF-16 too, and a fact far down is found", async (page) => {
  const wide = Buffer.concat([
    Buffer.from([0xff, 0xfe]),
    Buffer.from(h200.replaceAll("\n", "\r\n"), "utf16le"),
  ]);
  const packed = Buffer.concat([gzipSync("noise\n".repeat(50_000)), gzipSync(h100), Buffer.alloc(100)]);
  await open(page, [file("a.log.gz", packed), file("b.txt", wide)]);
  const side = (name) => page.locator(".comparison").getByRole("button", { name, exact: true });
  assert.match(await follow(page, side("2619 MHz")), /^Line 50013: Memory Clock/);
  assert.match(await follow(page, side("3201 MHz")), /^Line 13: Memory Clock/);
});

pageTest("a file may be dropped anywhere", async (page) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.txt"));
    return transfer;
  }, h100);
  await page.dispatchEvent("#answer", "drop", { dataTransfer });
  await answered(page);
  await assertShows(page, ".card", /^NVIDIA H100[^]*dropped.txt:1-45/);
});

pageTest("bad input gets the command's message, and the text stays", async (page) => {
  await paste(page, h100);
  const damaged = gzipSync(h200);
  damaged[damaged.length - 6] ^= 1;
  await open(page, [
    file("shot.png", Buffer.from("89504e47", "hex")),
    file("cut.gz", gzipSync(h200).subarray(0, 30)),
    file("bad.gz", damaged),
  ]);
  await assertShows(
    page,
    "#verdict",
    /^Not all could be read\s+shot.png: this is an image.*\s+cut.gz: .* cut off.*\s+bad.gz: .*incorrect data check/,
  );
  await assertShows(page, ".findings", /^Cannot tell/);
  assert.equal(await page.locator(".editor textarea").first().inputValue(), h100);
});

pageTest("a paste over all the text takes its place, and gets its answer to the end", async (page) => {
  await paste(page, h200 + h100);
  await page.locator(".card").last().scrollIntoViewIfNeeded();
  await page.keyboard.press("Control+A");
  const fleet = h100 + h200 + capture("h100/deviceQuery-no-device.txt");
  await paste(page, fleet);
  assert.equal(await page.locator(".editor textarea").first().inputValue(), fleet);
  assert.equal(await page.locator(".card summary:visible").count(), 3);
  assert.equal(await page.locator("#answer").evaluate((answer) => answer.scrollTop), 0);
  await page.keyboard.press("Control+Z");
  assert.equal(await page.locator(".editor textarea").first().inputValue(), h200 + h100);
});

pageTest("a long paste replaces what is selected, and Undo brings back no hidden text", async (page) => {
  await paste(page, h100);
  await page.keyboard.type(" ");
  await page.keyboard.press("Control+A");
  await paste(page, "noise\n".repeat(50_000));
  await assertShows(page, "#verdict", /^Cannot tell/);
  await page.keyboard.press("Control+Z");
  assert.equal(await page.locator(".editor textarea").first().inputValue(), "");
});

pageTest("a second text without a report is no all-clear", async (page) => {
  await paste(page, h100);
  await page.getByRole("button", { name: "Compare with a second text" }).click();
  await paste(page, "Segmentation fault", "Second text");
  await assertShows(page, "#verdict", /^Not all could be read\s+no report .* in second paste\s+Cannot tell/);
});

pageTest("one fleet in both texts gets its drift, and only today's faults", async (page) => {
  const onHost = (host, text) => text.replaceAll(/^(?=.)/gm, `${host}: `);
  await paste(page, onHost("gpu01", h100) + onHost("gpu02", capture("h100/deviceQuery-no-device.txt")));
  await page.getByRole("button", { name: "Compare with a second text" }).click();
  await paste(page, onHost("gpu01", h100) + onHost("gpu02", h100), "Second text");
  await assertShows(page, "#verdict", /^Different: 1 changed, 1 unchanged[^]*No problem found/);
});
