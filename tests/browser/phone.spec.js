import { expect } from "@playwright/test";
import { burnt, button, link, marked, moves, openStudy, square, test } from "./fixtures.js";

for (const [posture, viewport] of Object.entries({ upright: { width: 360, height: 640 }, sideways: { width: 667, height: 320 } })) {
  test.describe(`on a phone held ${posture}`, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test("the board fits, is legible, and is played by touch", async ({ page }) => {
      await page.goto("");
      await expect(marked(page, "ready")).toHaveCount(4);
      await expect(page.locator("#board")).toBeInViewport({ ratio: 1 });
      await expect(page.locator("#status")).toBeInViewport({ ratio: 1 });
      const label = await page.locator(".files span").first().evaluate((span) => getComputedStyle(span).fontSize);
      expect(parseFloat(label)).toBeGreaterThanOrEqual(12);
      for (const name of ["c1", "c5", "d5"]) await square(page, name).tap();
      await expect(burnt(page)).toHaveCount(2);
      for (const [view, sign] of [["Daily", "[data-square=j10]"], ["Analysis", "#lines button"], ["Saved", "#saved-games a"]]) {
        await link(page, view).tap();
        await expect(page.locator(sign).first()).toBeVisible();
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
      }
    });

    test("a dialog's buttons are in view", async ({ page }) => {
      await page.goto("");
      await page.getByRole("button", { name: "Custom" }).tap();
      await expect(button(page, "Start")).toBeInViewport({ ratio: 1 });
    });

    test("the board stays in view while the moves are stepped through", async ({ page }) => {
      await openStudy(page, "1. d1-d7/g7 j7-h7/h5 2. g1-g5/e5", 3);
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      await button(page, "Forward").tap();
      await expect(page.locator("#board")).toBeInViewport({ ratio: 1 });
      await moves(page).last().tap();
      await expect(burnt(page)).toHaveCount(3);
      await expect(page.locator("#board")).toBeInViewport({ ratio: 1 });
    });
  });
}
