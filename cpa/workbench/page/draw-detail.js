// The pane below the list: the cursor's line in full, or the selection, or the end of a group.
// It always has the box for a note on the cursor's line, so that `n` has somewhere to write.

import { button, byId, h, keyCap, render } from "./dom.js";
import { colouredContext, nodeWord, quotedLine, readingOf } from "./draw-line.js";
import { clearSelection, fromList } from "./input.js";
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
  answerOf,
  chosenLines,
  currentRow,
  descriptionOf,
  exampleMarkOf,
  labelOfGroup,
  meaningOf,
  numberOf,
  opinionsOf,
  suggestionOf,
  valueOf,
} from "./lookups.js";
import { state } from "./state.js";
import { awaitsDecision, currentTab, undecidedLines } from "./tabs.js";
import { SUFFIXES, counted, joinWithDots, percent } from "./words.js";

const LEAST_RUNNER_UP = 0.005; // a lower probability would show as 0%

/** Draws the pane. */
export function drawDetail() {
  const earlierContext = byId("context");
  const row = currentRow();
  byId("detail").classList.toggle("brief", Boolean(state.editor));
  render(
    byId("detail"),
    row && [!state.editor && h("div.body", null, bodyView(row)), toolBar(row)],
  );
  const context = byId("context");
  if (context && context !== earlierContext) scrollToVerb(context);
}

function bodyView(row) {
  if (state.input.selection.size > 0) return selectionView(chosenLines());
  if (state.input.isPastGroupEnd) return groupEndView(row.group);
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
    h(
      "div.columns",
      null,
      h("div", { id: "choices" }, keepChoice(line), choices, departureView(line)),
      nearestView(line),
    ),
  ];
}

/** The sentence with its wider context, and then what else is known of the line. */
function contextView(line) {
  const [before, after] = line.context;
  const facts = [`Line ${line.id}`, line.is_found && "Found by a search, and so in no share"];
  for (const [column, cell] of Object.entries(line.extra)) facts.push(`${column}: ${cell}`);
  return h(
    "p",
    { key: line.id, id: "context", tabIndex: 0 },
    before && h("span.faint", null, ` ${before} `),
    colouredContext(line, "left"),
    nodeWord(line),
    h("span.right", null, colouredContext(line, "right")),
    after && h("span.faint", null, ` ${after} `),
    h("small.faint", null, `  ${joinWithDots(facts)}`),
  );
}

/** Where the line departs from its pattern. After a long context, this would be out of sight. */
function departureView(line) {
  const { pattern, deviation } = readingOf(line) ?? {};
  const text = pattern && deviation ? `Against pattern ${pattern}, ${deviation}` : doubtOf(line);
  return text && h("small.faint", { id: "departure" }, text);
}

/** Why a pattern is suggested though `u` is likelier; null if it is not. */
function doubtOf(line) {
  const { label, confidence, runnerUp, runnerUpConfidence } = suggestionOf(line);
  if (answerOf(line) || runnerUp !== "u" || runnerUpConfidence <= confidence) return null;
  return `It has the form of pattern ${label}, but may mean something that the entry lacks.`;
}

function keepChoice(line) {
  const label = valueOf(line);
  return label && awaitsDecision(line) && choiceButton("Keep", label, "");
}

function opinionChoices(line) {
  return opinionsOf(line)
    .filter((opinion) => opinion.label)
    .map(({ annotator, label, note }) => choiceButton(annotator, label, note));
}

function answeredChoices({ model, label, matched }) {
  const differs = matched !== "" && matched !== numberOf(label);
  return [
    choiceButton("Model-labelled", label, model),
    differs && choiceButton("The matcher", matched, ""),
  ];
}

function suggestedChoices(line) {
  if (answerOf(line)) return answeredChoices(answerOf(line));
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
    title: descriptionOf(label),
    onclick: fromList(() => labelChosenByMouse(label)),
  };
  return button(
    "choice",
    properties,
    h("span.faint", null, source),
    h("b", null, label),
    h("span.faint", null, remark),
    h("span.wording", null, meaningOf(label)),
  );
}

function noteBox(line) {
  return h("input", {
    key: `note ${line.id}`,
    id: "note",
    value: noteTextOf(line),
    placeholder: `Note on line ${line.name} (n)`,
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

// The note, and the buttons for the chosen lines

function toolBar(row) {
  const lines = chosenLines();
  const clearing = {
    disabled: !lines.some((line) => valueOf(line)),
    title: "Delete",
    onclick: fromList(clearChosenLabels),
  };
  return h(
    "div.tools",
    { key: "tools" },
    noteBox(row.line),
    suffixButtons(),
    button("small", clearing, "Clear"),
    exampleButton(lines, "pin", "★ Pin", "Use as a dictionary example (p)"),
    exampleButton(lines, "reject", "⊘ Bar", "Never use as a dictionary example (b)"),
  );
}

function suffixButtons() {
  const number = chosenNumber();
  return Object.entries(SUFFIXES).map(([suffix, name]) => {
    const properties = {
      disabled: !number,
      title: `Label as an exploitation of the pattern: ${name}`,
      onclick: fromList(() => labelWithSuffix(suffix)),
    };
    return button("small", properties, keyCap(suffix), ` ${name}`);
  });
}

function exampleButton(lines, mark, text, title) {
  const disabled = lines.length === 0;
  const ariaPressed = String(!disabled && lines.every((line) => exampleMarkOf(line) === mark));
  const onclick = fromList(() => toggleExampleMark(mark));
  return button("small", { ariaPressed, disabled, title, onclick }, text);
}

// In place of one line

function summaryView(title, ...sentences) {
  return h("div.summary", null, h("h2", null, title), h("p", null, sentences));
}

function selectionView(lines) {
  return summaryView(
    `${counted(lines.length, "line")} selected`,
    "Click a pattern, or type its number and press ",
    keyCap("Enter"),
    ", to give it to all of them. ",
    button("small", { onclick: fromList(clearSelection) }, "Select none (Esc)"),
  );
}

function groupEndView(group) {
  const label = state.input.typed?.text ?? labelOfGroup(group);
  const mayLabelTogether = !group.isWholeList && !group.isDecidedSingly && label !== "";
  const undecided = mayLabelTogether ? undecidedLines(group).length : 0;
  const sentences = [];
  if (undecided > 0) {
    const lines = counted(undecided, "line");
    sentences.push(keyCap("Shift+Enter"), ` labels its other ${lines} as ${label}. `);
  }
  if (state.input.cursor < state.rows.length - 1) {
    sentences.push(keyCap("↓"), " or ", keyCap("Enter"), " goes on to the next group.");
    return summaryView("End of the group", sentences);
  }
  const isOpen = (line) => (currentTab().decision ? awaitsDecision(line) : !valueOf(line));
  const open = state.rows.filter((row) => isOpen(row.line)).length;
  sentences.push(
    open > 0 ? `Still undecided here: ${counted(open, "line")}. ` : "Every line here is decided. ",
  );
  sentences.push(keyCap("r"), " brings the list up to date.");
  return summaryView("End of the list", sentences);
}
