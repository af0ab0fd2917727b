// The tabs above the list: which lines each shows. To add a tab, add it to `TABS`.
//
// A tab has:
//   text, title   for its button
//   whenEmpty     what the list says if it has no lines
//   lines()       its lines, in the file's order
// and it may have:
//   isOffered()   if it is not always there
//   groupOf(line) if its groups are fixed; see grouping.js
//   decision      if a label that is given or kept there is recorded as decided. The line then
//                 leaves the tab, which so comes to an end

import {
  annotatorsLabelsOf,
  decisionOf,
  isContradicted,
  patternOf,
  refusalOf,
  shownGaps,
  valueOf,
} from "./lookups.js";
import { state } from "./state.js";

export const TABS = {
  todo: {
    text: "To do",
    title: "The gaps, and the unlabelled lines",
    whenEmpty: "Every line has a label.",
    lines: linesToDo,
  },
  all: { text: "All", title: "Every line", whenEmpty: "", lines: () => state.lines },
  review: {
    text: "Review",
    title: "Labels that a model which has not seen them contradicts",
    whenEmpty: "There is nothing left to review.",
    lines: () => state.lines.filter((line) => isContradicted(line) && !decisionOf(line)),
    isOffered: () => !state.session.blind,
    groupOf: reviewGroupOf,
    decision: "review",
  },
  marked: {
    text: "Marked",
    title: "Lines with a note or an example mark",
    whenEmpty: "No line has a note or an example mark.",
    lines: () => state.lines.filter((line) => valueOf(line, "note") || valueOf(line, "example")),
  },
  adjudicate: {
    text: "Adjudicate",
    title: "The annotators' labels side by side",
    whenEmpty: "There is nothing left to adjudicate.",
    lines: () => state.lines.filter(needsAdjudication),
    isOffered: () => Boolean(state.status.team),
    groupOf: adjudicationGroupOf,
    decision: "adjudication",
  },
};

/** The tab that is shown. */
export function currentTab() {
  return TABS[state.view.show];
}

/** Whether the tab records decisions, and still lacks one on this line. */
export function awaitsDecision(line) {
  const { decision } = currentTab();
  return Boolean(decision) && decisionOf(line) !== decision;
}

/** The lines that a group's label would go to: not those that have been decided one by one. */
export function undecidedLines(group) {
  const lines = group.lines.filter((line) => valueOf(line) === group.oldLabel && !refusalOf(line));
  return currentTab().decision ? lines.filter(awaitsDecision) : lines;
}

// To do

function linesToDo() {
  const inGaps = new Set(shownGaps().flatMap((gap) => gap.positions));
  const lacksPattern = (label) => label !== "x" && !patternOf(label);
  return state.lines.filter((line) => {
    const label = valueOf(line);
    return !label || (inGaps.has(line.position) && lacksPattern(label));
  });
}

// Review

function reviewGroupOf(line) {
  const label = valueOf(line);
  return { key: `has ${label}`, rank: 0, label, oldLabel: label };
}

// Adjudicate

/** Whether an annotator differs from the main label, which may be none, and that is not settled. */
function needsAdjudication(line) {
  if (decisionOf(line) === "adjudication") return false;
  const mainLabel = valueOf(line);
  return annotatorsLabelsOf(line).some((label) => label !== mainLabel);
}

function adjudicationGroupOf(line) {
  const decidedSingly = (key, rank, title) => ({ key, rank, title, isDecidedSingly: true });
  const labels = annotatorsLabelsOf(line);
  if (valueOf(line)) {
    return decidedSingly("labelled", 3, "The main label differs from an annotator's");
  }
  if (new Set(labels).size > 1) return decidedSingly("differ", 0, "The annotators differ");
  if (labels.length < 2) return decidedSingly("single", 2, "Only one annotator has labelled these");
  return { key: `agreed ${labels[0]}`, rank: 1, remark: "Agreed", label: labels[0] };
}
