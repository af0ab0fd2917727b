"""Choosing the lines to ask a model about, and the lines to check it on, and wording the prompts."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from string import Template

from cpa.asking.routes import public_entry
from cpa.checks.labels import is_valid_label
from cpa.corpus.lines import Line
from cpa.dictionary.wording import printable
from cpa.matched_sample import MatchedLine, MatchedSample
from cpa.matching.verdict import Certainty
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.workspace.labels.model_answers import LEAST_CHECKS

STAMP_DIGITS = 4
_LINE_DIGITS = 7
_USUAL_CHECKS = 20  # with fewer, a weak model would often pass by luck
_LINES_FOR_A_CHECK = 5  # so that a long run has checks in every prompt


@dataclass(frozen=True, slots=True)
class Question:
    """A line that is put to the model: for its answer, or else only as a check."""

    matched: MatchedLine
    is_check: bool

    @property
    def code(self) -> str:
        """The digits by which a reply names the line. The model cannot tell a check by them."""
        return digits_of(_LINE_DIGITS, self.matched.line.key, self.is_check)


class Questionnaire:
    """All that can be asked about one verb's lines.

    A line's code, such as `q4821-2-0937154`, has a stamp of the entry's wording and numbers, the
    number of its prompt, and `Question.code`. So a reply can be read with no record of what was
    asked, however it was copied, and in any copy of the workspace.

    Attributes:
        by_code: Both questions for each sentence. Of its copies, a labelled one stands for all.
    """

    def __init__(self, sample: MatchedSample) -> None:
        self.entry = sample.matcher.entry
        self._entry_text = public_entry(self.entry, sample.matcher.lexicon.ontology)
        self.stamp = digits_of(STAMP_DIGITS, self.entry.verb, self._entry_text)
        self.by_code: dict[str, Question] = {}
        labelled_first = sorted(
            sample.lines, key=lambda matched: (not matched.line.label, matched.line.key)
        )
        for matched in labelled_first:
            for is_check in (False, True):
                question = Question(matched, is_check)
                self.by_code.setdefault(question.code, question)
        by_doubt = sorted(self.by_code.values(), key=lambda asked: asked.matched.match.confidence)
        self._unlabelled = [
            asked for asked in by_doubt if not (asked.is_check or asked.matched.line.label)
        ]
        self._possible_checks = self._checks([asked for asked in by_doubt if asked.is_check])

    def require_questions(self) -> None:
        """Refuse if every line has a label, or too few are labelled or sure to check a model on."""
        if not self._unlabelled:
            problem = f"every line of '{self.entry.verb}' has a label, so there is nothing to ask"
            raise CpaError(problem, "Add lines with `cpa concordance --add`.")
        if len(self._possible_checks) < LEAST_CHECKS:
            raise CpaError(
                f"a model is checked on at least {LEAST_CHECKS} labelled or sure lines, and "
                f"'{self.entry.verb}' has {len(self._possible_checks)}",
                f"Label a few, with `cpa annotate {self.entry.verb}`.",
            )

    def choose(self, share: float) -> list[Question]:
        """That share of the unlabelled lines, the most doubtful first, and then the checks."""
        count = max(1, round(share * len(self._unlabelled)))
        doubtful = self._unlabelled[:count]
        # A line that is wanted for its answer serves as a check only if there are too few others.
        wanted = {asked.matched.row for asked in doubtful}
        spare = [check for check in self._possible_checks if check.matched.row not in wanted]
        if len(spare) < _USUAL_CHECKS:
            spare = self._possible_checks[:_USUAL_CHECKS]
        checks = spare[: max(_USUAL_CHECKS, count // _LINES_FOR_A_CHECK)]
        checked = {check.matched.row for check in checks}
        return [asked for asked in doubtful if asked.matched.row not in checked] + checks

    def _checks(self, by_doubt: Sequence[Question]) -> list[Question]:
        """The lines that can serve as checks, the best first.

        The best are the labelled lines that the matcher doubts, since those are like the ones that
        are asked about. The surest lines follow, from each pattern in turn, so that a model cannot
        pass by always naming the commonest.
        """
        labelled = [
            check
            for check in by_doubt
            if check.matched.given and is_valid_label(check.matched.line.label, self.entry)
        ]
        taken: Counter[str] = Counter()
        turns = []
        for check in reversed(by_doubt):
            match = check.matched.match
            if not check.matched.line.label and match.covered and match.certainty is Certainty.SURE:
                taken[match.label] += 1
                turns.append((taken[match.label], check))
        turns.sort(key=lambda turn: turn[0])
        return labelled + [check for _, check in turns]

    def prompts(self, questions: Sequence[Question], template: Template, batch: int) -> list[str]:
        """The prompts, each with up to `batch` lines and its part of the checks, in a mixed order."""
        count = math.ceil(len(questions) / batch)
        prompts = []
        for number in range(1, count + 1):
            dealt = sorted(questions[number - 1 :: count], key=lambda asked: asked.code)
            rows = [
                f"q{self.stamp}-{number}-{asked.code} {quoted(asked.matched.line)}"
                for asked in dealt
            ]
            prompts.append(
                template.safe_substitute(
                    verb=self.entry.verb, entry=self._entry_text, lines="\n".join(rows)
                )
            )
        return prompts


def quoted(line: Line) -> str:
    """The sentence on one row and in quotation marks, which nothing in it can close."""
    # Only the target may stand in angle brackets.
    left, right = (side.replace("<", "‹").replace(">", "›") for side in (line.left, line.right))
    sentence = " ".join(printable(f"{left}<{line.node}>{right}").split())
    return json.dumps(sentence, ensure_ascii=False)


def digits_of(count: int, *parts: object) -> str:
    """So many digits, which depend on all the parts."""
    return str(int(digest(*parts), 16))[-count:]
