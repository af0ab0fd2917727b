"""The verbs of a workspace as tagging sees them: each is read only when a text has it."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from uuid import uuid4

from cpa.classifiers.entry_predictor import EntryPredictor
from cpa.classifiers.model import Model, load_model
from cpa.commands.matchers import (
    announce_matching,
    encoder_named,
    fetch_models,
    reference_for,
    reference_lines,
)
from cpa.commands.saved_models import announce_model_downloads, checked_model
from cpa.corpus.lines import Line
from cpa.corpus.passages import Sentence
from cpa.matching.matcher import Matcher
from cpa.matching.reference import Reference, store_reference, stored_reference
from cpa.patterns.model import Entry, Function
from cpa.semantics.words.forms import FormIndex
from cpa.support.cache import Store, digest, fingerprint, installation_key
from cpa.support.errors import CpaError, some
from cpa.support.parallel import Workers, map_chunks
from cpa.support.progress import log, track
from cpa.support.runtime import Runtime
from cpa.tagging.batches import SentenceToTag, VerbTools
from cpa.tagging.tags import most_slots, table_columns
from cpa.tagging.verb_tagger import VerbTagger
from cpa.workspace.files.models import model_in_use
from cpa.workspace.folder import CONCORDANCES, ENTRIES, LABELS, MODELS
from cpa.workspace.inputs import (
    Inputs,
    VerbPaths,
    example_workspace,
    lexicon_of,
    workspace_of,
)
from cpa.workspace.listings import listing_of, listing_once
from cpa.workspace.reading import read_entry_alone, read_for_reference
from cpa.workspace.versions import version_of

_TAGGERS_IN_MEMORY = 32  # each holds a model or a reference sample, of some megabytes


@dataclass(frozen=True, slots=True, kw_only=True)
class _MetVerb:
    """The little that is kept of every verb that has been met.

    Attributes:
        entry: Today's entry, or else the one in its model.
        version: A digest that changes with its files.
        model_version: The fingerprint of `model_file` when that was checked.
    """

    entry: Entry | None
    tools: VerbTools
    version: str
    model_file: Path | None
    model_version: str


class TaggedVerbs:
    """The verbs that are looked for. Making this lists the workspace's folders, and reads no verb.

    Args:
        inputs: The workspace, and the parser for the verbs that have no model.
        names: The verbs. If there are none, every verb that has an entry or a model is taken.
        encoder: The name of the encoder for the verbs that have no model.
        runtime: How the parsers and the encoders run.
        all_forms: Whether nouns and the like are tagged too.
    """

    def __init__(
        self,
        inputs: Inputs,
        names: Iterable[str],
        encoder: str | None,
        runtime: Runtime,
        all_forms: bool,
    ) -> None:
        self.all_forms = all_forms
        self._inputs = inputs
        self._runtime = runtime
        self._encoder = encoder_named(encoder, runtime)
        self._workspace = workspace = workspace_of(inputs)
        names = list(names) or workspace.verbs(ENTRIES, MODELS)
        if not names:
            fix = "Name a workspace, or make one with `cpa init --example`."
            raise CpaError("this folder has no entries or models", fix, workspace.root)
        all_paths = [VerbPaths.of(name, inputs) for name in names]
        self._paths = {paths.verb: paths for paths in all_paths}
        self.names = dict.fromkeys(self._paths)  # a set that keeps its order

        source = workspace if workspace.exists else example_workspace()
        self._entries = listing_of(source.root / ENTRIES)
        self._concordances = listing_of(source.root / CONCORDANCES)
        self._models = listing_of(workspace.root / MODELS)
        self._labels = listing_of(workspace.root / LABELS)
        for verb, paths in self._paths.items():
            if not (self._entries.files(verb) or self._models.files(verb)):
                raise paths.no_entry()

        self._lexicon = lexicon_of(workspace)
        self._forms = FormIndex(self.names)
        self._met: dict[str, _MetVerb] = {}
        self._fetched_tools: set[VerbTools] = set()
        self._recent_taggers: dict[str, VerbTagger] = {}  # the one that was used last is last
        self._announce_sources()

    @property
    def sources(self) -> list[Path]:
        """The verbs' entries, models, concordances and labels."""
        folders = self._entries, self._models, self._concordances, self._labels
        return [path for verb in self.names for folder in folders for path in folder.files(verb)]

    @cached_property
    def settings(self) -> str:
        """A digest of all that a tag depends on, but for the verb's own files."""
        encoder = self._encoder.name if self._encoder else None
        return digest(self._rules, self._inputs, encoder, self._runtime.device, self.all_forms)

    @cached_property
    def _rules(self) -> str:
        """A digest of this package, and of the workspace's own nouns and types."""
        return digest(installation_key(), self._lexicon.user_tables)

    def find(self, sentence: Sentence) -> SentenceToTag:
        """The sentence with the verbs' forms in it, which are found without parsing."""
        return SentenceToTag(sentence, self._forms.find(sentence.text))

    def entry(self, verb: str) -> Entry | None:
        """The verb's entry, in the workspace or else in its model."""
        if verb in self._met:
            return self._met[verb].entry
        if entry := read_entry_alone(verb, self._inputs).entry:
            return entry
        model_file = model_in_use(self._workspace, verb)
        return load_model(model_file).entry if model_file else None

    @listing_once()
    def columns(self) -> list[str]:
        """The columns that a row of tags has beside its sentence.

        They depend on every entry, so each entry's slots are counted once and kept in the cache.
        """
        keys = {}
        for verb in self.names:
            files = self._entries.files(verb) or self._models.files(verb)
            keys[verb] = digest(self._rules, *map(fingerprint, files))
        store = Store("slots")
        stored = store.get(keys.values())
        unknown = [verb for verb, key in keys.items() if key not in stored]
        counted = {}
        for verb in track(unknown, "Reading entries"):
            entry = self.entry(verb)
            counted[keys[verb]] = json.dumps(most_slots(entry) if entry else {}).encode()
        store.put(counted)
        return table_columns(map(_slot_counts, (stored | counted).values()))

    def tools(self, verb: str) -> VerbTools:
        """The verb's parser and encoder."""
        return self._meet(verb).tools

    def version(self, verb: str) -> str:
        """A digest that changes with the verb's files."""
        return self._meet(verb).version

    def taggers(self, verbs: Iterable[str], workers: Workers) -> Iterator[VerbTagger]:
        """The tagger of each of the verbs. Those that still need a reference sample come last."""
        keys = {}  # of the missing references
        for verb in verbs:
            if tagger := self._recent_taggers.get(verb):
                yield self._keep(tagger)
            elif self._meet(verb).model_file:
                yield self._new_tagger(verb, self._model_again(verb))
            elif not self._paths[verb].lines():
                yield self._new_tagger(verb, self._entry_predictor(verb, None))
            else:
                key = self._reference_key(verb)
                if reference := stored_reference(self._reference_place(verb), key):
                    yield self._new_tagger(verb, self._entry_predictor(verb, reference))
                else:
                    keys[verb] = key

        # Not on a cluster, since it is this machine that has the lines' trees and vectors.
        local_workers = Workers(workers.jobs if self._runtime.device == "cpu" else 1)
        made = map_chunks(_make_reference, map(self._reference_task, keys), local_workers)
        for (verb, key), (_, reference) in zip(keys.items(), made, strict=True):
            if reference:
                store_reference(self._reference_place(verb), key, reference)
            yield self._new_tagger(verb, self._entry_predictor(verb, reference))

    @listing_once()
    def _announce_sources(self) -> None:
        """Say which verbs are tagged by a model, and which by an entry with no lines."""
        models = []
        without_lines = []
        for verb in self.names:
            if self._models.files(verb) and (file := model_in_use(self._workspace, verb)):
                models.append(f"{verb} ({file.stem.rpartition('.')[2]})")
            elif not self._concordances.files(verb):
                without_lines.append(verb)
        if models:
            log.info(f"Using the trained models of {some(models)}.")
        if without_lines:
            log.info(
                f"There are no lines for {some(without_lines)}. Tags are better with some, even "
                "unlabelled: draw them with `cpa concordance`."
            )

    def _meet(self, verb: str) -> _MetVerb:
        """What is kept of a verb, which is read if this is the first time."""
        if verb not in self._met:
            self._read(verb)
        return self._met[verb]

    @listing_once()
    def _read(self, verb: str) -> None:
        """Read a verb's entry, check its model, and fetch its parser and encoder."""
        model_file = model_in_use(self._workspace, verb)
        model_version = fingerprint(model_file) if model_file else ""
        version = self._current_version(verb)
        model = None
        if model_file:
            snapshot = read_for_reference(verb, self._inputs)
            model = checked_model(snapshot, model_file, announce=False)
            announce_model_downloads(model)
            entry = snapshot.entry or model.entry
            tools = self._fetched(VerbTools(model.parser, model.encoder))
        else:
            snapshot = read_entry_alone(verb, self._inputs)
            entry = snapshot.required_entry()
            if all(met.model_file for met in self._met.values()):
                announce_matching(snapshot, self._encoder)
            tools = self._fetched(VerbTools(snapshot.parser, self._encoder))
        self._met[verb] = _MetVerb(
            entry=entry,
            tools=tools,
            version=version,
            model_file=model_file,
            model_version=model_version,
        )
        if model:
            self._new_tagger(verb, model)

    @listing_once()
    def _current_version(self, verb: str) -> str:
        """A digest of the verb's files. If one cannot be read, it is taken to have changed."""
        return digest(version_of(self._workspace, verb) or uuid4())

    def _fetched(self, tools: VerbTools) -> VerbTools:
        """The tools, downloaded if need be, and so set that verbs can share their work."""
        runtime = replace(self._runtime, cached=False)  # running text would only swell the caches
        parser = replace(tools.parser.running_on(runtime), own_trees=False)
        encoder = tools.encoder.running_on(runtime).pinned() if tools.encoder else None
        shared = VerbTools(parser, encoder)
        if shared not in self._fetched_tools:
            fetch_models(parser, encoder)
            self._fetched_tools.add(shared)
        return shared

    def _new_tagger(self, verb: str, predictor: Model | EntryPredictor) -> VerbTagger:
        met = self._met[verb]
        predictor = replace(predictor, parser=met.tools.parser, encoder=met.tools.encoder)
        return self._keep(
            VerbTagger(verb=verb, predictor=predictor, entry=met.entry, lexicon=self._lexicon)
        )

    def _keep(self, tagger: VerbTagger) -> VerbTagger:
        """Hold a tagger in memory, if need be in place of the one that was used longest ago."""
        recent = self._recent_taggers
        recent.pop(tagger.verb, None)
        recent[tagger.verb] = tagger
        if len(recent) > _TAGGERS_IN_MEMORY:
            del recent[next(iter(recent))]
        return tagger

    def _model_again(self, verb: str) -> Model:
        """The model that `_meet` has checked. Another one might number the patterns otherwise."""
        met = self._met[verb]
        assert met.model_file is not None
        model = load_model(met.model_file)
        if fingerprint(met.model_file) != met.model_version:
            fix = "Run the command again, or make a new Tagger."
            raise CpaError("the model has changed since tagging began", fix, met.model_file)
        return model

    def _entry_predictor(self, verb: str, reference: Reference | None) -> EntryPredictor:
        met = self._met[verb]
        assert met.entry is not None
        return EntryPredictor(
            entry=met.entry,
            lexicon=self._lexicon,
            parser=met.tools.parser,
            encoder=met.tools.encoder,
            reference=reference,
        )

    def _reference_place(self, verb: str) -> str:
        """Where in the cache the verb's reference sample is kept. A new one replaces the last."""
        return digest(self._workspace.root, verb)

    def _reference_key(self, verb: str) -> str:
        """A digest of all that the verb's reference sample is made from."""
        met = self._met[verb]
        assert met.entry is not None
        parser, encoder = met.tools
        return digest(
            self._rules,
            parser.identity,
            (encoder.name, encoder.revision, encoder.layer) if encoder else None,
            [(pattern.number, pattern.text, pattern.implicature) for pattern in met.entry.patterns],
            self._current_version(verb),
        )

    def _reference_task(self, verb: str) -> tuple[EntryPredictor, list[Line]]:
        predictor = self._entry_predictor(verb, None).running_on(self._runtime)
        return predictor, reference_lines(read_for_reference(verb, self._inputs))


def _make_reference(task: tuple[EntryPredictor, list[Line]]) -> Reference | None:
    predictor, lines = task
    matcher = Matcher(predictor.entry, predictor.lexicon, predictor.encoder)
    return reference_for(matcher, lines, predictor.parser)


def _slot_counts(stored: bytes) -> Counter[Function]:
    return Counter({Function(name): count for name, count in json.loads(stored).items()})
