// Playwright drives only its own build of Firefox, so Puppeteer drives the ordinary one.

import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { FIREFOX } from "./backends.js";
import { test } from "./fixtures.js";

test("a whole game is played in Firefox, and is still there after a reload", async ({ backend }) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: FIREFOX });
  try {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    const status = () => page.$eval("#status", (line) => line.textContent);
    const awaitTurn = () => page.waitForFunction(() => /Your turn|Score/.test(document.getElementById("status").textContent), { timeout: 0 });
    await page.goto(backend.url);
    for (await awaitTurn(); !(await status()).includes("Score"); await awaitTurn()) {
      for (const mark of ["ready", "step", "arrow"]) await page.click(`[data-mark="${mark}"]`);
    }
    const result = await status();
    expect(await page.$$("[data-piece=burnt]").then((squares) => squares.length)).toBeGreaterThan(10);
    await page.reload();
    await awaitTurn();
    expect([await status(), faults]).toEqual([result, []]);
  } finally {
    await browser.close();
  }
});
