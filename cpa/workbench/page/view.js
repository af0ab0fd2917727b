// The view: arranging the list. Nothing moves under the user's eyes unless they have asked for it.

import { callPromptly } from "./api.js";
import { groupsOfView } from "./grouping.js";
import { clearSelection, mode, moveTo, moveToLine, rowIndexOf, startAt } from "./input.js";
import { currentRow, isForCurrentEntry, suggestionOf, valueOf } from "./lookups.js";
import { fetchSketch } from "./sketch.js";
import { changed, setProblem, state } from "./state.js";
import { TABS, awaitsDecision, currentTab } from "./tabs.js";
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
  changed({ groups, rows, isListOpen: true, justChanged: null, reveal: "top" });
  startAt();
}

/** Empties a list of decisions once the last one has been saved, unless the user is busy there. */
export function closeFinishedList() {
  if (!currentTab().decision || state.pending.length > 0 || mode() !== "line") return;
  if (!state.rows.some((row) => awaitsDecision(row.line))) layOut(groupsOfView());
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

/** Shows the annotators' latest labels, if there is a team. */
export async function takeTeam() {
  const revision = state.status.team;
  if (!revision || hasLatestTeam()) return;
  try {
    const answer = await callPromptly("team");
    const opinions = answer.opinions.map(({ annotator, labels, notes }) => ({
      annotator,
      labels: new Map(Object.entries(labels)),
      notes: new Map(Object.entries(notes)),
      keys: new Map(), // see following.js
    }));
    changed({ shown: { ...state.shown, team: { revision, opinions } } });
  } catch (error) {
    setProblem("action", error.message);
  }
}

function hasLatestTeam() {
  return state.shown.team?.revision === state.status.team;
}

/** Changes any `choices` of `state.view`, takes the newest suggestions, and orders the lines. */
export async function arrange(choices = {}) {
  const tab = choices.show ?? state.view.show;
  const needsTeam = tab === "adjudicate" || !state.isListOpen;
  // What is typed in the search box must not wait for the server.
  if (needsTeam && !("search" in choices)) await takeTeam();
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
  fetchSketch();
  await arrange();
  const isWorkedFromTop = state.view.show === "todo" || state.view.sort === "queue";
  const index = rowIndexOf(id);
  if (index >= 0 && !isWorkedFromTop) moveTo(index);
}

/** Arranges the list for the first time. */
export function openList() {
  showLatestReports();
  const hasWorkToDo = TABS.todo.lines().length > 0 && !state.session.blind;
  const choices = { show: hasWorkToDo ? "todo" : "all" };
  if (state.session.blind) Object.assign(choices, { group: "", sort: "file" });
  return arrange(choices);
}

/** Chooses one line. If the list lacks it, that is arranged again, and at last with all lines. */
export async function showLine(id) {
  clearSelection();
  if (moveToLine(id)) return;
  await arrange();
  if (moveToLine(id)) return;
  await arrange({ show: "all", search: "", collocate: null });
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
  const isShown = latest?.revision === state.shown.suggestions?.revision;
  if (isShown || !isForCurrentEntry(latest)) return "";
  if (!state.shown.suggestions) return "The suggestions are ready";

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

/**
 * Moves lines to a new first group that offers `label`, so that their old group's misses them. It
 * ends any search, which these lines need not match.
 */
export function moveToOwnGroup(lines, label) {
  if (lines.length === 0) return;
  if (state.view.search || state.view.collocate) {
    Object.assign(state.view, { search: "", collocate: null });
    layOut(groupsOfView());
  }
  const moved = new Set(lines);
  const otherGroups = state.groups.map((group) => ({
    ...group,
    lines: group.lines.filter((line) => !moved.has(line)),
  }));
  layOut([{ key: `split ${label}`, label, oldLabel: "", lines }, ...otherGroups]);
}
