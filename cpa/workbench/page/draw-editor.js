// The editor of one pattern, with its preview; and the guided split.

import { completionsAt } from "./completion.js";
import { $, button, h } from "./dom.js";
import { quotedLine } from "./draw-line.js";
import {
  beginSplit, closeEditor, deletePattern, linesOf, movable, renumber, save, saveAnyway, takeTheirs, tick, write,
} from "./editing.js";
import { changed, state, valueOf } from "./state.js";
import { counted, number } from "./words.js";

const AROUND_A_SLIP = 24, FIRST_LINES = 30;
const isTicked = (line) => Object.hasOwn(state.editor.moves, line.id);
const set = (fields) => changed({ editor: Object.assign(state.editor, fields) });

function complete(id, wording, name) {
  const box = $(id), { start, end } = state.editor.completions;
  box.focus();
  box.setRangeText(name, start, end, "end");
  set({ completions: null });
  write(wording, { text: box.value });
}

function wordingFields(id, wording, whose = "") {
  const { isSaving: readOnly, completions } = state.editor, names = completions?.id === id ? completions.names : [];
  const oninput = ({ target }) => {
    const found = completionsAt(target.value, target.selectionStart);
    set({ completions: found && { id, ...found } });
    write(wording, { text: target.value });
  };
  const onkeydown = (event) => {
    if (event.key !== "Tab" || event.shiftKey || !names.length || completions.isWhole) return;
    event.preventDefault();
    complete(id, wording, names[0]);
  };
  const field = (name, properties) => h("label.field", null, h("span", null, name), h("textarea", { rows: 2, readOnly, ariaLabel: whose + (whose ? name.toLowerCase() : name), ...properties }));
  const listField = (name, part, placeholder) => field(name, {
    rows: 1, value: wording[part].join("\n"), placeholder,
    oninput: ({ target }) => write(wording, { [part]: target.value ? target.value.split("\n") : [] }),
  });
  return [
    field("Pattern", { id, value: wording.text, spellcheck: false, oninput, onkeydown, onclick: () => set({ completions: null }) }),
    h("div.completions", null, names.map((name, at) => button("small", { key: name, tabIndex: -1, onclick: () => complete(id, wording, name) }, name, !at && !completions.isWhole && [" ", h("kbd", null, "Tab")]))),
    field("Implicature", { value: wording.implicature, oninput: ({ target }) => write(wording, { implicature: target.value }) }),
    !state.editor.split && listField("Secondary implicatures", "secondary", "Published. One to a line"),
    !state.editor.split && listField("Notes", "notes", "Private, and never published. One to a line"),
  ];
}

function slip({ message, text, column, warning }) {
  const spot = column && [text.slice(Math.max(0, column - 1 - AROUND_A_SLIP), column - 1), h("mark", null, text[column - 1] ?? " "), text.slice(column, column + AROUND_A_SLIP)];
  return h(warning ? "p.faint" : "p.problem", null, `${message} `, spot && h("code", null, spot));
}

/** Lines to tick, one by one or all together. Long lists begin folded. */
function tickList(key, title, lines) {
  const ticked = lines.filter(isTicked).length, isWhole = state.editor.unfolded?.includes(key) || lines.length <= FIRST_LINES;
  const box = (checked, onchange, more) => h("input", { type: "checkbox", checked, disabled: state.editor.isSaving, onchange: (event) => onchange(event.target.checked), ...more });
  return h(
    "div.ticks", { key },
    h("label.part", null, box(ticked === lines.length, (on) => tick(lines, on), { indeterminate: ticked > 0 && ticked < lines.length }), h("span", null, title)),
    lines.slice(0, isWhole ? undefined : FIRST_LINES).map((line) => quotedLine(line, valueOf(line), box(isTicked(line), (on) => tick([line], on), { ariaLabel: `Move line ${line.id}` }))),
    !isWhole && button("small", { onclick: () => set({ unfolded: [...state.editor.unfolded ?? [], key] }) }, `Show all ${number(lines.length)}`),
  );
}

const moveLists = () => [...movable()].map(([label, lines]) => tickList(`from ${label}`, `Move the ${counted(lines.length, "line")} labelled ${label} to this pattern`, lines));

