// Around the list: the header, the view's controls and the footer.

import { addressOf } from "./api.js";
import { showArticle } from "./article.js";
import { counts } from "./counts.js";
import { button, byId, h, keyCap, render, spacer } from "./dom.js";
import { GROUPINGS } from "./grouping.js";
import { showHistory, summaryOfLatest } from "./history.js";
import { focusList, fromList } from "./input.js";
import { press, showHelp } from "./keys.js";
import { dismissedGaps, isForCurrentEntry, shownGaps } from "./lookups.js";
import { ORDERS } from "./orders.js";
import { state } from "./state.js";
import { TABS, currentTab } from "./tabs.js";
import { arrange, updateView } from "./view.js";
import {
  capitalised,
  counted,
  formatCount,
  joinWithDots,
  leftOutAsFound,
  modelLabelled,
  percent,
} from "./words.js";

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
    articleButton(),
    reverseButton("undo", "z"),
    reverseButton("redo", "y"),
    button("", { onclick: showHistory }, "History"),
    button("", { title: "?", onclick: showHelp }, "Help"),
  ];
}

function articleButton() {
  if (state.session.blind || state.entry.patterns.length === 0) return null;
  const { status } = state.editorial;
  const properties = {
    id: "show-article",
    ariaLabel: "As published",
    title: "The entry as it will be published, with its examples and its status",
    onclick: showArticle,
  };
  return button("", properties, "As published", status && h("span.faint", null, ` · ${status}`));
}

function coverageView() {
  const { coverage } = state.latest;
  const isOfPatterns = coverage && Object.keys(coverage.fingerprints).length > 0;
  if (!isOfPatterns || state.entry.patterns.length === 0) return null;
  if (coverage.covered === null) {
    return h("span.faint", { id: "coverage" }, "No coverage, since a search found every line");
  }
  const adopted = state.groups.filter((group) => group.draft?.isAdopted);
  const isOpen = (gap) => !adopted.some(({ draft }) => draft.positions[0] === gap.positions[0]);
  const gapCount = shownGaps().filter((gap) => gap.has_entry && gap.is_likely && isOpen(gap)).length;
  const answered = Object.values(coverage.model_labelled).reduce((sum, count) => sum + count, 0);
  const properties = {
    id: "coverage",
    classes: { stale: !isForCurrentEntry(coverage) },
    title: joinWithDots([
      "The share of the verb's uses that the entry covers, with its 95% interval",
      leftOutAsFound(coverage.found_by_search),
    ]),
  };
  return h(
    "span",
    properties,
    "Covers ",
    h("b", null, percent(coverage.covered)),
    h("span.faint", null, ` (${coverage.interval.map(percent).join("–")})`),
    !isForCurrentEntry(coverage) && " before the last edit",
    answered > 0 && h("span.faint", null, ` with ${modelLabelled(answered)}`),
    gapCount > 0 && ` · ${counted(gapCount, "gap")}`,
    dismissedGaps().length > 0 && h("span.faint", null, ` · ${dismissedGaps().length} dismissed`),
  );
}

/** `direction` is "undo" or "redo". */
function reverseButton(direction, key) {
  const summary = summaryOfLatest(direction);
  const name = capitalised(direction);
  const properties = {
    id: direction,
    disabled: !summary,
    repeats: true,
    ariaLabel: name,
    title: summary ? `${name}: ${summary} (${key})` : "",
    onclick: fromList(() => press({ key })),
  };
  const showsSummary = direction === "undo" && Boolean(summary);
  return button("", properties, name, showsSummary && h("span.faint", null, ` ${summary}`));
}

// The view's controls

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
    h("nav", { ariaLabel: "Lines to show" }, Object.keys(counts().byTab).map(tabButton)),
    menu("Group by", "group", GROUPINGS),
    menu("Sort", "sort", ORDERS),
    searchBox,
    collocateButton(),
    search.trim() && h("span.faint", { id: "found" }, counted(state.rows.length, "line")),
    spacer(),
    h("span", { id: "news", role: "status" }, news),
    button("", updating, "Update"),
  ];
}

/** Says that the list has only the lines of a collocate of the sketch, and ends that. */
function collocateButton() {
  const { collocate } = state.view;
  if (!collocate) return null;
  const properties = {
    id: "collocate",
    ariaLabel: `Stop showing only ${collocate.name}`,
    onclick: () => arrange({ collocate: null }).then(focusList),
  };
  return button("small.hint", properties, `${collocate.name} ✕`);
}

function tabButton(tab) {
  const properties = {
    key: tab,
    id: `show-${tab}`,
    title: TABS[tab].title,
    disabled: !state.isListOpen,
    ariaPressed: String(tab === state.view.show),
    onclick: () => arrange({ show: tab, collocate: null }).then(focusList),
  };
  const size = h("small", null, formatCount(counts().byTab[tab]));
  return button("tab", properties, TABS[tab].text, size);
}

/** A menu for one `setting` of `state.view`. */
function menu(caption, setting, choices) {
  const hasFixedGroups = setting === "group" && Boolean(currentTab().groupOf);
  const properties = {
    id: setting,
    disabled: !state.isListOpen || hasFixedGroups,
    onchange: ({ target }) => arrange({ [setting]: target.value }),
  };
  const options = Object.entries(choices)
    .filter(([, choice]) => !(choice.needsSuggestions && state.session.blind))
    .map(([value, { text }]) => h("option", { value, selected: value === state.view[setting] }, text));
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
      !state.session.blind && hint("Enter", currentTab().decision ? "keep" : "accept"),
      hint("7 Enter", "label"),
      hint("Shift+Enter", "group"),
      hint("Space", "select"),
      hint("z", "undo"),
      hint("?", "all keys"),
    ),
    h("span.away", null, "To label with the keys, click a line or press Esc"),
  ];
}

function sourceOfSuggestions() {
  const { suggestions } = state.shown;
  if (!suggestions) return "";
  const { training_labels: labels, model_labelled: answered } = suggestions;
  if (labels === 0 && state.entry.patterns.length === 0) return "";
  const source = labels > 0 ? counted(labels, "label") : "the entry";
  return joinWithDots([`Suggestions from ${source}`, modelLabelled(answered)]);
}
