"""DMLex's XML form. It is made from the same objects as the JSON, so the two say the same."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from lxml import etree
from lxml.builder import ElementMaker

from cpa.dictionary.articles import Article
from cpa.dictionary.dmlex import DmlexObject, dmlex_resource

_NAMESPACE = "http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"
_TAG_ELEMENTS = ("definitionTypeTag", "labelTag", "labelTypeTag", "partOfSpeechTag")  # in order
_element = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})


def write_dmlex_xml(title: str, articles: Sequence[Article], path: Path) -> None:
    """Write the articles as DMLex's XML."""
    resource = dmlex_resource(title, articles)
    root = _element.lexicographicResource(title=resource["title"], langCode=resource["langCode"])
    root.extend(map(_entry, resource["entries"]))
    for name in _TAG_ELEMENTS:
        root.extend(_tag(name, tag) for tag in resource[f"{name}s"])
    path.write_bytes(
        etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    )


def _tag(name: str, tag: DmlexObject) -> etree._Element:
    """The declaration of a tag. Its description is an element, and the rest are attributes."""
    element = _element(name, {key: value for key, value in tag.items() if key != "description"})
    if "description" in tag:
        element.append(_element.description(tag["description"]))
    return element


def _entry(entry: DmlexObject) -> etree._Element:
    return _element.entry(
        _element.headword(entry["headword"]),
        *(_element.partOfSpeech({"tag": tag}) for tag in entry["partsOfSpeech"]),
        *map(_sense, entry["senses"]),
        id=entry["id"],
    )


def _sense(sense: DmlexObject) -> etree._Element:
    return _element.sense(
        _element.indicator(sense["indicator"]),
        *(_element.label({"tag": tag}) for tag in sense["labels"]),
        *map(_definition, sense["definitions"]),
        *map(_example, sense["examples"]),
        id=sense["id"],
    )


def _definition(definition: DmlexObject) -> etree._Element:
    text = _element.text(definition["text"])
    return _element.definition(text, definitionType=definition["definitionType"])


def _example(example: DmlexObject) -> etree._Element:
    """An example, whose markers stand round their words where the JSON gives offsets."""
    text = example["text"]
    markers = [("headwordMarker", marker) for marker in example["headwordMarkers"]]
    markers += [("collocateMarker", marker) for marker in example["collocateMarkers"]]
    pieces = []
    position = 0
    for name, marker in sorted(markers, key=lambda pair: pair[1]["startIndex"]):
        start, end = marker["startIndex"], marker["endIndex"]
        labels = [_element.label({"tag": tag}) for tag in marker.get("labels", ())]
        element = _element(name, text[start:end], *labels)
        if "lemma" in marker:
            element.set("lemma", marker["lemma"])
        pieces += [text[position:start], element]
        position = end
    return _element.example(_element.text(*pieces, text[position:]))
