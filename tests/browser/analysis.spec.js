import { expect } from "@playwright/test";
import { play, square, test } from "./fixtures.js";

const RECORD = '[White "<i>Ann</i>"]\r\n\r\n1. d1-d7/g7 {<b>usual</b>} j7-h7/h5 2. g1-g5/e5\r\n';

const moves = (page) => page.locator("#moves button");
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function openFile(page, file) {
  await button(page, "Open…").click();
  await page.locator("#file").setInputFiles(file);
}

/** As a paste or a drop gives it. */
const hand = (page, type, text) =>
  page.evaluate(([type, text]) => {
    const data = new DataTransfer();
    if (type === "drop") data.items.add(new File([text], "game.txt"));
    else data.setData("text", text);
    dispatchEvent(type === "drop" ? new DragEvent(type, { dataTransfer: data }) : new ClipboardEvent(type, { clipboardData: data }));
  }, [type, text]);

test("a record is opened, varied, downloaded and opened again", async ({ page }, info) => {
  await page.goto("/#/analysis");
  await openFile(page, { name: "game.pgn", mimeType: "text/plain", buffer: Buffer.from(RECORD) });
  await expect(page.locator("#title")).toContainText("<i>Ann</i>");
  await expect(moves(page)).toHaveCount(3);
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#comment")).toHaveValue("<b>usual</b>");
  await expect(page.locator(".overlay .line")).toHaveCount(3);
  await expect(page.locator("#graph .course").first()).toHaveAttribute("d", /^M[^M]+(L[^M]+){3}$/);
  await page.getByLabel("Territory").check();
  await expect(square(page, "a2")).toHaveAttribute("data-owner", "w");

  await play(page, "a7-b7/c7");
  await expect(page.locator("#moves div")).toContainText("2. a7-b7/c7");
  await page.locator("#comment").fill("mine ]");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#save-study").click()]);
  await download.saveAs(info.outputPath("study.sgf"));
  await button(page, "Delete").click();
  await expect(moves(page)).toHaveCount(3);
  await page.reload();
  await expect(moves(page)).toHaveCount(3);

  await openFile(page, info.outputPath("study.sgf"));
  await page.locator("#moves div button").click();
  await expect(page.locator("#comment")).toHaveValue("mine ]");
  await button(page, "Undo").click();
  await expect(moves(page)).toHaveCount(3);
});

test("a drop or a paste opens from any view, and a bad one loses nothing", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("gridcell")).toHaveCount(64);
  await hand(page, "drop", RECORD);
  await expect(moves(page)).toHaveCount(3);
  await hand(page, "paste", "1. d1-d7/g7 j7-h7/g7");
  await expect(page.locator("#notice")).toContainText('move 2, "j7-h7/g7", is illegal');
  await expect(moves(page)).toHaveCount(3);
  await hand(page, "paste", "Q6q w");
  await expect(page.locator("#lines b").first()).toContainText("White wins");
});

test("a study outlasts another tab, a double click and a reload in the middle of a comment", async ({ page, context }) => {
  await page.goto("/#/analysis");
  await page.getByLabel("Engine").uncheck();
  await hand(page, "paste", "(;GM[18];W[djddgd](;B[jdieif];W[gjgehe])(;B[adbdcd]))");
  await expect(moves(page)).toHaveCount(4);
  const other = await context.newPage();
  await other.goto("/#/analysis");
  await other.getByLabel("Engine").uncheck();
  await moves(page).nth(1).click();
  await button(page, "Delete").dblclick();
  await expect(moves(page)).toHaveCount(2);
  await page.locator("#comment").fill("unfinished");
  await moves(other).last().click();
  await page.reload();
  await expect(page.locator("#comment")).toHaveValue("unfinished");
  for (const count of [2, 4]) {
    await button(page, "Undo").click();
    await expect(page.locator("#comment")).toHaveValue("");
    await expect(moves(page)).toHaveCount(count);
  }
});

test("a position is set up by hand and played on", async ({ page }) => {
  await page.goto("/#/analysis");
  await expect(page.locator("#status")).toHaveText("White to move");
  await button(page, "Set up").click();
  await expect(page.locator("#files")).toHaveValue("10");
  await button(page, "Clear").click();
  await page.locator("#ranks").fill("1");
  await page.keyboard.press("Enter");
  await square(page, "a1").click();
  await page.getByRole("radio", { name: "Black" }).check();
  await square(page, "j1").click();
  await button(page, "Analyse it").click();
  await expect(page.locator("#lines b").first()).toContainText("White wins");
  await expect(page.locator("#fen")).toHaveValue("Q8q w");
  await button(page, "Play on").click();
  await page.locator("#setup").getByRole("button", { name: "Start" }).click();
  await expect(page.locator("#status")).toContainText("Your turn");
  await play(page, "a1-b1/i1");
  await expect(page.locator("#score")).toContainText("Score 107");
});

test("a match's game opens from its standings", async ({ page }) => {
  await page.goto("/#/match");
  await expect(page.locator("#standings tr")).toHaveCount(3);
  await page.getByRole("link", { name: "Game 1" }).click();
  await expect(page.getByRole("gridcell")).toHaveCount(36);
  await expect(moves(page).first()).toBeVisible();
});

test("each margin says how far it can be trusted", async ({ page }) => {
  await page.goto("/#/analysis");
  await expect(page.locator("#lines b").first()).toContainText("%, about ");
  await hand(page, "paste", "q*1Q*/2***/1*3/1*1** w");
  await expect(page.locator("#lines button").first()).toContainText("Black wins by exactly 2d4-c4/b3");
});

test("puzzles are posed one after another, and keep their answers hidden", async ({ page }) => {
  const problem = (name, black) => `(;GM[18]SZ[8:1]GN[${name}]C[Find the best move for white.]AW[aa]AB[${black}]PL[W](;W[aabafa]TE[1]C[So it is.])(;W[aabaaa]BM[1]))`;
  await page.goto("/#/analysis");
  await expect(page.locator("#status")).toHaveText("White to move");
  await hand(page, "paste", problem("First", "ga") + problem("Second", "ha"));
  await expect(page.locator("#task")).toHaveText("Find the best move for white.");
  await expect(page.getByRole("gridcell")).toHaveCount(8);
  await page.keyboard.press("ArrowRight");
  await play(page, "a1-c1/a1");
  await expect(page.locator("#task")).toContainText("a1-c1/a1 is not the best");
  await expect(page.locator("#status")).toHaveText("White to move");
  await expect(page.locator("#moves")).toBeHidden();
  await expect(page.locator(".overlay .line")).toHaveCount(0);
  await play(page, "a1-b1/f1");
  await expect(page.locator("#task")).toHaveText("Right!");
  await expect(page.locator("#comment")).toHaveValue("So it is.");
  await button(page, "Next puzzle").click();
  await expect(page.locator("#title")).toHaveText("Second");
  await expect(page.locator("#moves")).toBeHidden();
  await button(page, "Show the answer").click();
  await expect(moves(page).first()).toHaveAttribute("aria-current", "step");
  await expect(button(page, "Next puzzle")).toBeHidden();
});
