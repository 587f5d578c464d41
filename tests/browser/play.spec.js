import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { PROGRAM } from "./backends.js";
import { HELD, burnt, button, hand, link, marked, moves, notice, play, playAny, playToTheEnd, playTurn, setFaults, square, test } from "./fixtures.js";

async function startCustom(page, start, computer) {
  await page.goto("");
  await page.getByRole("button", { name: "Custom" }).click();
  await page.locator("#start").selectOption("");
  await page.locator("#start-text").fill(start);
  await page.locator("#computer").selectOption(computer);
  await page.getByRole("button", { name: "Start", exact: true }).click();
}

test("a whole easy game by clicks scores what the solver counts", async ({ page }, info) => {
  await page.goto("");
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
  await page.goto("");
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
  await page.getByRole("button", { name: "Take back" }).click();
  await expect(burnt(page)).toHaveCount(0);
});

test("a turn can be taken back before its reply is shown", async ({ page }) => {
  await page.goto("");
  await play(page, "c1-c5/c1");
  await expect(page.locator("#status")).toHaveText("Otrera is thinking…");
  await page.getByRole("button", { name: "Take back" }).click();
  await expect(page.locator("#last-move")).toContainText("White begins");
});

test("a turn is played by the keyboard alone", async ({ page }) => {
  await page.goto("");
  await expect(marked(page, "ready")).toHaveCount(4);
  await button(page, "Undo").focus();
  const keys = "Tab ArrowUp ArrowUp Enter ArrowRight Enter Escape ArrowLeft Enter ArrowUp Space ArrowRight Enter";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await expect(burnt(page)).toHaveCount(2);
  await expect(square(page, "a4")).toHaveAccessibleName(/a4, white amazon/);
  await expect(square(page, "b4")).toHaveAccessibleName("b4, burnt");
  await expect(square(page, "b4")).toBeFocused();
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

test("a second drag corrects the first, and fires no arrow", async ({ page }) => {
  await page.goto("");
  await expect(marked(page, "ready")).toHaveCount(4);
  await square(page, "f1").dragTo(square(page, "f5"));
  await expect(square(page, "f1")).toHaveAttribute("data-mark", "arrow");
  await square(page, "f5").dragTo(square(page, "f3"));
  await expect(square(page, "f3")).toHaveAttribute("data-piece", "white");
  // It could shoot at e4, but not land there.
  await square(page, "f3").dragTo(square(page, "e4"));
  await expect(square(page, "f3")).toHaveAttribute("data-mark", "chosen");
  await expect(burnt(page)).toHaveCount(0);
  await square(page, "f5").click(HELD);
  await expect(page.locator("#last-move")).toContainText("Move 2");
  await expect(square(page, "f5")).toHaveAttribute("data-piece", "burnt");
});

test("a game outlasts a reload and a tap on a level, and is listed", async ({ page }) => {
  await page.goto("");
  await playTurn(page);
  await page.reload();
  await expect(burnt(page)).toHaveCount(2);
  await page.locator("#medium").click(HELD);
  await expect(page.getByRole("gridcell")).toHaveCount(100);
  await playTurn(page);
  await page.locator("#unfinished a").click(HELD);
  await expect(page.getByRole("gridcell")).toHaveCount(64);
  await expect(burnt(page)).toHaveCount(2);

  await link(page, "Saved").click();
  const games = page.locator("#saved-games a");
  await expect(games).toHaveText([/^Otrera, easy, 8×8unfinished after 2 moves/, /^Otrera, medium, 10×10/]);
  await page.getByRole("button", { name: "Remove" }).first().dblclick(HELD);
  await expect(games).toHaveCount(1);
  await page.reload();
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(games).toHaveCount(2);
  await page.getByRole("button", { name: "Remove" }).last().click();
  await button(page, "Delete these for good").click();
  await expect(page.locator("#removed li")).toHaveCount(0);
  await games.click();
  await expect(burnt(page)).toHaveCount(2);
});

test("a move is stored even if its view is left before the backend answers", async ({ page }) => {
  await page.goto("");
  await playTurn(page);
  await setFaults(page, { broken: "/move" });
  await playAny(page);
  await expect(notice(page)).toContainText("Trying again");
  await page.evaluate(() => {
    location.hash = "#/saved";
    window.faults.broken = null;
  });
  await expect(async () => {
    await page.goto("#/saved");
    await page.goto("#/play");
    await expect(burnt(page)).toHaveCount(4, { timeout: 3000 });
  }).toPass();
});

test("an address that is cut short still leads to a game", async ({ page }) => {
  for (const address of ["#/play/new/10/bla", "#/play/new/7%C3%9"]) {
    await page.goto(address);
    await expect(notice(page)).toContainText("describes no game");
    await expect(marked(page, "ready")).toHaveCount(4);
  }
});

test("a double click takes back one turn", async ({ page }) => {
  await page.goto("");
  await playTurn(page);
  await playTurn(page);
  await button(page, "Take back").dblclick({ delay: 200 });
  await expect(burnt(page)).toHaveCount(2);
  await playTurn(page);
  await expect(burnt(page)).toHaveCount(4);
});

test("pasted text that is no game leaves the game where it is", async ({ page }) => {
  await page.goto("");
  await playTurn(page);
  const address = page.url();
  await hand(page, "paste", "see you at 5, in room 3/12");
  await expect(notice(page)).toContainText("No game found");
  expect(page.url()).toBe(address);
});

test("the keyboard's focus goes to the board after Start, and stays on Undo", async ({ page }) => {
  await page.goto("");
  await expect(marked(page, "ready")).toHaveCount(4);
  await page.locator("#custom").press("Enter");
  await button(page, "Start").press("Enter");
  await expect(page.getByRole("gridcell")).toHaveCount(100);
  await expect(square(page, "a1")).toBeFocused();
  await square(page, "a4").press("Enter");
  await button(page, "Undo").press("Enter");
  await expect(button(page, "Undo")).toBeDisabled();
  await expect(button(page, "Undo")).toBeFocused();
});

test("a fault in the backend is tried again, and then explained", async ({ page }) => {
  await page.goto("");
  await setFaults(page, { broken: "/move" });
  await play(page, "c1-c5/c1");
  await expect(notice(page)).toContainText("The disk is full. Trying again…");
  await expect(square(page, "c1")).toHaveAttribute("data-mark", "ready");
  await expect(page.locator("#notice-text")).toHaveText("The disk is full.");
  await setFaults(page, { broken: "/reply" });
  await play(page, "c1-c5/c1");
  await expect(page.locator("#status")).toHaveText("Otrera could not move.");
  await setFaults(page, { broken: null });
  await page.locator("#retry").click();
  await expect(burnt(page)).toHaveCount(2);
});

test("a move from a stale tab is refused aloud, and the tab catches up", async ({ page, context }) => {
  await page.goto("");
  await playTurn(page);
  const other = await context.newPage();
  await other.goto(page.url());
  await playTurn(other);
  for (const mark of ["ready", "step", "arrow"]) await marked(page, mark).last().click();
  await expect(notice(page)).toContainText("Your move was not played. The game has changed");
  await expect(burnt(page)).toHaveCount(4);
});

test("a link shows a game to a friend, who cannot move in it", async ({ page, browser }) => {
  await startCustom(page, "7x5", "");
  await playAny(page);
  await expect(page.locator("#last-move")).toContainText("Move 1");
  await button(page, "Share").click();
  const friend = await browser.newPage();
  await friend.goto(await page.locator("#link").inputValue());
  await expect(moves(friend)).toHaveCount(1);
  await expect(friend.getByRole("gridcell")).toHaveCount(35);
  await friend.close();
});
