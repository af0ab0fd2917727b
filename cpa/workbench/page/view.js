// The view: arranging the list. Nothing moves under the user's eyes unless they have asked for it.

import { call } from "./api.js";
import { moveTo, moveToLine, rowIndexOf } from "./cursor.js";
import { groupsOfView, linesIn } from "./grouping.js";
import { currentRow, isForCurrentEntry, suggestionOf, valueOf } from "./lookups.js";
import { changed, setProblem, state } from "./state.js";
import { counted } from "./words.js";

// In pixels, as in workbench.css.
export const ROW_HEIGHT = 26;
export const HEADING_HEIGHT = 46;

/** Makes the groups that have lines the list. Each gets its `top`, `bottom` and `firstRow`. */
export function layOut(allGroups) {
  const groups = allGroups.filter((group) => group.lines.length > 0);
  const rows = [];
  let top = 0;
  for (const group of groups) {
    group.top = top;
    group.firstRow = rows.length;
    if (!group.isWholeList) top += HEADING_HEIGHT;
    for (const line of group.lines) {
      rows.push({ line, group, top });
      top += ROW_HEIGHT;
    }
    group.bottom = top;
  }
  changed({
    groups,
    rows,
    cursor: 0,
    isPastGroupEnd: false,
    typed: null,
    selection: new Set(),
    isListOpen: true,
    reveal: "top",
  });
}

/** Shows the latest reports, unless they are for an earlier entry. */
function showLatestReports() {
  for (const name of ["suggestions", "readings"]) {
    const report = state.latest[name];
    if (report && (state.session.blind || isForCurrentEntry(report))) {
      state.shown[name] = { ...report };
    }
  }
}

async function fetchTeam() {
  const revision = state.status.team;
  const answer = await call("team");
  const opinions = answer.opinions.map(({ annotator, labels, notes }) => ({
    annotator,
    labels: new Map(Object.entries(labels)),
    notes: new Map(Object.entries(notes)),
  }));
  state.shown.team = { revision, opinions };
}

function hasLatestTeam() {
  return state.shown.team?.revision === state.status.team;
}

/** Changes any `choices` of `state.view`, takes the newest suggestions, and orders the lines. */
export async function arrange(choices = {}) {
  const tab = choices.show ?? state.view.show;
  if (tab === "adjudicate" && !hasLatestTeam()) {
    try {
      await fetchTeam();
    } catch (error) {
      setProblem("action", error.message);
      return;
    }
  }
  Object.assign(state.view, choices);
  state.hasNewLines = false;
  showLatestReports();
  layOut(groupsOfView());
}

/**
 * Arranges the list again. The cursor stays on its line, unless the list is worked from the top.
 */
export async function updateView() {
  const id = currentRow()?.line.id;
  await arrange();
  const isWorkedFromTop = state.view.show === "todo" || state.view.sort === "queue";
  const index = rowIndexOf(id);
  if (index >= 0 && !isWorkedFromTop) moveTo(index);
}

/** Arranges the list for the first time. */
export function openList() {
  showLatestReports();
  const hasWorkToDo = linesIn("todo").length > 0 && !state.session.blind;
  const choices = { show: hasWorkToDo ? "todo" : "all" };
  if (!state.shown.suggestions) Object.assign(choices, { group: "", sort: "file" });
  return arrange(choices);
}

/** Moves the cursor to a line, and shows all lines if the list lacks it. */
export async function showLine(id) {
  if (moveToLine(id)) return;
  await arrange({ show: "all", search: "" });
  moveToLine(id);
}

/** What `updateView` would bring, in words; empty if the view is up to date. */
export function announcement() {
  if (state.view.show === "adjudicate") {
    return hasLatestTeam() ? "" : "The annotators' labels have changed";
  }
  if (state.hasNewLines) return "The concordance has changed";
  if (state.session.blind) {
    return state.latest.readings && !state.shown.readings ? "The lines are parsed" : "";
  }
  const latest = state.latest.suggestions;
  if (!isForCurrentEntry(latest) || latest.revision === state.shown.suggestions?.revision)
    return "";

  const hasNewSuggestion = (line) => {
    const [label] = latest.lines[line.position];
    return !valueOf(line) && label !== suggestionOf(line).label;
  };
  const count = state.lines.filter(hasNewSuggestion).length;
  return count > 0 ? `New suggestions for ${counted(count, "line")}` : "Newer suggestions";
}

/** Shows `label` as the suggestion for these lines, with no probability, until the next update. */
export function suggestLabel(lines, label) {
  const { suggestions } = state.shown;
  if (!suggestions) return;
  suggestions.lines = [...suggestions.lines]; // a new array, by which `counts` sees the change
  for (const line of lines) suggestions.lines[line.position] = [label, 0, "", 0];
}

/** Moves lines to a new first group that offers `label`, so that their old group's misses them. */
export function moveToOwnGroup(lines, label) {
  if (lines.length === 0) return;
  const moved = new Set(lines);
  const otherGroups = state.groups.map((group) => ({
    ...group,
    lines: group.lines.filter((line) => !moved.has(line)),
  }));
  layOut([{ key: `split ${label}`, label, oldLabel: "", lines }, ...otherGroups]);
}
