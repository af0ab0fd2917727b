// A line's text, wherever it is shown.

import { h } from "./dom.js";
import { state } from "./state.js";

export const readingOf = (line) => (state.shown.readings ?? state.latest.readings)?.lines[line.at];

export function pieces(line, side) {
  const found = readingOf(line)?.[side] ?? [[line[side], ""]];
  return found.map(([text, style]) => h(["span", ...style.split(" ").filter(Boolean)].join("."), null, text));
}

export const node = (line) => h("span.node", null, line.node);

export const kwic = (line) => [
  h("span.left", null, h("bdi", { dir: "ltr" }, pieces(line, "left"))),
  h("span.right", null, node(line), pieces(line, "right")),
];

/** A line that is only to be read, or ticked. */
export function quotedLine(line, label, box) {
  const title = line.left + line.node + line.right;
  return h(box ? "label.line.quoted" : "div.line.quoted", { key: line.id, title }, box, h("span.label", null, label), kwic(line));
}
