// The entry beside the lines. A click on a pattern labels the chosen lines with it; or, while the
// editor is open, edits that pattern.

import { counts } from "./counts.js";
import { dismissGap, toggleWarning } from "./dismissing.js";
import { button, byId, h, render, spacer } from "./dom.js";
import { sketchView } from "./draw-sketch.js";
import { addPattern, adoptDraft, beginSplit, editPattern } from "./editor.js";
import { orderByFrequency } from "./entry-changes.js";
import { fromList, moveToGroup } from "./input.js";
import { labelChosenByMouse } from "./labelling.js";
import {
  chosenLines,
  countModelLabelled,
  dismissedGaps,
  hasOpenDraft,
  isForCurrentEntry,
  numberOf,
  offeredLabelOf,
  valueOf,
} from "./lookups.js";
import { showBeside } from "./sketch.js";
import { state } from "./state.js";
import {
  NO_PATTERN_LABELS,
  counted,
  formatCount,
  joinWithDots,
  kindOfDraft,
  modelLabelled,
} from "./words.js";

const NO_ENTRY_YET =
  "There is no entry yet. The lines are grouped by meaning, and each group has a draft. " +
  "Adopt one, put its wording right, and confirm its lines.";

/** Draws the side pane. For `reveal`, see state.js. */
export function drawEntry(reveal) {
  const isSketch = state.side === "sketch";
  const sketch = isSketch && h("div.scroll", { key: "sketch", id: "sketch" }, sketchView());
  render(byId("entry"), topBar(), sketch || entryView());
  if (["cursor", "group", "list", "top", "editor"].includes(reveal)) {
    byId("patterns")?.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }
}

function mayEdit() {
  return Boolean(state.session) && !state.session.blind;
}

function topBar() {
  const ordering = {
    title: "Renumber the patterns, the most frequent first",
    onclick: orderByFrequency,
  };
  const mayOrder = mayEdit() && state.entry.patterns.length > 1;
  const sideButton = (side, text, title) => {
    const ariaPressed = String(state.side === side);
    return button("tab", { title, ariaPressed, onclick: () => showBeside(side) }, text);
  };
  return h(
    "div.bar",
    { key: "bar" },
    h(
      "nav",
      { ariaLabel: "Beside the lines" },
      sideButton("entry", "Entry", "The patterns"),
      mayEdit() && sideButton("sketch", "Sketch", "What the verb combines with in these lines"),
    ),
    spacer(),
    mayOrder && button("", ordering, "By frequency…"),
    mayEdit() && button("", { onclick: addPattern }, "New pattern"),
  );
}

function entryView() {
  const { patterns } = state.entry;
  const highlighted = highlightedNumber();
  const item = (pattern, index) => patternItem(pattern, index, pattern.number === highlighted);
  // `u` and `x` are drawn as patterns that have no fingerprint.
  const nonPatterns = Object.entries(NO_PATTERN_LABELS).map(([number, text]) => ({ number, text }));
  const use = state.editor ? "Click a pattern to edit it" : "Click a pattern to label with it";
  return [
    patterns.length > 0 && h("small.use.faint", null, use),
    h(
      "div.scroll",
      { key: "patterns", id: "patterns" },
      mayEdit() && patterns.length === 0 && h("p.advice", null, NO_ENTRY_YET),
      patterns.map((pattern, index) => [item(pattern, index), warningsOf(pattern)]),
      draftList(),
      dismissedList(),
    ),
    h("div", { key: "outside", id: "outside" }, nonPatterns.map(item)),
  ];
}

/** The pattern that is being edited, was just changed, is being typed, or is that of the one chosen line. */
function highlightedNumber() {
  if (state.editor) return state.editor.seen?.number ?? "";
  if (state.justChanged?.number) return state.justChanged.number;
  if (state.input.typed) return numberOf(state.input.typed.text);
  const lines = chosenLines();
  if (lines.length !== 1) return "";
  return numberOf(valueOf(lines[0]) || offeredLabelOf(lines[0]));
}

function patternItem(pattern, index, isHighlighted) {
  const { number, text, implicature, fingerprint } = pattern;
  const labelling = {
    ariaLabel: `Label as ${number}: ${joinWithDots([text, implicature])}`,
    onclick: fromList(() => labelChosenByMouse(number)),
  };
  const editing = { disabled: !fingerprint, onclick: () => editPattern(pattern) };
  const properties = {
    ...(state.editor ? editing : labelling),
    ariaCurrent: String(isHighlighted),
  };
  return h(
    "div.pattern",
    { key: `${index} ${number} ${fingerprint}`, classes: { current: isHighlighted } },
    button("give", properties, h("span.badge", null, number), patternText(pattern)),
    h("div.side", null, lineCount(number), fingerprint && mayEdit() && editButtons(pattern)),
  );
}

function warningsOf({ number }) {
  const warnings = state.editorial.warnings ?? [];
  return warnings.filter((each) => each.number === number && !each.isDismissed).map(warningItem);
}

