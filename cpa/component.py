"""The spaCy component. spaCy imports this module for every pipeline, so it must stay light."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import minibatch

from cpa.support.defaults import DEFAULT_ENCODER, DEFAULT_PARSER

if TYPE_CHECKING:
    from cpa.tagging.tags import Tag

NAME = "cpa"
_DOCS_AT_ONCE = 256


def _key(token: Token) -> tuple[str, str, int, None]:
    """Where spaCy keeps a token's own attributes, and moves them when it cuts or joins documents."""
    return "._.", NAME, token.idx, None


def _get(token: Token) -> Tag | None:
    from cpa.tagging.tags import Tag

    data = token.doc.user_data.get(_key(token))
    return data and Tag.from_data(data).moved(lambda a, b: (a + token.idx, b + token.idx))


def _set(token: Token, tag: Tag | None) -> None:
    """Plain data can be serialised; and offsets from the token hold in a part of the document."""
    moved = tag and tag.moved(lambda a, b: (a - token.idx, b - token.idx))
    token.doc.user_data[_key(token)] = moved and asdict(moved)


Token.set_extension(NAME, getter=_get, setter=_set, force=True)


class Component:
    """Sets `token._.cpa` on each use of a workspace's verbs. It reads only the document's text."""

    def __init__(self, workspace: str, verbs: list[str], **options: Any) -> None:
        from cpa.commands.tagger import Tagger

        self.tagger = Tagger(workspace, verbs, **options)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = _DOCS_AT_ONCE) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            for doc, tags in zip(batch, self.tagger.pipe([d.text for d in batch]), strict=True):
                # Of two tags for one token, the more confident is set last.
                for tag in sorted(tags, key=lambda tag: tag.confidence):
                    _set(doc.char_span(tag.start, tag.end, alignment_mode="expand")[0], tag)
                yield doc


@Language.factory(
    NAME,
    assigns=[f"token._.{NAME}"],
    default_config={
        "workspace": ".",
        "verbs": [],
        "parser": DEFAULT_PARSER,
        "encoder": DEFAULT_ENCODER,
        "device": "cpu",
    },
)
def make_component(
    nlp: Language,
    name: str,
    workspace: str,
    verbs: list[str],
    parser: str,
    encoder: str,
    device: str,
) -> Component:
    from cpa.support.errors import CpaError

    if nlp.lang not in ("en", "xx"):
        raise CpaError(
            f"cpa tags English, and this pipeline is '{nlp.lang}'", "Use an English one."
        )
    return Component(workspace, verbs, parser=parser, encoder=encoder, device=device)
