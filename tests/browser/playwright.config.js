import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../target/browser",
  workers: 1,
  reporter: "list",
  // Only a hang takes this long, so no test depends on the machine's speed.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" }, reducedMotion: "reduce" },
});
