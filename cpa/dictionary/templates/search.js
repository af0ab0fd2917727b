"use strict";
// The search on the front page. Its data is DICTIONARY, which search-index.js defines.
// This is a classic script, since browsers refuse modules on a page that is opened from a file.

const MOST_RESULTS = 200;
const searchBox = document.getElementById("query");
const resultsSection = document.getElementById("results");
const indexSection = document.getElementById("index");
const statusLine = document.getElementById("found");

/** The words of a text, in lower case and without accents. */
function wordsOf(text) {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The texts' words, each between spaces, so that whole words and their starts can be looked for. */
function searchable(...texts) {
  return ` ${wordsOf(texts.join(" ")).join(" ")} `;
}

function hasWholeWords(text, words) {
  return words.every((word) => text.includes(` ${word} `));
}

function hasWordStarts(text, words) {
  return words.every((word) => text.includes(` ${word}`));
}

// An item is something that can be found. It shows its `name`, `description` and `meaning`, and is
// found by `allWords`. A verb or a type has a page of its own. A sense also has `patternWords`.

function verbItem(verb) {
  return {
    name: verb.name,
    link: verb.link,
    description: "verb",
    meaning: "",
    allWords: searchable(...verb.forms),
    hasOwnPage: true,
  };
}

function typeItem(type) {
  return {
    name: type.name,
    link: type.link,
    description: "semantic type",
    meaning: "",
    allWords: searchable(type.name),
    hasOwnPage: true,
  };
}

function senseItem(verb, sense) {
  return {
    name: `${verb.name} ${sense.number}`,
    link: sense.link,
    description: sense.wording,
    meaning: sense.meaning,
    allWords: searchable(...verb.forms, sense.wording, sense.meaning, sense.words),
    patternWords: searchable(...verb.forms, sense.wording),
    hasOwnPage: false,
  };
}

const items = [
  ...DICTIONARY.verbs.map(verbItem),
  ...DICTIONARY.types.map(typeItem),
  ...DICTIONARY.verbs.flatMap((verb) => verb.senses.map((sense) => senseItem(verb, sense))),
];

/** A lower rank comes first: pages before senses, and whole words before the starts of words. */
function rankOf(item, words) {
  if (item.hasOwnPage) return hasWholeWords(item.allWords, words) ? 0 : 1;
  if (hasWholeWords(item.patternWords, words)) return 2;
  if (hasWholeWords(item.allWords, words)) return 3;
  return 4;
}

/** The items in which each of the words starts a word, the best first. */
function search(words) {
  return items
    .filter((item) => hasWordStarts(item.allWords, words))
    .map((item) => ({ item, rank: rankOf(item, words) }))
    .sort((first, second) => first.rank - second.rank)
    .map((ranked) => ranked.item);
}

function countInWords(count) {
  if (count === 0) return "No results";
  if (count === 1) return "1 result";
  if (count > MOST_RESULTS) return `The first ${MOST_RESULTS} of ${count} results`;
  return `${count} results`;
}

/** An item as a row of the results. Its texts are set as text, so that no markup in them runs. */
function resultRow(item) {
  const link = document.createElement("a");
  link.href = item.link;
  link.textContent = item.name;
  const meaning = document.createElement("p");
  meaning.textContent = item.meaning;
  const row = document.createElement("li");
  row.append(link, item.description, meaning);
  return row;
}

/** Shows the results for what is in the search box; or the index, if it holds no word. */
function showResults() {
  const words = wordsOf(searchBox.value);
  const isSearching = words.length > 0;
  const results = isSearching ? search(words) : [];
  resultsSection.hidden = !isSearching;
  indexSection.hidden = isSearching;
  statusLine.textContent = isSearching ? countInWords(results.length) : "";
  const rows = results.slice(0, MOST_RESULTS).map(resultRow);
  resultsSection.querySelector("ul").replaceChildren(...rows);
}

// A search that was typed on another page arrives in the address.
searchBox.value = new URLSearchParams(location.search).get("q") ?? searchBox.value;
searchBox.addEventListener("input", showResults);
addEventListener("pageshow", showResults); // going back restores the words, after this script has run
if (searchBox.value) searchBox.focus();
showResults();
