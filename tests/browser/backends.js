// The programs that the tests run, and the two ways to serve the page:
// `otrera serve`, and the static site under a sub-path. Also a proxy for the first.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PROGRAM = process.env.OTRERA ?? inProject("target/debug/otrera");
export const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";
export const FIREFOX = process.env.FIREFOX ?? "/usr/bin/firefox-esr";

const DAY_MILLISECONDS = 86_400_000;
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

export class Server {
  port = "0";
  flags = ["--match", inProject("tests/fixtures/match-1")];
  env = process.env;

  constructor(data) {
    this.data = data;
  }

  async start() {
    const flags = ["--port", this.port, "--data", this.data, "--threads", "1", ...this.flags];
    this.child = spawn(PROGRAM, ["serve", ...flags], { stdio: ["ignore", "pipe", "ignore"], env: this.env });
    this.url = `${String(await once(this.child.stdout, "data")).trim()}/`;
    this.port = new URL(this.url).port;
  }

  async stop() {
    if (this.child.kill("SIGKILL")) await once(this.child, "exit");
  }

  async restart(flags = this.flags) {
    await this.stop();
    this.flags = flags;
    await this.start();
  }

  async passMidnight() {
    // `faketime` itself would stay between us and the server, and be killed in its place.
    const library = String(execFileSync("faketime", ["-m", "-f", "+0", "printenv", "LD_PRELOAD"])).trim();
    this.env = { ...process.env, LD_PRELOAD: library, FAKETIME: "+1d", DONT_FAKE_MONOTONIC: "1" };
    await this.restart();
  }
}

class Host {
  async start() {
    this.server = createServer((question, reply) => this.answer(question, reply)).listen(0, "127.0.0.1");
    await once(this.server, "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}${this.path}`;
  }

  async stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

export class Site extends Host {
  path = "/games/otrera/";
  /** A test may change a file on its way. */
  alter = (name, bytes) => bytes;

  async answer({ url }, reply) {
    const name = url.startsWith(this.path) ? url.slice(this.path.length) || "index.html" : "none";
    const bytes = await readFile(inProject(`target/site/${name}`)).catch(() => null);
    reply.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    reply.end(bytes && this.alter(name, bytes));
  }

  passMidnight(page) {
    return page.clock.setSystemTime(Date.now() + DAY_MILLISECONDS);
  }
}

/** While its server is away it answers in HTML, as nginx does. */
export class ReverseProxy extends Host {
  path = "/";
  status = 502;

  constructor(target) {
    super();
    this.target = target;
  }

  answer(question, reply) {
    const { method, headers, url: path } = question;
    const onward = request({ host: "127.0.0.1", port: this.target.port, method, headers, path, agent: false }, (answer) => {
      answer.on("error", () => reply.destroy()).pipe(reply.writeHead(answer.statusCode, answer.headers));
    });
    onward.on("error", () => (reply.headersSent ? reply.destroy() : reply.writeHead(this.status).end("<html><h1>Bad Gateway</h1></html>")));
    reply.on("close", () => onward.destroy());
    question.pipe(onward);
  }
}
