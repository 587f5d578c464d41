import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./backends.js";

export default defineConfig({
  outputDir: "../../target/browser",
  // Most of a test's time is spent waiting.
  workers: 3,
  fullyParallel: true,
  reporter: "list",
  // Only a hang takes this long, so no test depends on the machine's speed.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: { executablePath: CHROMIUM }, reducedMotion: "reduce" },
  projects: [
    { name: "serve", testIgnore: "site.spec.js" },
    { name: "site", testIgnore: "server.spec.js", grepInvert: /@serve/ },
  ],
});
