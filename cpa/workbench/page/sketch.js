// The word sketch beside the list: fetching it, showing a collocate's lines, and putting a collocate
// into the pattern that is being written.
//
// `state.sketch` has the server's `content` (see sketch.py) or an `error`, and the names of the
// relations that are `unfolded`.

import { askWorker, call } from "./api.js";
import { changeWording } from "./editor.js";
import { focusList } from "./input.js";
import { changed, say, state } from "./state.js";
import { arrange } from "./view.js";

/** Puts the "entry" or the "sketch" beside the list. */
export function showBeside(side) {
  changed({ side });
  fetchSketch();
}

/** Fetches the sketch for the lines, the entry and the labels as they are, if it is in sight. */
export async function fetchSketch() {
  if (state.side !== "sketch") return;
  try {
    const content = await askWorker("sketch", "sketch");
    if (content) Object.assign(state.sketch, { content, error: "" });
  } catch (error) {
    Object.assign(state.sketch, { content: null, error: error.message });
  }
  changed();
}

/** Shows all of a relation's collocates, or only the best again. */
export function toggleUnfolded({ name }) {
  const { unfolded } = state.sketch;
  const others = unfolded.filter((other) => other !== name);
  state.sketch.unfolded = unfolded.includes(name) ? others : [...others, name];
  changed();
}

/** Has the list show only the lines at some positions. The editor, if it is open, keeps the keys. */
export async function showLinesOf(name, positions) {
  const ids = positions.map((position) => state.lines[position].id);
  await arrange({ show: "all", search: "", collocate: { name, ids } });
  if (!state.editor) focusList();
}

/** Puts a `word` or a `type` into its slot of the editor's pattern; in a split, of the new one. */
export async function insertIntoPattern(relation, filler) {
  const { editor } = state;
  const wording = editor.split?.pattern ?? editor.pattern;
  const { text } = wording;
  try {
    const start = text.trim() ? text : `[[Human]] ${state.session.verb}`;
    const action = { text: start, function: relation.function, relation: relation.name, ...filler };
    const answer = await call("insert", action);
    if (editor !== state.editor || editor.isSaving) return;
    if (wording.text !== text) return await insertIntoPattern(relation, filler);
    editor.completions = null;
    changeWording(wording, answer);
    say(`Put ${filler.word ?? filler.type} into the pattern, which is not yet saved.`);
  } catch (error) {
    say(error.message);
  }
}
