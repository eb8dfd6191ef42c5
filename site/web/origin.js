import { el } from "./dom.js";

/** @param {explain.Origin} origin */
function link({ file, line, url, tag }) {
  const label = `${file.slice(file.lastIndexOf("/") + 1)}:${line}`;
  return el("a", { href: url, target: "_blank", rel: "noreferrer", title: `${file} at ${tag}` }, label);
}

/**
 * Where in HTCondor's source a line comes from.
 * @param {explain.Origin | null | undefined} origin
 */
export function printedBy(origin) {
  if (!origin) return;
  const { program, first, last, exits, also } = origin;
  return el(
    "p",
    { class: "origin muted" },
    `Printed by ${program || "HTCondor"} in `,
    el("code", {}, origin.function),
    `, releases ${first === last ? first : `${first} to ${last}`}${exits ? ", just before it stops" : ""}: `,
    link(origin),
    also.flatMap((other) => [" or ", link(other)]),
  );
}
