// The explainer's entry point: it joins the input, the engine and the result.
import { button, byId, el } from "./dom.js";
import { Cancelled, Crashed, Engine } from "./engine.js";
import { reason } from "./format.js";
import { current, forgetResults, go } from "./history.js";
import { InputForm } from "./input/form.js";
import { loadLibrary, sampleOf } from "./library/library.js";
import { siteURL } from "./library/links.js";
import { isFiltered, NO_FILTER } from "./result/filters.js";
import { headline, ResultView } from "./result/view.js";
import { startRouter } from "./router.js";
import { say, setState, showProgress } from "./status.js";

const engine = new Engine();
const form = new InputForm(inputChanged, say);
const result = new ResultView(byId("result", HTMLElement), form);
const library = loadLibrary();
const started = Promise.all([library, engine.call("ready")]);

/** Counts requests, so that only the latest is shown. */
let turn = 0;
let engineBusy = false;
let latestFilter = NO_FILTER;

function abandon() {
  if (engineBusy) engine.cancel();
  engineBusy = false;
  return ++turn;
}

/**
 * @param {import("./result/filters.js").Filter} filter
 * @param {number} [delay] In milliseconds.
 */
async function analyse(filter, delay = 0) {
  const mine = abandon();
  latestFilter = filter;
  const inputs = form.list();
  if (inputs.length === 0) {
    result.clear();
    return setState("ready", "Nothing to read yet. Paste a log or choose files.");
  }
  setState("working", "Reading…");
  await Promise.allSettled([started, pause(delay)]);
  if (mine !== turn) return;
  const total = inputs.reduce((sum, { blob }) => sum + blob.size, 0);
  try {
    await library;
    engineBusy = true;
    /** @type {Answer<Diagnosis>} */
    const answer = await engine.call("analyse", { ...filter, siteURL }, inputs, (bytes) => showProgress(bytes, total));
    if (mine !== turn) return;
    engineBusy = false;
    const show = result.prepare(answer.result, inputs, filter);
    await pause();
    if (mine !== turn) return;
    show();
    setState("done", el("span", { class: "visually-hidden" }, headline(answer.result)));
  } catch (error) {
    if (mine !== turn || error instanceof Cancelled) return;
    engineBusy = false;
    if (error instanceof Crashed || !isFiltered(filter)) return fail(error);
    result.refuseFilter(reason(error));
    setState("done");
  }
}

/** Lets the page take input and draw. */
function pause(milliseconds = 0) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function retryButton() {
  return button("Read it again", () => analyse(current.filter), { class: "link" });
}

/** @param {unknown} error */
function fail(error) {
  result.clear();
  const what =
    error instanceof Crashed
      ? `The engine stopped: ${reason(error)}. It has been restarted, and your input is still here. `
      : `The input was not analysed: ${reason(error)}. `;
  setState("failed", what, retryButton());
  engine.call("ready").catch((again) => again instanceof Crashed && cannotStart(again));
}

/** @param {unknown} error */
function cannotStart(error) {
  setState(
    "failed",
    `The engine cannot start: ${reason(error)}. It needs a browser of 2023 or later, with WebAssembly on.`,
  );
}

/** @param {number} delay */
function inputChanged(delay) {
  forgetResults();
  analyse(NO_FILTER, delay);
  if (current.sample || current.page) go("#", { filter: NO_FILTER });
}

/** @param {import("./history.js").Visit} visit */
function explain({ sample, filter }) {
  const [, id = "", index = 0] = /^#try=([\w-]+)(?:\/(\d+))?/.exec(sample) ?? [];
  const text = sampleOf(id, Number(index)) ?? "";
  const analysis = form.showSample(text) || filter !== latestFilter ? analyse(filter) : undefined;
  if (sample && !text) say(`This copy has no sample for the article ${id}.`);
  return analysis;
}

byId("cancel", HTMLButtonElement).addEventListener("click", () => {
  abandon();
  result.clear();
  setState("ready", "Cancelled. Your input is still here. ", retryButton());
});

for (const example of document.querySelectorAll("[data-example]")) {
  example.addEventListener("click", () => library.then(() => go(`#try=${example.getAttribute("data-example")}`)));
}

library.then(() => startRouter({ engine, result, explain }));
started.then(() => {
  if (turn > 0) return;
  document.body.dataset.state = "ready";
  form.takeEarlyInput();
}, cannotStart);
