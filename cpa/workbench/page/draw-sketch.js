// The word sketch, which can take the entry's place beside the lines.

import { button, h } from "./dom.js";
import { isForCurrentEntry } from "./lookups.js";
import { insertIntoPattern, showLinesOf, toggleUnfolded } from "./sketch.js";
import { state } from "./state.js";
import { counted, formatCount, joinWithDots, leftOutAsFound, modelLabelled } from "./words.js";

const WORDS_WHEN_FOLDED = 10;
const OTHERS_WHEN_FOLDED = 4;

/** The sketch's relations, or why there are none. */
export function sketchView() {
  const { content, error } = state.sketch;
  if (error) return h("p.advice.problem", null, error);
  if (!content) return h("p.advice", null, "Sketching the lines…");
  const basis = joinWithDots([
    counted(content.uses, "verb use"),
    modelLabelled(content.model_labelled),
    leftOutAsFound(content.found_by_search),
  ]);
  const advice = state.editor
    ? "+ puts a word or a type into the pattern."
    : "Click a word or a type for its lines.";
  const key = "→ gives its main pattern, and ! marks one that no pattern accounts for.";
  const hasPatterns = state.entry.patterns.length > 0;
  return [
    h("p.faint", null, `${basis}. ${advice} `, hasPatterns && key),
    content.relations.map(relationView),
  ];
}

/** The words that recur come first, since one line says little; then those that score highest. */
function bestCollocates(collocates) {
  const recurs = ({ positions }) => Number(positions.length > 1);
  return collocates.toSorted((a, b) => recurs(b) - recurs(a)).slice(0, WORDS_WHEN_FOLDED);
}

function relationView(relation) {
  const { name, count, collocates, others } = relation;
  const isUnfolded = state.sketch.unfolded.includes(name);
  const shown = isUnfolded ? collocates : bestCollocates(collocates);
  const shownOthers = isUnfolded ? others : others.slice(0, OTHERS_WHEN_FOLDED);
  const canFold = collocates.length > WORDS_WHEN_FOLDED || others.length > OTHERS_WHEN_FOLDED;
  const total = counted(collocates.length + others.length, "word");
  const folding = { ariaExpanded: String(isUnfolded), onclick: () => toggleUnfolded(relation) };
  const byType = Map.groupBy(shown, (collocate) => collocate.type);
  const word = (collocate) => wordView(relation, collocate, relation.has_slot);
  const other = (collocate) => wordView(relation, collocate, false);
  return h(
    "div.relation",
    { key: `${relation.function} ${name}`, role: "group", ariaLabel: name },
    h(
      "div.bar",
      null,
      h("h3", null, name),
      h("span.spacer.faint", null, formatCount(count)),
      canFold && button("small", folding, isUnfolded ? "Fewer" : `All ${total}`),
    ),
    [...byType].map(([type, words]) =>
      h("p", { key: type }, type && typeView(relation, type), words.map(word)),
    ),
    others.length > 0 && h("p", null, h("span.faint", null, "also"), shownOthers.map(other)),
  );
}

function typeView(relation, type) {
  const members = relation.collocates.filter((collocate) => collocate.type === type);
  const positions = [...new Set(members.flatMap((collocate) => collocate.positions))];
  const text = `[[${type}]]`;
  const insertion = relation.has_slot ? { type } : null;
  return fillerView(relation, text, positions, insertion, { contents: h("b", null, text) });
}

function wordView(relation, { lemma, score, patterns, unexplained, positions }, mayInsert) {
  // The numbers may have changed since the sketch was made.
  const isCurrent = isForCurrentEntry(state.sketch.content) && patterns.length > 0;
  const title = joinWithDots([
    `logDice ${score}`,
    ...(isCurrent ? patterns.map(([label, count]) => `${counted(count, "line")} of ${label}`) : []),
  ]);
  const remark = isCurrent && [
    ` →${patterns[0][0]}`,
    unexplained && h("b.problem", null, " !"),
  ];
  const insertion = mayInsert ? { word: lemma } : null;
  return fillerView(relation, lemma, positions, insertion, { contents: lemma, remark, title });
}

/** A button for the lines of a word or a type; and in the editor, one for the `insertion`. */
function fillerView(relation, text, positions, insertion, { contents, remark, title }) {
  const name = `${relation.name}: ${text}`;
  const showing = {
    title,
    ariaCurrent: String(state.view.collocate?.name === name),
    onclick: () => showLinesOf(name, positions),
  };
  const inserting = {
    ariaLabel: `Put ${name} into the pattern`,
    onclick: () => insertIntoPattern(relation, insertion),
  };
  const size = h("small", null, ` ${formatCount(positions.length)}`, remark);
  return h(
    "span.filler",
    { key: text },
    button("small", showing, contents, size),
    state.editor && insertion && button("small", inserting, "+"),
  );
}
