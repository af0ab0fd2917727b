// The view: arranging it when the user asks, and the cursor and selection within it.

import { call } from "./api.js";
import { grouped, linesIn } from "./grouping.js";
import { changed, currentRow, isCurrent, numberOf, report, state, suggestionOf, valueOf } from "./state.js";
import { counted } from "./words.js";

export const ROW_HEIGHT = 26, HEADING_HEIGHT = 46;

export function lay(groups) {
  const order = [];
  let top = 0;
  for (const group of groups) {
    Object.assign(group, { top, first: order.length });
    top += group.isBare ? 0 : HEADING_HEIGHT;
    for (const line of group.lines) {
      order.push({ line, group, top });
      top += ROW_HEIGHT;
    }
    group.bottom = top;
  }
  changed({ groups, order, cursor: 0, isPast: false, typed: null, selection: new Set(), isOpen: true, reveal: "top" });
}

function takeLatest() {
  for (const name of ["advice", "readings"]) {
    if (state.latest[name] && (state.book.blind || isCurrent(state.latest[name]))) {
      state.shown[name] = { ...state.latest[name] };
    }
  }
}

async function takeTeam() {
  const revision = state.status.team, { opinions } = await call("team");
  const asMap = (values) => new Map(Object.entries(values));
  state.shown.team = { revision, opinions: opinions.map((own) => ({ ...own, labels: asMap(own.labels), notes: asMap(own.notes) })) };
}

/** Takes the newest suggestions, and puts the lines in order. Only the user's own request leads here. */
export async function arrange(choices = {}) {
  if ((choices.show ?? state.view.show) === "adjudicate" && state.shown.team?.revision !== state.status.team) {
    try {
      await takeTeam();
    } catch (error) {
      return report("action", error.message);
    }
  }
  Object.assign(state.view, choices);
  state.hasNewLines = false;
  takeLatest();
  lay(grouped());
}

/** The same, staying on the line that the user has come to, if that is still to be seen. */
export async function update() {
  const id = currentRow()?.line.id;
  await arrange();
  const at = state.order.findIndex((row) => row.line.id === id);
  if (at >= 0 && state.view.show !== "todo" && state.view.sort !== "queue") moveTo(at);
}

export function openView() {
  takeLatest();
  const { advice } = state.shown, plain = advice ? {} : { group: "", sort: "file" };
  return arrange({ ...plain, show: linesIn("todo").length && !state.book.blind ? "todo" : "all" });
}

/** What an update would bring, in words; nothing, if the view is up to date. */
export function news() {
  const { advice, readings } = state.latest, { shown } = state;
  if (state.view.show === "adjudicate") return shown.team?.revision === state.status.team ? "" : "The annotators' labels have changed";
  if (state.hasNewLines) return "The concordance has changed";
  if (state.book.blind) return readings && !shown.readings ? "The lines are parsed" : "";
  if (!isCurrent(advice) || advice.revision === shown.advice?.revision) return "";
  const differs = (line) => !valueOf(line) && advice.suggestions[line.at][0] !== suggestionOf(line).label;
  const count = state.lines.filter(differs).length;
  return count ? `New suggestions for ${counted(count, "line")}` : "Newer suggestions";
}

/** When the concordance changes, the lines that are still there keep their places and suggestions. */
export function followLines(before) {
  const now = (line) => (state.byId.get(line.id)?.key === line.key ? state.byId.get(line.id) : []);
  const earlier = new Map(before.map((line) => [now(line), line.at])), id = currentRow()?.line.id;
  const carried = (values) => state.lines.map((line) => values[earlier.get(line)]);
  const { advice, readings } = state.shown, { isPast, selection } = state;
  if (advice) Object.assign(advice, { suggestions: carried(advice.suggestions).map((own) => own ?? ["", 0, "", 0]), gaps: [], queue: [] });
  if (readings) readings.lines = carried(readings.lines);
  lay(state.groups.map((group) => ({ ...group, lines: group.lines.flatMap(now) })).filter((group) => group.lines.length));
  const isFound = moveToLine(id);
  changed({ hasNewLines: true, selection, isPast: isPast || !isFound, reveal: null });
}

