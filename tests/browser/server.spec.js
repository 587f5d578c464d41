// What only a server has: leaderboards, a match, limits, and ways to be absent.

import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { PROGRAM, ReverseProxy } from "./backends.js";
import { HELD, burnt, button, finishDaily, finishGame, link, moves, notice, playAny, playTurn, test } from "./fixtures.js";

/** Entries with no game behind them, which a leaderboard does not look at. */
function addEntries(backend, date, engine, scores) {
  const script = `import sqlite3, sys, random
with sqlite3.connect(sys.argv[1]) as database:
    rows = [(random.getrandbits(60), sys.argv[2], sys.argv[3], "Scorer of " + score, int(score)) for score in sys.argv[4:]]
    database.executemany("INSERT INTO entries (game, date, engine, name, score) VALUES (?, ?, ?, ?, ?)", rows)`;
  execFileSync("python3", ["-c", script, `${backend.data}/otrera.sqlite`, date, engine, ...scores.map(String)]);
}

function playMatch(folder, nodes, ...flags) {
  const engines = nodes.flatMap((count, index) => ["--engine", `name=E${index} ${PROGRAM} --threads 1 --hash 1 --nodes ${count}`]);
  execFileSync(PROGRAM, ["match", ...engines, "--out", folder, ...flags], { stdio: "ignore" });
}

test("an entry gets its rank, keeps its markup as text, and is not followed by Play again", async ({ page, backend }) => {
  const name = "<img src=x onerror=alert(1)><b>]&amp;";
  const { date, engine, score, moves: played } = await finishDaily(page);
  addEntries(backend, date, engine, [999]);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Enter the leaderboard").dblclick({ delay: 200 });
  await expect(page.locator("#standing")).toHaveText(`${name} is ranked 2 of 2.`);
  await expect(page.locator("#entries .own td")).toHaveText(["2", name, String(score), "Replay"]);
  await expect(burnt(page)).toHaveCount(played.length);
  await link(page, "Replay").last().click();
  await expect(page.locator("#title")).toContainText(name);
  await expect(moves(page)).toHaveCount(played.length);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("a score that Play again left can still be entered", async ({ page }) => {
  await finishDaily(page);
  await button(page, "Play again").click();
  await playTurn(page);
  await page.locator("#history a", { hasText: "not entered yet" }).click(HELD);
  await page.getByLabel("Your name").fill("Ann");
  await page.keyboard.press("Enter");
  await expect(page.locator("#standing")).toHaveText("Ann is ranked 1 of 1.");
});

test("a leaderboard stays fresh, repeats no row, and is the same after Back", async ({ page, backend }) => {
  const [day, rows] = [["2020-01-01", "old"], page.locator("#entries bdi")];
  addEntries(backend, ...day, Array.from({ length: 150 }, (_, index) => index));
  await page.goto("#/daily");
  await page.locator("#boards").selectOption(day.join("/"));
  await expect(rows).toHaveCount(100);
  addEntries(backend, ...day, [500, 501]);
  await button(page, "More").click(HELD);
  await expect(rows).toHaveCount(152);
  expect(new Set(await rows.allTextContents()).size).toBe(152);
  addEntries(backend, ...day, [502]);
  await expect(rows.first()).toHaveText("Scorer of 502");
  await link(page, "Saved").click();
  await page.goBack();
  await page.reload();
  await expect(rows).toHaveCount(153);
});

test("a game that an upgrade interrupted says why it cannot be entered", async ({ page, backend }) => {
  await page.goto("#/daily");
  await playTurn(page);
  await backend.restart(["--weights", "classic"]);
  await finishGame(page);
  await expect(page.locator("#upgraded")).toBeVisible();
  await expect(page.locator("#entry")).toBeHidden();
});

test("looking uses up no game, and a full server still shows its boards", async ({ page, backend }) => {
  await backend.restart(["--max-games", "1"]);
  await page.goto("#/daily");
  await expect(burnt(page)).toHaveCount(2);
  await link(page, "Play").click();
  await expect(page.getByRole("gridcell")).toHaveCount(64);
  await playTurn(page);
  addEntries(backend, "2020-01-01", "old", [7]);
  await page.goto("#/daily?day=2020-01-01/old");
  await expect(page.locator("#entries bdi")).toHaveText("Scorer of 7");
  await playAny(page);
  await expect(notice(page)).toContainText("limit of 1 games");
  await expect(burnt(page)).toHaveCount(2);
});

test("a move outlasts a restart behind a proxy, and the proxy's own absence", async ({ page, backend }) => {
  const proxy = new ReverseProxy(backend);
  await proxy.start();
  await page.goto(proxy.url);
  await playTurn(page);
  await backend.stop();
  await playAny(page);
  await expect(notice(page)).toContainText("the error 502. Trying again");
  proxy.status = 503;
  await expect(notice(page)).toContainText("the error 503. Trying again");
  await backend.start();
  await expect(burnt(page)).toHaveCount(4);
  await expect(notice(page)).toHaveCount(0);
  await proxy.stop();
  await playAny(page);
  await expect(notice(page)).toContainText("does not answer");
});

test("an address with a whole id only shows the game, until it is claimed", async ({ page, request }) => {
  const { id } = await (await request.post("api/games", { data: { daily: true } })).json();
  await page.goto(`#/daily/${id}`);
  await expect(page.locator("#status")).toHaveText("White to move");
  await expect(page.locator("[data-mark]")).toHaveCount(0);
  await page.locator("#adopt").click();
  await playTurn(page);
  expect(page.url()).not.toContain(id);
});

test("a match's game opens from its standings", async ({ page }) => {
  await page.goto("#/match");
  await expect(page.locator("#standings tr")).toHaveCount(3);
  await page.getByRole("link", { name: "Game 1" }).click();
  await expect(page.getByRole("gridcell")).toHaveCount(36);
  await expect(moves(page).first()).toBeVisible();
});

test("a match's pages keep their place, and new results keep the focus", async ({ page, backend }, info) => {
  const [folder, skips] = [info.outputPath("match"), []];
  playMatch(folder, [1, 2], "--size", "5", "--games", "104");
  await backend.restart(["--match", folder]);
  page.on("request", (request) => skips.push(...new URL(request.url()).searchParams.getAll("skip")));
  await page.goto("#/match");
  await button(page, "Older").click();
  await link(page, "Game 3").click();
  await expect(page.getByRole("gridcell")).toHaveCount(25);
  await page.goBack();
  await page.reload();
  await expect(page.locator("#games tr")).toHaveCount(4);
  await button(page, "Newer").dblclick();
  await link(page, "Game 100").focus();
  playMatch(folder, [1, 2], "--size", "5", "--games", "106");
  await expect(link(page, "Game 106")).toBeVisible();
  await expect(link(page, "Game 100")).toBeFocused();
  expect(new Set(skips)).toEqual(new Set(["0", "100"]));
});

test("a match that its SPRT ended is shown as finished", async ({ page, backend }, info) => {
  playMatch(info.outputPath("match"), [5000, 1], "--size", "6", "--games", "1000", "--sprt", "0,200");
  await backend.restart(["--match", info.outputPath("match")]);
  await page.goto("#/match");
  await expect(page.locator("#test")).toContainText("H1 accepted");
  await expect(page.locator("#played")).toHaveText(/^Finished after \d{1,3} games$/);
});