function warningItem(warning) {
  const { number, other, message, isDismissed } = warning;
  const name = isDismissed ? "Bring back" : "Dismiss";
  const toggling = {
    ariaLabel: `${name} the warning about patterns ${number} and ${other}`,
    onclick: () => toggleWarning(warning),
  };
  const text = h("span.spacer", null, `Pattern ${number}: ${message}.`);
  return h("div.finding", { key: `warning ${number} ${other}` }, text, button("small", toggling, name));
}

/** The gaps and the warnings that are dismissed, each of which can be brought back. */
function dismissedList() {
  const gaps = dismissedGaps();
  const warnings = (state.editorial.warnings ?? []).filter((warning) => warning.isDismissed);
  if (gaps.length + warnings.length === 0) return null;
  const gapItem = (gap) => {
    const bringing = {
      ariaLabel: `Bring back ${gap.text}`,
      onclick: () => dismissGap(gap, { bringBack: true }),
    };
    const text = joinWithDots([gap.text, counted(gap.positions.length, "line")]);
    return h("div.finding", null, h("span.spacer", null, text), button("small", bringing, "Bring back"));
  };
  return h(
    "details",
    { key: "dismissed", id: "dismissed" },
    h("summary", null, `${formatCount(gaps.length + warnings.length)} dismissed`),
    gaps.map(gapItem),
    warnings.map(warningItem),
  );
}

function patternText({ text, implicature, secondary = [], notes = [], problems = [] }) {
  const implicatures = joinWithDots([implicature, ...secondary]);
  const errors = problems.filter((problem) => !problem.warning).map((problem) => problem.message);
  return h(
    "span",
    null,
    h("span.text", null, text),
    implicatures && h("span.gloss.meaning", null, implicatures),
    notes.length > 0 && h("span.gloss.faint", null, `Note: ${joinWithDots(notes)}`),
    errors.length > 0 && h("span.gloss.problem", null, `⚠ ${errors.join("; ")}`),
  );
}

/**
 * How many lines have a pattern's label; and once coverage is known, how many it has in all. The
 * lines that a search found are counted apart.
 */
function lineCount(number) {
  const found = counts().foundByNumber.get(number) ?? 0;
  const labelled = (counts().byNumber.get(number) ?? 0) - found;
  const { coverage } = state.latest;
  const hasCoverage = isForCurrentEntry(coverage) && state.entry.patterns.length > 0;
  const total = hasCoverage ? coverage.counts[number] : undefined;
  let text = formatCount(labelled);
  let title = `${labelled} labelled`;
  if (total !== undefined) {
    text += ` / ${formatCount(total)}`;
    title += `, of ${total} with the unlabelled lines that the entry gives it`;
  }
  const answered = hasCoverage ? modelLabelled(coverage.model_labelled[number]) : "";
  const foundTitle = "Found by a search, and so not counted towards its frequency";
  return [
    h("span.tally.faint", { title }, text),
    answered && h("span.tally.answered.faint", null, answered),
    found > 0 && h("span.tally.faint", { title: foundTitle }, `+${formatCount(found)} found`),
  ];
}

function editButtons(pattern) {
  const { number } = pattern;
  const editing = { ariaLabel: `Edit pattern ${number}`, onclick: () => editPattern(pattern) };
  const splitting = {
    ariaLabel: `Split pattern ${number}`,
    title: "Its lines fall into groups that are far apart",
    onclick: () => beginSplit(pattern),
  };
  const isSplitSuggested = state.shown.suggestions?.splits.includes(number);
  return [
    button("small", editing, "Edit"),
    isSplitSuggested && button("small.hint", splitting, "Split?"),
  ];
}

/** The drafts of this view at a glance, since the list shows only one or two at a time. */
function draftList() {
  const groups = state.groups.filter(hasOpenDraft);
  if (groups.length === 0) return null;
  const title = groups[0].draft.has_entry ? "Gaps" : "Drafts";
  return h("div", { key: "drafts", id: "drafts" }, h("h3", null, title), groups.map(draftItem));
}

function draftItem(group) {
  const { draft } = group;
  const gloss = joinWithDots([
    draft.has_entry ? kindOfDraft(draft) : "",
    modelLabelled(countModelLabelled(group.lines)),
    draft.implicature,
  ]);
  const text = h(
    "span",
    null,
    h("span.text", null, draft.text),
    h("span.gloss.faint", null, gloss),
  );
  const size = h("span.tally.faint", null, counted(group.lines.length, "line"));
  const going = { title: "Go to its lines", onclick: fromList(() => moveToGroup(group)) };
  const adopting = { ariaLabel: `Adopt ${draft.text}`, onclick: () => adoptDraft(group) };
  return h(
    "div.pattern.draft",
    { key: group.key },
    button("give", going, text),
    h("div.side", null, size, button("small", adopting, "Adopt…")),
  );
}
