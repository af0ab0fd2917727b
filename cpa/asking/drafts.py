"""Asking a model to word and merge drafts. Its reply is untrusted, and must pass the matcher's check."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from string import Template

from cpa.asking.questions import STAMP_DIGITS, digits_of, quoted
from cpa.asking.replies import Fault, RejectedAnswer
from cpa.asking.routes import Reply, public_entry
from cpa.checks.entries import unknown_types
from cpa.dictionary.wording import printable
from cpa.drafting.drafts import commonest_first, draft_of
from cpa.drafting.gaps import Gap, doubtful_rows, gap_of
from cpa.drafting.reading_back import Proposal, confirmed
from cpa.drafting.repeats import is_in_entry
from cpa.drafting.slot_types import drafted_types
from cpa.drafting.suggestions import MOST_DRAFTS
from cpa.drafting.wordings import WordingSearch, spread
from cpa.matched_sample import MatchedSample
from cpa.patterns.model import Entry, Pattern
from cpa.patterns.notation import parse_pattern
from cpa.patterns.remarks import remarks_in
from cpa.senses.glosses import model_mark, without_credit
from cpa.support.errors import CpaError

_SENTENCES = 6  # of each draft
_LONGEST_TEXT = 300  # characters of a pattern or an implicature
_LEAST_SHARE_KEPT = 0.8  # of its drafts' lines, by a model's wording
_FLAT_OBJECT = re.compile(
    r"""\{(?:"(?:[^"\\]|\\.){0,2000}+"|'(?:[^'\\\n]|\\.){0,2000}+'|'|[^{}"']{1,2000}+){1,200}+\}"""
)
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[\[\]{}|*_.-])")
_CODE = re.compile(r"d\d{1,9}-\d{1,9}")


@dataclass(frozen=True, slots=True)
class _Answer:
    """A model's wording for one draft, or for several that it would merge."""

    source: str
    codes: tuple[str, ...]
    pattern: str
    implicature: str

    def rejected(self, reason: Fault) -> RejectedAnswer:
        return RejectedAnswer(self.source, reason, " + ".join(self.codes[:MOST_DRAFTS]))


