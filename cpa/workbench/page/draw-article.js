// The dialog that shows the entry as it will be published.

import {
  isReplacing,
  replaceWith,
  reverseInArticle,
  saveBarredWords,
  setStatus,
  toggleMark,
  toggleReplacing,
  writeBarredWords,
} from "./article.js";
import { button, h, spacer } from "./dom.js";
import { summaryOfLatest } from "./history.js";
import { exampleMarkOf } from "./lookups.js";
import { closeDialog, state } from "./state.js";
import { capitalised, counted, joinWithDots } from "./words.js";

const STATUSES = ["draft", "ready", "published"];
const MOST_BARRED_SHOWN = 30; // for one pattern
const ABOUT_BARRED_WORDS =
  "A line that has one of these is no example, for any verb, unless it is pinned. " +
  "Write one word or phrase to a line. It stands for all its forms, and * for any letters.";

/** The contents of the dialog. For its fields, see article.js. */
export function articleView({ content, isStale, error }) {
  const problem = error || state.editorial.problem;
  const article = {
    id: "article",
    role: "group",
    ariaLabel: "The published entry",
    ariaBusy: String(Boolean(isStale)),
    tabIndex: 0,
  };
  return [
    titleBar(),
    h("div", { role: "alert" }, problem && h("div.notice", null, h("p", null, problem))),
    h(
      "div.columns",
      null,
      h("div.scroll", article, content ? contentView(content) : "Choosing the examples…"),
      barredWordsView(),
    ),
    h("p.faint", { role: "status", id: "article-message" }, state.message),
  ];
}

function titleBar() {
  const statusButton = (status) => {
    const ariaPressed = String(state.editorial.status === status);
    return button("small", { ariaPressed, onclick: () => setStatus(status) }, capitalised(status));
  };
  const reverseButton = (direction) => {
    const title = summaryOfLatest(direction);
    const properties = { title, disabled: !title, onclick: () => reverseInArticle(direction) };
    return button("", properties, capitalised(direction));
  };
  return h(
    "div.bar",
    null,
    h("h2", null, `${state.session.verb}, as it will be published`),
    spacer(),
    h("div.bar", { role: "group", ariaLabel: "Status" }, "Status", STATUSES.map(statusButton)),
    spacer(),
    ["undo", "redo"].map(reverseButton),
    h("button", { autofocus: true, onclick: () => closeDialog() }, "Close"),
  );
}

function contentView({ basis, senses }) {
  return [h("p.faint", null, basis), senses.map(senseView)];
}

function senseView(sense) {
  const { number, wording, flags, implicatures, share, examples, nouns } = sense;
  const slotNouns = ([name, counts]) => `${name}: ${Object.keys(counts).join(", ")}`;
  return h(
    "div.sense",
    { key: `${number} ${wording}`, role: "group", ariaLabel: `Pattern ${number}` },
    h(
      "div.bar",
      null,
      h("span.badge", null, number),
      h("h3", null, wording),
      h("small.spacer.faint", null, joinWithDots(flags)),
      h("span.tally", null, share),
    ),
    implicatures.map((text) => h("p.meaning", null, text)),
    h("div", { key: "examples" }, withLines(examples).map((each) => exampleView(sense, each))),
    examples.length === 0 && noExampleView(sense),
    nouns.length > 0 && h("p.faint", null, h("small", null, joinWithDots(nouns.map(slotNouns)))),
    barredView(sense),
  );
}

/** Each of the server's examples with its `line`, unless that has left the concordance. */
function withLines(examples) {
  return examples
    .map((example) => ({ ...example, line: state.linesById.get(example.id) }))
    .filter(({ line }) => line);
}

function sentenceRow({ line, barred_word: word, is_model_labelled: isAnswered }, ...buttons) {
  const remark = joinWithDots([isAnswered && "model-labelled", word && `barred word: ${word}`]);
  const sentence = [line.left, h("b", null, line.node), line.right];
  return h(
    "div.example",
    { key: line.id },
    h("span.spacer", null, sentence, remark && h("small.faint", null, ` (${remark})`)),
    buttons,
  );
}

function markButton(line, mark, symbol, name) {
  const properties = {
    ariaLabel: `${name} line ${line.name}`,
    ariaPressed: String(exampleMarkOf(line) === mark),
    onclick: () => toggleMark(line, mark),
  };
  return button("small", properties, `${symbol} ${name}`);
}

function exampleView(sense, example) {
  const { line } = example;
  const isOpen = isReplacing(sense.number, line.id);
  const replacing = {
    ariaLabel: `Replace line ${line.name}`,
    ariaExpanded: String(isOpen),
    onclick: () => toggleReplacing(sense.number, line.id),
  };
  return [
    sentenceRow(
      example,
      button("small", replacing, "Replace…"),
      markButton(line, "pin", "★", "Pin"),
      markButton(line, "reject", "⊘", "Bar"),
    ),
    isOpen && h("div.alternatives", { key: "alternatives" }, alternativesView(sense)),
  ];
}

function noExampleView(sense) {
  const isOpen = isReplacing(sense.number, "");
  const choosing = {
    ariaLabel: `Choose an example for pattern ${sense.number}`,
    ariaExpanded: String(isOpen),
    onclick: () => toggleReplacing(sense.number, ""),
  };
  const lines = sense.barred.length > 0 ? "Apart from those that are barred, no line" : "No line";
  const text = h("span.spacer.faint", null, `${lines} is labelled or sure enough to be an example.`);
  return [
    h("div.example", null, text, button("small", choosing, "Choose…")),
    isOpen && h("div.alternatives", null, alternativesView(sense)),
  ];
}

function alternativesView({ alternatives }) {
  if (alternatives.length === 0) {
    const text = state.dialog.isStale ? "Looking for others…" : "This pattern has no other line.";
    return h("p.faint", null, text);
  }
  return withLines(alternatives).map((example) => {
    const { line } = example;
    const using = { ariaLabel: `Use line ${line.name}`, onclick: () => replaceWith(line) };
    return sentenceRow(example, button("small", using, "Use"));
  });
}

/** The lines that are kept out, so that a bar can be lifted or overruled. */
function barredView({ barred }) {
  if (barred.length === 0) return null;
  const row = (example) => {
    const { line } = example;
    const isMarked = exampleMarkOf(line) === "reject";
    const lifting = isMarked && markButton(line, "reject", "⊘", "Bar");
    return sentenceRow(example, markButton(line, "pin", "★", "Pin"), lifting);
  };
  const more = barred.length - MOST_BARRED_SHOWN;
  return h(
    "details",
    { key: "barred" },
    h("summary.faint", null, `${counted(barred.length, "line")} barred`),
    withLines(barred.slice(0, MOST_BARRED_SHOWN)).map(row),
    more > 0 && h("p.faint", null, `And ${counted(more, "other line")}.`),
  );
}

function barredWordsView() {
  const { unsavedWords, editorial } = state;
  const box = h("textarea", {
    id: "barred-words",
    value: unsavedWords?.text ?? editorial.barredWords ?? "",
    disabled: editorial.barredWords === undefined,
    spellcheck: false,
    oninput: ({ target }) => writeBarredWords(target.value),
    onkeydown: (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) saveBarredWords();
    },
  });
  const saving = { classes: { primary: unsavedWords }, title: "Ctrl+Enter", onclick: saveBarredWords };
  return h(
    "div.words",
    null,
    h("h3", null, h("label", { htmlFor: "barred-words" }, "Barred words")),
    h("small.faint", null, ABOUT_BARRED_WORDS),
    box,
    h("div.bar", null, button("", saving, "Save the words"), unsavedWords && "Not saved"),
  );
}
