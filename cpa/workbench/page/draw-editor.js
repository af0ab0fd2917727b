// The editor of one pattern, under the list and beside the entry; and the same during a split.

import { completionsAt } from "./completion.js";
import { button, byId, h, keyCap, render, spacer } from "./dom.js";
import { previewView, tickList } from "./draw-preview.js";
import { beginSplit, changeWording, closeEditor, updateEditor } from "./editor.js";
import { deletePattern, saveAnyway, savePattern, takeTheirs } from "./entry-changes.js";
import { linesWithIds } from "./lookups.js";
import { state } from "./state.js";
import { counted, joinWithDots, modelLabelled } from "./words.js";

/** Draws the editor, if it is open. For `reveal`, see state.js. */
export function drawEditor(reveal) {
  const { editor } = state;
  const pane = byId("editor");
  pane.hidden = !editor;
  render(pane, editor && [titleBar(), errorNotice(), editor.split ? splitForm() : patternForm()]);
  if (editor && reveal === "editor") {
    const box = byId("pattern-text");
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
  }
}

function titleBar() {
  const { seen, split, moves, isSaving } = state.editor;
  const moveCount = Object.keys(moves).length;
  let title = seen ? `Pattern ${seen.number}` : "New pattern";
  let saveText = moveCount > 0 ? `Save and move ${counted(moveCount, "label")}` : "Save";
  if (split) {
    title = `Split pattern ${seen.number}`;
    saveText = `Split off ${counted(moveCount, "line")}`;
  }
  const saving = { id: "save", disabled: isSaving, title: "Ctrl+Enter", onclick: savePattern };
  return h(
    "div.bar",
    { key: "editor" },
    h("h2", null, title),
    !split && numberField(),
    spacer(),
    seen && !split && patternTools(),
    button("primary", saving, saveText),
    button("", { title: "Esc", onclick: closeEditor }, "Close"),
  );
}

/** The boxes on the left, and on the right what they do to the lines. */
function twoColumns(key, boxes, lines) {
  const linesPane = { id: "effect", role: "group", ariaLabel: "The pattern's lines", tabIndex: 0 };
  return h("div.columns", { key }, h("div.fields", null, boxes), h("div", linesPane, lines));
}

function patternForm() {
  const { pattern } = state.editor;
  const boxes = [
    patternField("pattern-text", pattern, "Pattern"),
    implicatureField(pattern, "Implicature"),
    listField("Secondary implicatures", "secondary", "Published. One to a line"),
    listField("Notes", "notes", "Private, and never published. One to a line"),
  ];
  return twoColumns("pattern", boxes, previewView());
}

function splitForm() {
  const { seen, pattern, split } = state.editor;
  const boxes = [
    patternField("pattern-text", pattern, "Pattern"),
    implicatureField(pattern, "Implicature"),
    patternField("part-text", split.pattern, "New pattern"),
    implicatureField(split.pattern, "New implicature"),
    previewView(),
  ];
  const remark =
    `Every annotator's label ${seen.number} on the ticked lines moves. ` +
    "Unlabelled ones wait to be confirmed.";
  const lines = [
    h("h3", null, "Tick the lines that the new pattern is for"),
    h("small.faint", null, joinWithDots([remark, modelLabelled(split.modelLabelled)])),
    h("div", { id: "parts" }, splitGroups(split.groups)),
  ];
  return twoColumns("split", boxes, lines);
}

function splitGroups(groups) {
  if (!groups) return h("p.faint", null, "Grouping its lines by meaning…");
  if (groups.length === 0) return h("p.faint", null, "This pattern has no lines.");
  return groups.map(({ ids, text }, index) => {
    const title = [
      h("b", null, counted(ids.length, "line")),
      text ? ` like ${text}` : " in no group",
    ];
    return tickList(`part ${index}`, title, linesWithIds(ids));
  });
}

// Text boxes

function textField(caption, properties) {
  const box = h("textarea", { rows: 2, readOnly: state.editor.isSaving, ...properties });
  return h("label.field", null, h("span", null, caption), box);
}

