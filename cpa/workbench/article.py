"""The entry as it will be published, with the line behind each example."""

from __future__ import annotations

from typing import Any

from cpa.dictionary.articles import article_of
from cpa.good_examples.ranks import BARRED_WORD_KEY, ExampleRank, example_rank
from cpa.good_examples.selection import EXAMPLES_PER_PATTERN, best_examples, published_examples
from cpa.matched_sample import MatchedLine, MatchedSample

_ALTERNATIVES = 8


def described_article(sample: MatchedSample, alternatives_for: str) -> dict[str, Any]:
    """The article. The pattern numbered `alternatives_for` also has the next best lines."""
    entry = sample.matcher.entry
    article = article_of(entry, sample, sample.matcher.lexicon.ontology, EXAMPLES_PER_PATTERN)
    senses = []
    for pattern, sense in zip(entry.patterns, article.senses, strict=True):
        rows = sample.by_label[pattern.number]
        examples = published_examples(sample, rows)
        ranks = {row: example_rank(sample.lines[row]) for row in rows}
        alternatives = []
        if pattern.number == alternatives_for:
            shown = {matched.line.key for matched in examples}
            allowed = [row for row in rows if ranks[row] < ExampleRank.REJECTED]
            others = [row for row in allowed if sample.lines[row].line.key not in shown]
            alternatives = best_examples(sample, others, _ALTERNATIVES)
        senses.append(
            {
                "number": pattern.number,
                "wording": sense.wording,
                "flags": sense.flags,
                "implicatures": sense.implicatures,
                "share": sense.share,
                "nouns": [(slot.function, slot.nouns) for slot in sense.slots if slot.nouns],
                "examples": [_described_example(matched) for matched in examples],
                "alternatives": [_described_example(matched) for matched in alternatives],
                "barred": [
                    _described_example(sample.lines[row])
                    for row in rows
                    if ranks[row] >= ExampleRank.REJECTED
                ],
            }
        )
    return {"basis": article.basis, "senses": senses}


def _described_example(matched: MatchedLine) -> dict[str, Any]:
    return {
        "id": matched.line.id,
        "barred_word": matched.line.extra.get(BARRED_WORD_KEY, ""),
        "is_model_labelled": bool(matched.answer),
    }
