import { button, el, fill } from "../dom.js";
import { capitalised, clock, day, duration, number } from "../format.js";
import { fold, paged, section, tag } from "../widgets.js";
import { chartMarks } from "./marks.js";

/** Marks closer than one such part of a lane's width would overlap, so they are folded. */
const COLUMNS = 48;
/** Where marks are folded, the earliest of these roles shows. */
const ROLES = ["cause", "consequence", "harmless", "context"];

/** @param {Moment} moment */
function laneOf({ log, host }) {
  return [log || "Other output", host].filter(Boolean).join(" on ");
}

/**
 * Places each moment in a column. A failure is over in seconds after hours of quiet,
 * so distance grows with the logarithm of a gap, and moments of one second keep their order.
 * @param {Moment[]} timeline
 */
function columnsOf(timeline) {
  let distance = 0;
  const distances = timeline.map(({ seconds }, i) => {
    if (i > 0) distance += 1 + Math.log2(1 + Math.max(0, seconds - timeline[i - 1].seconds));
    return distance;
  });
  return distances.map((d) => Math.round((d / distance) * COLUMNS));
}

/**
 * A chart with a lane for each log and machine, and the same moments as a list.
 * @param {Diagnosis} report
 * @param {import("./view.js").Actions} actions
 */
export function timelineSection({ timeline }, { jump }) {
  if (timeline.length < 2) return;
  const [first, last] = [timeline[0], timeline[timeline.length - 1]];
  /** @type {Map<string, Map<number, Moment[]>>} */
  const lanes = new Map();
  columnsOf(timeline).forEach((column, i) => {
    const name = capitalised(laneOf(timeline[i]));
    const lane = lanes.get(name) ?? new Map();
    lanes.set(name, lane.set(column, [...(lane.get(column) ?? []), timeline[i]]));
  });

  const oneDay = day(first.time) === day(last.time);
  /** @param {Moment} moment */
  const when = ({ time }) => (oneDay ? clock(time) : time);
  const caption = el("ol", { class: "moments" });
  /** @param {Moment} moment */
  const describe = (moment) => fill(caption, momentRow(moment, el("span", {}, when(moment))));
  describe(timeline.find(({ role }) => role === "cause") ?? last);
  const chart = el("div");
  const moreLanes = paged(chart, [...lanes], ([name, marks]) => laneRow(name, marks, describe, jump), 10);
  const length = last.seconds - first.seconds;
  const scale = el("span", {}, length > 0 ? `${duration(length)}, not to scale` : "within one second");
  const axis = el("p", { class: "axis" }, el("span", {}, when(first)), scale, el("span", {}, when(last)));
  const legend = ROLES.filter((role) => timeline.some((moment) => moment.role === role)).map((role) => tag(role));

  const all = fold(`The ${number(timeline.length)} moments, as a list`, () => {
    const list = el("ol", { class: "moments" });
    /** @param {Moment} moment */
    const link = (moment) =>
      button(when(moment) || `line ${moment.line}`, () => jump(moment), {
        class: "link place",
        title: `${moment.file}, line ${moment.line}`,
      });
    return [list, paged(list, timeline, (moment) => momentRow(moment, link(moment)), 50)];
  });
  const hint = el("span", { class: "muted" }, "Each mark leads to its line.");
  const figure = el("figure", {}, el("p", { class: "legend" }, hint, legend), chart, axis, moreLanes, caption);
  return section("timeline", "Timeline", figure, all);
}

/**
 * @param {string} name
 * @param {Map<number, Moment[]>} columns
 * @param {(moment: Moment) => void} describe
 * @param {(place: Place) => void} jump
 */
function laneRow(name, columns, describe, jump) {
  const points = [...columns].map(([column, moments]) => {
    const [shown] = moments.sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
    return {
      kind: shown.role,
      label: `${shown.time} ${shown.meaning} ${shown.file}, line ${shown.line}`,
      x: column / COLUMNS,
      describe: () => describe(shown),
      open: () => jump(shown),
    };
  });
  return el("div", { class: "lane" }, el("span", { class: "lane-name" }, name), chartMarks(name, points));
}

/**
 * @param {Moment} moment
 * @param {Element} time
 */
function momentRow(moment, time) {
  const about = [
    laneOf(moment),
    moment.job && `job ${moment.job}`,
    moment.count > 1 && `${number(moment.count)} times`,
  ];
  return el(
    "li",
    { "data-kind": moment.role },
    time,
    tag(moment.role),
    el("p", {}, moment.meaning, " ", el("span", { class: "muted" }, about.filter(Boolean).join(", "))),
  );
}
