"""One evaluation of verb classification, and its scores."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from cpa.classifiers import metrics
from cpa.frames.lexicon import FrameLexicon
from cpa.verb_classes import protocols
from cpa.verb_classes.methods import SEMI, Method, members_of
from cpa.verb_classes.unlisted import unlisted_verbs
from cpa.verb_classes.vectors import VerbVectors, verb_vectors

PROTOCOLS = ("loo", "resample")


@dataclass(frozen=True, slots=True)
class Evaluation:
    lexicon: str
    features: str
    learner: str
    protocol: str
    verbs: int
    chance: float
    baseline: float  # the accuracy of always naming the commonest class
    accuracy: float
    interval: tuple[float, float] | None  # resampled verbs are not independent, so none there
    macro_f1: float
    classes: list[metrics.ClassScore]
    confusions: list[metrics.Confusion]
    class_names: dict[str, str]
    misclassified: dict[str, str]
    thin_evidence: dict[str, int]
    left_out: dict[str, list[str]]
    unlisted: int  # how many verbs with no class were learnt from
    known: int | None  # the training verbs of each class, where that was set


@dataclass(slots=True)
class Experiment:
    """A lexicon and the classes of its verbs, on which any method can be scored."""

    name: str
    lexicon: FrameLexicon
    listed: dict[str, str]
    class_names: dict[str, str]
    thin: dict[str, int]
    left_out: dict[str, list[str]]
    seed: int = 0
    jobs: int | None = None
    _vectors: dict[tuple[str, int], VerbVectors] = field(default_factory=dict)

    def run(
        self,
        features: str,
        learner: str,
        protocol: str = "loo",
        reduction: str | None = None,
        held_out: int | None = None,
        known: int | None = None,
    ) -> Evaluation:
        verbs = list(self.listed)
        is_semi = SEMI in members_of(learner, reduction)
        unlisted = unlisted_verbs(self.lexicon, self.listed) if is_semi else []
        if (key := (features, len(unlisted))) not in self._vectors:
            self._vectors[key] = verb_vectors(self.lexicon, verbs + unlisted, features, len(verbs))
        vectors = self._vectors[key]
        classes, labels = np.unique(list(self.listed.values()), return_inverse=True)
        method = Method(learner, reduction, vectors, labels, self.seed, len(vectors.verbs))
        if protocol == "loo":
            outcome = protocols.leave_one_out(method, self.jobs)
        else:
            outcome = protocols.resample(method, self.jobs, held_out, known)
        guesses = [(verbs[row], str(classes[guess])) for row, guess in outcome]
        scores = metrics.score(
            [self.listed[verb] for verb, _ in guesses], [guess for _, guess in guesses]
        )
        return Evaluation(
            self.name,
            vectors.feature_set,
            method.name,
            protocol,
            len(verbs),
            1 / len(classes),
            max(own.lines for own in scores.classes) / len(guesses),
            scores.accuracy,
            scores.interval if protocol == "loo" else None,
            scores.macro_f1,
            scores.classes,
            scores.confusions,
            {str(label): self.class_names.get(label, "") for label in classes},
            {
                verb: guess
                for verb, guess in guesses
                if protocol == "loo" and guess != self.listed[verb]
            },
            self.thin,
            self.left_out,
            len(unlisted),
            known,
        )
