"""The dictionary as a static site. Its links are relative, and it fetches nothing."""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from cpa.dictionary.articles import Article, Sense, SlotNouns
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.words.verbs import verb_forms
from cpa.support.cache import digest
from cpa.support.display import without_controls

if TYPE_CHECKING:
    from jinja2 import Environment

_TEMPLATES = Path(__file__).parent / "templates"
_ASSETS = ("dictionary.css", "search.js")  # copied as they are
_SEARCH_INDEX = "search-index.js"
# All the names that a site can have in its folder.
SITE_FILES = ("index.html", "types.html", "verb-*.html", "type-*.html", _SEARCH_INDEX, *_ASSETS)
SIGNATURE = b'<meta name="generator" content="cpa">'  # by which a page is known as ours

_PLAIN_NAME = re.compile(r"[a-z\d]+( [a-z\d]+)*", re.ASCII)
_LONGEST_NAME = 60  # characters of a verb or type that go into a file's name
_MOST_NOUNS_OF_A_TYPE = 60


class TypeUse(NamedTuple):
    """A pattern that uses a semantic type, with the slots in which it does."""

    article: Article
    sense: Sense
    slots: list[SlotNouns]


def site_files(
    title: str, articles: Sequence[Article], ontology: Hierarchy
) -> Iterator[tuple[str, str]]:
    """The name and text of each file of the site."""
    uses_by_type = _uses_by_type(articles)
    # A type has a page if a pattern uses it, or uses a narrower one.
    types_with_pages = {wider for name in uses_by_type for wider in ontology.lineage[name]}
    templates = _templates(
        title=title,
        uses_by_type=uses_by_type,
        types_with_pages=types_with_pages,
        narrower_types=_narrower_types(ontology),
    )

    def render(template: str, **values: object) -> str:
        return without_controls(templates.get_template(template).render(values))

    yield "index.html", render("index.html", articles=articles, by_initial=_by_initial(articles))
    yield "types.html", render("types.html")
    for index, article in enumerate(articles):
        previous = articles[index - 1] if index > 0 else None
        following = articles[index + 1] if index + 1 < len(articles) else None
        page = render("verb.html", article=article, previous=previous, following=following)
        yield page_name("verb", article.verb), page
    for name in sorted(types_with_pages):
        nouns = _nouns_of_type(name, uses_by_type.get(name, []))
        page = render("type.html", name=name, wider_types=_wider_types(name, ontology), nouns=nouns)
        yield page_name("type", name), page
    for name in _ASSETS:
        yield name, (_TEMPLATES / name).read_text(encoding="utf-8")
    yield _SEARCH_INDEX, _search_index(articles, sorted(types_with_pages))


def page_name(kind: str, name: str) -> str:
    """The file name for a `verb` or a `type`: safe on any file system, and unique to the name.

    Example:
        >>> page_name("type", "Physical Object")
        'type-physical-object.html'
    """
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower())[:_LONGEST_NAME].strip("-")
    if not _PLAIN_NAME.fullmatch(name.lower()) or len(name) > _LONGEST_NAME:
        slug += "--" + digest(name, size=4)  # the slug alone has lost something of the name
    return f"{kind}-{slug}.html"


def _templates(**shared_values: object) -> Environment:
    """The templates, each of which can use the functions below and the `shared_values`."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.globals.update(
        page_name=page_name,
        sense_anchor=_sense_anchor,
        sense_link=_sense_link,
        split_at_types=_split_at_types,
        **shared_values,
    )
    return environment


def _sense_anchor(sense: Sense) -> str:
    """The id of a sense within its verb's page."""
    return "p" + quote(sense.number, safe="").replace("%", "_")


def _sense_link(article: Article, sense: Sense) -> str:
    return f"{page_name('verb', article.verb)}#{_sense_anchor(sense)}"


def _split_at_types(sense: Sense) -> list[tuple[str, str]]:
    """The sense's wording in pieces, each with the type that it names, or with nothing."""
    if not sense.types:
        return [(sense.wording, "")]
    longest_first = sorted(sense.types, key=len, reverse=True)
    names = "|".join(re.escape(name) for name in longest_first)
    # A digit may follow a name, as in `Human1`, but a letter may not.
    pieces = re.split(rf"(?<!\w)({names})(?![^\W\d])", sense.wording)
    # `re.split` puts the names at the odd positions.
    return [(piece, sense.types[piece] if index % 2 else "") for index, piece in enumerate(pieces)]


def _by_initial(articles: Sequence[Article]) -> dict[str, list[Article]]:
    by_initial = defaultdict(list)
    for article in articles:
        by_initial[article.verb[0].upper()].append(article)
    return by_initial


def _narrower_types(ontology: Hierarchy) -> dict[str, list[str]]:
    """The types directly below each type. Those at the top are under the empty name."""
    narrower = defaultdict(list)
    for name in sorted(ontology.parents):
        for parent in set(ontology.parents[name]) or {""}:
            narrower[parent].append(name)
    return narrower


def _wider_types(name: str, ontology: Hierarchy) -> list[str]:
    """All the types above a type, the widest first."""
    wider = ontology.lineage[name] - {name}
    return sorted(wider, key=lambda other: (len(ontology.lineage[other]), other))


def _uses_by_type(articles: Sequence[Article]) -> dict[str, list[TypeUse]]:
    """For each type that any pattern lists, the patterns that do."""
    uses = defaultdict(list)
    for article in articles:
        for sense in article.senses:
            for name in dict.fromkeys(sense.types.values()):
                slots = [slot for slot in sense.slots if name in slot.of_type]
                uses[name].append(TypeUse(article, sense, slots))
    return dict(uses)


def _nouns_of_type(name: str, uses: Sequence[TypeUse]) -> dict[str, int]:
    """The commonest nouns of a type in all the slots that list it, with their numbers of lines."""
    counts: Counter[str] = Counter()
    for use in uses:
        for slot in use.slots:
            for noun in slot.of_type[name]:
                counts[noun] += slot.nouns[noun]
    return dict(counts.most_common(_MOST_NOUNS_OF_A_TYPE))


def _search_index(articles: Sequence[Article], types: Sequence[str]) -> str:
    """The data for `search.js`, as a script, since a page opened from a file may not fetch JSON."""
    index = {
        "verbs": [_indexed_verb(article) for article in articles],
        "types": [{"name": name, "link": page_name("type", name)} for name in types],
    }
    data = json.dumps(index, separators=(",", ":")).replace("<", "\\u003c")
    return f"const DICTIONARY = {data};\n"


def _indexed_verb(article: Article) -> dict[str, Any]:
    return {
        "name": article.verb,
        "link": page_name("verb", article.verb),
        "forms": sorted(verb_forms(article.verb)),
        "senses": [_indexed_sense(article, sense) for sense in article.senses],
    }


def _indexed_sense(article: Article, sense: Sense) -> dict[str, str]:
    nouns = [noun for slot in sense.slots for noun in slot.nouns]
    return {
        "number": sense.number,
        "link": _sense_link(article, sense),
        "wording": sense.wording,
        "meaning": "; ".join(sense.implicatures),
        "words": " ".join([*sense.flags, *nouns]),
    }
