import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, describe, it } from "node:test";
import puppeteer from "puppeteer-core";
import { onDisk } from "./logs.js";
import { launchWebKit } from "./webkit.js";

export const PATIENCE = Number(process.env.PATIENCE ?? (process.env.FULL_SIZE ? 600 : 90)) * 1000;

function find(setting, names) {
  const candidates = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env[setting] ?? candidates.find(existsSync);
  assert.ok(found, `found no ${names.join(" or ")} on PATH: install it, or set ${setting} to its path`);
  return found;
}

export function launch(name, { dark = false } = {}) {
  if (name === "webkit") return launchWebKit(find("WEBKIT_DRIVER", ["WebKitWebDriver"]), find("XVFB", ["Xvfb"]));
  if (name === "chromium") {
    const args = [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      `--blink-settings=preferredColorScheme=${dark ? 0 : 1}`,
    ];
    if (process.getuid?.() === 0) args.push("--no-sandbox");
    return puppeteer.launch({
      executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
      args,
    });
  }
  const extraPrefsFirefox = {
    // Puppeteer would turn this off, and so be laxer about file:// than a user's Firefox.
    "security.fileuri.strict_origin_policy": true,
    // After Back, a busy Firefox may ask for /favicon.ico of its own accord, though the page names its icon.
    "browser.chrome.guess_favicon": false,
    "layout.css.prefers-color-scheme.content-override": dark ? 0 : 1,
  };
  return puppeteer.launch({
    browser: "firefox",
    executablePath: find("FIREFOX", ["firefox-esr", "firefox"]),
    extraPrefsFirefox,
  });
}

/**
 * Defines tests once for each browser. Each gets a new tab. Except in WebKit, whose driver cannot watch
 * for them, it fails on any uncaught error, any breach of the page's policy and any request to another host.
 */
export function inEachBrowser(define, { browsers = ["chromium", "firefox"], ...options } = {}) {
  for (const name of browsers.filter((name) => process.env.BROWSERS?.split(",").includes(name) ?? true)) {
    describe(name, () => {
      let browser;
      before(async () => {
        browser = await launch(name, options);
      });
      after(() => browser?.close());
      const test = (title, body) =>
        it(title, async () => {
          const tab = new Tab(await browser.newPage());
          try {
            if (name !== "webkit") await tab.watch();
            await body(tab);
            assert.deepEqual(tab.errors, []);
            assert.deepEqual(
              tab.requests.filter((url) => !/^(file:|http:\/\/127\.0\.0\.1:)/.test(url)),
              [],
            );
          } finally {
            await tab.page.close();
          }
        });
      define(test, name);
    });
  }
}

export class Tab {
  errors = [];
  requests = [];
  /** The types of the browser's own questions, each of which was answered with yes. */
  questions = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
  }

  async watch() {
    this.page.on("pageerror", (error) => this.errors.push(error.message));
    this.page.on("console", (message) => message.text().startsWith("policy:") && this.errors.push(message.text()));
    this.page.on("request", (request) => /^(blob|data):/.test(request.url()) || this.requests.push(request.url()));
    this.page.on("dialog", (dialog) => {
      this.questions.push(dialog.type());
      dialog.accept();
    });
    await this.page.setViewport({ width: 1200, height: 900 });
    await this.page.evaluateOnNewDocument(() => {
      addEventListener("securitypolicyviolation", (e) => console.log(`policy: ${e.violatedDirective} ${e.blockedURI}`));
    });
  }

  async open(url) {
    await this.page.goto(url);
    await this.page.waitForSelector("body:not([data-state=loading])");
  }

  state() {
    return this.page.evaluate(() => document.body.dataset.state);
  }

  /** Waits for the analysis to end, and for the annotated log if there is one. */
  async settled(expected = "done") {
    await this.page.waitForSelector("body:not([data-state=working]):not(:has(#log[aria-busy]))");
    assert.equal(await this.state(), expected, await this.text("#status"));
  }

  /** Sets a control's value, as a script would. */
  set(selector, value, event = "input") {
    const set = (control, value, event) => {
      control.value = value;
      control.dispatchEvent(new Event(event, { bubbles: true }));
      return document.body.dataset.state;
    };
    return this.page.$eval(selector, set, value, event);
  }

  async paste(text) {
    assert.equal(await this.set("#paste", text), "working");
    await this.settled();
  }

  /** Presses a key with Control held. */
  async control(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  /** Pastes as a person does: by the clipboard, wherever the focus is. */
  async pasteByKeys(text) {
    // WebKit lets a page write to the clipboard only in answer to a key or a click.
    await this.page.evaluate((text) => {
      window.written = new Promise((resolve) => {
        addEventListener("keydown", () => resolve(navigator.clipboard.writeText(text)), { once: true });
      });
    }, text);
    await this.page.keyboard.press("F9");
    await this.page.evaluate(() => window.written);
    await this.control("v");
  }

  value(selector) {
    return this.page.$eval(selector, (control) => control.value);
  }

  /** Waits until a function, run in the page, returns true. */
  until(check, ...args) {
    return this.page.waitForFunction(check, {}, ...args);
  }

  back() {
    return this.page.evaluate(() => history.back());
  }

  async choose(files) {
    const before = await this.text("#added");
    await (await this.page.waitForSelector("#files")).uploadFile(...onDisk(files).paths);
    await this.page.waitForFunction((before) => document.querySelector("#added").textContent !== before, {}, before);
  }

  async add(files) {
    await this.choose(files);
    await this.settled();
  }

  async click(selector) {
    await (await this.page.waitForSelector(selector, { visible: true })).click();
  }

  async text(selector) {
    return (await this.page.waitForSelector(selector)).evaluate((element) => element.textContent);
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((element) => element.textContent));
  }

  /** Waits until an element's text matches. */
  async sees(selector, pattern) {
    const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector)?.textContent ?? "");
    await this.page.waitForFunction(matches, {}, selector, pattern.source).catch(async () => {
      assert.match((await this.texts(selector))[0] ?? `(no ${selector})`, pattern);
    });
  }

  onFirstScreen(selector) {
    return this.page.$eval(selector, (element) => element.getBoundingClientRect().bottom + scrollY <= innerHeight);
  }

  verdicts() {
    return this.page.$$eval("[data-verdict]", (all) => all.map((element) => element.dataset.verdict));
  }

  /** Presses a copy button, and returns what it gave the clipboard. */
  async copy(selector, press = () => this.click(selector)) {
    await (await this.page.waitForSelector(selector)).evaluate((button) => {
      const { writeText } = Clipboard.prototype;
      let given;
      window.copied = undefined;
      navigator.clipboard.writeText = (text) => {
        given = text;
        return writeText.call(navigator.clipboard, text);
      };
      // The button says so only for a moment, which a busy machine could miss.
      new MutationObserver(() => {
        if (button.textContent === "Copied") window.copied = given;
      }).observe(button, { childList: true });
    });
    await press();
    await this.until(() => window.copied);
    return this.page.evaluate(() => window.copied);
  }
}
