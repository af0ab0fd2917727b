"""The dictionary in DMLex 1.0, the OASIS data model for lexicography, in its JSON form."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cpa.dictionary.articles import Article, Citation, Sense

_PART_OF_SPEECH = "verb"
_DEFINITION_TYPES = {
    "implicature": "What the pattern means",
    "secondary implicature": "What else the pattern implies",
    "pattern": "The pattern, in the notation of Corpus Pattern Analysis",
    "share": "The pattern's share of the verb's uses, and what that rests on",
}
_LABEL_TYPES = {"flag": "A property of a pattern", "function": "The slot that a collocate fills"}


def write_dmlex(title: str, articles: Sequence[Article], path: Path) -> None:
    """Write the articles as one lexicographic resource, with a sense for each pattern."""
    resource = {
        "title": title,
        "langCode": "en",
        "entries": [_entry(article) for article in articles],
        "partOfSpeechTags": [{"tag": _PART_OF_SPEECH}],
        "definitionTypeTags": _described_tags(_DEFINITION_TYPES),
        "labelTypeTags": _described_tags(_LABEL_TYPES),
        "labelTags": _label_tags(articles),
    }
    path.write_bytes((json.dumps(resource, ensure_ascii=False, indent=1) + "\n").encode())


def _described_tags(descriptions: dict[str, str]) -> list[dict[str, str]]:
    return [{"tag": tag, "description": description} for tag, description in descriptions.items()]


def _label_tags(articles: Sequence[Article]) -> list[dict[str, str]]:
    """The declaration of every label in use: the flags of senses, and the functions of slots."""
    senses = [sense for article in articles for sense in article.senses]
    label_types = {flag: "flag" for sense in senses for flag in sense.flags}
    label_types |= {slot.function: "function" for sense in senses for slot in sense.slots}
    return [{"tag": label, "typeTag": label_types[label]} for label in sorted(label_types)]


def _entry(article: Article) -> dict[str, Any]:
    return {
        "id": article.verb,
        "headword": article.verb,
        "partsOfSpeech": [_PART_OF_SPEECH],
        "senses": [_sense(article, sense) for sense in article.senses],
    }


def _sense(article: Article, sense: Sense) -> dict[str, Any]:
    return {
        "id": f"{article.verb}.{sense.number}",
        "indicator": sense.wording,
        "labels": list(sense.flags),
        "definitions": _definitions(article, sense),
        "examples": [_example(citation) for citation in sense.examples],
    }


def _definitions(article: Article, sense: Sense) -> list[dict[str, str]]:
    """The sense's implicatures, wording and share, each as a definition of its own type."""
    types_by_text = {}  # so that no text comes twice
    for index, implicature in enumerate(sense.implicatures):
        types_by_text[implicature] = "implicature" if index == 0 else "secondary implicature"
    if sense.wording:
        types_by_text[sense.wording] = "pattern"
    if sense.share:
        types_by_text[f"{sense.share.capitalize()}. {article.basis}"] = "share"
    return [{"text": text, "definitionType": kind} for text, kind in types_by_text.items()]


def _example(citation: Citation) -> dict[str, Any]:
    return {
        "text": citation.text,
        "headwordMarkers": [{"startIndex": citation.start, "endIndex": citation.end}],
        "collocateMarkers": [
            {
                "startIndex": filler.start,
                "endIndex": filler.end,
                "lemma": filler.lemma,
                "labels": [filler.function],
            }
            for filler in citation.fillers
        ],
    }
