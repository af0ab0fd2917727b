"""The spaCy component. spaCy imports this module for every pipeline, so it must stay light."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import load_config, minibatch

from cpa.support.defaults import DEFAULT_ENCODER, DEFAULT_PARSER

if TYPE_CHECKING:
    from cpa.tagging.tags import Tag

NAME = "cpa"
_DOCS_AT_ONCE = 256
_LANGUAGES = ("en", "xx")  # `xx` is spaCy's code for a pipeline of no particular language


def _storage_key(token: Token) -> tuple[str, str, int, None]:
    """Where spaCy keeps a token's extension, and moves it when it cuts or joins documents."""
    return "._.", NAME, token.idx, None


def _shifted(tag: Tag, characters: int) -> Tag:
    return tag.moved(lambda start, end: (start + characters, end + characters))


def _get_tag(token: Token) -> Tag | None:
    from cpa.tagging.tags import Tag

    stored = token.doc.user_data.get(_storage_key(token))
    if stored is None:
        return None
    return _shifted(Tag.from_data(stored), token.idx)


def _set_tag(token: Token, tag: Tag | dict[str, Any] | None) -> None:
    """Store a tag as plain data, which can be serialised.

    Its offsets are stored as counted from the token, so that they hold in a part of the document.
    `Doc.from_json` hands back that plain data.
    """
    stored = tag if tag is None or isinstance(tag, dict) else asdict(_shifted(tag, -token.idx))
    token.doc.user_data[_storage_key(token)] = stored


Token.set_extension(NAME, getter=_get_tag, setter=_set_tag, force=True)


class Component:
    """Sets `token._.cpa` on each use of a workspace's verbs. It reads only the document's text."""

    def __init__(self, workspace: str, verbs: list[str], **tagger_options: Any) -> None:
        from cpa.commands.tagger import Tagger

        self.tagger = Tagger(workspace, verbs, **tagger_options)

    def __call__(self, doc: Doc) -> Doc:
        """Tag one document, and return it."""
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = _DOCS_AT_ONCE) -> Iterator[Doc]:
        """Tag a stream of documents, and yield each."""
        for batch in minibatch(docs, batch_size):
            tags_by_doc = self.tagger.pipe([doc.text for doc in batch])
            for doc, tags in zip(batch, tags_by_doc, strict=True):
                # Of two tags for one token, the more confident is set last.
                for tag in sorted(tags, key=lambda tag: tag.confidence):
                    tokens = doc.char_span(tag.start, tag.end, alignment_mode="expand")
                    _set_tag(tokens[0], tag)
                yield doc

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        """Put the workspace's full path into the config that spaCy has just saved beside `path`.

        A relative path would name another folder wherever the pipeline is loaded.
        """
        config_file = path.parent / "config.cfg"
        if config_file.exists():
            config = load_config(config_file)
            config["components"][path.name]["workspace"] = str(self.tagger.inputs.workspace)
            config.to_disk(config_file, interpolate=False)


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
    """The component that `nlp.add_pipe("cpa")` adds. Its settings are those of `cpa.Tagger`."""
    from cpa.support.errors import CpaError

    if nlp.lang not in _LANGUAGES:
        problem = f"cpa tags English, and this pipeline is '{nlp.lang}'"
        raise CpaError(problem, "Use an English one.")
    return Component(workspace, verbs, parser=parser, encoder=encoder, device=device)
