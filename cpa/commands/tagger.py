"""A workspace, opened once, that tags strings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from cpa.classifiers.model import Model
from cpa.commands.judging import encoder_named, prepare, reference_for
from cpa.commands.predictors import EntryPredictor, checked_model
from cpa.commands.setup import announce_downloads
from cpa.corpus.corpora import Skipped, sentences_of
from cpa.corpus.texts import Sentence
from cpa.corpus.texts.plain import in_document
from cpa.matching.matcher import Matcher
from cpa.patterns.model import Entry
from cpa.semantics.words.forms import FormIndex
from cpa.senses.space import encoders_with
from cpa.support.arguments import WrongCall, checked
from cpa.support.cache import digest, fingerprint
from cpa.support.defaults import DEFAULT_ENCODER, DEFAULT_PARSER
from cpa.support.errors import CpaError, choose, some
from cpa.support.parallel import batched
from cpa.support.progress import log, track
from cpa.tagging.batches import Batch, Found, VerbTagger
from cpa.tagging.offsets import Alignment
from cpa.tagging.tags import Tag, table_columns
from cpa.workspace.folder import ENTRIES, MODELS
from cpa.workspace.inputs import Inputs, VerbPaths, workspace_of
from cpa.workspace.models import model_in_use
from cpa.workspace.snapshot import read_entry_alone, read_for_reference

SENTENCES_AT_ONCE = 256
_TEXTS_AT_ONCE = 512


class Tagger:
    """Tags the uses of a workspace's verbs, each by its trained model or else by its entry.

    Entries and models are read now. A verb's concordance is analysed when the verb is first met.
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
        self._all_forms, self._threads = all_forms, threads
        self._device = choose("device", device, ("cpu", "cuda"))
        self._encoder = encoder_named(encoder, self._device, threads)
        names = list(verbs) or workspace_of(self.inputs).verbs(ENTRIES, MODELS)
        if not names:
            fix = "Name a workspace, or make one with `cpa init --example`."
            raise CpaError("this folder has no entries or models", fix, workspace)
        self._paths = {
            paths.verb: paths for paths in (VerbPaths.of(name, self.inputs) for name in names)
        }
        self._models: dict[str, Model] = {}
        self.entries: dict[str, Entry] = {}
        self.sources: list[Path] = []  # every file that the tags depend on
        self._ready: dict[str, VerbTagger] = {}
        for paths in track(self._paths.values(), "Opening the workspace"):
            self._open(paths)
        self._forms = FormIndex(self._paths)
        if self._models:
            used = (f"{verb} ({model.name})" for verb, model in self._models.items())
            log.info(f"Using the trained models of {some(used)}.")
        if bare := [v for v, f in self._paths.items() if v not in self._models and not f.lines()]:
            log.info(
                f"There are no lines for {some(bare)}. Tags are better with some, even "
                "unlabelled: draw them with `cpa concordance`."
            )

    def _open(self, paths: VerbPaths) -> None:
        if path := model_in_use(paths.workspace, paths.verb):
            snapshot = read_for_reference(paths.verb, self.inputs)
            model = self._models[snapshot.verb] = checked_model(snapshot, path, announce=False)
            entry = snapshot.entry or model.entry
        else:
            snapshot = read_entry_alone(paths.verb, self.inputs)
            entry = snapshot.required_entry()
        self._lexicon = snapshot.lexicon
        if entry:
            self.entries[snapshot.verb] = entry
        self.sources += filter(None, [path, paths.entry(), paths.lines(), paths.labels()])

    @property
    def verbs(self) -> list[str]:
        return list(self._paths)

    @cached_property
    def columns(self) -> list[str]:
        """What a row has beside its sentence."""
        return table_columns(self.entries.values())

    @property
    def key(self) -> str:
        """Changes with anything that could change a tag."""
        settings = self.inputs, self._encoder and self._encoder.name, self._device, self._all_forms
        own_nouns = self._lexicon.user_tables
        return digest(*settings, own_nouns, *self.verbs, *map(fingerprint, self.sources))

    @checked
    def tag(self, text: str) -> list[Tag]:
        """The uses in a text of any length, in order. For many texts, `pipe` is quicker."""
        return next(self.pipe([text]))

    @checked
    def pipe(self, texts: Iterable[str]) -> Iterator[list[Tag]]:
        """Each text's tags, as a stream."""
        skipped = Skipped()
        for group in batched(enumerate(texts), _TEXTS_AT_ONCE):
            cut = [_sentences(number, text, skipped) for number, text in group]
            wanted = {
                (row, at): found
                for row, sentences in enumerate(cut)
                for at, sentence in enumerate(sentences)
                if (found := self.find(sentence)).forms
            }
            batches = batched(track(wanted.values(), "Tagging"), SENTENCES_AT_ONCE)
            tagged = (own.tags for batch in batches for own in self.batch(batch).tagged())
            tags: list[dict[int, list[Tag]]] = [{} for _ in group]
            for (row, at), own in zip(wanted, tagged, strict=True):
                tags[row][at] = own
            skipped.report()
            skipped.counts.clear()
            yield from map(_placed, (text for _, text in group), cut, tags)

    @checked
    def rows(self, texts: str | Iterable[str]) -> list[dict[str, object]]:
        """A row for each use, as `pandas.DataFrame` takes them. `text` counts the texts from 0."""
        blank = dict.fromkeys(self.columns)
        return [
            {"text": number, "left": tag.left, "node": tag.node, "right": tag.right}
            | blank
            | tag.cells()
            for number, tags in enumerate(self.pipe([texts] if isinstance(texts, str) else texts))
            for tag in tags
        ]

    def find(self, sentence: Sentence) -> Found:
        return Found(sentence, self._forms.find(sentence.text))

    def batch(self, found: Sequence[Found]) -> Batch:
        """All that a worker needs to tag these sentences, and no other verb's model."""
        verbs = sorted({verb for own in found for verb, _, _ in own.forms})
        self._ready |= {verb: self._prepared(verb) for verb in verbs if verb not in self._ready}
        return Batch(found, {verb: self._ready[verb] for verb in verbs}, self._all_forms)

    def _prepared(self, verb: str) -> VerbTagger:
        predictor = self._predictor(verb)
        # Set alike, so that verbs share them; and past the caches, which a corpus would only swell.
        parser = replace(
            predictor.parser,
            own_trees=False,
            cached=False,
            device=self._device,
            threads=self._threads,
        )
        encoder = predictor.encoder and replace(predictor.encoder.pinned(), cached=False)
        parser.fetch()
        for own in encoders_with(encoder):
            own.converted()
        predictor = replace(predictor, parser=parser, encoder=encoder)
        return VerbTagger(verb, predictor, self.entries.get(verb), self._lexicon)

    def _predictor(self, verb: str) -> Model | EntryPredictor:
        if verb in self._models:
            model = self._models[verb].running_on(self._device, self._threads)
            announce_downloads(model.parser, *encoders_with(model.encoder))
            return model
        snapshot = read_for_reference(verb, self.inputs)
        if self._ready.keys() <= self._models.keys():
            prepare(snapshot, self._encoder)
        parser = replace(snapshot.parser, device=self._device, threads=self._threads)
        matcher = Matcher(self.entries[verb], self._lexicon, self._encoder)
        reference = reference_for(snapshot, matcher, parser=parser)
        return EntryPredictor(matcher.entry, self._lexicon, parser, self._encoder, reference)


def _sentences(number: int, text: str, skipped: Skipped) -> list[Sentence]:
    if not isinstance(text, str):
        fix = "Give strings: for a column of pandas with gaps, use column.fillna('')."
        raise WrongCall(f"text {number} is a {type(text).__name__}", fix)
    pieces: list[tuple[str, str]] = []
    found = [s for part in in_document(text, f"text {number}") for s in sentences_of(part, pieces)]
    skipped.add(pieces)
    return found


def _placed(text: str, sentences: Sequence[Sentence], tags: dict[int, list[Tag]]) -> list[Tag]:
    """The tags of each sentence, with offsets into the text as it was given."""
    if not any(tags.values()):
        return []
    alignment = Alignment(text, [sentence.text for sentence in sentences])
    return [tag.moved(partial(alignment.span, at)) for at, own in tags.items() for tag in own]
