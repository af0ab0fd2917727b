"""The `cpa verbs` commands, which classify and cluster whole verbs, and `cpa frames export`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cpa.features.export import FeatureMatrix, matrix_suffix, write_matrix
from cpa.frames.filters import Filtering, filter_lexicon
from cpa.frames.lexicon import FrameLexicon
from cpa.frames.reading import read_lexicon
from cpa.support.errors import CpaError, choose
from cpa.verb_classes.classes import read_classes
from cpa.verb_classes.cluster_algorithms import CLUSTER_ALGORITHMS
from cpa.verb_classes.clustering import VerbClustering, cluster_lexicon
from cpa.verb_classes.evaluation import VerbClassEvaluation, VerbClassEvaluator
from cpa.verb_classes.methods import AUTO, choose_method
from cpa.verb_classes.protocols import PROTOCOLS
from cpa.verb_classes.ranking import (
    ClassRanking,
    VerbClassification,
    rank_classes,
    verbs_to_classify,
)
from cpa.verb_classes.thesis import VerbClassComparison, run_thesis_experiments
from cpa.verb_classes.usable_verbs import class_labels, listed_in_lexicon, split_off_rare
from cpa.verb_classes.vectors import choose_feature_set, verb_vectors, verbs_by_feature_set
from cpa.workspace.outputs.files import Output

_SPARSE_SUFFIXES = (".svmlight", ".svm", ".libsvm")


@dataclass(frozen=True, slots=True)
class VerbOptions:
    """The options of the functions that classify, cluster and export whole verbs.

    Attributes:
        classes: A table of `verb` and `class`, or a VerbNet folder. Evaluation and classification
            default to the 204 verbs in 17 classes of Sun (2007); clustering and export, to none.
        features: `vectors`, `full`, or one of the thesis's sets: `1`, `2`, `3a`, `3b`, `3` or `3t`.
            By default, the richest set that the lexicon can supply.
        learner: `auto`, `semi`, `ridge`, `svm`, `maxent`, `gaussian`, `knn`, `knn-kl`,
            `knn-euclidean` or `ensemble`.
        reduction: `select` or `pca`, to reduce the features before learning.
        filtering: How to filter the lexicon. By default it is not filtered.
        min_uses: Verbs with fewer uses are left out. The default is 20 for the verbs to be
            classified or clustered, and 0 in evaluation and export.
        seed: The seed of all random choices.
        jobs: How many cores an evaluation uses. By default, all.

    Example:
        >>> options = VerbOptions(features="3", learner="svm", filtering=Filtering("threshold"))
        >>> options.filtering.threshold
        0.01
    """

    classes: Path | str | None = None
    features: str | None = None
    learner: str = AUTO
    reduction: str | None = None
    filtering: Filtering = field(default_factory=Filtering)
    min_uses: int | None = None
    seed: int = 0
    jobs: int | None = None


def evaluate_verbs(
    lexicon: Path | str,
    options: VerbOptions | None = None,
    protocol: str | None = None,
    *,
    known: int | None = None,
) -> VerbClassEvaluation:
    """Score a learner on verbs whose class it was not told.

    Args:
        lexicon: A lexicon in any layout that `read_lexicon` reads.
        options: The classes, the features and the learner.
        protocol: `loo` classifies each verb by all the others. `resample` tests 30 times on a
            quarter of each class. The default is `loo`, or `resample` if `known` is given.
        known: Train each resampling on this many verbs of each class, and test on the rest.

    Returns:
        The scores, overall and by class.

    Raises:
        CpaError: If a file cannot be read, the options do not go together, or fewer than two
            classes have two verbs in the lexicon.
    """
    options = options or VerbOptions()
    default_protocol = "loo" if known is None else "resample"
    protocol = choose("protocol", protocol or default_protocol, PROTOCOLS)
    if known is not None and protocol == "loo":
        raise CpaError("--known is for resampling", "Leave out --protocol.")
    evaluator = _evaluator(lexicon, options)
    if known is not None:
        evaluator.check_known(known)
    features = choose_feature_set(evaluator.lexicon, options.features)
    return evaluator.evaluate(
        features, options.learner, protocol, reduction=options.reduction, known=known
    )


def compare_verbs(
    lexicons: Sequence[Path | str], options: VerbOptions | None = None
) -> VerbClassComparison:
    """Run the experiments of Sun (2007), with each feature set that the lexicons can supply.

    Args:
        lexicons: Lexicons in any layout that `read_lexicon` reads.
        options: The classes and the filtering. The experiments set the features and learners.

    Returns:
        The thesis's result tables and figures.

    Raises:
        CpaError: If a file cannot be read, or fewer than two classes have two verbs in a lexicon.
    """
    options = options or VerbOptions()
    return run_thesis_experiments([_evaluator(lexicon, options) for lexicon in lexicons])


def classify_verbs(
    lexicon: Path | str, verbs: Sequence[str] = (), options: VerbOptions | None = None
) -> VerbClassification:
    """Rank the classes that some verbs may belong to.

    Args:
        lexicon: A lexicon in any layout that `read_lexicon` reads.
        verbs: The verbs' base forms. By default, all the lexicon's verbs that the classes do not
            list. A listed verb is classified by all the others.
        options: The classes, the features and the learner.

    Returns:
        The likeliest classes of each verb, with the probability that it is in none of them, and
        the verbs that are too rare to classify.

    Raises:
        CpaError: If a file cannot be read, there is no verb to classify, or fewer than two classes
            have two verbs in the lexicon.
    """
    options = options or VerbOptions()
    frame_lexicon = _read_filtered(lexicon, options)
    classes = read_classes(options.classes)
    asked = verbs_to_classify(frame_lexicon, classes, verbs)
    attested, too_rare = split_off_rare(frame_lexicon, asked, options.min_uses)
    listed = listed_in_lexicon(frame_lexicon, classes)
    features = choose_feature_set(frame_lexicon, options.features)
    ranking_of: dict[str, ClassRanking] = {}
    for feature_set, described in verbs_by_feature_set(frame_lexicon, attested, features).items():
        rankings = rank_classes(
            frame_lexicon,
            described,
            class_of=listed.class_of,
            class_names=classes.names,
            features=feature_set,
            method=choose_method(options.learner, options.reduction, feature_set),
            seed=options.seed,
        )
        ranking_of.update(zip(described, rankings, strict=True))
    return VerbClassification([ranking_of[verb] for verb in attested], too_rare)


def cluster_verbs(
    lexicon: Path | str,
    options: VerbOptions | None = None,
    *,
    method: str = "spectral",
    clusters: int | None = None,
    runs: int = 50,
) -> VerbClustering:
    """Group the verbs of a lexicon by how they are used.

    Args:
        lexicon: A lexicon in any layout that `read_lexicon` reads.
        options: The features. If it has `classes`, only their verbs are clustered, and the clusters
            are scored against them.
        method: `spectral`, or the thesis's `pairwise`.
        clusters: How many clusters to make. By default, one for each class, or with no classes
            one for every twelve verbs.
        runs: With classes, how many runs the score is the mean of.

    Returns:
        The clusters, and their score if there are classes.

    Raises:
        CpaError: If a file cannot be read, `runs` is under 1, or there are not two verbs for each
            cluster.
    """
    options = options or VerbOptions()
    method = choose("method", method, CLUSTER_ALGORITHMS)
    if runs < 1:
        raise CpaError(f"the verbs cannot be clustered {runs} times", "Give 1 or more runs.")
    frame_lexicon = _read_filtered(lexicon, options)
    classes = read_classes(options.classes) if options.classes else None
    return cluster_lexicon(
        frame_lexicon,
        classes,
        method=method,
        cluster_count=clusters,
        runs=runs,
        features=options.features,
        min_uses=options.min_uses,
        seed=options.seed,
    )


def export_verbs(
    lexicon: Path | str,
    output: Path | str | None = None,
    options: VerbOptions | None = None,
    *,
    force: bool = False,
) -> FeatureMatrix:
    r"""Make a vector of features for each verb of a lexicon.

    Args:
        lexicon: A lexicon in any layout that `read_lexicon` reads.
        output: A file to write the vectors to, in any format that `extract` writes. For SVMlight,
            `full` is not centred, so that it stays sparse.
        options: The features. If it has `classes`, each verb is labelled with its classes.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        A matrix whose `ids` are the verbs, in alphabetical order.

    Raises:
        CpaError: If a file cannot be read or written, or the lexicon cannot supply the features.

    Example:
        >>> import cpa, pathlib, tempfile
        >>> path = pathlib.Path(tempfile.mkdtemp(), "valex.csv")
        >>> _ = path.write_text("verb,frame,freqcnt\nstir,24,3\nstir,22,1\n")
        >>> matrix = cpa.export_verbs(path, options=cpa.VerbOptions(features="1"))
        >>> matrix.ids, matrix.names, matrix.values.tolist()
        (['stir'], ['frame 22', 'frame 24'], [[0.25, 0.75]])
    """
    options = options or VerbOptions()
    # This also refuses an unknown format before the work is done.
    is_sparse = (matrix_suffix(Path(output)) if output else "") in _SPARSE_SUFFIXES
    target = Output.at(output, force, [lexicon, options.classes])
    frame_lexicon = _read_filtered(lexicon, options)
    least_uses = options.min_uses or 0
    verbs = sorted(verb for verb, entry in frame_lexicon.verbs.items() if entry.uses >= least_uses)
    if not verbs:
        raise CpaError(f"no verb has {least_uses} uses or more", "Lower --min-uses.", lexicon)
    features = choose_feature_set(frame_lexicon, options.features)
    vectors = verb_vectors(frame_lexicon, verbs, features, centred=not is_sparse)
    labels = ["" for _ in verbs]
    if options.classes:
        labels = class_labels(frame_lexicon, read_classes(options.classes), verbs)
    matrix = FeatureMatrix(
        ids=verbs,
        labels=labels,
        names=vectors.names,
        values=vectors.values,
    )
    if output:
        with target.writing() as temporary:
            write_matrix(matrix, temporary)
    return matrix


def _read_filtered(lexicon: Path | str, options: VerbOptions) -> FrameLexicon:
    return filter_lexicon(read_lexicon(lexicon), options.filtering or Filtering())


def _evaluator(lexicon: Path | str, options: VerbOptions) -> VerbClassEvaluator:
    return VerbClassEvaluator(
        str(lexicon),
        _read_filtered(lexicon, options),
        read_classes(options.classes),
        least_uses=options.min_uses or 0,
        seed=options.seed,
        jobs=options.jobs,
    )
