"""The dictionary as a static site. Its links are relative, and it fetches nothing."""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from cpa.dictionary.articles import Article, Sense, SlotNouns
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.words.verbs import verb_forms
from cpa.support.cache import digest

_TEMPLATES = Path(__file__).parent / "templates"
_ASSETS = ("dictionary.css", "search.js")
_SEARCH_INDEX = "search-index.js"
# All the names that a site can have in its folder.
SITE_FILES = ("index.html", "types.html", "verb-*.html", "type-*.html", _SEARCH_INDEX, *_ASSETS)
SIGNATURE = b'<meta name="generator" content="cpa">'
_PLAIN_NAME = re.compile(r"[a-z\d]+( [a-z\d]+)*", re.ASCII)
_LONGEST_NAME = 60
_NOUNS_OF_A_TYPE = 60


class TypeUse(NamedTuple):
    article: Article
    sense: Sense
    slots: list[SlotNouns]


def page_name(kind: str, name: str) -> str:
    """Safe on any file system, and different for different names."""
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower())[:_LONGEST_NAME].strip("-")
    is_plain = _PLAIN_NAME.fullmatch(name.lower()) and len(name) <= _LONGEST_NAME
    return f"{kind}-{slug}{'' if is_plain else '--' + digest(name, size=4)}.html"


def _anchor(sense: Sense) -> str:
    return "p" + quote(sense.number, safe="").replace("%", "_")


def _link(article: Article, sense: Sense) -> str:
    return f"{page_name('verb', article.verb)}#{_anchor(sense)}"


def _with_types(text: str, sense: Sense) -> list[tuple[str, str]]:
    """The text in pieces, each with the type that it names, if any."""
    names = "|".join(map(re.escape, sorted(sense.types, key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({names})(?![^\W\d])", text) if names else [text]
    return [(piece, sense.types[piece] if at % 2 else "") for at, piece in enumerate(pieces)]


def site_files(
    title: str, articles: Sequence[Article], ontology: Hierarchy
) -> Iterator[tuple[str, str]]:
    """Each file's name and text."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    uses = _uses_by_type(articles)
    shown = {above for name in uses for above in ontology.lineage[name]}
    below = defaultdict(list)
    for name in sorted(ontology.parents):
        for parent in dict.fromkeys(ontology.parents[name]) or [""]:
            below[parent].append(name)
    environment.globals.update(
        title=title, page_name=page_name, anchor=_anchor, link=_link, with_types=_with_types,
        uses=uses, shown=shown, below=below,
    )  # fmt: skip

    def page(template: str, **values: object) -> str:
        return environment.get_template(template).render(values)

    initials = defaultdict(list)
    for article in articles:
        initials[article.verb[0].upper()].append(article)
    yield "index.html", page("index.html", articles=articles, initials=initials)
    yield "types.html", page("types.html")
    for at, article in enumerate(articles):
        beside = {"previous": articles[at - 1 : at], "following": articles[at + 1 : at + 2]}
        yield page_name("verb", article.verb), page("verb.html", article=article, **beside)
    for name in sorted(shown):
        above = sorted(ontology.lineage[name] - {name}, key=lambda n: (len(ontology.lineage[n]), n))
        yield (
            page_name("type", name),
            page("type.html", name=name, above=above, nouns=_nouns(name, uses)),
        )
    yield from ((name, (_TEMPLATES / name).read_text(encoding="utf-8")) for name in _ASSETS)
    yield _SEARCH_INDEX, _search_index(articles, sorted(shown))


def _uses_by_type(articles: Sequence[Article]) -> dict[str, list[TypeUse]]:
    uses = defaultdict(list)
    for article in articles:
        for sense in article.senses:
            for name in dict.fromkeys(sense.types.values()):
                slots = [slot for slot in sense.slots if name in slot.of_type]
                uses[name].append(TypeUse(article, sense, slots))
    return dict(uses)


def _nouns(name: str, uses: dict[str, list[TypeUse]]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for slot in (slot for use in uses.get(name, ()) for slot in use.slots):
        counts.update({noun: slot.nouns[noun] for noun in slot.of_type[name]})
    return dict(counts.most_common(_NOUNS_OF_A_TYPE))


def _search_index(articles: Sequence[Article], types: Sequence[str]) -> str:
    """A script, since a page that is opened from a file may not fetch JSON."""
    index = {
        "verbs": [
            {
                "name": article.verb,
                "link": page_name("verb", article.verb),
                "forms": sorted(verb_forms(article.verb)),
                "senses": [
                    {
                        "number": sense.number,
                        "link": _link(article, sense),
                        "wording": sense.wording,
                        "meaning": "; ".join(sense.implicatures),
                        "words": " ".join(
                            [*sense.flags, *(n for s in sense.slots for n in s.nouns)]
                        ),
                    }
                    for sense in article.senses
                ],
            }
            for article in articles
        ],
        "types": [{"name": name, "link": page_name("type", name)} for name in types],
    }
    data = json.dumps(index, separators=(",", ":")).replace("<", "\\u003c")
    return f"const DICTIONARY = {data};\n"
