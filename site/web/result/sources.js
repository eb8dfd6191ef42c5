import { button, el } from "../dom.js";
import { count, number, span } from "../format.js";
import { fold, paged, section, table } from "../widgets.js";

/** @param {Diagnosis["warnings"]} items */
function warningList(items) {
  const list = el("ul");
  return [list, paged(list, items, ({ file, text }) => el("li", {}, file && `${file}: `, text), 3)];
}

/**
 * What was skipped, cut or noticed in the input. A secret gets a box of its own, and what lost nothing a quiet one.
 * @param {Diagnosis} report
 * @param {() => void} save
 */
export function warnings({ warnings: all }, save) {
  const [secrets, notices] = ["secret", "notice"].map((wanted) => all.filter(({ kind }) => kind === wanted));
  const others = all.filter(({ kind }) => kind !== "secret" && kind !== "notice");
  const advice = [
    "Replies and links made here leave it out. Before you send the logs themselves, ",
    button("save a redacted copy", save, { class: "link" }),
    ".",
  ];
  return [
    secrets.length > 0 &&
      el(
        "div",
        { class: "notice", id: "secrets", role: "note" },
        el("strong", {}, "This input holds a secret."),
        warningList(secrets),
        el("p", {}, advice),
      ),
    others.length > 0 && el("div", { class: "notice", id: "warnings", role: "note" }, warningList(others)),
    notices.length > 0 && el("div", { class: "notice quiet", id: "notices", role: "note" }, warningList(notices)),
  ];
}

/**
 * @param {Diagnosis} report
 * @param {import("./view.js").Actions} actions
 * @param {() => void} save
 */
export function sourcesSection({ sources, counts }, { jump }, save) {
  if (sources.length === 0) return;
  const logs = () =>
    table("Logs found in the input", sources, [
      { title: "File", cell: (source) => button(source.file, () => jump(source), { class: "link" }) },
      { title: "Log", cell: (source) => source.log },
      { title: "Machine", cell: (source) => source.host },
      { title: "Version", cell: (source) => source.version },
      { title: "Time", cell: (source) => span(source.first, source.last) },
      { title: "Records", cell: (source) => number(source.records), numeric: true },
    ]);
  const prose = counts.prose_lines > 0 ? `, and ${count(counts.prose_lines, "line")} of other text` : "";
  return section(
    "sources",
    "What was read",
    fold(`${count(counts.records, "record")}, ${number(counts.recognised)} of them recognised${prose}`, logs),
    el("p", {}, button("Save the input redacted…", save, { id: "save" })),
  );
}
