// A server of its own for each test, and a page that is played as a person would play it.

import { test as base, expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PROGRAM = process.env.OTRERA ?? inProject("target/debug/otrera");

class Server {
  port = "0";

  constructor(data) {
    this.data = data;
  }

  async start() {
    const flags = ["--port", this.port, "--data", this.data, "--threads", "1", "--match", inProject("tests/fixtures/match-1")];
    this.child = spawn(PROGRAM, ["serve", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
    this.url = String(await once(this.child.stdout, "data")).trim();
    this.port = new URL(this.url).port;
  }

  async kill() {
    this.child.kill("SIGKILL");
    await once(this.child, "exit");
  }
}

export const test = base.extend({
  server: async ({ browserName }, use, info) => {
    const server = new Server(info.outputPath(browserName));
    await server.start();
    await use(server);
    await server.kill();
  },
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, server }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on("request", (request) => request.url().includes(server.url) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const square = (page, name) => page.locator(`[data-square="${name}"]`);
export const marked = (page, mark) => page.locator(`[data-mark="${mark}"]`);

export async function play(page, move) {
  const [from, ...rest] = move.split(/[-/]/);
  await expect(square(page, from)).toHaveAttribute("data-mark", "ready");
  for (const name of [from, ...rest]) await square(page, name).click();
}

/** By the first square that lights up, each time. */
export async function playToTheEnd(page) {
  for (;;) {
    await expect(page.locator("#status")).toHaveText(/Your turn|Score/);
    if (await page.locator("#result").isVisible()) return;
    for (const mark of ["ready", "step", "arrow"]) await marked(page, mark).first().click();
  }
}
