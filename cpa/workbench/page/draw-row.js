// One row of the list: a line with its label, its suggestion and its marks.

import { button, h } from "./dom.js";
import { kwic } from "./draw-line.js";
import { clearSelection, focusList, moveTo, selectTo, toggleSelected } from "./input.js";
import { labelLine } from "./labelling.js";
import {
  answerOf,
  decisionOf,
  descriptionOf,
  exampleMarkOf,
  isContradicted,
  numberOf,
  opinionsOf,
  pendingOf,
  refusalOf,
  suggestionOf,
  valueOf,
} from "./lookups.js";
import { state } from "./state.js";
import { percent } from "./words.js";

const DOUBTFUL_BELOW = 0.8; // the probability under which a suggestion is marked as doubtful
const FOUND = "Found by a search, and so in no share";
const EXAMPLE_MARKS = {
  pin: { symbol: "★", title: "Pinned as an example" },
  reject: { symbol: "⊘", title: "Never to be an example" },
};

/** The row at an index of `state.rows`. */
export function rowView(index) {
  const { line, group, top } = state.rows[index];
  const isSelected = state.input.selection.has(line.id);
  const hasCursor = index === state.input.cursor && !state.input.isPastGroupEnd;
  const isChosen = state.input.selection.size > 0 ? isSelected : hasCursor;
  const refusal = refusalOf(line) ?? refusalOf(line, "note") ?? refusalOf(line, "example");
  const properties = {
    key: line.id,
    id: `line-${line.id}`,
    role: "row",
    ariaSelected: String(isChosen),
    classes: {
      cursor: hasCursor,
      current: hasCursor && isChosen,
      selected: isSelected,
      refused: refusal,
      changed: state.justChanged?.ids.has(line.id),
      past: index === state.input.cursor && state.input.isPastGroupEnd,
    },
    style: `top: ${top - group.top}px`,
    onmousedown: (event) => onRowPressed(event, index),
  };
  const cells = [
    h("span.tick", { title: "Select (Space)" }, h("span")),
    labelCell(line, isChosen),
    state.view.show === "adjudicate" ? opinionCells(line) : suggestionCell(line),
    kwic(line),
    line.is_found && h("span.found", { title: FOUND }, "found"),
    refusal && refusalTag(refusal),
    marksCell(line),
  ];
  return h("div.line", properties, h("div.cells", { role: "gridcell" }, cells));
}

function onRowPressed(event, index) {
  if (event.shiftKey) {
    event.preventDefault(); // or the browser would select text
    selectTo(index);
  } else if (event.ctrlKey || event.metaKey || event.target.closest(".tick")) {
    event.preventDefault();
    toggleSelected(state.rows[index].line);
  } else {
    clearSelection();
  }
  moveTo(index, null);
  focusList();
}

function labelCell(line, isChosen) {
  if (isChosen && state.input.typed) return h("span.label.typed", null, state.input.typed.text);
  if (pendingOf(line)) return h("span.label.pending", { title: "Not yet saved" }, valueOf(line));
  return h("span.label", null, valueOf(line));
}

/** A small button that gives the line a label. */
function labelChip(line, label, classes, contents) {
  const source = classes.answered ? " (model-labelled)" : "";
  const properties = {
    tabIndex: -1,
    ariaLabel: `Label line ${line.name} as ${label}${source}`,
    title: `${label}${source}: ${descriptionOf(label)}`,
    classes,
    onclick: () => {
      focusList();
      labelLine(line, label);
    },
  };
  return button("chip", properties, contents);
}

function opinionCells(line) {
  return opinionsOf(line).map(({ annotator, label }) => {
    const contents = [h("small", null, annotator), h("b", null, label)];
    const classes = { chosen: label === valueOf(line) };
    return h(
      "span.opinion",
      { key: annotator },
      label && labelChip(line, label, classes, contents),
    );
  });
}

/** The suggestion, unless the line's label agrees with it. */
function suggestionCell(line) {
  if (state.session.blind) return null;
  const given = valueOf(line);
  const { label, confidence } = suggestionOf(line);
  if (!label || label === numberOf(given)) return h("span.suggestion");
  const classes = {
    doubtful: !given && confidence > 0 && confidence < DOUBTFUL_BELOW,
    contradicts: isContradicted(line),
    spent: given && !isContradicted(line),
    answered: Boolean(answerOf(line)),
  };
  const share = confidence > 0 && percent(confidence);
  const contents = [h("b", null, label), h("small", null, classes.answered ? "model" : share)];
  return h("span.suggestion", null, labelChip(line, label, classes, contents));
}

function refusalTag({ column, value, message }) {
  const what = column === "label" ? value || "no label" : column;
  return h("span.refusal", { title: message }, `Not saved: ${what}`);
}

function marksCell(line) {
  const note = valueOf(line, "note");
  const decision = decisionOf(line);
  const mark = EXAMPLE_MARKS[exampleMarkOf(line)];
  return h(
    "span.marks",
    null,
    state.justChanged?.ids.has(line.id) && symbol("↶", "Just undone or redone"),
    decision && symbol("✓", `Decided in ${decision}`),
    note && symbol("✎", `Note: ${note}`),
    mark && symbol(mark.symbol, mark.title),
  );
}

function symbol(character, title) {
  return h("span", { role: "img", ariaLabel: title, title }, character);
}
