// The list of the workspace's verbs.

import { addressOf, call } from "./api.js";
import { $, fill, h } from "./dom.js";
import { counted, number } from "./words.js";

function row({ verb, lines, labelled, without_pattern: outside, patterns, others, to_adjudicate: disputes, changed, problem }) {
  if (problem) return h("tr", { key: verb }, h("th", { scope: "row" }, verb), h("td.problem", { colSpan: 6 }, problem));
  const team = Object.entries(others).map(([name, count]) => `${name} ${number(count)}`).join(", ");
  return h(
    "tr", { key: verb },
    h("th", { scope: "row" }, h("a", { href: addressOf(verb) }, verb)),
    h("td", null, h("progress", { value: labelled / lines, ariaLabel: `Lines of ${verb} labelled` }), ` ${number(labelled)} of ${number(lines)}`),
    h("td.number", null, patterns ? number(patterns) : "no entry"),
    h("td.number", null, outside ? number(outside) : ""),
    h("td", null, team),
    h("td.number", null, disputes ? number(disputes) : ""),
    h("td.faint", null, changed.slice(0, "2000-01-01 00:00".length)),
  );
}

try {
  const { verbs, annotator } = await call("verbs"), done = verbs.filter((own) => own.lines && own.labelled === own.lines);
  const draw = () => fill($("verbs"), verbs.filter((own) => own.verb.includes($("search").value.trim().toLowerCase())).map(row));
  $("summary").textContent = `${counted(verbs.length, "verb")}, ${number(done.length)} fully labelled${annotator ? ` by ${annotator}` : ""}`;
  $("search").oninput = draw;
  $("search").onkeydown = (event) => event.key === "Enter" && $("verbs").querySelector("a")?.click();
  draw();
} catch (error) {
  Object.assign($("summary"), { textContent: error.message, className: "problem" });
}
