import { el, fill, svg } from "../dom.js";
import { clock, day, number } from "../format.js";
import { field, paged, section, select } from "../widgets.js";
import { chartMarks } from "./marks.js";

/** @typedef {{attempt: number, request: number, readings: explain.MemorySample[]}} Run */

/** More labels of requests than this would overlap. The caption still gives them all. */
const MAX_LABELS = 3;

/** @param {explain.MemorySample[]} readings */
function peak(readings) {
  return readings.reduce((most, { mb }) => Math.max(most, mb), 0);
}

/**
 * @param {Job} job
 * @returns {Run[]} Its attempts that have readings.
 */
function runsOf({ attempts, memory }) {
  const runs = attempts.map(({ number: attempt, memory_request_mb: request }) => ({
    attempt,
    request,
    readings: memory.filter((reading) => reading.attempt === attempt),
  }));
  return runs.filter(({ readings }) => readings.length > 0);
}

/**
 * Plots a job's memory use against its requests, starting with the job that came closest to one.
 * @param {Diagnosis} report
 * @param {import("./view.js").Actions} actions
 */
export function memorySection(report, { jump }) {
  /** @param {Job} job */
  const pressure = (job) =>
    Math.max(...runsOf(job).map(({ request, readings }) => request && peak(readings) / request));
  const jobs = report.jobs
    .filter(({ memory }) => memory.length > 1 && peak(memory) > 0)
    .map((job) => ({ job, pressure: pressure(job) }))
    .sort((a, b) => b.pressure - a.pressure)
    .map(({ job }) => job);
  if (jobs.length === 0) return;
  const figure = el("figure", { class: "memory" }, plot(jobs[0], jump));
  const chooser = select(jobs.slice(0, 200).map((job) => [job.id, `${job.id} (${number(peak(job.memory))} MB)`]));
  chooser.addEventListener("change", () => fill(figure, plot(jobs[chooser.selectedIndex], jump)));
  const controls = jobs.length > 1 && el("div", { class: "controls" }, field("Job", chooser));
  return section("memory", "Memory use", controls, figure);
}

/**
 * Gives each run the same width, since one of a minute may follow one of days. Positions run from 0 to 1.
 * @param {Run[]} runs
 */
function layOut(runs) {
  const top = 1.15 * Math.max(...runs.map(({ request, readings }) => Math.max(request, peak(readings))));
  return runs.map(({ request, readings }, index) => {
    /** @param {number} part Of the run's width. */
    const x = (part) => (index + part) / runs.length;
    const start = readings[0].seconds;
    const length = readings[readings.length - 1].seconds - start;
    const points = readings.map((reading, i) => {
      const elapsed = length > 0 ? (reading.seconds - start) / length : i / Math.max(1, readings.length - 1);
      return { reading, x: x(0.03 + 0.94 * elapsed), y: 1 - reading.mb / top };
    });
    return { request, left: x(0), right: x(1), level: 1 - request / top, points };
  });
}

/** @param {number} part A percentage lets the plot stretch while its text does not. */
const percent = (part) => `${100 * part}%`;

/** @type {(name: string, x1: number, y1: number, x2: number, y2: number) => Element} */
const line = (name, x1, y1, x2, y2) =>
  svg("line", { class: name, x1: percent(x1), y1: percent(y1), x2: percent(x2), y2: percent(y2) });

/** @param {ReturnType<typeof layOut>} panels */
function drawing(panels) {
  const changes = panels.filter(({ request }, i) => request > 0 && request !== panels[i - 1]?.request);
  const labels = (panels.length > MAX_LABELS && changes.length > 1 ? [] : changes).map(({ request, left, level }, i) =>
    svg(
      "text",
      { x: percent(left), y: percent(level), dx: 4, dy: -6 },
      `${i ? "" : "Requested: "}${number(request)} MB`,
    ),
  );
  const lines = panels.flatMap(({ request, left, right, level, points }) => [
    left > 0 && line("divider", left, 0, left, 1),
    request > 0 && line("request", left, level, right, level),
    ...points.slice(1).map(({ x, y }, i) => line("use", points[i].x, points[i].y, x, y)),
  ]);
  return svg("svg", { "aria-hidden": "true" }, line("baseline", 0, 1, 1, 1), lines, labels);
}

/**
 * @param {Job} job
 * @param {Run[]} runs
 */
function caption(job, runs) {
  /** @param {Run} run */
  const sentence = ({ attempt, request, readings }) => {
    const who = job.attempts.length > 1 ? `Attempt ${attempt} of job ${job.id}` : `Job ${job.id}`;
    const against =
      request > 0 ? `, against a request of ${number(request)} MB` : "; these logs do not give its request";
    return el("p", {}, `${who} peaks at ${number(peak(readings))} MB in these readings${against}.`);
  };
  const list = el("div");
  const more = paged(list, runs, sentence, 3);
  const scale = runs.length > 1 && "Each attempt is drawn equally wide. ";
  return el(
    "figcaption",
    {},
    list,
    more,
    el("p", { class: "muted" }, scale, "A job can use more between two readings."),
  );
}

/**
 * @param {Job} job
 * @param {(place: Place) => void} jump
 */
function plot(job, jump) {
  const runs = runsOf(job);
  const panels = layOut(runs);
  const [first, last] = [job.memory[0], job.memory[job.memory.length - 1]];
  /** @param {explain.MemorySample} reading */
  const words = ({ time, mb }) => `${day(first.time) === day(last.time) ? clock(time) : time}, ${number(mb)} MB`;
  const readout = el("p", { class: "muted readout" }, "Each point leads to its line.");
  const points = panels
    .flatMap(({ points }) => points)
    .map(({ reading, x, y }) => {
      const label = `${words(reading)}: ${reading.file}, line ${reading.line}`;
      return { kind: "reading", label, x, y, describe: () => fill(readout, label), open: () => jump(reading) };
    });
  const marks = chartMarks(`Readings of job ${job.id}`, points);
  const axis = el("p", { class: "axis" }, el("span", {}, words(first)), el("span", {}, words(last)));
  return [el("div", { class: "plot" }, drawing(panels), marks), axis, readout, caption(job, runs)];
}
