// Times the static site's engine beside the program that OTRERA names, and how long the page stalls while it thinks.

import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";
import { CHROMIUM, FIREFOX, PROGRAM, Site } from "./backends.js";

const ROUNDS = 5;

/** Runs in the page. */
async function nodesPerSecond() {
  const engine = await import(new URL("engine.js", location.href).href);
  await engine.default();
  const started = performance.now();
  return (1000 * engine.bench()) / (performance.now() - started);
}

/** Runs in the page. It gives the longest wait of a timer that is set again and again. */
async function longestStall() {
  location.hash = "#/analysis";
  while (!document.querySelector("#lines button")) await new Promise((resolve) => setTimeout(resolve, 50));
  let longest = 0;
  for (const end = performance.now() + 5000; performance.now() < end; ) {
    const before = performance.now();
    await new Promise((resolve) => setTimeout(resolve));
    longest = Math.max(longest, performance.now() - before);
  }
  return longest;
}

const site = new Site();
await site.start();
const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
for (const options of [{ browser: "chrome", executablePath: CHROMIUM, args }, { browser: "firefox", executablePath: FIREFOX }]) {
  const browser = await puppeteer.launch(options);
  const page = await browser.newPage();
  await page.goto(`${site.url}#/saved`);
  let [native, inBrowser] = [0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    native = Math.max(native, Number(/(\d+) nps/.exec(execFileSync(PROGRAM, ["bench"]))[1]));
    inBrowser = Math.max(inBrowser, await page.evaluate(nodesPerSecond));
  }
  const [share, stall] = [((100 * inBrowser) / native).toFixed(0), (await page.evaluate(longestStall)).toFixed(0)];
  console.log(`${await browser.version()}: ${inBrowser.toFixed(0)} nodes/s, ${share}% of ${native}; longest stall ${stall} ms`);
  await browser.close();
}
await site.stop();
