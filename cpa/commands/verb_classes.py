"""Evaluating verb classification, classifying new verbs, and clustering."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from cpa.commands.framing import Filtering, base_in, listed_as, open_lexicon
from cpa.features.export import FeatureMatrix, matrix_suffix, write_matrix
from cpa.frames.lexicon import FrameLexicon
from cpa.support.errors import CpaError, choose, some
from cpa.support.progress import log, track
from cpa.verb_classes import clustering
from cpa.verb_classes.classes import VerbClasses, read_classes
from cpa.verb_classes.evaluation import PROTOCOLS, Evaluation, Experiment
from cpa.verb_classes.methods import AUTO
from cpa.verb_classes.ranking import Ranking, rank_classes
from cpa.verb_classes.thesis import ThesisTables, thesis_tables
from cpa.verb_classes.unlisted import LEAST_USES
from cpa.verb_classes.vectors import missing_for, verb_vectors
from cpa.workspace.outputs import Output

THIN_EVIDENCE = 100  # the thesis's own floor; verbs below it are named
_LEAST_MEMBERS = 2


@dataclass(frozen=True, slots=True)
class VerbOptions:
    classes: Path | str | None = None  # a table or a VerbNet folder; table 4.1 by default
    features: str | None = None  # by default, the richest set that the lexicon can supply
    learner: str = AUTO
    reduction: str | None = None
    filtering: Filtering = field(default_factory=Filtering)
    min_uses: int | None = None
    seed: int = 0
    jobs: int | None = None


@dataclass(frozen=True, slots=True)
class Classified:
    verbs: list[Ranking]
    too_rare: dict[str, int]  # verb -> its uses; these are not classified


@dataclass(frozen=True, slots=True)
class Cluster:
    verbs: list[str]
    dominant_class: str | None


@dataclass(frozen=True, slots=True)
class Clustered:
    method: str
    features: str
    runs: int
    unique_purity: float | None  # the mean over the runs
    deviation: float | None
    clusters: list[Cluster]  # of the first run
    too_rare: dict[str, int]
    verbs: list[str] = field(repr=False)
    distance: np.ndarray = field(repr=False)


def _feature_set(lexicon: FrameLexicon, options: VerbOptions) -> str:
    chosen = options.features or next(
        name for name in ("full", "3", "1") if not missing_for(lexicon, name)
    )
    if not options.features and chosen != "full":
        log.info(f"The lexicon cannot supply the `full` features, so set {chosen} is used.")
    return chosen


def _listed(
    lexicon: FrameLexicon, classes: VerbClasses, least_uses: int
) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The usable verbs with their classes, and the others by the reason why not."""
    usable: dict[str, str] = {}
    left_out: dict[str, list[str]] = {}
    for verb, labels in classes.of_verb.items():
        name = listed_as(lexicon, verb)
        if name is None or not lexicon.verbs[name].counts["frames"]:
            left_out.setdefault("not in the lexicon", []).append(verb)
        elif len(labels) > 1:
            left_out.setdefault("in several classes", []).append(verb)
        elif lexicon.verbs[name].uses < least_uses:
            left_out.setdefault(f"under {least_uses} uses", []).append(verb)
        else:
            usable[name] = labels[0]
    sizes = Counter(usable.values())
    if alone := [verb for verb, label in usable.items() if sizes[label] < _LEAST_MEMBERS]:
        left_out["alone in their class"] = alone
    for reason, verbs in left_out.items():
        log.warning(f"Left out, {reason}: {some(verbs, 12)}.")
    usable = {verb: label for verb, label in usable.items() if verb not in alone}
    if len(set(usable.values())) < 2:
        raise CpaError(
            "fewer than two classes have two verbs in the lexicon",
            "Check --classes, or use a larger corpus.",
        )
    return usable, left_out


def _experiment(path: Path | str, options: VerbOptions) -> Experiment:
    lexicon, classes = open_lexicon(path, options.filtering), read_classes(options.classes)
    if lexicon.settings.get("filter") in ("dictionary", "merge"):
        log.warning("The dictionary lists verb classes, so these scores flatter the features.")
    listed, left_out = _listed(lexicon, classes, options.min_uses or 0)
    thin = {
        verb: lexicon.verbs[verb].uses
        for verb in listed
        if lexicon.verbs[verb].uses < THIN_EVIDENCE
    }
    if thin:
        log.warning(
            f"Scored on under {THIN_EVIDENCE} uses: {some((f'{v} ({n})' for v, n in thin.items()), 20)}."
        )
    return Experiment(
        str(path), lexicon, listed, classes.names, thin, left_out, options.seed, options.jobs
    )


def evaluate_verbs(
    lexicon: Path | str,
    options: VerbOptions | None = None,
    protocol: str | None = None,
    *,
    known: int | None = None,
) -> Evaluation:
    """Score a learner on verbs whose class it was not told: `loo` (the default) or `resample`.

    With `known`, each resampling trains on that many verbs of each class, and tests on the rest.
    """
    options = options or VerbOptions()
    protocol = choose("protocol", protocol or ("loo" if known is None else "resample"), PROTOCOLS)
    if known is not None and protocol == "loo":
        raise CpaError("--known is for resampling", "Leave out --protocol.")
    experiment = _experiment(lexicon, options)
    sizes = Counter(experiment.listed.values())
    largest = max(sizes.values())
    if known is not None and not 0 < known < largest:
        problem = f"--known {known} leaves nothing to {'test' if known > 0 else 'learn from'}"
        raise CpaError(problem, f"The largest class has {largest} verbs; give 1 to {largest - 1}.")
    if known and (untested := [f"{label} ({n})" for label, n in sizes.items() if n <= known]):
        log.warning(
            f"Learnt from but never tested, having no more than {known} verbs: "
            f"{some(untested, 12)}. The scores are for the other classes."
        )
    features = _feature_set(experiment.lexicon, options)
    return experiment.run(features, options.learner, protocol, options.reduction, known=known)


