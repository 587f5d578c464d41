import { expect } from "@playwright/test";
import { burnt, button, finishDaily, link, notice, playTurn, test } from "./fixtures.js";

const heading = (page) => page.locator("#opponent");

test("a half-played game outlasts midnight, and today's outlasts a look at it", async ({ page, backend }) => {
  await page.goto("#/daily");
  await playTurn(page);
  const yesterday = await heading(page).textContent();
  await backend.passMidnight(page);
  await page.goto("");
  await link(page, "Daily").click();
  await expect(heading(page)).toHaveText(yesterday);
  await expect(burnt(page)).toHaveCount(4);

  await button(page, "Play today's").click();
  await expect(heading(page)).not.toHaveText(yesterday);
  await playTurn(page);
  await playTurn(page);
  for (const wayBack of [link(page, "Daily"), button(page, "Play today's")]) {
    await page.locator("#history a").last().click();
    await expect(heading(page)).toHaveText(yesterday);
    await wayBack.click();
    await expect(burnt(page)).toHaveCount(6);
  }
});

test("a first move after midnight is played in the game that was on the board", async ({ page, backend }) => {
  await page.goto("#/daily");
  await expect(burnt(page)).toHaveCount(2);
  const date = (await heading(page).textContent()).slice(-10);
  await backend.passMidnight(page);
  await playTurn(page);
  await expect(page.locator("#history a")).toHaveText(`${date}unfinished after 4 moves`);
});

test("a friend who is sent the address gets a game of their own", async ({ page, browser }) => {
  await page.goto("#/daily");
  await playTurn(page);
  const friend = await browser.newPage();
  await friend.goto(page.url());
  await expect(notice(friend)).toContainText("no game at that address");
  await expect(burnt(friend)).toHaveCount(2);
  await playTurn(friend);
  await playTurn(friend);
  await friend.close();
  await page.reload();
  await expect(burnt(page)).toHaveCount(4);
});

test("a link replays a finished game, and its score is checked", async ({ page, browser }) => {
  const { score, moves } = await finishDaily(page);
  await expect(page.locator("#history a")).toContainText(`score ${score}`);
  await button(page, "Share").click();
  const [address, friend] = [await page.locator("#link").inputValue(), await browser.newPage()];
  await friend.goto(address.slice(0, -12));
  await expect(notice(friend)).toContainText("cut short");
  await expect(friend.locator("#moves button")).toHaveCount(moves.length - 1);
  await friend.goto(`${address.replaceAll("&", "&amp;")}).`);
  await expect(friend.locator("#check")).toContainText(`with Otrera's own replies. It scores ${score}.`);
  const forged = address.replace(/daily=[\d-]+/, "daily=2026-01-01");
  await friend.goto(forged);
  await expect(friend.locator("#check")).toContainText("This is not the Daily game of 2026-01-01");
  await friend.goto(forged.replace("engine=", "engine=older-"));
  await expect(friend.locator("#check")).toContainText("cannot be checked here");
  await friend.close();
});
