// What Otrera 0.1.0 left in a browser and in its database.

import { expect } from "@playwright/test";
import { copyFile, readFile, rm } from "node:fs/promises";
import { inProject } from "./backends.js";
import { button, link, moves, playTurn, test } from "./fixtures.js";

/** It leaves the page closed, as an upgrade would find it. */
async function fillStorage(page) {
  const items = JSON.parse(await readFile(inProject("tests/fixtures/release-storage.json"), "utf8"));
  await page.goto("icon.svg");
  await page.evaluate((items) => Object.assign(localStorage, items), items);
}

test("the study opens with its unfinished comment and all that Undo could reach, and so does a tab's own", async ({ page }) => {
  await fillStorage(page);
  await page.evaluate(() => sessionStorage.setItem("study", JSON.stringify([{ sgf: "(;GM[18]SZ[8]PW[This tab])", node: 0 }])));
  await page.goto("#/analysis");
  await expect(page.locator("#title")).toContainText("This tab");
  await page.reload();
  await link(page, "Saved").click();
  await expect(page.locator("#saved-studies a")).toHaveCount(2);
  await page.locator("#saved-studies a").last().click();
  await expect(page.locator("#title")).toContainText("Zoë");
  await expect(page.locator("#comment")).toHaveValue("half a thought");
  await button(page, "Undo").click();
  await expect(moves(page)).toHaveCount(2);
  await moves(page).first().click();
  await expect(page.locator("#comment")).toHaveValue("first game");
});

test("the last game goes on, and the name and the leaderboard are there", { tag: "@serve" }, async ({ page, backend }) => {
  await backend.stop();
  for (const ending of ["-wal", "-shm"]) await rm(`${backend.data}/otrera.sqlite${ending}`, { force: true });
  await copyFile(inProject("tests/fixtures/format-1.sqlite"), `${backend.data}/otrera.sqlite`);
  await backend.start();
  await fillStorage(page);
  await page.goto("");
  await expect(page.locator("#last-move")).toContainText("Move 2");
  await playTurn(page);
  await page.goto("#/daily?day=2026-12-26/0.1.0-28c333fe-medium");
  await expect(page.locator("#entries bdi")).toHaveText("Penthesilea");
  await expect(page.locator("#name")).toHaveValue("Ann");
});
