// The pane below the list: the cursor's line in full, or the selection, or the end of a group.

import { clearSelection } from "./cursor.js";
import { button, byId, h, keyCap, render, spacer } from "./dom.js";
import { colouredContext, nodeWord, quotedLine, readingOf } from "./draw-line.js";
import { fromList } from "./focus.js";
import {
  chosenNumber,
  clearChosenLabels,
  labelChosenByMouse,
  labelWithSuffix,
  noteTextOf,
  saveNotes,
  toggleExampleMark,
  writeNote,
} from "./labelling.js";
import {
  chosenLines,
  currentRow,
  descriptionOf,
  exampleMarkOf,
  opinionsOf,
  patternOf,
  suggestionOf,
  undecidedLines,
  valueOf,
} from "./lookups.js";
import { state } from "./state.js";
import { SUFFIXES, counted, joinWithDots, percent } from "./words.js";

const LEAST_RUNNER_UP = 0.005; // a lower probability would show as 0%

/** Draws the pane. */
export function drawDetail() {
  const earlierContext = byId("context");
  render(byId("detail"), detailView());
  const context = byId("context");
  if (context && context !== earlierContext) scrollToVerb(context);
}

function detailView() {
  const row = currentRow();
  if (!row) return null;
  if (state.selection.size > 0) return selectionView(chosenLines());
  if (state.isPastGroupEnd) return groupEndView(row.group);
  return lineView(row.line);
}

/** Centres the verb, if a long context has pushed it out of sight. */
function scrollToVerb(context) {
  const verb = context.querySelector(".node");
  if (verb.offsetTop + verb.offsetHeight > context.clientHeight) {
    context.scrollTop = verb.offsetTop - (context.clientHeight - verb.offsetHeight) / 2;
  }
}

// One line

function lineView(line) {
  const choices = state.view.show === "adjudicate" ? opinionChoices(line) : suggestedChoices(line);
  return [
    contextView(line),
    h("div.columns", null, h("div", { id: "choices" }, choices, noteBox(line)), nearestView(line)),
    toolBar([line]),
  ];
}

/** The sentence with its wider context, and then what else is known of the line. */
function contextView(line) {
  const [before, after] = line.context;
  const reading = readingOf(line);
  const facts = [`Line ${line.id}`];
  if (reading?.deviation && reading.pattern) {
    facts.push(`Against pattern ${reading.pattern}, ${reading.deviation}`);
  }
  for (const [column, cell] of Object.entries(line.extra)) facts.push(`${column}: ${cell}`);
  return h(
    "p",
    { key: line.id, id: "context" },
    before && h("span.faint", null, ` ${before} `),
    colouredContext(line, "left"),
    nodeWord(line),
    colouredContext(line, "right"),
    after && h("span.faint", null, ` ${after} `),
    h("small.faint", null, `  ${joinWithDots(facts)}`),
  );
}

function opinionChoices(line) {
  return opinionsOf(line)
    .filter((opinion) => opinion.label)
    .map(({ annotator, label, note }) => choiceButton(annotator, label, note));
}

function suggestedChoices(line) {
  const { label, confidence, runnerUp, runnerUpConfidence } = suggestionOf(line);
  const showsRunnerUp = runnerUp !== "" && runnerUpConfidence >= LEAST_RUNNER_UP;
  return [
    label && choiceButton("Suggested", label, confidence > 0 ? percent(confidence) : ""),
    showsRunnerUp && choiceButton("Runner-up", runnerUp, percent(runnerUpConfidence)),
  ];
}

/** A button that gives the line a label, and says whose choice that is. */
function choiceButton(source, label, remark) {
  const properties = {
    key: `${source} ${label}`,
    title: [descriptionOf(label), patternOf(label)?.implicature].filter(Boolean).join("\n"),
    onclick: fromList(() => labelChosenByMouse(label)),
  };
  return button(
    "choice",
    properties,
    h("span.faint", null, source),
    h("b", null, label),
    h("span.faint", null, remark),
    h("span.wording", null, descriptionOf(label)),
  );
}

function noteBox(line) {
  return h("input", {
    key: `note ${line.id}`,
    id: "note",
    value: noteTextOf(line),
    placeholder: "Note on this line (n)",
    ariaLabel: "Note on this line",
    oninput: ({ target }) => writeNote(line, target.value),
    onblur: saveNotes,
  });
}

function nearestView(line) {
  if (state.nearest.id !== line.id) return null;
  const labelled = state.nearest.positions
    .map((position) => state.lines[position])
    .filter((other) => other && valueOf(other));
  if (labelled.length === 0) return null;
  return h(
    "div",
    { id: "nearest" },
    h("small.faint", null, "Labelled lines most like it"),
    labelled.map((other) => quotedLine(other, valueOf(other))),
  );
}

// The buttons for one line or for a selection

function toolBar(lines) {
  const clearing = {
    disabled: !lines.some((line) => valueOf(line)),
    title: "Delete",
    onclick: fromList(clearChosenLabels),
  };
  return h(
    "div.tools",
    null,
    suffixButtons(),
    button("small", clearing, "Clear label"),
    spacer(),
    exampleButton(lines, "pin", "★ Pin example", "Use as a dictionary example (p)"),
    exampleButton(lines, "reject", "⊘ Reject", "Never use as a dictionary example (b)"),
  );
}

function suffixButtons() {
  const number = chosenNumber();
  return Object.entries(SUFFIXES).map(([suffix, name]) => {
    const properties = {
      disabled: !number,
      title: `Label as an exploitation: ${number}.${suffix}`,
      onclick: fromList(() => labelWithSuffix(suffix)),
    };
    return button("small", properties, keyCap(suffix), ` ${name}`);
  });
}

function exampleButton(lines, mark, text, title) {
  const ariaPressed = String(lines.every((line) => exampleMarkOf(line) === mark));
  const onclick = fromList(() => toggleExampleMark(mark));
  return button("small", { ariaPressed, title, onclick }, text);
}

// In place of one line

function summaryView(title, ...sentences) {
  return h("div.summary", null, h("h2", null, title), h("p", null, sentences));
}

function selectionView(lines) {
  const summary = summaryView(
    `${counted(lines.length, "line")} selected`,
    "Click a pattern, or type its number and press ",
    keyCap("Enter"),
    ", to give it to all of them. ",
    button("small", { onclick: fromList(clearSelection) }, "Select none (Esc)"),
  );
  return [summary, toolBar(lines)];
}

function groupEndView(group) {
  const label = group.label.trim();
  const mayLabelTogether = !group.isWholeList && !group.isDecidedSingly && label !== "";
  const undecided = mayLabelTogether ? undecidedLines(group).length : 0;
  const sentences = [];
  if (undecided > 0) {
    const lines = counted(undecided, "line");
    sentences.push(keyCap("Shift+Enter"), ` labels its other ${lines} as ${label}. `);
  }
  if (state.cursor === state.rows.length - 1) {
    sentences.push(keyCap("r"), " brings the list up to date.");
  } else {
    sentences.push(keyCap("↓"), " goes on to the next group.");
  }
  return summaryView(group.isWholeList ? "End of the list" : "End of the group", sentences);
}
