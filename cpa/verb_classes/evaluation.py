"""Scoring a method of verb classification on verbs whose class it was not told."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from cpa.classifiers import metrics
from cpa.frames.filters import DICTIONARY_FILTERS
from cpa.frames.lexicon import FrameLexicon
from cpa.support.errors import CpaError, some
from cpa.support.progress import log
from cpa.verb_classes import protocols
from cpa.verb_classes.classes import VerbClasses
from cpa.verb_classes.distances import nearest_verbs, verb_distances
from cpa.verb_classes.methods import VerbClassifier, choose_method
from cpa.verb_classes.semi_supervised import unlisted_verbs
from cpa.verb_classes.usable_verbs import listed_in_lexicon, thinly_attested
from cpa.verb_classes.vectors import VerbVectors, verb_vectors


@dataclass(frozen=True, slots=True)
class VerbClassEvaluation:
    """How well one method classifies verbs whose class it was not told. Scores run from 0 to 1.

    Attributes:
        lexicon: The lexicon's path.
        features: The feature set.
        learner: The learner.
        protocol: `loo` (leave one out) or `resample`.
        verbs: How many verbs with a class took part.
        chance: The accuracy of guessing at random.
        baseline: The accuracy of always naming the commonest class.
        accuracy: The share of guesses that were right.
        interval: The 95% interval of the accuracy. None after resampling, whose guesses are not
            independent.
        macro_f1: The mean F-score of the classes.
        classes: Each class's precision, recall and F-score. Its `lines` counts its test verbs.
        confusions: Which class was taken for which, the commonest error first.
        class_names: Each class's name, by its label.
        misclassified: The wrong class that each misclassified verb got. Empty after resampling.
        thin_evidence: The verbs that were scored on under 100 uses, with their uses.
        left_out: The listed verbs that could not take part, by the reason why.
        unlisted: How many verbs with no class were learnt from.
        known: How many verbs of each class were trained on, if that was set.
        nearest: For each verb with a class, the five others that are most like it.
        class_of: The class of each of those verbs. `--json` leaves this out.
        distance: The distance between each two of them. `--json` leaves this out.
    """

    lexicon: str
    features: str
    learner: str
    protocol: str
    verbs: int
    chance: float
    baseline: float
    accuracy: float
    interval: tuple[float, float] | None
    macro_f1: float
    classes: list[metrics.ClassScore]
    confusions: list[metrics.Confusion]
    class_names: dict[str, str]
    misclassified: dict[str, str]
    thin_evidence: dict[str, int]
    left_out: dict[str, list[str]]
    unlisted: int
    known: int | None
    nearest: dict[str, list[str]]
    class_of: dict[str, str] = field(repr=False)
    distance: np.ndarray = field(repr=False, compare=False)


class VerbClassEvaluator:
    """A lexicon and the classes of its verbs, on which any method can be scored.

    Attributes:
        name: What the results call the lexicon.
        lexicon: The lexicon.
        class_of: The class of each verb that takes part.
    """

    def __init__(
        self,
        name: str,
        lexicon: FrameLexicon,
        classes: VerbClasses,
        *,
        least_uses: int = 0,
        seed: int = 0,
        jobs: int | None = None,
    ) -> None:
        if lexicon.settings.get("filter") in DICTIONARY_FILTERS:
            log.warning("The dictionary lists verb classes, so these scores flatter the features.")
        listed = listed_in_lexicon(lexicon, classes, least_uses)
        self.name = name
        self.lexicon = lexicon
        self.class_of = listed.class_of
        self._left_out = listed.left_out
        self._thin_evidence = thinly_attested(lexicon, listed.class_of)
        self._class_names = classes.names
        self._seed = seed
        self._jobs = jobs
        self._cached_vectors: dict[tuple[str, int], VerbVectors] = {}
        self._cached_distances: dict[str, np.ndarray] = {}

    def check_known(self, known: int) -> None:
        """Refuse a number of training verbs a class that allows no test, and name untested classes."""
        class_sizes = Counter(self.class_of.values())
        largest = max(class_sizes.values())
        fix = f"The largest class has {largest} verbs; give 1 to {largest - 1}."
        if known < 1:
            raise CpaError(f"--known {known} leaves nothing to learn from", fix)
        if known >= largest:
            raise CpaError(f"--known {known} leaves nothing to test", fix)
        untested = [f"{label} ({size})" for label, size in class_sizes.items() if size <= known]
        if untested:
            log.warning(
                f"Learnt from but never tested, having no more than {known} verbs: "
                f"{some(untested, 12)}. The scores are for the other classes."
            )

    def evaluate(
        self,
        features: str,
        learner: str,
        protocol: str,
        *,
        reduction: str | None = None,
        held_out: int | None = None,
        known: int | None = None,
    ) -> VerbClassEvaluation:
        """The scores of one method. `held_out` and `known` are as in `protocols.resample`."""
        method = choose_method(learner, reduction, features)
        verbs = list(self.class_of)
        unlisted = unlisted_verbs(self.lexicon, self.class_of) if method.is_semi_supervised else []
        vectors = self._vectors(features, unlisted)
        classes, labels = np.unique(list(self.class_of.values()), return_inverse=True)
        classifier = VerbClassifier(
            method, vectors, labels, pool_size=len(vectors.verbs), seed=self._seed
        )
        if protocol == "loo":
            guesses = protocols.leave_one_out(classifier, self._jobs)
        else:
            guesses = protocols.resample(classifier, self._jobs, held_out=held_out, known=known)

        tested = [verbs[row] for row, _ in guesses]
        predicted = [str(classes[label]) for _, label in guesses]
        scores = metrics.score([self.class_of[verb] for verb in tested], predicted, tested)
        interval = None
        misclassified = {}
        if protocol == "loo":
            interval = scores.interval
            for verb, guess in zip(tested, predicted, strict=True):
                if guess != self.class_of[verb]:
                    misclassified[verb] = guess
        distances = self._distances(vectors)
        return VerbClassEvaluation(
            lexicon=self.name,
            features=vectors.feature_set,
            learner=method.name,
            protocol=protocol,
            verbs=len(verbs),
            chance=1 / len(classes),
            baseline=max(score.lines for score in scores.classes) / len(guesses),
            accuracy=scores.accuracy,
            interval=interval,
            macro_f1=scores.macro_f1,
            classes=scores.classes,
            confusions=scores.confusions,
            class_names={str(label): self._class_names.get(label, "") for label in classes},
            misclassified=misclassified,
            thin_evidence=self._thin_evidence,
            left_out=self._left_out,
            unlisted=len(unlisted),
            known=known,
            nearest=nearest_verbs(verbs, distances),
            class_of=self.class_of,
            distance=distances,
        )

    def _distances(self, vectors: VerbVectors) -> np.ndarray:
        """The distance between each two listed verbs, kept for the next method."""
        if vectors.feature_set not in self._cached_distances:
            listed = replace(vectors, values=vectors.values[: len(self.class_of)])
            self._cached_distances[vectors.feature_set] = verb_distances(listed)
        return self._cached_distances[vectors.feature_set]

    def _vectors(self, features: str, unlisted: list[str]) -> VerbVectors:
        """The vectors of the listed verbs and then the unlisted ones, kept for the next method."""
        key = (features, len(unlisted))
        if key not in self._cached_vectors:
            self._cached_vectors[key] = verb_vectors(
                self.lexicon, [*self.class_of, *unlisted], features, len(self.class_of)
            )
        return self._cached_vectors[key]
