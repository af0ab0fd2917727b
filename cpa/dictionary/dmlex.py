"""DMLex 1.0, the OASIS data model for lexicography, in its JSON form."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cpa.dictionary.articles import Article, Citation, Sense

_VERB = "verb"
_DEFINITIONS = {
    "implicature": "What the pattern means",
    "secondary implicature": "What else the pattern implies",
    "pattern": "The pattern, in the notation of Corpus Pattern Analysis",
    "share": "The pattern's share of the verb's uses, and what that rests on",
}
_LABEL_TYPES = {"flag": "A property of a pattern", "function": "The slot that a collocate fills"}


def write_dmlex(title: str, articles: Sequence[Article], path: Path) -> None:
    senses = [sense for article in articles for sense in article.senses]
    labels = {flag: "flag" for sense in senses for flag in sense.flags}
    labels |= {slot.function: "function" for sense in senses for slot in sense.slots}
    resource = {
        "title": title,
        "langCode": "en",
        "entries": [
            {
                "id": article.verb,
                "headword": article.verb,
                "partsOfSpeech": [_VERB],
                "senses": [_sense(article, sense) for sense in article.senses],
            }
            for article in articles
        ],
        "partOfSpeechTags": [{"tag": _VERB}],
        "definitionTypeTags": [{"tag": k, "description": v} for k, v in _DEFINITIONS.items()],
        "labelTypeTags": [{"tag": k, "description": v} for k, v in _LABEL_TYPES.items()],
        "labelTags": [{"tag": tag, "typeTag": kind} for tag, kind in sorted(labels.items())],
    }
    path.write_bytes((json.dumps(resource, ensure_ascii=False, indent=1) + "\n").encode())


def _sense(article: Article, sense: Sense) -> dict[str, Any]:
    share = sense.share and f"{sense.share.capitalize()}. {article.basis}"
    texts = sense.implicatures[:1], sense.implicatures[1:], [sense.wording], [share]
    definitions = {
        text: kind for kind, own in zip(_DEFINITIONS, texts, strict=True) for text in own if text
    }
    return {
        "id": f"{article.verb}.{sense.number}",
        "indicator": sense.wording,
        "labels": list(sense.flags),
        "definitions": [{"text": text, "definitionType": k} for text, k in definitions.items()],
        "examples": list(map(_example, sense.examples)),
    }


def _example(example: Citation) -> dict[str, Any]:
    return {
        "text": example.text,
        "headwordMarkers": [{"startIndex": example.start, "endIndex": example.end}],
        "collocateMarkers": [
            {"startIndex": c.start, "endIndex": c.end, "lemma": c.lemma, "labels": [c.function]}
            for c in example.collocates
        ],
    }
