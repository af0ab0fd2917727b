// The entry beside the lines. A click on a pattern labels the chosen lines with it.

import { $, button, fill, h } from "./dom.js";
import { inList } from "./draw-detail.js";
import { editorView } from "./draw-editor.js";
import { kindOf } from "./draw-list.js";
import { addPattern, adopt, beginSplit, edit } from "./editing.js";
import { labelByMouse, offerFor } from "./labelling.js";
import { chosenLines, isCurrent, numberOf, state, valueOf } from "./state.js";
import { tallies } from "./tallies.js";
import { moveToGroup } from "./view.js";
import { OUTSIDE, counted, number } from "./words.js";

function markedNumber() {
  const lines = chosenLines();
  return state.marked ?? numberOf(state.typed?.text ?? (lines.length === 1 ? valueOf(lines[0]) || offerFor(lines[0]) : ""));
}

function tally(label, counts) {
  const labelled = counts.get(label) ?? 0, { coverage } = state.latest;
  const all = isCurrent(coverage) && state.entry.patterns.length ? coverage.counts[label] : undefined;
  const title = all === undefined ? "Lines with this label" : `${labelled} labelled, of ${all} with the unlabelled lines that the entry gives it`;
  return h("span.tally.faint", { title }, number(labelled), all !== undefined && ` / ${number(all)}`);
}

function item(pattern, at, marked, counts) {
  const { number: label, text, implicature, secondary = [], notes = [], problems = [], meaning } = pattern;
  const slips = problems.filter((problem) => !problem.warning).map((problem) => problem.message), mayEdit = meaning && !state.book.blind;
  return h(
    "div.pattern", { key: `${at} ${label} ${meaning}`, is: { current: label === marked } },
    button("give", { ariaLabel: `Label as ${label}: ${text}`, title: implicature, onclick: inList(() => labelByMouse(label)) },
      h("span.badge", null, label),
      h("span", null, h("span.text", null, text),
        (implicature || secondary.length > 0) && h("span.gloss.faint", null, [implicature, ...secondary].filter(Boolean).join(" · ")),
        notes.length > 0 && h("span.gloss.faint", null, `Note: ${notes.join(" · ")}`),
        slips.length > 0 && h("span.gloss.problem", null, `⚠ ${slips.join("; ")}`))),
    h("div.side", null, tally(label, counts),
      mayEdit && button("small", { ariaLabel: `Edit pattern ${label}`, onclick: () => edit(pattern) }, "Edit"),
      mayEdit && state.shown.advice?.splits.includes(label)
        && button("small.hint", { ariaLabel: `Split pattern ${label}`, title: "Its lines fall into groups that are far apart", onclick: () => beginSplit(pattern) }, "Split?")),
  );
}

/** The drafts of this view at a glance, since the list shows only one or two at a time. */
function drafts() {
  const groups = state.groups.filter(({ draft }) => draft && !draft.isAdopted);
  return groups.length > 0 && h("div", { key: "drafts", id: "drafts" }, h("h3", null, groups[0].draft.has_entry ? "Gaps" : "Drafts"), groups.map((group) => h(
    "div.pattern.draft", { key: group.key },
    button("give", { title: "Go to its lines", onclick: inList(() => moveToGroup(group)) },
      h("span", null, h("span.text", null, group.draft.text), h("span.gloss.faint", null, [group.draft.has_entry && kindOf(group.draft), group.draft.implicature].filter(Boolean).join(" · ")))),
    h("div.side", null, h("span.tally.faint", null, counted(group.lines.length, "line")),
      button("small", { ariaLabel: `Adopt ${group.draft.text}`, onclick: () => adopt(group) }, "Adopt…")),
  )));
}

function entryView() {
  const { patterns } = state.entry, marked = markedNumber(), counts = tallies().byNumber;
  const outside = Object.entries(OUTSIDE).map(([label, text]) => ({ number: label, text }));
  return [
    h("div.bar", { key: "bar" }, h("h2", null, "Entry"), h("small.faint", null, "Click a pattern to label"), h("span.spacer"),
      state.book && !state.book.blind && button("", { onclick: addPattern }, "New pattern")),
    h("div.scroll", { key: "patterns", id: "patterns" },
      state.book && !patterns.length && !state.book.blind && h("p.advice", null,
        "There is no entry yet. The lines are grouped by meaning, and each group has a draft. Adopt one, put its wording right, and confirm its lines."),
      patterns.map((pattern, at) => item(pattern, at, marked, counts)),
      drafts()),
    h("div", { key: "outside", id: "outside" }, outside.map((own, at) => item(own, at, marked, counts))),
  ];
}

export function drawEntry(reveal) {
  $("entry").classList.toggle("editing", Boolean(state.editor));
  fill($("entry"), state.editor ? editorView() : entryView());
  // Not after a click, when the mouse is about to choose again.
  if (["cursor", "group", "list", "top"].includes(reveal)) $("patterns")?.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  if (reveal === "editor") {
    $("pattern-text").focus();
    $("pattern-text").setSelectionRange($("pattern-text").value.length, $("pattern-text").value.length);
  }
}
