"""The options of training."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cpa.classifiers.model import CONTEXT_MODEL
from cpa.classifiers.paper.classifier import LEARNERS
from cpa.classifiers.paper.sets import PAPER_MODELS
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError, choose
from cpa.support.runtime import DEVICES

MODEL_NAMES = (CONTEXT_MODEL, *PAPER_MODELS)
SVM = "svm"  # the only learner whose model can be saved


@dataclass(frozen=True, slots=True)
class TrainingOptions:
    """Which classifier to train, and how.

    Attributes:
        model: `context`, or one of the models of Holub et al. (2012): `U1`, `U2`, `T1`, `T2`
            or `T3`.
        learner: For the paper's models: `svm`; or, for evaluation only, `knn`, `tree`,
            `adaboost` or `nb`.
        min_count: Labels with fewer lines than this are pooled into one class.
        keep_suffixes: Whether an exploitation such as `7.a` is a class apart from `7`.
        exact: Whether feature selection scores every candidate at every step, which is slow.
        encoder: The context model's encoder: a Hugging Face model, by name or folder.
        device: Where the encoder runs: `cpu` or `cuda`.
        seed: The seed of all random choices.
        jobs: How many cores to use. By default, all.
        reselect: Whether U1 and U2 are selected over the verbs being trained, in place of the
            shipped sets.

    Example:
        >>> TrainingOptions(model="t1", min_count=5).checked().model
        'T1'
    """

    model: str = CONTEXT_MODEL
    learner: str = SVM
    min_count: int = 1
    keep_suffixes: bool = False
    exact: bool = False
    encoder: str = DEFAULT_ENCODER
    device: str = "cpu"
    seed: int = 0
    jobs: int | None = None
    reselect: bool = False

    def checked(self) -> TrainingOptions:
        """These options, after a check that they are known and go together.

        Returns:
            A copy in which the model, the learner and the device have their usual spelling.

        Raises:
            CpaError: If one of those is unknown, or the model has no use for an option.
        """
        model = choose("model", self.model, MODEL_NAMES)
        learner = choose("learner", self.learner, LEARNERS)
        if model == CONTEXT_MODEL and learner != SVM:
            raise CpaError("--learner is for the paper's models", "Add `--model T1`, or another.")
        if self.reselect and model in (CONTEXT_MODEL, "T2"):
            raise CpaError(
                f"--reselect is for the universal features, which {model} does not use",
                "Add `--model T1`, or leave it out.",
            )
        device = choose("device", self.device, DEVICES)
        return replace(self, model=model, learner=learner, device=device)