/** The box for a pattern's text, and under it the type names that could complete a word. */
function patternField(boxId, wording, ariaLabel) {
  const { completions } = state.editor;
  const names = completions?.boxId === boxId ? completions.names : [];
  const tabCompletes = names.length > 0 && !completions.isWhole;

  const complete = (name) => {
    const box = byId(boxId);
    box.focus();
    box.setRangeText(name, completions.start, completions.end, "end");
    updateEditor({ completions: null });
    changeWording(wording, { text: box.value });
  };
  const oninput = ({ target }) => {
    const offered = completionsAt(target.value, target.selectionStart);
    updateEditor({ completions: offered ? { boxId, ...offered } : null });
    changeWording(wording, { text: target.value });
  };
  const onkeydown = (event) => {
    if (event.key === "Tab" && !event.shiftKey && tabCompletes) {
      event.preventDefault();
      complete(names[0]);
    }
  };
  const onclick = () => updateEditor({ completions: null });
  const nameButton = (name, index) => {
    const hint = index === 0 && tabCompletes ? [" ", keyCap("Tab")] : null;
    return button("small", { key: name, tabIndex: -1, onclick: () => complete(name) }, name, hint);
  };

  const box = { ariaLabel, id: boxId, value: wording.text, spellcheck: false };
  return [
    textField(ariaLabel, { ...box, oninput, onkeydown, onclick }),
    h("div.completions", null, names.map(nameButton)),
  ];
}

function implicatureField(wording, ariaLabel) {
  const oninput = ({ target }) => changeWording(wording, { implicature: target.value });
  return textField(ariaLabel, { ariaLabel, rows: 1, value: wording.implicature, oninput });
}

/** The box for one of the wording's lists, "secondary" or "notes", with an item to a line. */
function listField(caption, list, placeholder) {
  const wording = state.editor.pattern;
  const oninput = ({ target }) => {
    const items = target.value ? target.value.split("\n") : [];
    changeWording(wording, { [list]: items });
  };
  const value = wording[list].join("\n");
  return textField(caption, { ariaLabel: caption, rows: 1, value, placeholder, oninput });
}

// Above the boxes

/** The box for the number, which is saved with the rest. */
function numberField() {
  const { pattern, seen, isSaving } = state.editor;
  const box = h("input", {
    size: 4,
    value: pattern.number,
    readOnly: isSaving,
    placeholder: "next",
    oninput: ({ target }) => updateEditor({ pattern: { ...pattern, number: target.value } }),
    onkeydown: (event) => {
      if (event.key === "Enter") {
        event.preventDefault();
        savePattern();
      }
    },
  });
  return [
    h("label", null, "Number ", box),
    seen && h("small.faint", null, "Give another pattern's number to move, swap or merge"),
  ];
}

/** Splitting and deleting, for a pattern that is in the entry. */
function patternTools() {
  const { seen, isSaving: disabled } = state.editor;
  return [
    button("", { disabled, onclick: () => beginSplit(seen) }, "Split…"),
    button("", { disabled, onclick: deletePattern }, "Delete…"),
  ];
}

function errorNotice() {
  const { error, theirs, isGone, split } = state.editor;
  if (!error) return null;
  const contents = [
    h("p", null, error),
    theirs && theirWording(theirs),
    isGone && !split && button("", { onclick: saveAnyway }, "Save mine as a new pattern"),
  ];
  const notice = { key: "error", id: "editor-error", role: "alert" };
  return h("div.notice", notice, h("div", null, contents));
}

/** The wording that was saved elsewhere, and the choice between that and the user's. */
function theirWording(theirs) {
  const parts = [
    ["Pattern", theirs.text],
    ["Implicature", theirs.implicature],
    ["Secondary implicatures", joinWithDots(theirs.secondary)],
    ["Notes", joinWithDots(theirs.notes)],
  ];
  const definitions = parts
    .filter(([, text]) => text)
    .map(([name, text]) => [h("dt", null, name), h("dd", null, text)]);
  const keepMine = button("", { onclick: saveAnyway }, "Replace it with mine");
  const discardMine = button("", { onclick: takeTheirs }, "Discard mine");
  return [h("dl", null, definitions), h("p", null, keepMine, " ", discardMine)];
}
