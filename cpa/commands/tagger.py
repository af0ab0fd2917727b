"""`cpa.Tagger`: a workspace, opened once, that tags strings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from cpa.commands.tagged_verbs import TaggedVerbs
from cpa.corpus.corpora import Skipped
from cpa.corpus.passages import Sentence
from cpa.patterns.model import Entry
from cpa.support.arguments import WrongCall, checked
from cpa.support.defaults import DEFAULT_ENCODER, DEFAULT_PARSER
from cpa.support.errors import choose
from cpa.support.parallel import Workers, batched
from cpa.support.progress import stage
from cpa.support.runtime import DEVICES, Runtime
from cpa.tagging.rounds import rounds_of, tag_rounds
from cpa.tagging.strings import placed_in_text, sentences_in
from cpa.tagging.tags import Tag
from cpa.workspace.inputs import Inputs

_TEXTS_AT_ONCE = 512


class Tagger:
    """Tags the uses of a workspace's verbs, each by its trained model or else by its entry.

    A verb's entry, model and concordance are read when the verb is first met, and only a few
    models are held in memory. Make a new tagger to see later changes.

    Args:
        workspace: The workspace's folder.
        verbs: The verbs to tag. By default, every verb that has an entry or a model.
        parser: The parser for the verbs that have no model. A model keeps its own.
        encoder: The encoder for those verbs. With None or `none`, meaning is not compared.
        all_forms: Also tag nouns, and all else whose label is `x`.
        device: Where the parser and the encoder run: `cpu` or `cuda`.
        threads: How many threads they may use. With 0, they use every core.

    Attributes:
        inputs: The workspace and the parser.

    Raises:
        CpaError: If a verb has neither an entry nor a model, or there is no verb.

    Example:
        >>> import cpa
        >>> tagger = cpa.Tagger("dictionary")  # doctest: +SKIP
        >>> for tag in tagger.tag("It rained. They threw a party."):  # doctest: +SKIP
        ...     print(tag.verb, tag.pattern, tag.node)
        throw 11 threw
    """

    @checked
    def __init__(
        self,
        workspace: Path | str = ".",
        verbs: Iterable[str] = (),
        *,
        parser: str = DEFAULT_PARSER,
        encoder: str | None = DEFAULT_ENCODER,
        all_forms: bool = False,
        device: str = "cpu",
        threads: int = 0,
    ) -> None:
        self.inputs = Inputs(Path(workspace).absolute(), parser=parser)
        runtime = Runtime(device=choose("device", device, DEVICES), threads=threads)
        self._verbs = TaggedVerbs(self.inputs, verbs, encoder, runtime, all_forms)

    @property
    def verbs(self) -> list[str]:
        """The verbs that are tagged."""
        return list(self._verbs.names)

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The entry of each verb that has one, in the workspace or its model. This reads them all."""
        return {verb: entry for verb in self.verbs if (entry := self._verbs.entry(verb))}

    @property
    def sources(self) -> list[Path]:
        """The verbs' files, on which the tags depend."""
        return self._verbs.sources

    @cached_property
    def columns(self) -> list[str]:
        """The columns that a row of tags has beside its sentence."""
        return self._verbs.columns()

    @checked
    def tag(self, text: str) -> list[Tag]:
        """The tags of one text. For many texts, `pipe` is quicker.

        Args:
            text: Running text of any length.

        Returns:
            A tag for each use of one of the verbs, in order, with offsets into `text`.

        Raises:
            CpaError: If `text` is no string; if the parser or the encoder cannot be fetched or run;
                or if a verb in the text has an entry or a model that cannot be read, or a model
                that would mislead because its patterns were renumbered.
        """
        return next(self.pipe([text]))

    @checked
    def pipe(self, texts: Iterable[str]) -> Iterator[list[Tag]]:
        """The tags of many texts, as a stream.

        Args:
            texts: Running texts of any length.

        Returns:
            For each text, the list that `tag` would give.

        Raises:
            CpaError: As for `tag`.
        """
        skipped = Skipped()
        for numbered_texts in batched(enumerate(texts), _TEXTS_AT_ONCE):
            sentences_by_text = [
                _sentences_of_text(number, text, skipped) for number, text in numbered_texts
            ]
            all_sentences = [sentence for sentences in sentences_by_text for sentence in sentences]
            all_tags = iter(self._tag_sentences(all_sentences))
            skipped.report()
            skipped.counts.clear()
            for (_, text), sentences in zip(numbered_texts, sentences_by_text, strict=True):
                tags_by_sentence = [next(all_tags) for _ in sentences]
                yield placed_in_text(text, sentences, tags_by_sentence)

    @checked
    def rows(self, texts: str | Iterable[str]) -> list[dict[str, object]]:
        """The tags of some texts as rows, which `pandas.DataFrame` takes.

        Args:
            texts: One text, or many.

        Returns:
            A dictionary for each use. It has `text`, which numbers the texts from 0; `left`, `node`
            and `right`; and each of `columns`, with None for a slot that is not filled.

        Raises:
            CpaError: As for `tag`.
        """
        if isinstance(texts, str):
            texts = [texts]
        empty_cells = dict.fromkeys(self.columns)
        rows = []
        for number, tags in enumerate(self.pipe(texts)):
            for tag in tags:
                place = {"text": number, "left": tag.left, "node": tag.node, "right": tag.right}
                rows.append(place | empty_cells | tag.cells())
        return rows

    def _tag_sentences(self, sentences: Sequence[Sentence]) -> list[list[Tag]]:
        """Each sentence's tags. Only the sentences with a form of one of the verbs are parsed."""
        rounds = rounds_of(map(self._verbs.find, sentences), self._verbs)
        tags = []
        with stage("Tagging", len(sentences)) as advance:
            for _, tagged in tag_rounds(rounds, self._verbs, Workers(jobs=1)):
                tags += [sentence.tags for sentence in tagged]
                advance(len(tagged))
        return tags


def _sentences_of_text(number: int, text: str, skipped: Skipped) -> list[Sentence]:
    if not isinstance(text, str):  # `checked` looks only at the first text
        fix = "Give strings: for a column of pandas with gaps, use column.fillna('')."
        raise WrongCall(f"text {number} is a {type(text).__name__}", fix)
    return sentences_in(text, f"text {number}", skipped)
