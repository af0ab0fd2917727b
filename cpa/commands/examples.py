"""A verb's labelled lines, made ready for a classifier."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from cpa.checks.labels import is_valid_label
from cpa.classifiers.context.classifier import POOLED_LABEL
from cpa.classifiers.evaluation import Examples
from cpa.classifiers.model import CONTEXT_MODEL
from cpa.classifiers.paper.classifier import LEARNERS
from cpa.classifiers.paper.sets import (
    PAPER_MODELS,
    TAILORED_MODELS,
    FeatureSets,
    SearchSettings,
    select_universal,
)
from cpa.classifiers.paper.universal import NO_SETS, UniversalSets
from cpa.commands.judging import encoder_named, reference_lines
from cpa.commands.setup import announce_downloads
from cpa.corpus.labels import pattern_of
from cpa.corpus.lines import Line
from cpa.features.description import ClauseDescriber
from cpa.senses.encoder import Encoder
from cpa.senses.space import encoders_with
from cpa.support import limits
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError, choose, some
from cpa.support.progress import log
from cpa.workspace.findings import announced_lines, require_no_doubt
from cpa.workspace.other_files import lines_with_labels
from cpa.workspace.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class TrainingOptions:
    model: str = CONTEXT_MODEL
    learner: str = "svm"
    min_count: int = 1  # labels with fewer lines are pooled into one class
    keep_suffixes: bool = False
    exact: bool = False
    encoder: str = DEFAULT_ENCODER
    device: str = "cpu"
    seed: int = 0
    jobs: int | None = None
    reselect: bool = False  # select U1 and U2 over the verbs being trained, not the shipped sets

    def checked(self) -> TrainingOptions:
        model = choose("model", self.model, (CONTEXT_MODEL, *PAPER_MODELS))
        learner = choose("learner", self.learner, LEARNERS)
        if model == CONTEXT_MODEL and learner != "svm":
            raise CpaError("--learner is for the paper's models", "Add `--model T1`, or another.")
        if self.reselect and model in (CONTEXT_MODEL, "T2"):
            raise CpaError(
                f"--reselect is for the universal features, which {model} does not use",
                "Add `--model T1`, or leave it out.",
            )
        return replace(
            self,
            model=model,
            learner=learner,
            device=choose("device", self.device, ("cpu", "cuda")),
        )


@dataclass(slots=True)
class Material:
    """What one verb is trained on."""

    snapshot: Snapshot
    options: TrainingOptions
    encoder: Encoder | None = field(init=False)
    describer: ClauseDescriber = field(init=False)
    lines: list[Line] = field(init=False)
    examples: Examples = field(init=False)
    tags: Counter[str] = field(init=False)

    def __post_init__(self) -> None:
        snapshot, options = self.snapshot, self.options
        require_no_doubt(snapshot)
        all_lines = announced_lines(snapshot)
        self.lines = self._usable(all_lines)
        self.tags = Counter(map(self._tag, self.lines))
        self._require_enough()
        if unlabelled := sum(not line.label for line in all_lines):
            log.info(f"{snapshot.verb}: {unlabelled} unlabelled line(s) play no part.")
        if not snapshot.entry and options.model in TAILORED_MODELS:
            log.info(f"{snapshot.verb} has no entry, so {options.model} has no tailored features.")
        self.encoder = None
        if options.model == CONTEXT_MODEL:
            if not (encoder := encoder_named(options.encoder, options.device, options.jobs or 0)):
                raise CpaError(
                    "the context model needs an encoder", "Train with `--model T1` to do without."
                )
            self.encoder = encoder.pinned()
        announce_downloads(
            snapshot.parser, *(encoders_with(self.encoder) if snapshot.entry else [self.encoder])
        )
        self.describer = ClauseDescriber(snapshot.entry, snapshot.lexicon, self.encoder)
        if self.encoder:
            self.encoder.converted()  # fail before parsing, not after
            if snapshot.entry:
                self.describer.fit(snapshot.parser.clauses(reference_lines(snapshot)))
        self.examples = self._examples(self.lines)

    def _usable(self, lines: Iterable[Line]) -> list[Line]:
        labelled = [line for line in lines if line.label]
        strays = Counter(
            x.label for x in labelled if not is_valid_label(x.label, self.snapshot.entry)
        )
        if strays:
            listed = some((f"'{label}' ({count})" for label, count in strays.items()), 20)
            log.warning(
                f"{self.snapshot.verb}: these labels name no pattern, so their lines play no part: {listed}. "
                "Correct them, or add the patterns."
            )
        return [line for line in labelled if line.label not in strays]

    def _tag(self, line: Line) -> str:
        is_pattern = self.snapshot.entry and line.label in self.snapshot.entry.numbers
        return line.label if self.options.keep_suffixes or is_pattern else pattern_of(line.label)

    def _class(self, line: Line) -> str:
        is_rare = self.options.min_count > 1 and self.tags[self._tag(line)] < self.options.min_count
        return POOLED_LABEL if is_rare else self._tag(line)

    def _require_enough(self) -> None:
        path, classes = self.snapshot.required_concordance().path, set(map(self._class, self.lines))
        if not self.lines:
            raise CpaError(
                "no line has a label",
                f"Label some, as with `cpa annotate {self.snapshot.verb}`.",
                path,
            )
        if len(classes) < 2:
            fix = (
                "Lower --min-count."
                if POOLED_LABEL in classes
                else "Label lines of at least two patterns."
            )
            raise CpaError(f"there is a single class, '{classes.pop()}'", fix, path)
        if len({line.sentence_key for line in self.lines}) < 2:
            raise CpaError(
                "all labelled lines are one sentence", "Label other sentences too.", path
            )
        if len(self.lines) > limits.TRAINING_LINES:
            problem = f"there are more than {limits.TRAINING_LINES:,} labelled lines"
            raise CpaError(problem, "Train on a sample of them.", path)

    def _examples(self, lines: list[Line]) -> Examples:
        descriptions = self.describer.transform(self.snapshot.parser.clauses(lines))
        return Examples(
            descriptions, list(map(self._class, lines)), [line.sentence_key for line in lines]
        )

    def test_examples(self, path: Path | str) -> Examples:
        """The labelled lines of a separate file, less any sentence that training has seen."""
        path = Path(path)
        if path.is_dir():
            path = next(
                iter(sorted(path.glob(f"{self.snapshot.verb}.*"))),
                path / f"{self.snapshot.verb}.tsv",
            )
        labelled = self._usable(lines_with_labels(self.snapshot, path))
        seen = set(self.examples.sentences)
        unseen = [line for line in labelled if line.sentence_key not in seen]
        if not unseen:
            raise CpaError(
                "no labelled line here is new", "Test on lines that were not trained on.", path
            )
        if len(unseen) < len(labelled):
            log.warning(
                f"{path}: {len(labelled) - len(unseen)} line(s) are training lines too, and are not scored."
            )
        return self._examples(unseen)


def selected_anew(materials: list[Material]) -> UniversalSets:
    """U1 and U2 as these verbs select them."""
    options = materials[0].options
    search = SearchSettings(options.exact, options.seed, options.jobs, NO_SETS)
    examples = {material.snapshot.verb: material.examples for material in materials}
    return select_universal(
        {v: FeatureSets(e.descriptions, e.labels, e.sentences, search) for v, e in examples.items()}
    )


def searches(materials: list[Material]) -> list[SearchSettings]:
    """A search for each verb, from universal sets in which its own lines had no say."""
    options = materials[0].options
    if not options.reselect:
        universal = UniversalSets.shipped()
    elif len(materials) > 1:
        universal = selected_anew(materials)
    else:
        log.warning("One verb is too few to select from. The shipped sets will do much better.")
        universal = NO_SETS
    return [
        SearchSettings(
            options.exact,
            options.seed,
            options.jobs,
            universal.without(material.snapshot.verb),
            options.reselect,
        )
        for material in materials
    ]
