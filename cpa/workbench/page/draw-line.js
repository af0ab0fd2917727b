// A line's text, wherever it is shown.

import { h } from "./dom.js";
import { state } from "./state.js";

/** A line's slots and its departure from its pattern, if the worker has reported them. */
export function readingOf(line) {
  const report = state.shown.readings ?? state.latest.readings;
  return report?.lines[line.position];
}

/** What a piece's colour and underlining stand for, in words. */
function nameOfPiece(classNames) {
  const names = classNames.split(" ").filter(Boolean);
  return names.map((name) => (name === "off" ? "(departs)" : name.replace("-", " "))).join(" ");
}

/** The "left" or "right" context, in pieces that are coloured and tagged by their slots. */
export function colouredContext(line, side) {
  const pieces = readingOf(line)?.[side] ?? [[line[side], ""]];
  return pieces.map(([text, classNames]) => {
    const selector = ["span", ...classNames.split(" ").filter(Boolean)].join(".");
    return h(selector, { classes: { slot: classNames }, title: nameOfPiece(classNames) }, text);
  });
}

/** The use of the verb. */
export function nodeWord(line) {
  return h("span.node", null, line.node);
}

/** The line as a key word in context: two halves, which meet at the verb. */
export function kwic(line) {
  return [
    h("span.left", null, h("bdi", { dir: "ltr" }, colouredContext(line, "left"))),
    h("span.right", null, nodeWord(line), colouredContext(line, "right")),
  ];
}

/** A line outside the list, which is only to be read, or ticked if it has a `checkbox`. */
export function quotedLine(line, label, checkbox = null) {
  const selector = checkbox ? "label.line.quoted" : "div.line.quoted";
  const title = line.left + line.node + line.right;
  return h(selector, { key: line.id, title }, checkbox, h("span.label", null, label), kwic(line));
}