class DraftQuestions:
    """A verb's drafts, as they are put to a model.

    A draft's code, such as `d4821-3`, has a stamp of all the drafts. So a reply can be read with no
    record of what was asked.

    Attributes:
        by_code: The drafts.
    """

    def __init__(self, sample: MatchedSample, gaps: Sequence[Gap]) -> None:
        self._sample = sample
        self._search = WordingSearch(sample)
        self._entry = sample.matcher.entry
        stamp = digits_of(STAMP_DIGITS, self._entry.verb, *(gap.text for gap in gaps))
        row_of = {matched.line.id: matched.row for matched in sample.lines}
        self.by_code = {
            f"d{stamp}-{number}": Proposal(
                replace(self._parsed(gap.text), implicature=gap.implicature),
                rows=[row_of[line_id] for line_id in gap.ids],
            )
            for number, gap in enumerate(gaps, 1)
        }

    def prompt(self, template: Template) -> str:
        """The one prompt. It has all the drafts, so that any of them can be merged."""
        ontology = self._sample.matcher.lexicon.ontology
        rows = []
        for code, draft in self.by_code.items():
            rows.append(f"{code} {draft.pattern.text}")
            if draft.pattern.implicature:
                rows.append(f"   Meaning: {draft.pattern.implicature}")
            shown = spread(self._sample.pair_scores.distinct(draft.rows), _SENTENCES)
            rows += [f"   {quoted(self._sample.lines[row].line)}" for row in shown]
        return template.safe_substitute(
            verb=self._entry.verb,
            entry=public_entry(self._entry, ontology) or "None.",
            drafts="\n".join(rows),
            types=", ".join(drafted_types(ontology)),
        )

    def revised(
        self, replies: Sequence[Reply], model: str
    ) -> tuple[list[Gap], list[RejectedAnswer]]:
        """The drafts with each answer that passes the check, and the answers that were rejected."""
        accepted, rejected = self._well_formed(replies, model)
        while True:
            replaced = {code for answer in accepted for code in answer.codes}
            untouched = [draft for code, draft in self.by_code.items() if code not in replaced]
            checked = confirmed(
                self._sample, [*accepted.values(), *untouched], doubtful_rows(self._sample)
            )
            failed = [
                answer for answer in accepted if not _keeps_its_lines(accepted[answer], checked)
            ]
            if not failed:
                break
            for answer in failed:
                del accepted[answer]
                rejected.append(answer.rejected(Fault.FAILED_CHECK))

        gaps = []
        for proposal in commonest_first(self._sample, checked):
            draft = draft_of(self._search, proposal)
            if any(proposal.pattern is each.pattern for each in accepted.values()):
                draft = replace(draft, worded_by=model)
            gaps.append(gap_of(self._sample, proposal, draft))
        return gaps, rejected

    def _well_formed(
        self, replies: Sequence[Reply], model: str
    ) -> tuple[dict[_Answer, Proposal], list[RejectedAnswer]]:
        """The answers that are worth checking, each with its proposal; and the others."""
        accepted: dict[_Answer, Proposal] = {}
        rejected = []
        for reply in replies:
            answers = list(dict.fromkeys(_answers_in(reply)))
            if not answers:
                rejected.append(RejectedAnswer(reply.source, Fault.NO_DRAFTS))
            for answer in answers:
                if not all(code in self.by_code for code in answer.codes):
                    rejected.append(answer.rejected(Fault.OTHER_DRAFTS))
                elif any(_overlap(answer, earlier) for earlier in accepted):
                    rejected.append(answer.rejected(Fault.REPEATED_DRAFT))
                elif proposal := self._proposal(answer, model):
                    accepted[answer] = proposal
                else:
                    rejected.append(answer.rejected(Fault.BAD_WORDING))
        return accepted, rejected

    def _proposal(self, answer: _Answer, model: str) -> Proposal | None:
        """The answer as a pattern with its lines; or None if its wording cannot be used."""
        texts = (answer.pattern, answer.implicature)
        if not answer.implicature or any(
            len(text) > _LONGEST_TEXT or remarks_in(text) for text in texts
        ):
            return None
        drafts = [self.by_code[code] for code in answer.codes]
        rows = sorted(row for draft in drafts for row in draft.rows)
        if answer.pattern:
            try:
                pattern = self._parsed(answer.pattern)
            except CpaError:
                return None
        elif len(drafts) > 1:
            pattern = self._search.wording_of(rows).pattern
        else:
            pattern = drafts[0].pattern
        ontology = self._sample.matcher.lexicon.ontology
        has_unknown_type = any(unknown_types(Entry(self._entry.verb, (pattern,)), ontology))
        if pattern.problems or has_unknown_type or is_in_entry(self._search, pattern, rows):
            return None
        implicature = f"{answer.implicature} {model_mark(model)}"
        return Proposal(replace(pattern, implicature=implicature), rows)

    def _parsed(self, text: str) -> Pattern:
        return parse_pattern(text, self._entry.verb, self._sample.matcher.lexicon.user_type_names)


def _overlap(first: _Answer, second: _Answer) -> bool:
    return first.implicature == second.implicature or not set(first.codes).isdisjoint(second.codes)


def _keeps_its_lines(proposal: Proposal, checked: Sequence[Proposal]) -> bool:
    """Whether the proposal was confirmed, with most of the lines that it came with."""
    kept = {row for each in checked if each.pattern is proposal.pattern for row in each.rows}
    return len(kept.intersection(proposal.rows)) >= _LEAST_SHARE_KEPT * len(proposal.rows)


def _answers_in(reply: Reply) -> Iterator[_Answer]:
    """Each JSON object that names a draft, whatever stands round it. One that is cut off is none."""
    text = _MARKDOWN_ESCAPE.sub("", reply.final_text)
    text = text.replace("“", '"').replace("”", '"') if "“drafts”" in text else text
    for found in _FLAT_OBJECT.finditer(text):
        fields = _fields_in(found[0])
        # An object that cannot be read still names its drafts, so that it can be reported.
        named = fields.get("drafts") or fields.get("draft") or found[0]
        codes = tuple(dict.fromkeys(_CODE.findall(str(named).lower())))
        if codes:
            yield _Answer(
                source=reply.source,
                codes=codes,
                pattern=_plain_text(fields.get("pattern")),
                implicature=without_credit(_plain_text(fields.get("implicature"))),
            )


def _fields_in(text: str) -> dict[str, object]:
    """An object's fields, with their names in lower case; none if it cannot be read.

    Python's own notation allows the commonest slips: single quotes, and a comma at the end.
    """
    for read in (partial(json.loads, strict=False), ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if isinstance(fields := read(text), dict):
                return {str(name).lower(): value for name, value in fields.items()}
    return {}


def _plain_text(value: object) -> str:
    return " ".join(printable(value).split()) if isinstance(value, str) else ""
