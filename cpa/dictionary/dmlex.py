"""The dictionary in DMLex 1.0, the OASIS data model for lexicography, and its JSON form.

The standard asks more than its JSON schema checks. No two senses of an entry may have one indicator,
and no two labels, definitions or examples of a sense one text. Texts have no stray white space.
"""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from cpa.dictionary.articles import Article, Citation, Sense

DmlexObject = dict[str, Any]  # with the properties of the standard's JSON form

_PART_OF_SPEECH = "verb"
_DEFINITION_TYPES = {
    "implicature": "What the pattern means",
    "secondary implicature": "What else the pattern implies",
    "pattern": "The pattern, in the notation of Corpus Pattern Analysis",
    "share": "The pattern's share of the verb's uses, and what that rests on",
}
_LABEL_TYPES = {"flag": "A property of a pattern", "function": "The slot that a collocate fills"}


def write_dmlex(title: str, articles: Sequence[Article], path: Path) -> None:
    """Write the articles as DMLex's JSON."""
    resource = dmlex_resource(title, articles)
    path.write_bytes((json.dumps(resource, ensure_ascii=False, indent=1) + "\n").encode())


def dmlex_resource(title: str, articles: Sequence[Article]) -> DmlexObject:
    """The articles as one lexicographic resource, with a sense for each pattern."""
    entries = [_entry(article) for article in articles]
    return {
        "title": _normalised(title),
        "langCode": "en",
        "entries": entries,
        "partOfSpeechTags": [{"tag": _PART_OF_SPEECH}],
        "definitionTypeTags": _described_tags(_DEFINITION_TYPES),
        "labelTypeTags": _described_tags(_LABEL_TYPES),
        "labelTags": _label_tags(articles),
    }


def _normalised(text: str) -> str:
    """The text with single spaces between its words, and none round them."""
    return " ".join(text.split())


def _described_tags(descriptions: dict[str, str]) -> list[DmlexObject]:
    return [{"tag": tag, "description": description} for tag, description in descriptions.items()]


def _label_tags(articles: Sequence[Article]) -> list[DmlexObject]:
    """The declaration of every label in use: the flags of senses, and the functions of slots."""
    senses = [sense for article in articles for sense in article.senses]
    fillers = [filler for sense in senses for cited in sense.examples for filler in cited.fillers]
    label_types = {label: "flag" for sense in senses for label in _labels(sense)}
    label_types |= {slot.function: "function" for sense in senses for slot in sense.slots}
    label_types |= {filler.function: "function" for filler in fillers}
    return [{"tag": label, "typeTag": label_types[label]} for label in sorted(label_types)]


def _entry(article: Article) -> DmlexObject:
    senses = [
        {
            "id": f"{article.verb}.{sense.number}",
            "indicator": indicator,
            "labels": _labels(sense),
            "definitions": _definitions(article, sense),
            "examples": _examples(sense.examples),
        }
        for sense, indicator in zip(article.senses, _indicators(article.senses), strict=True)
    ]
    return {
        "id": article.verb,
        "headword": article.verb,
        "partsOfSpeech": [_PART_OF_SPEECH],
        "senses": senses,
    }


def _indicators(senses: Sequence[Sense]) -> list[str]:
    """Each sense's wording, with its number added for as long as another sense has the same."""
    indicators = [_normalised(sense.wording) for sense in senses]
    # One round is enough, unless a wording itself ends in what is added to another.
    for _ in senses:
        counts = Counter(indicators)
        for index, sense in enumerate(senses):
            if counts[indicators[index]] > 1 or not indicators[index]:
                indicators[index] = _normalised(f"{indicators[index]} (pattern {sense.number})")
    return indicators


def _labels(sense: Sense) -> list[str]:
    return list(dict.fromkeys(map(_normalised, sense.flags)))


def _definitions(article: Article, sense: Sense) -> list[DmlexObject]:
    """The sense's implicatures, wording and share, each as a definition of its own type."""
    types_by_text: dict[str, str] = {}  # so that no text comes twice
    for index, implicature in enumerate(sense.implicatures):
        kind = "implicature" if index == 0 else "secondary implicature"
        types_by_text.setdefault(_normalised(implicature), kind)
    if sense.wording:
        types_by_text[_normalised(sense.wording)] = "pattern"
    if sense.share:
        types_by_text[f"{sense.share.capitalize()}. {article.basis}"] = "share"
    return [{"text": text, "definitionType": kind} for text, kind in types_by_text.items()]


def _examples(citations: Iterable[Citation]) -> list[DmlexObject]:
    """An example for each sentence. One that is cited for two of its verbs has both marked."""
    by_text = defaultdict(list)
    for citation in citations:
        by_text[_normalised(citation.text)].append(citation)
    return [_example(text, same_sentence) for text, same_sentence in by_text.items()]


def _example(text: str, citations: Sequence[Citation]) -> DmlexObject:
    """One sentence with its markers. No two overlap, since XML could not hold that."""
    marked: set[int] = set()

    def add(markers: list[DmlexObject], marker: DmlexObject) -> None:
        positions = range(marker["startIndex"], marker["endIndex"])
        if positions and marked.isdisjoint(positions):
            marked.update(positions)
            markers.append(marker)

    headwords: list[DmlexObject] = []
    for citation in citations:
        add(headwords, _marker(citation.text, citation.start, citation.end))
    collocates: list[DmlexObject] = []
    for citation in citations:
        for filler in citation.fillers:
            marker = _marker(citation.text, filler.start, filler.end)
            if lemma := _normalised(filler.lemma):
                marker["lemma"] = lemma
            add(collocates, marker | {"labels": [filler.function]})
    return {"text": text, "headwordMarkers": headwords, "collocateMarkers": collocates}


def _marker(text: str, start: int, end: int) -> DmlexObject:
    """Where a span of the text lies once the text is normalised."""
    new_end = len(_normalised(text[:end]))
    return {"startIndex": new_end - len(_normalised(text[start:end])), "endIndex": new_end}
