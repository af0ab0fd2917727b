// Work on the entry: writing a pattern, adopting a draft, splitting, renumbering and deleting.

import { call, callAnew, inTurn } from "./api.js";
import { seenLine } from "./labelling.js";
import { ask, changed, numberOf, patternOf, report, say, state, valueOf } from "./state.js";
import { refresh } from "./sync.js";
import { tallies } from "./tallies.js";
import { moveToGroup, propose, separate } from "./view.js";
import { capitalised, counted } from "./words.js";

const TYPING_PAUSE_MS = 120, RETRY_MS = 700;

const wordingFrom = ({ number = "", text = "", implicature = "", secondary = [], notes = [] }) => ({ number, text, implicature, secondary, notes });
const isSame = (a, b) => JSON.stringify([a.text, a.implicature, a.secondary, a.notes]) === JSON.stringify([b.text, b.implicature, b.secondary, b.notes]);

export function isUnsaved() {
  const { editor } = state;
  return Boolean(editor) && (!isSame(editor.pattern, editor.start) || Boolean(editor.split?.isWritten));
}

async function mayDiscard() {
  if (state.editor?.isSaving) return false;
  return !isUnsaved() || ask("The pattern that you were writing is not saved. Discard it?", "Discard", "Keep writing");
}

// `seen` is the pattern as the entry had it; `moves` has the ticked lines, as they were when ticked.
async function open(seen, start, more = {}) {
  if (state.book.blind || !await mayDiscard()) return false;
  const editor = { seen: seen && wordingFrom(seen), start: wordingFrom(start), pattern: wordingFrom(start), moves: {}, to: "", ...more };
  changed({ editor, reveal: "editor" });
  preview();
  return true;
}

export const edit = (pattern) => open(pattern, pattern);
export const addPattern = () => open(null, { text: `[[Human]] ${state.book.verb} ` });

export function adopt(group, widens = false) {
  const old = widens ? patternOf(group.draft.pattern) : null, ids = group.lines.map((line) => line.id);
  // The lines that were labelled as having no pattern are ticked, for the user to check.
  const moves = Object.fromEntries(group.lines.filter((line) => valueOf(line) === "u").map((line) => [line.id, seenLine(line)]));
  return open(old, old ? { ...old, text: group.draft.widened } : group.draft, { adopted: { key: group.key, ids }, moves });
}

export async function closeEditor() {
  if (await mayDiscard()) changed({ editor: null, reveal: "list" });
}

export function write(wording, fields) {
  Object.assign(wording, fields);
  const { editor } = state;
  if (wording === editor.split?.pattern) editor.split.isWritten = true;
  if (editor.preview) editor.preview.isStale = true;
  changed();
  preview(TYPING_PAUSE_MS);
}

let asked = 0;

/** Of many lines, a sample is judged first and then all. */
export async function preview(delay = 0, exact = false) {
  const ticket = ++asked, { editor } = state, isWanted = () => ticket === asked && editor === state.editor;
  if (delay) await new Promise((resume) => setTimeout(resume, delay));
  if (!isWanted()) return;
  const pattern = editor.split?.pattern ?? { ...editor.pattern, number: editor.seen?.number ?? "" };
  const found = pattern.text.trim() ? await callAnew("preview", "preview", { pattern, exact }).catch((error) => ({ trouble: error.message })) : null;
  if (!isWanted()) return;
  if (!exact || found.effect || found.trouble) editor.preview = found;
  changed();
  if (!found || found.trouble) return;
  if (!found.effect) preview(RETRY_MS, exact);
  else if (found.effect.judged < state.lines.length && !exact) preview(0, true);
}

export function tick(lines, isTicked) {
  const { moves, split } = state.editor;
  for (const line of lines) {
    if (isTicked) moves[line.id] = seenLine(line);
    else delete moves[line.id];
  }
  if (split && !split.isWritten) {
    // Until the user writes, the new pattern is the draft of the group with the most ticks.
    const ticks = (part) => part.ids.filter((id) => Object.hasOwn(moves, id)).length;
    const [likeliest] = split.parts.filter((part) => part.text && ticks(part)).sort((a, b) => ticks(b) - ticks(a));
    split.pattern = wordingFrom(likeliest ?? {});
    preview();
  }
  changed();
}

export const linesOf = (part) => part.ids.flatMap((id) => state.byId.get(id) ?? []);

export async function beginSplit(pattern) {
  const chosen = [...state.selection].flatMap((id) => state.byId.get(id)?.at ?? []), { lines } = state;
  const split = { pattern: wordingFrom({}), parts: null, isWritten: false };
  if (state.editor?.seen?.number === pattern.number) Object.assign(state.editor, { split, moves: {}, preview: null });
  else if (!await open(pattern, pattern, { split })) return;
  changed({ reveal: "editor" });
  const { editor } = state;
  try {
    const found = await call("parts", { number: pattern.number, chosen });
    if (!found) throw new Error("The lines are still being read. Try again in a moment.");
    const withIds = ({ rows, text, implicature }) => ({ text, implicature, ids: rows.map((at) => lines[at].id) });
    split.parts = [...found.parts, { rows: found.others }].map(withIds).filter((part) => part.ids.length);
    if (editor === state.editor && found.chosen.length) tick(linesOf(split.parts[0]), true);
  } catch (error) {
    Object.assign(editor, { split: null, error: error.message });
  }
  changed();
}

