"use strict";
// A classic script: browsers refuse modules on a page that is opened from a file.

const MOST_RESULTS = 200;
const query = document.getElementById("query");
const results = document.getElementById("results");

function wordsOf(text) {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

// Each word stands between spaces, so that whole words and their starts can be looked for.
const searchable = (...texts) => ` ${wordsOf(texts.join(" ")).join(" ")} `;

const items = [
  ...DICTIONARY.verbs.map(({ name, link, forms }) => ({
    name, link, wording: "verb", keys: searchable(...forms), isHeading: true,
  })),
  ...DICTIONARY.types.map(({ name, link }) => ({
    name, link, wording: "semantic type", keys: searchable(name), isHeading: true,
  })),
  ...DICTIONARY.verbs.flatMap(({ name, forms, senses }) => senses.map((sense) => ({
    ...sense,
    name: `${name} ${sense.number}`,
    own: searchable(...forms, sense.wording),
    keys: searchable(...forms, sense.wording, sense.meaning, sense.words),
  }))),
];

function search(words) {
  const whole = (keys) => words.every((word) => keys.includes(` ${word} `));
  const rank = (item) => {
    if (item.isHeading) return whole(item.keys) ? 0 : 1;
    return whole(item.own) ? 2 : whole(item.keys) ? 3 : 4;
  };
  return items
    .filter((item) => words.every((word) => item.keys.includes(` ${word}`)))
    .map((item) => [rank(item), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function show() {
  const words = wordsOf(query.value);
  const found = words.length ? search(words) : [];
  results.hidden = !words.length;
  document.getElementById("index").hidden = words.length > 0;
  document.getElementById("found").textContent =
    found.length > MOST_RESULTS ? `The first ${MOST_RESULTS} of ${found.length} results`
      : found.length === 1 ? "1 result" : `${found.length || "No"} results`;
  results.querySelector("ul").replaceChildren(...found.slice(0, MOST_RESULTS).map((item) =>
    element("li", {}, element("a", { href: item.link }, item.name), item.wording,
      element("p", {}, item.meaning ?? ""))));
}

query.value = new URLSearchParams(location.search).get("q") ?? query.value;
query.addEventListener("input", show);
addEventListener("pageshow", show); // going back restores the words, after this script has run
if (query.value) query.focus();
show();
