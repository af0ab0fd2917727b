"""Which of the language models' stored answers may be used, and what they mean today."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from cpa.corpus.labels import names_pattern
from cpa.corpus.lines import Line
from cpa.corpus.model_answer import ModelAnswer
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.files.answer_file import AnswerFile, StoredAnswer, parse_answer_file
from cpa.workspace.keys import NumberedKey, wording_key
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.snapshot import Snapshot

LEAST_CHECKS = 5
# The matcher is right on 19 sure lines in 20. Of 20, a model as good misses over 3 once in 60 times.
_AGREEMENT_ON_SURE_LINES = 0.85
_MOST_CONFIDENCE = 0.9  # the checks may be easier than the doubtful lines


@dataclass(frozen=True, slots=True)
class ModelTrial:
    """How a language model did on the lines that were mixed in to check it. Suffixes are ignored.

    Attributes:
        labelled: How many of those lines a person had labelled.
        labelled_agreed: On how many of them the model gave the person's pattern.
        matcher_agreed: On how many of them the matcher did.
        sure: How many were unlabelled lines that the matcher was sure of.
        sure_agreed: On how many of those the model gave the matcher's pattern.
        needed: On how many lines in all the model must agree, to do as well as the matcher would.
        passed: Whether it did, and on enough lines. Only then are its answers used.
    """

    labelled: int
    labelled_agreed: int
    matcher_agreed: int
    sure: int
    sure_agreed: int
    needed: int
    passed: bool

    @property
    def lines(self) -> int:
        """How many lines it was checked on."""
        return self.labelled + self.sure

    @property
    def agreed(self) -> int:
        """On how many of those it agreed."""
        return self.labelled_agreed + self.sure_agreed


def trial_of(file: AnswerFile) -> ModelTrial:
    """How a model has done on all its checks for this verb."""
    checks = [answer.check for answer in file.answers.values() if answer.check]
    labelled = [check for check in checks if check.known_by == "label"]
    sure = [check for check in checks if check.known_by == "matcher"]
    agreed = sum(check.model_agrees for check in checks)
    matcher_agreed = sum(check.matcher_agrees for check in labelled)
    needed = max(1, matcher_agreed + round(_AGREEMENT_ON_SURE_LINES * len(sure)))
    return ModelTrial(
        labelled=len(labelled),
        labelled_agreed=sum(check.model_agrees for check in labelled),
        matcher_agreed=matcher_agreed,
        sure=len(sure),
        sure_agreed=sum(check.model_agrees for check in sure),
        needed=needed,
        passed=len(checks) >= LEAST_CHECKS and agreed >= needed,
    )


_usable: WeakKeyDictionary[Snapshot, dict[str, ModelAnswer]] = WeakKeyDictionary()


def model_answers(snapshot: Snapshot) -> dict[str, ModelAnswer]:
    """The usable answers, by `Line.key`. A file that cannot be read gets a warning, and gives none.

    They come from the models that passed their checks; where two have answered, from the one that
    did better. A sentence that has a label has none. Ask `ModelAnswer.overrules` before using one.
    """
    if snapshot not in _usable:
        answers = answers_whatever_the_labels(snapshot)
        _usable[snapshot] = for_unlabelled(answers, reconcile(snapshot).lines) if answers else {}
    return _usable[snapshot]


def answers_whatever_the_labels(snapshot: Snapshot) -> dict[str, ModelAnswer]:
    """As `model_answers`, with those for labelled sentences too, since a label may be cleared."""
    answers: dict[str, ModelAnswer] = {}
    for agreement, file in sorted(_passed(snapshot), key=lambda passed: passed[0]):
        answers |= _answers_of(snapshot, file, min(agreement, _MOST_CONFIDENCE))
    return answers


def for_unlabelled(
    answers: Mapping[str, ModelAnswer], lines: Iterable[Line]
) -> dict[str, ModelAnswer]:
    """The answers, less those for a sentence that has a label in any of the lines."""
    labelled = {line.key for line in lines if line.label} if answers else set()
    return {key: answer for key, answer in answers.items() if key not in labelled}


def answered_lines(snapshot: Snapshot, file: AnswerFile) -> list[Line]:
    """The verb's lines with all of a model's answers as their labels, only to compare it with people."""
    labels = {}
    for key, stored in file.answers.items():
        if number := _number_today(snapshot, stored):
            labels[key] = number + stored.suffix
    lines = snapshot.required_concordance().lines
    return [replace(line, label=labels.get(line.key, "")) for line in lines]


def _passed(snapshot: Snapshot) -> Iterator[tuple[float, AnswerFile]]:
    """The files of the models that passed their checks, each with the share that it got right."""
    for path, data in snapshot.answer_files.items():
        try:
            file = parse_answer_file(path, data)
        except CpaError as error:
            log.warning(f"A model's answers are not used: {error}")
            continue
        trial = trial_of(file)
        if trial.passed:
            yield trial.agreed / trial.lines, file


def _answers_of(snapshot: Snapshot, file: AnswerFile, confidence: float) -> dict[str, ModelAnswer]:
    today = {pattern.number: wording_key(pattern.row) for pattern in snapshot.numbering.patterns}
    unseen = {
        name: frozenset(number for number, wording in today.items() if wording not in shown)
        for name, shown in file.wordings.items()
    }
    answers = {}
    for key, stored in file.answers.items():
        number = _number_today(snapshot, stored)
        if today and number and not stored.check:
            answers[key] = ModelAnswer(
                model=file.model,
                label=number + stored.suffix,
                pattern=number,
                confidence=confidence,
                unseen=unseen[stored.wording],
            )
    return answers


def _number_today(snapshot: Snapshot, stored: StoredAnswer) -> str:
    """The number that an answer's pattern has now, or `u` or `x`; empty if the pattern is gone."""
    if not stored.pattern_key:
        return "" if names_pattern(stored.number) else stored.number
    given = NumberedKey(stored.number, stored.pattern_key)
    pattern = reconcile(snapshot).recorded.pattern_of(given)
    return pattern.number if pattern and snapshot.numbering.with_number(pattern.number) else ""