def compare_verbs(
    lexicons: Sequence[Path | str], options: VerbOptions | None = None
) -> ThesisTables:
    """The result tables of Sun (2007), for each feature set that the lexicons can supply."""
    return thesis_tables([_experiment(path, options or VerbOptions()) for path in lexicons])


def classify_verbs(
    lexicon: Path | str, verbs: Sequence[str] = (), options: VerbOptions | None = None
) -> Classified:
    """Rank classes for the given verbs, or else for all that the classes do not list."""
    options = options or VerbOptions()
    opened, classes = open_lexicon(lexicon, options.filtering), read_classes(options.classes)
    known = {listed_as(opened, verb) for verb in classes.of_verb}
    asked = [listed_as(opened, v.lower()) or v for v in verbs] or sorted(
        opened.verbs.keys() - known
    )
    if not asked:
        raise CpaError("every verb of the lexicon is listed already", "Name the verbs to classify.")
    enough, too_rare = _with_enough(opened, asked, options)
    listed = _listed(opened, classes, 0)[0]
    features = _feature_set(opened, options)
    method = options.learner, options.reduction, options.seed
    ranked = enough and rank_classes(opened, listed, enough, features, classes.names, *method)
    return Classified(ranked or [], too_rare)


def _with_enough(
    lexicon: FrameLexicon, verbs: Sequence[str], options: VerbOptions
) -> tuple[list[str], dict[str, int]]:
    least = LEAST_USES if options.min_uses is None else max(1, options.min_uses)
    uses = {verb: lexicon.verbs[verb].uses if verb in lexicon.verbs else 0 for verb in verbs}
    too_rare = {verb: count for verb, count in uses.items() if count < least}
    if too_rare:
        log.warning(f"Too little evidence (under {least} uses) for {some(too_rare, 20)}.")
    for word in too_rare:
        if word not in lexicon.verbs and (base := base_in(lexicon, word)):
            log.info(f"Verbs go by their base form: for '{word}', try '{base}'.")
    return [verb for verb in uses if verb not in too_rare], too_rare


def cluster_verbs(
    lexicon: Path | str,
    options: VerbOptions | None = None,
    *,
    method: str = "spectral",
    clusters: int | None = None,
    runs: int = 50,
) -> Clustered:
    """Cluster a lexicon's verbs. With `options.classes`, only those verbs, which are then scored."""
    options, method = options or VerbOptions(), choose("method", method, clustering.CLUSTERINGS)
    opened = open_lexicon(lexicon, options.filtering)
    listed = _listed(opened, read_classes(options.classes), 0)[0] if options.classes else {}
    verbs, too_rare = _with_enough(opened, list(listed) or sorted(opened.verbs), options)
    present = {listed[verb] for verb in verbs if listed}
    if listed and len(present) < 2:
        raise CpaError(
            "fewer than two classes have a verb with enough uses",
            "Lower --min-uses, or use a larger corpus.",
        )
    count = clusters or len(present) or max(2, round(len(verbs) / 12))
    if not 2 <= count <= len(verbs) / 2:
        raise CpaError(
            f"{len(verbs)} verbs cannot make {count} clusters", "Lower --clusters or --min-uses."
        )
    features = _feature_set(opened, options)
    distance = clustering.distances(verb_vectors(opened, verbs, features))
    run = clustering.spectral if method == "spectral" else clustering.pairwise
    found = [
        run(distance, count, options.seed + at)
        for at in track(range(runs if listed else 1), "Clustering")
    ]
    purity = [
        clustering.unique_purity(own, [listed[verb] for verb in verbs]) for own in found if listed
    ]
    groups = (
        [verb for verb, at in zip(verbs, found[0], strict=True) if at == number]
        for number in range(count)
    )
    return Clustered(
        method,
        features,
        len(found),
        float(np.mean(purity)) if purity else None,
        float(np.std(purity)) if purity else None,
        [
            Cluster(group, Counter(map(listed.get, group)).most_common(1)[0][0])
            for group in sorted(filter(None, groups), key=len, reverse=True)
        ],
        too_rare,
        verbs,
        distance,
    )


def export_verbs(
    lexicon: Path | str,
    output: Path | str | None = None,
    options: VerbOptions | None = None,
    *,
    force: bool = False,
) -> FeatureMatrix:
    """A vector for each verb, labelled with its class where `options.classes` gives one."""
    options = options or VerbOptions()
    if output:
        matrix_suffix(Path(output))
    target = Output.at(output, force, [lexicon, options.classes])
    opened = open_lexicon(lexicon, options.filtering)
    verbs = [
        verb for verb in sorted(opened.verbs) if opened.verbs[verb].uses >= (options.min_uses or 0)
    ]
    vectors = verb_vectors(opened, verbs, _feature_set(opened, options))
    classes = read_classes(options.classes).of_verb if options.classes else {}
    matrix = FeatureMatrix(
        verbs, [" ".join(classes.get(verb, ())) for verb in verbs], vectors.names, vectors.values
    )
    if output:
        with target.writing() as temporary:
            write_matrix(matrix, temporary)
    return matrix