/** When the entry's numbers change, all that is shown follows its pattern, or else is withdrawn. */
export function followEntry(before, after, known = {}) {
  const moves = new Map(before.map((old) => {
    const here = after.find((own) => own.number === old.number);
    const isEdit = here && (here.text === old.text || (old.implicature && here.implicature === old.implicature));
    const same = here?.meaning === old.meaning ? here : after.find((own) => own.meaning === old.meaning);
    const isTaken = before.some((own) => own !== old && own.meaning === here?.meaning);
    return [old.number, known[old.number] ?? same?.number ?? (isEdit && !isTaken ? old.number : "")];
  }));
  const moved = (label) => {
    const number = numberOf(label, before), now = moves.get(number) ?? number;
    return now && now + label.slice(number.length);
  };
  const { advice, readings, team } = state.shown;
  for (const group of state.groups) {
    if (group.label && !moved(group.label) && !group.draft) group.title ??= "Suggested for a pattern that has gone";
    group.label = moved(group.label);
    group.from = moved(group.from) || group.from;
    if (group.draft) group.draft = { ...group.draft, pattern: moved(group.draft.pattern), isAdopted: group.draft.isAdopted && Boolean(group.label) };
  }
  if (advice) {
    advice.suggestions = advice.suggestions.map(([label, confidence, runnerUp, rivalry]) => [moved(label), confidence, moved(runnerUp), rivalry]);
    advice.gaps = advice.gaps.map((gap) => ({ ...gap, pattern: moved(gap.pattern) }));
    advice.splits = advice.splits.map(moved);
  }
  if (readings) readings.lines = readings.lines.map((line) => line && { ...line, pattern: moved(line.pattern) });
  for (const { labels } of team?.opinions ?? []) for (const [id, label] of labels) labels.set(id, moved(label) || label);
  return moved;
}

/** These lines now wait to be confirmed as `label`. */
export function propose(lines, label) {
  const { advice } = state.shown;
  if (!advice) return;
  advice.suggestions = [...advice.suggestions];
  for (const line of lines) advice.suggestions[line.at] = [label, 0, "", 0];
}

/** After a split, the lines that wait for the new pattern must not get the old one with their group. */
export function separate(lines, label) {
  const waiting = new Set(lines), rest = state.groups.map((group) => ({ ...group, lines: group.lines.filter((line) => !waiting.has(line)) }));
  if (lines.length) lay([{ key: `split ${label}`, label, from: "", lines }, ...rest].filter((group) => group.lines.length));
}

export function moveTo(at, reveal = "cursor") {
  changed({ cursor: Math.max(0, Math.min(at, state.order.length - 1)), isPast: false, typed: null, marked: null, reveal });
}

export const move = (rows) => moveTo(state.cursor + rows + (state.isPast && rows < 0 ? 1 : 0));

/** After a label. The cursor waits at a group's end, so that the group's key is still that group's. */
export function advance(reveal = "cursor") {
  if (state.order[state.cursor + 1]?.group === currentRow().group) moveTo(state.cursor + 1, reveal);
  else changed({ isPast: true, typed: null });
}

export function moveToGroup(group) {
  if (group) moveTo(group.first, "group");
}

export const groupAfter = (group, step = 1) => state.groups[state.groups.indexOf(group) + step];

export function moveToLine(id) {
  const at = state.order.findIndex((row) => row.line.id === id);
  if (at >= 0) moveTo(at);
  return at >= 0;
}

export async function showLine(id) {
  if (moveToLine(id)) return;
  await arrange({ show: "all", search: "" });
  moveToLine(id);
}

export function select(lines, isSelected = true) {
  for (const { id } of lines) state.selection[isSelected ? "add" : "delete"](id);
  changed({ typed: null });
}

export function selectTo(at) {
  const [first, last] = [state.cursor, Math.max(0, at)].sort((a, b) => a - b);
  select(state.order.slice(first, last + 1).map((row) => row.line));
  moveTo(at);
}

export const clearSelection = () => changed({ selection: new Set(), typed: null });
