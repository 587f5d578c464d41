// A backend of its own for each test, and a page that is used as a person would use it.

import { test as base, expect } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { Server, Site } from "./backends.js";

/** Runs in the page. Requests for the route `held` wait until it is cleared, and those for `broken` get a 500. */
function installFaults() {
  const faults = (window.faults = { held: null, broken: null });
  const text = JSON.stringify({ error: "the disk is full" });
  const isBroken = async (route) => {
    while (faults.held && route.endsWith(faults.held)) await new Promise((resolve) => setTimeout(resolve, 10));
    return faults.broken && route.endsWith(faults.broken);
  };
  const [{ fetch }, { postMessage }] = [window, Worker.prototype];
  window.fetch = async (url, options) => ((await isBroken(url)) ? new Response(text, { status: 500 }) : fetch(url, options));
  Worker.prototype.postMessage = async function (question) {
    if (await isBroken(question.route)) this.dispatchEvent(new MessageEvent("message", { data: { status: 500, text, isLast: true } }));
    else postMessage.call(this, question);
  };
}

export const test = base.extend({
  backend: async ({ browserName }, use, info) => {
    const backend = info.project.name === "site" ? new Site() : new Server(info.outputPath(browserName));
    await backend.start();
    await use(backend);
    await backend.stop();
  },
  baseURL: ({ backend }, use) => use(backend.url),
  context: async ({ context }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    context.on("request", (request) => request.url().includes("http://127.0.0.1:") || faults.push(request.url()));
    await context.addInitScript(installFaults);
    await use(context);
    expect(faults).toEqual([]);
  },
});

export const setFaults = (page, faults) => page.evaluate((faults) => Object.assign(window.faults, faults), faults);

export const square = (page, name) => page.locator(`[data-square="${name}"]`);
export const marked = (page, mark) => page.locator(`[data-mark="${mark}"]`);
export const burnt = (page) => page.locator("[data-piece=burnt]");
export const moves = (page) => page.locator("#moves button");
export const notice = (page) => page.locator("#notice:visible");
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });

/** As a person clicks. Whatever the page does between the press and the release must not lose it. */
export const HELD = { delay: 100 };

export async function play(page, move) {
  const [from, ...rest] = move.split(/[-/]/);
  await expect(square(page, from)).toHaveAttribute("data-mark", "ready");
  for (const name of [from, ...rest]) await square(page, name).click();
}

/** By the first square that lights up, each time. */
export async function playAny(page) {
  for (const mark of ["ready", "step", "arrow"]) await marked(page, mark).first().click();
}

/** A move, and the computer's reply. */
export async function playTurn(page) {
  await expect(page.locator("#status")).toContainText("Your turn");
  await playAny(page);
  await expect(page.locator("#status")).toHaveText(/Your turn|Score/);
}

export async function playToTheEnd(page) {
  do await playTurn(page);
  while (!(await page.locator("#result").isVisible()));
}

/** Ends the game that was last played through its routes, which is much quicker than by clicks. */
export async function finishGame(page) {
  const game = await page.evaluate(async () => {
    const [{ ask }, { listGames }] = await Promise.all([import("./api.js"), import("./games.js")]);
    const [route, { signal }] = [`games/${(await listGames())[0].id}`, new AbortController()];
    let game = await ask(route, signal);
    while (!game.position.ending) {
      const [ply, [[from, steps]]] = [game.moves.length, Object.entries(game.position.legal)];
      const [[to, arrows]] = Object.entries(steps);
      const isComputers = game.position.turn === game.computer;
      game = await (isComputers ? ask(`${route}/reply`, signal, { ply }) : ask(`${route}/move`, signal, { ply, move: `${from}-${to}/${arrows.split(" ")[0]}` }));
    }
    return game;
  });
  await page.reload();
  await expect(page.locator("#result")).toBeVisible();
  return game;
}

export async function finishDaily(page) {
  await page.goto("#/daily");
  await playTurn(page);
  return finishGame(page);
}

/** As a paste or a drop gives it. */
export const hand = (page, type, text) =>
  page.evaluate(([type, text]) => {
    const data = new DataTransfer();
    if (type === "drop") data.items.add(new File([text], "game.txt"));
    else data.setData("text", text);
    dispatchEvent(type === "drop" ? new DragEvent(type, { dataTransfer: data }) : new ClipboardEvent(type, { clipboardData: data }));
  }, [type, text]);

/** With the engine off. */
export async function openStudy(page, text, count) {
  await page.goto("#/analysis");
  await expect(page.locator("#status")).toContainText("to move");
  await page.getByLabel("Engine").uncheck();
  await hand(page, "paste", text);
  await expect(moves(page)).toHaveCount(count);
}

export async function savedSgf(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save SGF").click()]);
  return readFile(await download.path(), "utf8");
}

/** Waits until all that the page has begun to store is stored. */
export const stored = (page) => page.evaluate(async () => (await import("./studies.js")).listStudies());
