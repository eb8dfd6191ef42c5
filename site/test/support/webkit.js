// Puppeteer cannot drive WebKit. This speaks WebDriver to WebKitGTK, and offers the part of Puppeteer that Tab uses.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const KEYS = { Control: "\uE009", Escape: "\uE00C", F9: "\uE039" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Tries until it gets something, and returns that. */
async function poll(attempt, patience) {
  for (const deadline = Date.now() + patience; Date.now() < deadline; await setTimeout(50)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`WebKit: gave up after ${patience} ms`);
}

async function send(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
}

export async function launchWebKit(driverPath, xvfbPath) {
  // Without -noreset, Xvfb restarts when one test's browser leaves, and drops the next if that is just connecting.
  // The driver then waits for ever, and only the browser's stderr says why.
  const screen = spawn(xvfbPath, ["-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(screen.stdout, "data");
  const env = {
    ...process.env,
    DISPLAY: `:${Number(display)}`,
    GDK_BACKEND: "x11",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const port = await freePort();
  const driver = spawn(driverPath, [`--port=${port}`], { env, stdio: ["ignore", "ignore", "inherit"] });
  const address = `http://127.0.0.1:${port}`;
  return {
    async newPage() {
      await poll(() => send("GET", `${address}/status`).catch(() => false), 90_000);
      const capabilities = { alwaysMatch: { timeouts: { script: 90_000 } } };
      const { sessionId } = await send("POST", `${address}/session`, { capabilities });
      const page = new Page(`${address}/session/${sessionId}`);
      await page.setViewport({ width: 1200, height: 900 });
      return page;
    },
    close() {
      driver.kill();
      screen.kill();
    },
  };
}

class Page {
  #patience = 0;

  constructor(session) {
    this.session = session;
    const keys = (key, ...types) => {
      const actions = types.map((type) => ({ type, value: KEYS[key] ?? key }));
      return this.#post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    };
    this.keyboard = {
      down: (key) => keys(key, "keyDown"),
      up: (key) => keys(key, "keyUp"),
      press: (key) => keys(key, "keyDown", "keyUp"),
    };
  }

  #post(command, body = {}) {
    return send("POST", `${this.session}/${command}`, body);
  }

  setDefaultTimeout(milliseconds) {
    this.#patience = milliseconds;
  }

  setViewport({ width, height }) {
    return this.#post("window/rect", { width, height });
  }

  goto(url) {
    return this.#post("url", { url });
  }

  close() {
    return send("DELETE", this.session);
  }

  evaluate(run, ...args) {
    return this.#post("execute/sync", { script: `return (${run})(...arguments)`, args });
  }

  waitForFunction(check, _options, ...args) {
    return poll(() => this.evaluate(check, ...args), this.#patience);
  }

  async waitForSelector(selector, { visible = false } = {}) {
    const find = (selector, visible) => {
      const element = document.querySelector(selector);
      return (!visible || element?.getClientRects().length > 0) && element;
    };
    const element = await this.waitForFunction(find, {}, selector, visible);
    return {
      click: () => this.#post(`element/${element[ELEMENT]}/click`),
      uploadFile: (...paths) => this.#post(`element/${element[ELEMENT]}/value`, { text: paths.join("\n") }),
      evaluate: (run, ...args) => this.evaluate(run, element, ...args),
    };
  }

  async $eval(selector, run, ...args) {
    return (await this.waitForSelector(selector)).evaluate(run, ...args);
  }

  $$eval(selector, run) {
    return this.evaluate(`(selector) => (${run})([...document.querySelectorAll(selector)])`, selector);
  }
}