function effectView(effect) {
  const isSample = effect.judged < state.lines.length;
  const section = (title, rows) => rows.length > 0 && h("div", { key: title.split(" ")[0] }, h("h3", null, title), rows.map(([at, label]) => quotedLine(state.lines[at], label)));
  const takes = Object.entries(effect.takes).map(([label, count]) => `${number(count)} from ${label}`).join(", ");
  return [
    h("p", { id: "catches" }, h("b", null, `${isSample ? "About " : ""}${counted(effect.labelled + effect.matched, "line")}`),
      `: ${number(effect.labelled)} labelled with it, and ${number(effect.matched)} unlabelled that it matches.`,
      isSample && h("span.faint", null, ` From a sample of ${number(effect.judged)}; counting the rest…`)),
    moveLists(),
    section(`Takes unlabelled lines: ${takes}`, effect.taken),
    section(`Loses ${counted(effect.loses, "unlabelled line")}`, effect.lost),
    section(state.editor.seen ? "Keeps" : "Matches", effect.kept.map((at) => [at, ""])),
  ];
}

function previewView() {
  const { preview, split } = state.editor;
  const { problems = [], slots = [], effect, trouble, isStale } = preview ?? {};
  return h(
    "div", { id: "preview", key: "preview", is: { stale: isStale } },
    h("div", null, problems.map(slip), trouble && h("p.problem", null, trouble)),
    !split && h("p.slots", null, slots.map(([name, text]) => [h(`span.${name.replace(" ", "-")}`, { title: text }, name), " "])),
    !split && (effect ? effectView(effect) : [preview && !trouble && h("p.faint", null, "Waiting for the lines to be read…"), moveLists()]),
  );
}

function trouble() {
  const { error, theirs, isGone, split } = state.editor;
  return error && h(
    "div.notice", { key: "trouble", id: "editor-error", role: "alert" },
    h("div", null, h("p", null, error),
      theirs && h("dl", null, [["Pattern", theirs.text], ["Implicature", theirs.implicature], ["Secondary implicatures", theirs.secondary.join(" · ")], ["Notes", theirs.notes.join(" · ")]]
        .map(([name, text]) => text && [h("dt", null, name), h("dd", null, text)])),
      theirs && h("p", null, button("", { onclick: saveAnyway }, "Replace it with mine"), " ", button("", { onclick: takeTheirs }, "Discard mine")),
      isGone && !split && button("", { onclick: saveAnyway }, "Save mine as a new pattern")),
  );
}

function numbering() {
  const { seen, to, isSaving: disabled } = state.editor;
  return h(
    "div.tools", { key: "numbering" },
    h("input", { size: 5, value: to, placeholder: "Number", ariaLabel: "New number", oninput: ({ target }) => set({ to: target.value }), onkeydown: (event) => event.key === "Enter" && !event.ctrlKey && (event.preventDefault(), renumber()) }),
    button("", { disabled, onclick: renumber }, "Renumber or merge"),
    h("span.spacer"),
    button("", { disabled, onclick: () => beginSplit(seen) }, "Split…"),
    button("", { disabled, onclick: deletePattern }, "Delete…"),
  );
}

function splitView() {
  const { seen, pattern, split } = state.editor;
  const title = (part) => [h("b", null, counted(part.ids.length, "line")), part.text ? ` like ${part.text}` : " in no group"];
  return [
    h("h3", { key: "first" }, "1. Tick the lines that the new pattern is for"),
    h("div.scroll", { key: "parts", id: "parts" }, !split.parts && h("p.faint", null, "Grouping its lines by meaning…"),
      split.parts?.length === 0 && h("p.faint", null, "This pattern has no lines."),
      split.parts?.map((part, at) => tickList(`part ${at}`, title(part), linesOf(part)))),
    h("h3", { key: "second" }, "2. Word the two patterns"),
    h("div.columns", { key: "wordings" },
      h("div", null, h("b", null, `Pattern ${seen.number}`), wordingFields("pattern-text", pattern)),
      h("div", null, h("b", null, "New pattern"), wordingFields("part-text", split.pattern, "New "))),
    previewView(),
    h("small.faint", { key: "remark" }, `Every annotator's label ${seen.number} on the ticked lines moves. Unlabelled ones wait to be confirmed.`),
    trouble(),
  ];
}

export function editorView() {
  const { seen, pattern, split, moves, isSaving } = state.editor, count = Object.keys(moves).length;
  const title = split ? `Split pattern ${seen.number}` : seen ? `Pattern ${seen.number}` : "New pattern";
  const action = split ? `Split off ${counted(count, "line")}` : count ? `Save and move ${counted(count, "label")}` : "Save";
  return [
    h("div.bar", { key: "editor" }, h("h2", null, title), h("span.spacer"),
      button("primary", { id: "save", disabled: isSaving, title: "Ctrl+Enter", onclick: save }, action),
      button("", { title: "Esc", onclick: closeEditor }, "Close")),
    split ? splitView() : [
      h("div.fields", { key: "fields" }, wordingFields("pattern-text", pattern)),
      seen && numbering(),
      trouble(),
      h("div.scroll", { key: "effect" }, previewView()),
    ],
  ];
}
