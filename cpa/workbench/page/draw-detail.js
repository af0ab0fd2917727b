// The pane below the list: the cursor's line in full, or the selection.

import { $, button, fill, h } from "./dom.js";
import { node, pieces, quotedLine, readingOf } from "./draw-line.js";
import { focusList } from "./draw-list.js";
import { addSuffix, chosenNumber, labelByMouse, labelChosen, noteOf, saveNotes, toggleExample, writeNote } from "./labelling.js";
import { chosenLines, currentRow, markOf, openLines, opinionsOf, patternOf, state, suggestionOf, valueOf, wordingOf } from "./state.js";
import { clearSelection } from "./view.js";
import { SUFFIXES, counted, percent } from "./words.js";

const LEAST_RIVALRY = 0.005; // which would show as 0%

export const inList = (action) => () => {
  focusList();
  action();
};

function choice(name, label, remark) {
  const title = [wordingOf(label), patternOf(label)?.implicature].filter(Boolean).join("\n");
  return button("choice", { key: `${name} ${label}`, title, onclick: inList(() => labelByMouse(label)) },
    h("span.faint", null, name), h("b", null, label), h("span.faint", null, remark), h("span.wording", null, wordingOf(label)));
}

function choices(line) {
  if (state.view.show === "adjudicate") return opinionsOf(line).filter((own) => own.label).map((own) => choice(own.annotator, own.label, own.note));
  const { label, confidence, runnerUp, rivalry } = suggestionOf(line);
  return [
    label && choice("Suggested", label, confidence ? percent(confidence) : ""),
    runnerUp && rivalry >= LEAST_RIVALRY && choice("Runner-up", runnerUp, percent(rivalry)),
  ];
}

function tools(lines) {
  const number = chosenNumber(), isMarked = (mark) => String(lines.every((line) => markOf(line) === mark));
  return h(
    "div.tools", null,
    Object.entries(SUFFIXES).map(([suffix, name]) => button(
      "small", { disabled: !number, title: `Label as an exploitation: ${number}.${suffix}`, onclick: inList(() => addSuffix(suffix)) }, h("kbd", null, suffix), ` ${name}`,
    )),
    button("small", { disabled: !lines.some((line) => valueOf(line)), title: "Delete", onclick: inList(() => labelChosen("", { stay: true })) }, "Clear label"),
    h("span.spacer"),
    button("small", { ariaPressed: isMarked("pin"), title: "Use as a dictionary example (p)", onclick: inList(() => toggleExample("pin")) }, "★ Pin example"),
    button("small", { ariaPressed: isMarked("reject"), title: "Never use as a dictionary example (b)", onclick: inList(() => toggleExample("reject")) }, "⊘ Reject"),
  );
}

function lineDetail(line) {
  const reading = readingOf(line), [before, after] = line.context.map((text) => text && h("span.faint", null, ` ${text} `));
  const deviation = reading?.deviation && reading.pattern && `Against pattern ${reading.pattern}, ${reading.deviation}`;
  const facts = [`Line ${line.id}`, deviation, ...Object.entries(line.extra).map(([name, value]) => `${name}: ${value}`)].filter(Boolean).join(" · ");
  const nearest = state.nearest.id === line.id ? state.nearest.rows.map((at) => state.lines[at]).filter((own) => own && valueOf(own)) : [];
  return [
    h("p", { key: line.id, id: "context" }, before, pieces(line, "left"), node(line), pieces(line, "right"), after, h("small.faint", null, `  ${facts}`)),
    h("div.columns", null,
      h("div", { id: "choices" }, choices(line),
        h("input", { key: `note ${line.id}`, id: "note", value: noteOf(line), placeholder: "Note on this line (n)", ariaLabel: "Note on this line", oninput: (event) => writeNote(line, event.target.value), onblur: saveNotes })),
      nearest.length > 0 && h("div", { id: "nearest" }, h("small.faint", null, "Labelled lines most like it"), nearest.map((own) => quotedLine(own, valueOf(own))))),
    tools([line]),
  ];
}

function groupEnd({ group }) {
  const open = group.isBare || group.isFixed ? 0 : openLines(group).length, label = group.label.trim();
  const isLast = state.cursor === state.order.length - 1;
  return h("div.summary", null, h("h2", null, group.isBare ? "End of the list" : "End of the group"), h("p", null,
    open > 0 && label && [h("kbd", null, "Shift+Enter"), ` labels its other ${counted(open, "line")} as ${label}. `],
    isLast ? [h("kbd", null, "r"), " brings the list up to date."] : [h("kbd", null, "↓"), " goes on to the next group."]));
}

function selection(lines) {
  return [
    h("div.summary", null, h("h2", null, `${counted(lines.length, "line")} selected`),
      h("p", null, "Click a pattern, or type its number and press ", h("kbd", null, "Enter"), ", to give it to all of them. ",
        button("small", { onclick: inList(clearSelection) }, "Select none (Esc)"))),
    tools(lines),
  ];
}

/** A long context would push the verb out of sight. */
function centreVerb(context) {
  const verb = context.querySelector(".node");
  if (verb.offsetTop + verb.offsetHeight > context.clientHeight) context.scrollTop = verb.offsetTop - (context.clientHeight - verb.offsetHeight) / 2;
}

export function drawDetail() {
  const row = currentRow(), earlier = $("context");
  if (!row) fill($("detail"));
  else if (state.selection.size) fill($("detail"), selection(chosenLines()));
  else fill($("detail"), state.isPast ? groupEnd(row) : lineDetail(row.line));
  if ($("context") && $("context") !== earlier) centreVerb($("context"));
}
