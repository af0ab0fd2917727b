// What a tab keeps over a reload: its view, and whatever is not yet saved.

import { beginSplit, hasUnsavedPattern, requestPreview } from "./editor.js";
import { followEntry } from "./following.js";
import { startAt } from "./input.js";
import { saveNotes } from "./labelling.js";
import { changeFor } from "./saving.js";
import { showBeside } from "./sketch.js";
import { changed, state } from "./state.js";
import { arrange, layOut, takeTeam } from "./view.js";

const FORMAT = 4; // raise it when the stored fields change, since a tab can outlast an upgrade
const INTERRUPTED = "The page was reloaded before this was confirmed.";

function storageKey() {
  return `cpa ${FORMAT} ${state.session.storage_key}`;
}

/** Whether closing the tab would lose anything. */
export function hasUnsavedWork() {
  return (
    hasUnsavedPattern() ||
    state.unsavedNotes.size > 0 ||
    state.unsavedWords !== null ||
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
    time: Date.now(),
  }));
  const work = {
    view: state.view,
    side: state.side,
    patterns: state.entry.patterns,
    ownSteps: [...state.ownSteps],
    editor: state.editor ? { ...state.editor, preview: null, isSaving: false } : null,
    unsavedNotes: [...state.unsavedNotes],
    unsavedWords: state.unsavedWords,
    refusals: [...state.refusals, ...interrupted],
  };
  const layout = {
    linesRevision: state.session.revision,
    suggestions: state.shown.suggestions,
    groups: state.groups.map(({ lines, ...group }) => ({
      ...group,
      positions: lines.map((line) => line.position),
    })),
    cursor: state.input.cursor,
    isPastGroupEnd: state.input.isPastGroupEnd,
    selection: [...state.input.selection],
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
  const { view, editor, patterns, layout } = stored;
  restoreWork(stored);
  showBeside(stored.side);
  // The annotators' labels are not stored, so their list is arranged afresh.
  const hasLayout = layout?.linesRevision === state.session.revision;
  if (hasLayout && view.show !== "adjudicate") restoreLayout(layout);
  followEntry(patterns, state.entry.patterns);
  if (hasLayout) await (view.show === "adjudicate" ? arrange() : takeTeam());

  if (editor?.split && !editor.split.groups) {
    beginSplit(editor.seen);
  } else if (editor) {
    requestPreview();
  }
  // Whoever was writing must not find the keys labelling.
  if (editor) changed({ reveal: "editor" });
}

function restoreWork({ view, editor, refusals, unsavedNotes, unsavedWords, ownSteps }) {
  changed({
    unsavedWords,
    view,
    editor,
    refusals: refusals.map((refusal) => ({ ...refusal, ...changeFor(refusal.action) })),
    unsavedNotes: new Map(unsavedNotes),
    ownSteps: new Map(ownSteps),
  });
  saveNotes();
}

function restoreLayout(layout) {
  state.shown.suggestions = layout.suggestions;
  const groups = layout.groups.map(({ positions, ...group }) => ({
    ...group,
    lines: positions.map((position) => state.lines[position]),
  }));
  layOut(groups);
  startAt(layout);
  changed({ reveal: layout.scrollTop });
}
