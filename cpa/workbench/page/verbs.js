// The start of the page that lists the workspace's verbs.

import { addressOf, call } from "./api.js";
import { byId, h, render } from "./dom.js";
import { counted, formatCount, toTheMinute } from "./words.js";

const COLUMNS_AFTER_VERB = 7;

function countCell(count, ifNone = "") {
  return h("td.number", null, count > 0 ? formatCount(count) : ifNone);
}

/** The table's row for a verb's `Progress`; see workspace/labels/team.py. */
function verbRow(progress) {
  const { verb, lines, labelled, problem } = progress;
  if (problem) {
    const problemCell = h("td.problem", { colSpan: COLUMNS_AFTER_VERB }, problem);
    return h("tr", { key: verb }, h("th", { scope: "row" }, verb), problemCell);
  }
  const bar = h("progress", { value: labelled / lines, ariaLabel: `Lines of ${verb} labelled` });
  const team = Object.entries(progress.others).map(
    ([name, count]) => `${name} ${formatCount(count)}`,
  );
  return h(
    "tr",
    { key: verb },
    h("th", { scope: "row" }, h("a", { href: addressOf(verb) }, verb)),
    h("td", null, progress.status),
    h("td", null, bar, ` ${formatCount(labelled)} of ${formatCount(lines)}`),
    countCell(progress.patterns, "no entry"),
    countCell(progress.without_pattern),
    h("td", null, team.join(", ")),
    countCell(progress.to_adjudicate),
    h("td.faint", null, toTheMinute(progress.changed)),
  );
}

function summary(verbs, annotator) {
  const finished = verbs.filter(({ lines, labelled }) => lines > 0 && labelled === lines);
  const text = `${counted(verbs.length, "verb")}, ${formatCount(finished.length)} fully labelled`;
  return annotator ? `${text} by ${annotator}` : text;
}

function drawTable(verbs) {
  const sought = byId("search").value.trim().toLowerCase();
  const matching = verbs.filter(({ verb }) => verb.includes(sought));
  const noMatch = h("td.faint", { colSpan: 1 + COLUMNS_AFTER_VERB }, `No verb has “${sought}”.`);
  render(byId("verbs"), matching.length > 0 ? matching.map(verbRow) : h("tr", null, noMatch));
}

try {
  const { verbs, annotator } = await call("verbs");
  byId("summary").textContent = summary(verbs, annotator);
  byId("search").oninput = () => drawTable(verbs);
  byId("search").onkeydown = (event) => {
    if (event.key === "Enter") byId("verbs").querySelector("a")?.click();
  };
  drawTable(verbs);
} catch (error) {
  byId("summary").textContent = error.message;
  byId("summary").className = "problem";
}
