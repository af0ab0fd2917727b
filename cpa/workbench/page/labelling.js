// Labels, notes and example marks. Each action is complete when it is made: its lines, its value,
// and what the user saw. Nothing is worked out later, when the page may have moved on.

import { call, inTurn } from "./api.js";
import {
  changed, chosenLines, currentRow, markOf, numberOf, openLines, opinionsOf, patternOf, refusalOf, say, state,
  suggestionOf, valueOf,
} from "./state.js";
import { refresh, revisions } from "./sync.js";
import { advance, clearSelection, groupAfter, move, moveToGroup } from "./view.js";
import { capitalised, named } from "./words.js";

export const seenLine = (line, previous = valueOf(line)) => ({ id: line.id, key: line.key, previous });
export const tracked = (action) => ({ action, column: action.column, value: action.value, ids: new Set(action.lines.map((line) => line.id)) });

let failures = 0;
export const failuresSoFar = () => failures;

function settle(done) {
  const rest = (action) => action && { ...action, lines: action.lines.filter((line) => !done.ids.has(line.id)) };
  state.refusals = state.refusals
    .map((own) => (own.column === done.column ? { ...own, ...tracked(rest(own.action)), retry: rest(own.retry) } : own))
    .filter((own) => own.ids.size);
}

function confirmation({ column, lines }, value) {
  if (column === "note") return `Saved the note on ${named(lines)}.`;
  if (column === "example") return `${capitalised(named(lines))}: ${{ pin: "pinned as an example", reject: "never to be an example" }[value] ?? "example mark removed"}.`;
  return value ? `Labelled ${named(lines)} as ${value}.` : `Cleared the label of ${named(lines)}.`;
}

function send(action) {
  const sent = tracked(action);
  changed({ pending: [...state.pending, sent] });
  inTurn(async () => {
    const finish = () => changed({ pending: state.pending.filter((own) => own !== sent) });
    try {
      const saved = await call("mark", action);
      for (const id of sent.ids) state.stored[action.column].set(id, saved.value);
      state.storedVersion += 1;
      if (revisions.labels === saved.before) revisions.labels = saved.after;
      if (saved.step) {
        state.ownSteps.add(saved.step.step);
        Object.assign(state.status, { undo: saved.step, redo: null });
      }
      settle(sent);
      say(confirmation(action, saved.value));
      finish();
    } catch (error) {
      failures += 1;
      settle(sent);
      const { message, isRefusal = false, changed: conflicts = [] } = error;
      state.refusals.push({ ...sent, message, isRefusal, conflicts, retry: isRefusal ? error.retry : action });
      say("");
      finish();
      await refresh();
    }
  });
}

function sendLabel(lines, label, patterns = state.entry.patterns) {
  send({ column: "label", lines, value: label, meaning: patternOf(label, patterns)?.meaning ?? "" });
}

export function dismiss(refusal) {
  changed({ refusals: state.refusals.filter((own) => own.action !== refusal.action) });
}

export function retry(refusal, keepsTheirs = false) {
  const isLeft = (line) => keepsTheirs && refusal.conflicts.includes(line.id);
  dismiss(refusal);
  send({ ...refusal.retry, lines: refusal.retry.lines.filter((line) => !isLeft(line)) });
}

function hasLines(lines) {
  if (!lines.length && currentRow()) say("This is the end of the group: Shift+Enter labels its other lines, and ↓ goes on.");
  return lines.length > 0;
}

/** The selection, or else the cursor's line. */
export function labelChosen(label, { stay = false, reveal = "cursor" } = {}) {
  const lines = state.typed?.lines ?? chosenLines().map((line) => seenLine(line));
  if (!hasLines(lines)) return changed({ typed: null });
  sendLabel(lines, label, state.typed?.patterns);
  if (state.selection.size) clearSelection();
  else if (stay) changed({ typed: null });
  else advance(reveal);
}

export function labelByMouse(label) {
  state.typed = null;
  labelChosen(label, { reveal: "line" });
}

export const labelLine = (line, label) => sendLabel([seenLine(line)], label);

export function labelGroup(group, patterns) {
  const lines = openLines(group), label = group.label.trim();
  if (group.isBare) return say("Group the lines first, or select some.");
  if (group.isFixed) return say("These lines are decided one by one, or as a selection.");
  if (!label) return say(group.draft ? "Adopt the draft first, or type a label for the group." : "Type a label for the group first.");
  if (lines.length) sendLabel(lines.map((line) => seenLine(line)), label, patterns);
  else say("Every line of this group has been decided.");
  return true;
}

/** A label that has been typed takes the place of the heading's, where it then shows. */
export function labelCurrentGroup() {
  const { group } = currentRow(), { typed } = state;
  if (state.selection.size) return say("Lines are selected. Label those, or press Esc, first.");
  if (typed && !group.isBare && !group.isFixed) group.label = typedLabel();
  if (!labelGroup(group, typed?.patterns)) return;
  changed({ typed: null });
  moveToGroup(groupAfter(group));
}

export function setGroupLabel(group, label) {
  group.label = label;
  changed();
}

export function type(text) {
  const begun = state.typed ?? { lines: chosenLines().map((line) => seenLine(line)), patterns: state.entry.patterns };
  changed({ typed: text ? { ...begun, text } : null, reveal: "cursor" });
}

const typedLabel = () => state.typed?.text.replace(/\.$/, "");

/** What Enter would give the line: the annotators' label if they agree, or else the suggestion. */
export function offerFor(line) {
  if (state.view.show !== "adjudicate") return suggestionOf(line).label;
  const labels = new Set(opinionsOf(line).map((own) => own.label).filter(Boolean));
  return labels.size === 1 ? [...labels][0] : "";
}

export function accept() {
  const [line] = chosenLines();
  if (state.typed) return labelChosen(typedLabel());
  if (state.selection.size) return say("Type a label for the selected lines, or click a pattern.");
  if (!line) return state.cursor + 1 < state.order.length ? move(1) : say("This is the end of the list.");
  if (valueOf(line)) return advance();
  return offerFor(line) ? labelChosen(offerFor(line)) : say("There is nothing to accept; type a number.");
}

/** The number that a suffix would go on: the typed one, or else the one that the chosen lines share. */
export function chosenNumber() {
  const labels = state.typed ? [typedLabel()] : chosenLines().map((line) => valueOf(line) || offerFor(line));
  const numbers = new Set(labels.map((label) => numberOf(label)));
  return numbers.size === 1 && /^\d/.test([...numbers][0]) ? [...numbers][0] : "";
}

export function addSuffix(suffix) {
  if (chosenNumber()) labelChosen(`${chosenNumber()}.${suffix}`);
  else say("A suffix needs one pattern number; type that first.");
}

export function toggleExample(mark) {
  const lines = chosenLines(), value = lines.every((line) => markOf(line) === mark) ? "" : mark;
  if (hasLines(lines)) send({ column: "example", value, lines: lines.map((line) => seenLine(line, valueOf(line, "example"))) });
}

export const noteOf = (line) => state.drafts.get(line.id)?.text ?? refusalOf(line, "note")?.value ?? valueOf(line, "note");

export function writeNote(line, text) {
  const refused = refusalOf(line, "note")?.retry?.lines[0];
  state.drafts.set(line.id, { seen: state.drafts.get(line.id)?.seen ?? refused ?? seenLine(line, valueOf(line, "note")), text });
  changed();
}

export function saveNotes() {
  for (const { seen, text } of state.drafts.values()) {
    if (text !== seen.previous) send({ column: "note", value: text, lines: [seen] });
  }
  changed({ drafts: new Map() });
}
