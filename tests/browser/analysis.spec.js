import { expect } from "@playwright/test";
import { HELD, button, hand, link, moves, notice, openStudy, play, savedSgf, setFaults, square, stored, test } from "./fixtures.js";

const RECORD = '[White "<i>Ann</i>"]\r\n\r\n1. d1-d7/g7 {<b>usual</b>} j7-h7/h5 2. g1-g5/e5\r\n';
const BRANCHED = "(;GM[18];W[djddgd](;B[jdieif];W[gjgehe])(;B[adbdcd]))";

const comment = (page) => page.locator("#comment");

async function openFile(page, file) {
  await button(page, "Open…").click();
  await page.locator("#file").setInputFiles(file);
}

test("a record is opened, varied, downloaded and opened again", async ({ page }, info) => {
  await page.goto("#/analysis");
  await openFile(page, { name: "game.pgn", mimeType: "text/plain", buffer: Buffer.from(RECORD) });
  await expect(page.locator("#title")).toContainText("<i>Ann</i>");
  await expect(moves(page)).toHaveCount(3);
  await expect(page.locator(".overlay .line")).toHaveCount(3);
  await page.keyboard.press("ArrowRight");
  await expect(comment(page)).toHaveValue("<b>usual</b>");
  await expect(page.locator("#lines button")).toHaveCount(3);
  await expect(page.locator("#graph .course").first()).toHaveAttribute("d", /^M[^M]+(L[^M]+){3}$/);
  await page.getByLabel("Territory").check();
  await expect(square(page, "a2")).toHaveAttribute("data-owner", "w");

  await play(page, "a7-b7/c7");
  await expect(page.locator("#moves div")).toContainText("2. a7-b7/c7");
  await comment(page).fill("mine ]");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#save-study").click()]);
  await download.saveAs(info.outputPath("study.sgf"));
  await button(page, "Delete").click();
  await expect(moves(page)).toHaveCount(3);
  await stored(page);
  await page.reload();
  await expect(moves(page)).toHaveCount(3);

  await openFile(page, info.outputPath("study.sgf"));
  await page.locator("#moves div button", { hasText: "a7-b7/c7" }).click();
  await expect(comment(page)).toHaveValue("mine ]");
  await page.goBack();
  await expect(moves(page)).toHaveCount(3);
});

