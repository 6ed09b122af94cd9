// Opens the built page from the disk, and uses it as people do.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launch, pageUrl } from "./chromium.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const browser = await launch();
after(() => browser.close());

export const capture = (name) => readFileSync(`${root}/testdata/captures/${name}`, "utf8");

/** Each test also fails for an error in the page, and for any request that it makes. */
export function pageTest(title, steps, options = {}) {
  test(title, async () => {
    const context = await browser.newContext({
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const page = await context.newPage();
    const faults = [];
    context.on(
      "request",
      (request) =>
        /^(blob|data):/.test(request.url()) || request.url() === pageUrl || faults.push(request.url()),
    );
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(pageUrl);
    await steps(page, faults);
    await context.close();
    assert.deepEqual(faults, []);
  });
}

export const answered = (page) => page.waitForSelector("#answer[aria-busy=false]:not(:has(.waiting))");

export async function paste(page, text, pane = "Your text") {
  await page.evaluate((content) => navigator.clipboard.writeText(content), text);
  await page.getByRole("textbox", { name: pane, exact: true }).press("Control+V");
  await answered(page);
}

export async function open(page, files) {
  await page.locator("input[type=file]").first().setInputFiles(files);
  await answered(page);
}

export const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

export async function saved(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

export async function copied(page, button) {
  await page.getByRole("button", { name: button }).click();
  await page.locator("#status", { hasText: "was copied" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

export const assertShows = async (page, selector, pattern) =>
  assert.match(await page.locator(selector).first().innerText(), pattern);
