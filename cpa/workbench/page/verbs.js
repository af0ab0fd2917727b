// The start of the page that lists the workspace's verbs.

import { addressOf, call } from "./api.js";
import { button, byId, h, render } from "./dom.js";
import { counted, formatCount, toTheMinute } from "./words.js";

const COLUMNS_AFTER_VERB = 7;
const ROWS_AT_A_TIME = 100; // thousands would hold up each key in the search box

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

/** The verbs that have `sought` in them: first that verb itself, and then those that begin so. */
function matching(verbs, sought) {
  const rank = ({ verb }) => Number(verb !== sought) + Number(!verb.startsWith(sought));
  return verbs.filter(({ verb }) => verb.includes(sought)).sort((a, b) => rank(a) - rank(b));
}

function wideRow(...contents) {
  return h("tr", { key: " " }, h("td.faint", { colSpan: 1 + COLUMNS_AFTER_VERB }, contents));
}

function drawTable(verbs, mostRows = ROWS_AT_A_TIME) {
  const sought = byId("search").value.trim().toLowerCase();
  const found = matching(verbs, sought);
  const showMore = () => {
    drawTable(verbs, mostRows + ROWS_AT_A_TIME);
    byId("verbs").rows[mostRows].querySelector("a")?.focus();
  };
  render(
    byId("verbs"),
    found.slice(0, mostRows).map(verbRow),
    found.length === 0 && wideRow(`No verb has “${sought}”.`),
    found.length > mostRows &&
      wideRow(
        `These are the first ${formatCount(mostRows)} of ${counted(found.length, "verb")}. `,
        button("small", { onclick: showMore }, "Show more"),
      ),
  );
}

async function start() {
  try {
    const { verbs, annotator } = await call("verbs");
    byId("summary").textContent = summary(verbs, annotator);
    byId("search").oninput = () => {
      drawTable(verbs);
      document.querySelector("main").scrollTop = 0; // where the best match is
    };
    drawTable(verbs);
  } catch (error) {
    byId("summary").textContent = error.message;
    byId("summary").className = "problem";
  }
}

const started = start();
byId("search").onkeydown = async ({ key }) => {
  if (key !== "Enter") return;
  await started; // a verb may be typed while a large workspace is still being read
  byId("verbs").querySelector("a")?.click();
};
