import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { PROGRAM, marked, play, playToTheEnd, square, test } from "./fixtures.js";

const burnt = (page) => page.locator("[data-piece=burnt]");

async function startCustom(page, start, computer) {
  await page.goto("/");
  await page.getByRole("button", { name: "Custom" }).click();
  await page.locator("#start").selectOption("");
  await page.locator("#start-text").fill(start);
  await page.locator("#computer").selectOption(computer);
  await page.getByRole("button", { name: "Start", exact: true }).click();
}

test("a whole easy game by clicks scores what the solver counts", async ({ page }, info) => {
  await page.goto("/");
  await expect(page.getByRole("gridcell")).toHaveCount(64);
  await playToTheEnd(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#save-game").click()]);
  await download.saveAs(info.outputPath("game.sgf"));
  const solve = (position) => JSON.parse(execFileSync(PROGRAM, ["solve", position, "--json", "--threads", "1"]));
  const solution = solve(info.outputPath("game.sgf"));
  // A side that is stuck before separation has no moves, and the other's are counted with it as a wall.
  const walled = solution.position.replaceAll(solution.winner === "white" ? "q" : "Q", "*");
  const left = (solution.separated ? solution : solve(walled)).moves_left;
  const [white, black] = [left.white[0], left.black[0]];
  const score = solution.winner === "white" ? 100 + white - black : white;
  await expect(page.locator("#score")).toContainText(`Score ${score}:`);
  await expect(page.locator("#verdict")).toHaveText(solution.winner === "white" ? "You win!" : "Otrera wins");
});

test("Undo takes the amazon back until the arrow flies", async ({ page }) => {
  await page.goto("/");
  await expect(marked(page, "ready")).toHaveCount(4);
  await square(page, "c1").click();
  await expect(marked(page, "step")).toHaveCount(15);
  await square(page, "c5").click();
  await expect(square(page, "c5")).toHaveAttribute("data-piece", "white");
  await expect(square(page, "c1")).toHaveAttribute("data-mark", "arrow");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(square(page, "c1")).toHaveAttribute("data-piece", "white");
  await expect(marked(page, "arrow")).toHaveCount(0);
  await play(page, "c1-c5/c1");
  await expect(burnt(page)).toHaveCount(2);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await page.getByRole("button", { name: "Take back a turn" }).click();
  await expect(burnt(page)).toHaveCount(0);
});

test("a turn can be taken back before its reply is shown", async ({ page }) => {
  await page.goto("/");
  const reply = page.waitForResponse("**/reply");
  await play(page, "c1-c5/c1");
  await reply;
  await page.getByRole("button", { name: "Take back a turn" }).click();
  await expect(page.locator("#last-move")).toContainText("White begins");
});

test("a turn is played by the keyboard alone", async ({ page }) => {
  await page.goto("/");
  await expect(marked(page, "ready")).toHaveCount(4);
  await page.getByRole("link", { name: "Match" }).focus();
  const keys = "Tab ArrowUp ArrowUp Enter ArrowRight Enter Escape ArrowLeft Enter ArrowUp Space ArrowRight Enter";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await expect(burnt(page)).toHaveCount(2);
  await expect(square(page, "a4")).toHaveAccessibleName(/a4, white amazon/);
  await expect(square(page, "b4")).toHaveAccessibleName("b4, burnt");
  await expect(square(page, "b4")).toBeFocused();
});

test("an amazon can be dragged", async ({ page }) => {
  await page.goto("/");
  await expect(marked(page, "ready")).toHaveCount(4);
  await square(page, "f1").dragTo(square(page, "f5"));
  await expect(square(page, "f5")).toHaveAttribute("data-piece", "white");
  await expect(square(page, "f1")).toHaveAttribute("data-mark", "arrow");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test("a turn is played by touch, and nothing is wider than the screen", async ({ page }) => {
    await page.goto("/");
    await expect(marked(page, "ready")).toHaveCount(4);
    for (const name of ["c1", "c5", "d5"]) await square(page, name).tap();
    await expect(burnt(page)).toHaveCount(2);
    for (const [view, sign] of [["Daily", "#boards option"], ["Analysis", "#lines button"], ["Match", "#games a"]]) {
      await page.getByRole("link", { name: view }).tap();
      await expect(page.locator(sign).first()).toBeAttached();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});

test("a game outlasts a reload, and a move outlasts the server's absence", async ({ page, server }) => {
  await page.goto("/");
  await play(page, "c1-c5/c1");
  await expect(burnt(page)).toHaveCount(2);
  await page.reload();
  await expect(burnt(page)).toHaveCount(2);
  await page.goto("/");
  await expect(burnt(page)).toHaveCount(2);
  await server.kill();
  for (const mark of ["ready", "step", "arrow"]) await marked(page, mark).first().click();
  await expect(page.locator("#notice")).toContainText("does not answer");
  await server.start();
  await expect(burnt(page)).toHaveCount(4);
  await expect(page.locator("#notice")).toBeHidden();
});

test("a Daily entry with markup in its name stays text, and can be replayed", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)><b>]&amp;";
  await page.goto("/#/daily");
  await expect(burnt(page)).toHaveCount(2);
  await playToTheEnd(page);
  const [score] = (await page.locator("#score").textContent()).match(/\d+/);
  const plies = await burnt(page).count();
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: "Enter the leaderboard" }).click();
  await expect(page.locator("#entries td")).toHaveText(["1", name, score, "Replay"]);
  await expect(page.locator("#entry")).toBeHidden();
  await page.getByRole("link", { name: "Replay" }).click();
  await expect(page.locator("#title")).toContainText(name);
  await expect(page.locator("#moves button")).toHaveCount(plies);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("the count shades the regions and explains a dead end", async ({ page }) => {
  await startCustom(page, "*Q**q2/1*1**** w", "");
  await expect(page.locator("#verdict")).toHaveText("Black wins");
  await expect(page.locator("[data-region]")).toHaveCount(4);
  await expect(page.locator(".badge")).toHaveText(["1", "2"]);
  await expect(page.locator("#counts")).toContainText("has 2 squares but only 1 move");
});

test("a custom game names a bad size, and lets the computer begin", async ({ page }) => {
  await startCustom(page, "30", "white");
  await expect(page.locator("#setup-error")).toHaveText("Each side must be from 4 to 25.");
  await page.locator("#start-text").fill("7x5");
  await page.keyboard.press("Enter");
  await expect(page.locator("#status")).toHaveText("Your turn: pick a black amazon.");
  await expect(burnt(page)).toHaveCount(1);
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "g1");
});
