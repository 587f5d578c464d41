// What only the static site has: the engine in WebAssembly, and a copy for use offline.

import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { PROGRAM, Server, inProject } from "./backends.js";
import { burnt, button, finishDaily, link, notice, playTurn, test } from "./fixtures.js";

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("it is under 3 MB compressed", () => {
  expect(execFileSync("tar", ["-czf", "-", "-C", inProject("target"), "site"], { maxBuffer: 1e8 }).length).toBeLessThan(3e6);
});

test("it counts the nodes of the program's bench", async ({ page }) => {
  await page.goto("#/saved");
  const nodes = await page.evaluate(async () => {
    const engine = await import("./engine.js");
    await engine.default();
    return engine.bench();
  });
  expect(String(execFileSync(PROGRAM, ["bench"]))).toContain(`\n${nodes} nodes`);
});

test("its Daily game has a server's answers", async ({ page, request }, info) => {
  const [{ date, engine, moves, score }, server] = [await finishDaily(page), new Server(info.outputPath("data"))];
  await server.start();
  const checked = await request.post(`${server.url}api/daily/check`, { data: { date, moves } }).finally(() => server.stop());
  expect(await checked.json()).toEqual({ engine, score, differs_at: null });
});

test("after one visit it works with no host", async ({ page, backend }) => {
  await page.goto("#/saved");
  await isKept(page);
  await backend.stop();
  await page.goto("");
  await playTurn(page);
  await button(page, "Analyse").click();
  await expect(page.locator("#review-count")).toHaveText("2 of 2");
  await link(page, "Daily").click();
  await expect(burnt(page)).toHaveCount(2);
});

test("a new version is offered, and keeps the game", async ({ page, backend }) => {
  await page.goto("");
  await playTurn(page);
  await isKept(page);
  backend.alter = (name, bytes) => {
    const changes = { "offline.js": [/keepOffline\("\d+"/, 'keepOffline("next"'], "index.html": ["<title>", "<title>New "] };
    return name in changes ? String(bytes).replace(...changes[name]) : bytes;
  };
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(notice(page)).toContainText("A new version");
  await button(page, "Reload").click();
  await expect(page).toHaveTitle(/^New /);
  await expect(burnt(page)).toHaveCount(2);
});

test("a long search holds up nothing, and ends when its view is left", async ({ page }) => {
  await page.goto("#/analysis");
  await page.locator("#seconds").selectOption("600");
  for (let searches = 0; searches < 6; searches++) {
    await expect(page.locator("#effort")).toContainText("…");
    await link(page, "Play").click();
    await expect(page.locator("#status")).toContainText("Your turn");
    await link(page, "Analysis").click();
  }
  await link(page, "Play").click();
  await playTurn(page);
});