/** Resolves to the server's answer, or to nothing if it refused. `known` gives the numbers that move. */
async function change(path, body, known = () => ({})) {
  const { editor } = state;
  if (editor.isSaving) return null;
  Object.assign(editor, { isSaving: true, error: "", theirs: null });
  changed();
  const answer = await inTurn(async () => {
    const found = await call(path, body).catch((error) => ({ error }));
    await refresh(found.error ? {} : known(found));
    return found;
  });
  editor.isSaving = false;
  changed();
  if (answer.error?.retry) return await ask(answer.error.message, "Merge") ? change(path, answer.error.retry, known) : null;
  if (answer.error) {
    Object.assign(editor, { error: `Not saved: ${answer.error.message}`, theirs: answer.error.theirs, isGone: answer.error.gone });
    return null;
  }
  if (answer.step) state.ownSteps.add(answer.step.step);
  say(answer.step ? `${capitalised(answer.step.summary)}.` : "Nothing had changed.");
  return answer;
}

export async function save() {
  const { editor } = state, { seen, pattern, split, adopted } = editor, moves = Object.values(editor.moves);
  if (split && !moves.length) return changed({ editor: Object.assign(editor, { error: "Tick the lines that the new pattern is for." }) });
  const old = seen?.number, answer = await change("save", { seen, pattern, part: split?.pattern, moves }, () => (seen ? { [old]: old } : {}));
  if (!answer) return;
  const ids = adopted?.ids ?? (split ? moves.map((line) => line.id) : []);
  const waiting = ids.flatMap((id) => state.byId.get(id) ?? []).filter((line) => !valueOf(line));
  const group = state.groups.find((own) => own.key === adopted?.key && own.lines.every((line) => ids.includes(line.id)));
  propose(waiting, answer.number);
  if (group) Object.assign(group, { label: answer.number, draft: { ...group.draft, isAdopted: true } });
  if (split) separate(waiting, answer.number);
  if (waiting.length) say(`${state.message} ${capitalised(counted(waiting.length, "line"))} to confirm.`);
  moveToGroup(group);
  changed({ editor: null, selection: split ? new Set() : state.selection, reveal: "list", marked: answer.number });
}

export async function renumber() {
  const { editor } = state, old = editor.seen.number;
  if (!editor.to.trim()) return changed({ editor: Object.assign(editor, { error: "Type the new number first." }) });
  const answer = await change("renumber", { seen: editor.seen, to: editor.to }, ({ number }) => ({ [old]: number }));
  if (!answer) return;
  // Unsaved text stays open, against the pattern that now has the number.
  const now = patternOf(answer.number);
  if (isUnsaved() && now) {
    for (const part of ["secondary", "notes"]) {
      const added = now[part].filter((text) => !editor.seen[part].includes(text));
      editor.pattern[part] = [...editor.pattern[part], ...added];
    }
    changed({ editor: Object.assign(editor, { seen: wordingFrom(now), start: wordingFrom(now), to: "" }) });
    preview();
  } else changed({ editor: null, reveal: "list", marked: answer.number });
}

export async function deletePattern() {
  const { seen } = state.editor, more = isUnsaved() ? ", and discard your unsaved text" : "";
  const count = tallies().byNumber.get(seen.number);
  if (count) {
    const error = `Pattern ${seen.number} is the label of ${counted(count, "line")}. Merge it into another, or relabel them first: in All, group by label.`;
    return changed({ editor: Object.assign(state.editor, { error, theirs: null, isGone: false }) });
  }
  if (await ask(`Delete pattern ${seen.number}${more}?`, "Delete") && await change("delete", { seen })) changed({ editor: null, reveal: "list" });
}

/** The user has now seen what stood in the way, and overrules it. */
export function saveAnyway() {
  Object.assign(state.editor, { seen: state.editor.theirs ?? null, isGone: false });
  return save();
}

export function takeTheirs() {
  const { theirs } = state.editor;
  Object.assign(state.editor, { seen: theirs, start: wordingFrom(theirs), pattern: wordingFrom(theirs), theirs: null, error: "" });
  preview();
}

export function repair(follow) {
  const { revision } = state.entry;
  return inTurn(async () => {
    try {
      const { step } = await call("repair", { revision, follow });
      state.ownSteps.add(step.step);
      say(`${capitalised(step.summary)}.`);
    } catch (error) {
      report("action", error.message);
    }
    await refresh();
  });
}

/** The lines whose labels could move to the pattern that is being written, by label. */
export function movable() {
  const { preview: found, adopted, moves, seen } = state.editor;
  const ids = [...(found?.effect?.labelled_otherwise ?? []).map(([at]) => state.lines[at].id), ...adopted?.ids ?? [], ...Object.keys(moves)];
  const lines = [...new Set(ids)].flatMap((id) => state.byId.get(id) ?? []);
  const isElsewhere = (line) => Object.hasOwn(moves, line.id) || (valueOf(line) && numberOf(valueOf(line)) !== seen?.number);
  return Map.groupBy(lines.filter(isElsewhere), (line) => numberOf(valueOf(line)));
}