test("a view that is being left does not take the address back", async ({ page }) => {
  await openStudy(page, BRANCHED, 4);
  await button(page, "Flip").evaluate((flip) => {
    location.hash = "#/saved";
    flip.click();
  });
  await expect(page.locator("body")).toHaveAttribute("data-view", "saved");
  await expect(page).toHaveURL(/#\/saved$/);
});

test("a drop or a paste opens from any view, and a bad one loses nothing", async ({ page }) => {
  await page.goto("");
  await expect(page.getByRole("gridcell")).toHaveCount(64);
  await hand(page, "drop", RECORD);
  await expect(moves(page)).toHaveCount(3);
  await hand(page, "paste", "1. d1-d7/g7 j7-h7/g7");
  await expect(page.locator("#notice")).toContainText('move 2, "j7-h7/g7", is illegal');
  await expect(moves(page)).toHaveCount(3);
  await hand(page, "paste", "Q6q w");
  await expect(page.locator("#lines b").first()).toContainText("White wins");
});

test("a position is set up by hand and played on", async ({ page }) => {
  await page.goto("#/analysis");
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

test("each margin says how far it can be trusted", async ({ page }) => {
  await page.goto("#/analysis");
  await expect(page.locator("#lines b").first()).toContainText("%, about ");
  await hand(page, "paste", "q*1Q*/2***/1*3/1*1** w");
  await expect(page.locator("#lines button").first()).toContainText("Black wins by exactly 2d4-c4/b3");
});

test("puzzles are posed one after another, and keep their answers hidden", async ({ page }) => {
  const problem = (name, black) => `(;GM[18]SZ[8:1]GN[${name}]C[Find the best move for white.]AW[aa]AB[${black}]PL[W](;W[aabafa]TE[1]C[So it is.])(;W[aabaaa]BM[1]))`;
  await page.goto("#/analysis");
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
  await expect(comment(page)).toHaveValue("So it is.");
  await button(page, "Next puzzle").click();
  await expect(page.locator("#title")).toHaveText("Second");
  await expect(page.locator("#moves")).toBeHidden();
  await button(page, "Show the answer").click();
  await expect(moves(page).first()).toHaveAttribute("aria-current", "step");
  await expect(button(page, "Next puzzle")).toBeHidden();
});

test("each game of a file keeps its comments, all are saved, and a bad one blocks none", async ({ page }) => {
  await openStudy(page, "(;GM[18];W[djdjdj])(;GM[18]PW[Ann];W[djddgd])(;GM[18]PW[Bo];W[gjgdhd];B[adbdcd])", 1);
  await expect(page.locator("#faults")).toContainText("game 1, from line 1: move 1");
  await comment(page).fill("on the second");
  await button(page, "Next game").click(HELD);
  await expect(page.locator("#title")).toContainText("Bo");
  await comment(page).fill("a slip");
  await button(page, "Undo").click(HELD);
  await expect(comment(page)).toHaveValue("");
  await stored(page);
  await page.reload();
  await expect(page.locator("#game-number")).toHaveValue("3");
  expect(await savedSgf(page)).toMatch(/PW\[Ann\]C\[on the second\][^]*PW\[Bo\]/);
  await expect(notice(page)).toContainText("lacks 1 game");
  await button(page, "Previous game").click(HELD);
  await expect(comment(page)).toHaveValue("on the second");
});

test("two tabs that change one study both keep their work", async ({ page, context }) => {
  await openStudy(page, BRANCHED, 4);
  const other = await context.newPage();
  await other.goto("#/analysis");
  await moves(other).last().click();
  await comment(other).fill("theirs");
  await stored(other);
  await comment(page).pressSequentially("mine");
  await expect(notice(page)).toContainText("your change is in a copy");
  for (const [tab, text] of [[page, "mine"], [other, "theirs"]]) {
    await stored(tab);
    await tab.reload();
    await expect(comment(tab)).toHaveValue(text);
  }
  await link(page, "Saved").click();
  await expect(page.locator("#saved-studies a")).toHaveCount(2);
});

test("a comment that is being typed outlasts a slow reply, a dropped file and a reload", async ({ page }) => {
  await openStudy(page, BRANCHED, 4);
  await moves(page).first().click();
  await setFaults(page, { held: "record/edit" });
  await play(page, "g10-g9/g8");
  await comment(page).pressSequentially("before the reply, ");
  await setFaults(page, { held: null });
  await expect(moves(page)).toHaveCount(5);
  await page.keyboard.type("and after");
  await hand(page, "drop", RECORD);
  await expect(moves(page)).toHaveCount(3);
  await page.goBack();
  await page.reload();
  await expect(page.locator("#moves [aria-current]")).toContainText("g10-g9/g8");
  await expect(comment(page)).toHaveValue("before the reply, and after");
});

test("after a comment, a held click on another move is taken", async ({ page }) => {
  await openStudy(page, BRANCHED, 4);
  for (const index of [0, 2, 1]) {
    await moves(page).nth(index).click(HELD);
    await comment(page).pressSequentially(`on ${index}`);
  }
  const sgf = await savedSgf(page);
  for (const node of ["W[djddgd]C[on 0]", "B[jdieif]C[on 1]", "B[adbdcd]C[on 2]"]) expect(sgf).toContain(node);
});

test("a double click deletes one move, and Undo and Redo go back and forth", async ({ page }) => {
  await openStudy(page, BRANCHED, 4);
  await moves(page).nth(2).click();
  await comment(page).fill("stays with its move");
  await moves(page).nth(1).click();
  await button(page, "Delete").dblclick(HELD);
  await expect(moves(page)).toHaveCount(2);
  await moves(page).last().click();
  await expect(comment(page)).toHaveValue("stays with its move");
  for (const [name, count] of [["Undo", 4], ["Redo", 2]]) {
    await button(page, name).click();
    await expect(moves(page)).toHaveCount(count);
  }
  await button(page, "Start").press("Enter");
  await expect(button(page, "Start")).toBeDisabled();
  await expect(button(page, "Start")).toBeFocused();
});

test("a review names the worst move and the better one, and is kept", async ({ page }) => {
  await openStudy(page, "Q6q w\n1. a1-b1/c1 h1-g1/h1", 2);
  await setFaults(page, { held: "review" });
  await button(page, "Review").click();
  await expect(page.locator("#review-count")).toHaveText("0 of 2…");
  await setFaults(page, { held: null });
  await expect(page.locator("#review-count")).toHaveText("2 of 2");
  await page.getByRole("button", { name: "White's worst" }).click(HELD);
  await expect(page.locator("#account-text")).toHaveText(/^1\. a1-b1\/c1\?\? lost 100%; better was a1-\w1\/\w1$/);
  await expect(page.locator(".overlay .better")).toHaveCount(1);

  await stored(page);
  await page.addInitScript(() => (window.faults.held = "review"));
  await page.reload();
  await expect(moves(page).first()).toHaveText("1. a1-b1/c1??");
  const sgf = await savedSgf(page);
  expect(sgf).toMatch(/W\[aabaca\]C\[[^\]]*Lost 100%\. Better: a1-[^\]]*\]BM\[2\]/);
  await button(page, "Try it").click();
  await expect(page.locator("#moves div [aria-current]")).toContainText("1. a1-");
  await hand(page, "drop", sgf);
  await expect(moves(page).first()).toHaveText("1. a1-b1/c1?? ✎");
});
