// Around the list: the header, the view's controls and the footer.

import { addressOf } from "./api.js";
import { counts } from "./counts.js";
import { button, byId, h, keyCap, render, spacer } from "./dom.js";
import { focusList, fromList } from "./focus.js";
import { reverseLatest, showHistory } from "./history.js";
import { showHelp } from "./keys.js";
import { isForCurrentEntry } from "./lookups.js";
import { state } from "./state.js";
import { arrange, updateView } from "./view.js";
import { capitalised, counted, formatCount, joinWithDots, percent } from "./words.js";

// The choices of `state.view`, each with its text.
const TABS = {
  todo: { text: "To do", title: "The gaps, and the unlabelled lines" },
  all: { text: "All", title: "Every line" },
  review: { text: "Review", title: "Labels that a model which has not seen them contradicts" },
  marked: { text: "Marked", title: "Lines with a note or an example mark" },
  adjudicate: { text: "Adjudicate", title: "The annotators' labels side by side" },
};
const GROUPINGS = {
  suggestion: "pattern",
  label: "label",
  particle: "particle",
  preposition: "preposition",
  object: "object",
  "": "nothing",
};
const SORTS = {
  doubt: "doubtful first",
  confidence: "surest first",
  queue: "most informative",
  file: "file order",
  right: "right context",
  left: "left context",
};
const CHOICES_THAT_NEED_SUGGESTIONS = ["review", "suggestion", "doubt", "confidence", "queue"];

/** Draws the three bars, once the server has said which verb this is. */
export function drawFrame() {
  if (!state.session) return;
  render(byId("header"), header());
  render(byId("controls"), controls());
  render(byId("footer"), footer());
}

// The header

function header() {
  const { verb, annotator, blind, is_only_verb: isOnlyVerb } = state.session;
  const { labelled } = counts();
  const total = state.lines.length;
  return [
    !isOnlyVerb && h("a", { href: addressOf("") }, "Verbs"),
    h("h1", null, verb),
    annotator && h("span.badge", null, blind ? `${annotator}, blind` : annotator),
    h("progress", { value: labelled / total, ariaLabel: "Lines labelled" }),
    h("span", { id: "progress" }, `${formatCount(labelled)} of ${formatCount(total)} labelled`),
    coverageView(),
    spacer(),
    reverseButton("undo", "z"),
    reverseButton("redo", "y"),
    button("", { onclick: showHistory }, "History"),
    button("", { title: "?", onclick: showHelp }, "Help"),
  ];
}

function coverageView() {
  const { coverage } = state.latest;
  if (!coverage || state.entry.patterns.length === 0) return null;
  const gaps = state.shown.suggestions?.gaps ?? [];
  const gapCount = gaps.filter((gap) => gap.has_entry && gap.is_likely).length;
  const properties = {
    id: "coverage",
    classes: { stale: !isForCurrentEntry(coverage) },
    title: "The share of the verb's uses that the entry covers, with its 95% interval",
  };
  return h(
    "span",
    properties,
    "Covers ",
    h("b", null, percent(coverage.covered)),
    h("span.faint", null, ` (${coverage.interval.map(percent).join("–")})`),
    gapCount > 0 && ` · ${counted(gapCount, "gap")}`,
  );
}

/** `direction` is "undo" or "redo". */
function reverseButton(direction, key) {
  const step = state.status[direction];
  const name = capitalised(direction);
  const properties = {
    id: direction,
    disabled: !step,
    repeats: true,
    ariaLabel: name,
    title: step ? `${name}: ${step.summary} (${key})` : "",
    onclick: fromList(() => reverseLatest(direction)),
  };
  const showsSummary = direction === "undo" && Boolean(step);
  return button("", properties, name, showsSummary && h("span.faint", null, ` ${step.summary}`));
}

// The view's controls

function isOffered(choice) {
  if (choice === "adjudicate") return Boolean(state.status.team);
  return !(state.session.blind && CHOICES_THAT_NEED_SUGGESTIONS.includes(choice));
}

function controls() {
  const { search } = state.view;
  const { news } = counts();
  const searchBox = h("input", {
    id: "search",
    type: "search",
    value: search,
    disabled: !state.isListOpen,
    placeholder: "Find words (/)",
    ariaLabel: "Find whole words",
    oninput: ({ target }) => arrange({ search: target.value }),
  });
  const updating = {
    id: "update",
    classes: { primary: news },
    disabled: !state.isListOpen,
    title: "Take the newest suggestions, and arrange the lines again (r)",
    onclick: fromList(updateView),
  };
  return [
    h("nav", { ariaLabel: "Lines to show" }, Object.keys(TABS).filter(isOffered).map(tabButton)),
    menu("Group by", "group", GROUPINGS),
    menu("Sort", "sort", SORTS),
    searchBox,
    search.trim() && h("span.faint", { id: "found" }, counted(state.rows.length, "line")),
    spacer(),
    h("span", { id: "news", role: "status" }, news),
    button("", updating, "Update"),
  ];
}

function tabButton(tab) {
  const properties = {
    key: tab,
    id: `show-${tab}`,
    title: TABS[tab].title,
    disabled: !state.isListOpen,
    ariaPressed: String(tab === state.view.show),
    onclick: () => arrange({ show: tab }).then(focusList),
  };
  const count = counts().byTab[tab];
  const size = count === undefined ? null : h("small", null, formatCount(count));
  return button("tab", properties, TABS[tab].text, size);
}

/** A menu for one `setting` of `state.view`. */
function menu(caption, setting, textByChoice) {
  const hasFixedGroups = setting === "group" && state.view.show === "adjudicate";
  const properties = {
    id: setting,
    value: state.view[setting],
    disabled: !state.isListOpen || hasFixedGroups,
    onchange: ({ target }) => arrange({ [setting]: target.value }),
  };
  const options = Object.keys(textByChoice)
    .filter(isOffered)
    .map((value) => h("option", { value }, textByChoice[value]));
  return h("label", null, `${caption} `, h("select", properties, options));
}

// The footer

function footer() {
  const { activity } = state.status;
  const activityText = state.isListOpen && activity ? `${activity}…` : "";
  const hint = (key, text) => [keyCap(key), ` ${text}  `];
  return [
    h("span", { id: "message", role: "status" }, state.message),
    h("span.faint", { id: "source" }, joinWithDots([sourceOfSuggestions(), activityText])),
    // The style sheet shows one of these two, according to where the focus is.
    h(
      "span.keys",
      null,
      !state.session.blind && hint("Enter", "accept"),
      hint("7 Enter", "label"),
      hint("Shift+Enter", "group"),
      hint("Space", "select"),
      hint("z", "undo"),
      hint("?", "all keys"),
    ),
    h("span.away", null, "Click a line to label with the keys"),
  ];
}

function sourceOfSuggestions() {
  const { suggestions } = state.shown;
  if (!suggestions) return "";
  if (suggestions.training_labels > 0) {
    return `Suggestions from ${counted(suggestions.training_labels, "label")}`;
  }
  return state.entry.patterns.length > 0 ? "Suggestions from the entry" : "";
}
