// What a tab keeps over a reload: its view, and whatever is not yet saved.

import { beginSplit, hasUnsavedPattern, requestPreview } from "./editor.js";
import { followEntry } from "./following.js";
import { saveNotes } from "./labelling.js";
import { changeFor } from "./saving.js";
import { changed, state } from "./state.js";
import { arrange, layOut } from "./view.js";

const FORMAT = 2; // raise it when the stored fields change, since a tab can outlast an upgrade
const INTERRUPTED = "The page was reloaded before this was confirmed.";

function storageKey() {
  return `cpa ${FORMAT} ${state.session.storage_key}`;
}

/** Whether closing the tab would lose anything. */
export function hasUnsavedWork() {
  return (
    hasUnsavedPattern() ||
    state.unsavedNotes.size > 0 ||
    state.pending.length > 0 ||
    state.refusals.length > 0
  );
}

/** Stores the user's unsaved work, and the list as it is laid out. */
export function storeTab(scrollTop) {
  if (!state.isListOpen) return;
  const interrupted = state.pending.map(({ action }) => ({
    action,
    retry: action,
    message: INTERRUPTED,
    conflicts: [],
  }));
  const work = {
    view: state.view,
    editor: state.editor ? { ...state.editor, preview: null, isSaving: false } : null,
    unsavedNotes: [...state.unsavedNotes],
    refusals: [...state.refusals, ...interrupted],
  };
  const layout = {
    linesRevision: state.session.revision,
    patterns: state.entry.patterns,
    suggestions: state.shown.suggestions,
    groups: state.groups.map(({ lines, ...group }) => ({
      ...group,
      positions: lines.map((line) => line.position),
    })),
    cursor: state.cursor,
    isPastGroupEnd: state.isPastGroupEnd,
    selection: [...state.selection],
    scrollTop,
  };
  sessionStorage.setItem(storageKey(), JSON.stringify(work));
  try {
    sessionStorage.setItem(storageKey(), JSON.stringify({ ...work, layout }));
  } catch {
    // The layout is too large for the browser's quota, and the list will be arranged afresh.
  }
}

/** Brings back what `storeTab` stored. The layout is dropped if the concordance has changed. */
export async function restoreTab() {
  const stored = JSON.parse(sessionStorage.getItem(storageKey()));
  if (!stored) return;
  restoreWork(stored);
  if (stored.layout?.linesRevision !== state.session.revision) return;
  if (stored.view.show === "adjudicate") {
    await arrange(); // the annotators' labels were not stored
  } else {
    restoreLayout(stored.layout);
  }
}

function restoreWork({ view, editor, refusals, unsavedNotes }) {
  changed({
    view,
    editor,
    refusals: refusals.map((refusal) => ({ ...refusal, ...changeFor(refusal.action) })),
    unsavedNotes: new Map(unsavedNotes),
  });
  saveNotes();
  if (editor?.split && !editor.split.groups) {
    beginSplit(editor.seen);
  } else if (editor) {
    requestPreview();
  }
}

function restoreLayout(layout) {
  state.shown.suggestions = layout.suggestions;
  const groups = layout.groups.map(({ positions, ...group }) => ({
    ...group,
    lines: positions.map((position) => state.lines[position]),
  }));
  layOut(groups);
  followEntry(layout.patterns, state.entry.patterns);
  changed({
    cursor: layout.cursor,
    isPastGroupEnd: layout.isPastGroupEnd,
    selection: new Set(layout.selection),
    reveal: layout.scrollTop,
  });
}
