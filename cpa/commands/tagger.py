"""`cpa.Tagger`: a workspace, opened once, that tags strings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from cpa.classifiers.entry_predictor import EntryPredictor
from cpa.classifiers.model import Model
from cpa.commands.matchers import (
    announce_matching,
    encoder_named,
    fetch_models,
    reference_for,
    reference_lines,
)
from cpa.commands.saved_models import announce_model_downloads, checked_model
from cpa.corpus.corpora import Skipped
from cpa.corpus.passages import Sentence
from cpa.matching.matcher import Matcher
from cpa.patterns.model import Entry
from cpa.semantics.words.forms import FormIndex
from cpa.support.arguments import WrongCall, checked
from cpa.support.cache import digest, fingerprint
from cpa.support.defaults import DEFAULT_ENCODER, DEFAULT_PARSER
from cpa.support.errors import CpaError, choose, some
from cpa.support.parallel import batched
from cpa.support.progress import log, track
from cpa.support.runtime import DEVICES, Runtime
from cpa.tagging.batches import Batch, SentenceToTag, VerbTagger
from cpa.tagging.strings import placed_in_text, sentences_in
from cpa.tagging.tags import Tag, table_columns
from cpa.workspace.files.models import model_in_use
from cpa.workspace.folder import ENTRIES, MODELS
from cpa.workspace.inputs import Inputs, VerbPaths, workspace_of
from cpa.workspace.snapshot import read_entry_alone, read_for_reference

SENTENCES_AT_ONCE = 256
_TEXTS_AT_ONCE = 512


class Tagger:
    """Tags the uses of a workspace's verbs, each by its trained model or else by its entry.

    Entries and models are read when the tagger is made, and a verb's concordance when the verb is
    first met. Make a new tagger to see later changes.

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
        entries: The entry of each verb that has one, in the workspace or in its model.
        sources: Every file that the tags depend on.

    Raises:
        CpaError: If a verb has neither an entry nor a model, there is no verb, or a model would
            mislead because its patterns were renumbered.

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
        self.entries: dict[str, Entry] = {}
        self.sources: list[Path] = []
        self._all_forms = all_forms
        self._runtime = Runtime(device=choose("device", device, DEVICES), threads=threads)
        self._encoder = encoder_named(encoder, self._runtime)
        self._models: dict[str, Model] = {}
        self._verb_taggers: dict[str, VerbTagger] = {}  # for the verbs that have been met

        names = list(verbs) or workspace_of(self.inputs).verbs(ENTRIES, MODELS)
        if not names:
            fix = "Name a workspace, or make one with `cpa init --example`."
            raise CpaError("this folder has no entries or models", fix, workspace)
        all_paths = [VerbPaths.of(name, self.inputs) for name in names]
        self._paths = {paths.verb: paths for paths in all_paths}
        for paths in track(self._paths.values(), "Opening the workspace"):
            self._open_verb(paths)
        self._forms = FormIndex(self._paths)
        self._announce_sources()

    @property
    def verbs(self) -> list[str]:
        """The verbs that are tagged."""
        return list(self._paths)

    @cached_property
    def columns(self) -> list[str]:
        """The columns that a row of tags has beside its sentence."""
        return table_columns(self.entries.values())

    @property
    def key(self) -> str:
        """A digest that changes with anything that could change a tag."""
        return digest(
            self.inputs,
            self._encoder.name if self._encoder else None,
            self._runtime.device,
            self._all_forms,
            self._lexicon.user_tables,
            *self.verbs,
            *self.columns,
            *map(fingerprint, self.sources),
        )

    @checked
    def tag(self, text: str) -> list[Tag]:
        """The tags of one text. For many texts, `pipe` is quicker.

        Args:
            text: Running text of any length.

        Returns:
            A tag for each use of one of the verbs, in order, with offsets into `text`.

        Raises:
            CpaError: If `text` is no string, or the parser or the encoder cannot be fetched or run.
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

    def find(self, sentence: Sentence) -> SentenceToTag:
        """Look for the verbs' forms in a sentence of a corpus, without parsing it.

        Args:
            sentence: The sentence.

        Returns:
            The sentence with the forms in it, for `batch`.
        """
        return SentenceToTag(sentence, self._forms.find(sentence.text))

    def batch(self, found: Sequence[SentenceToTag]) -> Batch:
        """All that a worker process needs to tag some sentences, and no other verb's model.

        Args:
            found: The sentences, from `find`.

        Returns:
            The batch, which can be pickled.

        Raises:
            CpaError: If the parser or the encoder cannot be fetched or run.
        """
        verbs = sorted({verb for sentence in found for verb, _, _ in sentence.forms})
        for verb in verbs:
            if verb not in self._verb_taggers:
                self._verb_taggers[verb] = self._verb_tagger(verb)
        return Batch(found, {verb: self._verb_taggers[verb] for verb in verbs}, self._all_forms)

    def _open_verb(self, paths: VerbPaths) -> None:
        """Read a verb's model if it has one, and its entry."""
        model_file = model_in_use(paths.workspace, paths.verb)
        if model_file:
            snapshot = read_for_reference(paths.verb, self.inputs)
            model = checked_model(snapshot, model_file, announce=False)
            self._models[paths.verb] = model
            entry = snapshot.entry or model.entry
        else:
            snapshot = read_entry_alone(paths.verb, self.inputs)
            entry = snapshot.required_entry()
        if entry:
            self.entries[paths.verb] = entry
        self._lexicon = snapshot.lexicon  # the same for every verb of the workspace
        files = [model_file, paths.entry(), paths.lines(), paths.labels()]
        self.sources += [file for file in files if file]

    def _announce_sources(self) -> None:
        """Say which verbs are tagged by a model, and which by an entry with no lines."""
        if self._models:
            models = [f"{verb} ({model.name})" for verb, model in self._models.items()]
            log.info(f"Using the trained models of {some(models)}.")
        without_model = [paths for verb, paths in self._paths.items() if verb not in self._models]
        if without_lines := [paths.verb for paths in without_model if not paths.lines()]:
            log.info(
                f"There are no lines for {some(without_lines)}. Tags are better with some, even "
                "unlabelled: draw them with `cpa concordance`."
            )

    def _tag_sentences(self, sentences: Sequence[Sentence]) -> list[list[Tag]]:
        """Each sentence's tags. Only the sentences with a form of one of the verbs are parsed."""
        searched = [self.find(sentence) for sentence in sentences]
        with_forms = [sentence for sentence in searched if sentence.forms]
        tags = []
        for group in batched(track(with_forms, "Tagging"), SENTENCES_AT_ONCE):
            tags += [tagged.tags for tagged in self.batch(group).tagged()]
        in_order = iter(tags)
        return [next(in_order) if sentence.forms else [] for sentence in searched]

    def _verb_tagger(self, verb: str) -> VerbTagger:
        predictor: Model | EntryPredictor
        if verb in self._models:
            predictor = self._models[verb]
            announce_model_downloads(predictor)
        else:
            predictor = self._entry_predictor(verb)
        # Running text would only swell the caches.
        predictor = predictor.running_on(replace(self._runtime, cached=False))
        # Verbs share a parse, or a sentence's vectors, only if these two are set alike.
        parser = replace(predictor.parser, own_trees=False)
        encoder = predictor.encoder.pinned() if predictor.encoder else None
        fetch_models(parser, encoder)
        return VerbTagger(
            verb=verb,
            predictor=replace(predictor, parser=parser, encoder=encoder),
            entry=self.entries.get(verb),
            lexicon=self._lexicon,
        )

    def _entry_predictor(self, verb: str) -> EntryPredictor:
        snapshot = read_for_reference(verb, self.inputs)
        is_first_entry = all(met in self._models for met in self._verb_taggers)
        if is_first_entry:
            announce_matching(snapshot, self._encoder)
        parser = snapshot.parser.running_on(self._runtime)
        matcher = Matcher(self.entries[verb], self._lexicon, self._encoder)
        return EntryPredictor(
            entry=matcher.entry,
            lexicon=self._lexicon,
            parser=parser,
            encoder=self._encoder,
            reference=reference_for(matcher, reference_lines(snapshot), parser),
        )


def _sentences_of_text(number: int, text: str, skipped: Skipped) -> list[Sentence]:
    if not isinstance(text, str):  # `checked` looks only at the first text
        fix = "Give strings: for a column of pandas with gaps, use column.fillna('')."
        raise WrongCall(f"text {number} is a {type(text).__name__}", fix)
    return sentences_in(text, f"text {number}", skipped)
