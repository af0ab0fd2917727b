// What a tab keeps over a reload: its view, and whatever is not yet saved.

import { beginSplit, isUnsaved, preview } from "./editing.js";
import { saveNotes, tracked } from "./labelling.js";
import { changed, state } from "./state.js";
import { arrange, followEntry, lay } from "./view.js";

const INTERRUPTED = "The page was reloaded before this was confirmed.";
const name = () => `cpa ${state.book.place}`;

export function hasUnsavedWork() {
  return Boolean(isUnsaved() || state.drafts.size || state.pending.length || state.refusals.length);
}

export function remember(scrollTop) {
  if (!state.isOpen) return;
  const interrupted = state.pending.map(({ action }) => ({ action, retry: action, message: INTERRUPTED, conflicts: [] }));
  const work = {
    view: state.view,
    editor: state.editor && { ...state.editor, preview: null, isSaving: false },
    drafts: [...state.drafts],
    refusals: [...state.refusals, ...interrupted],
  };
  const { cursor, isPast, shown: { advice }, entry: { patterns }, book: { revision } } = state;
  const groups = state.groups.map((group) => ({ ...group, lines: group.lines.map((line) => line.at) }));
  const layout = { revision, patterns, advice, groups, cursor, isPast, scrollTop, selection: [...state.selection] };
  sessionStorage.setItem(name(), JSON.stringify(work));
  try {
    sessionStorage.setItem(name(), JSON.stringify({ ...work, layout }));
  } catch {
    // The view is too large for the browser's quota, and will be arranged afresh.
  }
}

export async function recall() {
  const kept = JSON.parse(sessionStorage.getItem(name()));
  if (!kept) return;
  const { view, layout, editor } = kept;
  const refusals = kept.refusals.map((own) => ({ ...own, ...tracked(own.action) }));
  changed({ view, editor, refusals, drafts: new Map(kept.drafts) });
  saveNotes();
  if (editor?.split && !editor.split.parts) beginSplit(editor.seen);
  else if (editor) preview();
  if (layout?.revision !== state.book.revision) return;
  if (view.show === "adjudicate") return arrange();
  state.shown.advice = layout.advice;
  lay(layout.groups.map((group) => ({ ...group, lines: group.lines.map((at) => state.lines[at]) })));
  followEntry(layout.patterns, state.entry.patterns);
  changed({ cursor: layout.cursor, isPast: layout.isPast, selection: new Set(layout.selection), reveal: layout.scrollTop });
}
