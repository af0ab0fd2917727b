"""Reading the labels in a model's replies. A reply is untrusted: only a valid label is taken from it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from unicodedata import normalize

from cpa.asking.questions import STAMP_DIGITS, Question, Questionnaire
from cpa.asking.routes import Reply
from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.corpus.lines import Line
from cpa.support.errors import some

_SUFFIXES = ("", ".a", ".c", ".f", ".s")
_DASH = r" ?\\?[-‐–—−] ?"  # as editors and Markdown change it
_CODE = re.compile(rf"q(\d{{{STAMP_DIGITS}}}){_DASH}(\d+){_DASH}(\d+)", re.I)
# What stands between a code and its label: signs, perhaps the word "label", and no minus.
_LABEL = re.compile(
    r"""
    (?: [\W_]{0,40} (?:label|pattern|answer) )*
    (?: [^\w\n] | _ ){0,40} (?<![ :]-)
    (?P<label> [^\W_]+ (?:\.[^\W_]+)* )
    (?P<second> \ ?\? | [ *`]* (?:[/,&+-]|or\b|and\b) [ *`]* (?:\d|[ux]\b) )?
    """,
    re.VERBOSE | re.I,
)
_END = re.compile(r"\bEND\b|^\W{0,9}(?i:end)\W{0,9}$", re.MULTILINE)
_LONGEST_QUOTED = 30  # characters of a wrong code or label
_QUOTED_FOR_A_FAULT = 3


class Fault(StrEnum):
    """Why part of a reply is not stored."""

    NO_ANSWERS = "no-answers"
    CUT_OFF = "cut-off"
    OTHER_ENTRY = "other-entry"
    UNKNOWN_LINE = "unknown-line"
    REPEATED_LINE = "repeated-line"
    NO_SUCH_PATTERN = "no-such-pattern"
    # In a reply about drafts
    NO_DRAFTS = "no-drafts"
    OTHER_DRAFTS = "other-drafts"
    REPEATED_DRAFT = "repeated-draft"
    BAD_WORDING = "bad-wording"
    FAILED_CHECK = "failed-check"


_EXPLANATIONS = {
    Fault.NO_ANSWERS: "there is no line's code with a label after it",
    Fault.CUT_OFF: (
        "the reply is cut off; ask again with a smaller --batch, "
        "or add END after a pasted one that is whole"
    ),
    Fault.OTHER_ENTRY: "the reply is to an older wording or numbering of the entry, or another verb",
    Fault.UNKNOWN_LINE: "no line has the code",
    Fault.REPEATED_LINE: "a line has different answers",
    Fault.NO_SUCH_PATTERN: "the label names no pattern",
    Fault.NO_DRAFTS: "there is no JSON object with a draft's code",
    Fault.OTHER_DRAFTS: "no draft has the code; the lines or the entry may have changed since",
    Fault.REPEATED_DRAFT: "an earlier answer has the same draft or the same implicature",
    Fault.BAD_WORDING: "the implicature is missing, or the wording is faulty or in the entry already",
    Fault.FAILED_CHECK: "the matcher does not take the lines as norms of the new wording",
}


@dataclass(frozen=True, slots=True)
class RejectedAnswer:
    """A part of a model's reply that was not stored.

    Attributes:
        source: The file, or the number of the request.
        reason: `no-answers`, `cut-off`, `other-entry`, `unknown-line`, `repeated-line` or
            `no-such-pattern`. For drafts, it is `no-drafts`, `other-drafts`, `repeated-draft`,
            `bad-wording` or `failed-check`.
        text: The line's code and the label, as far as the reply has them; or the drafts' codes.
    """

    source: str
    reason: Fault
    text: str = ""


@dataclass(frozen=True, slots=True)
class _Mention:
    """A line's code in a reply, with the label that follows it."""

    source: str
    code: str
    prompt: str
    question: Question | None
    label: str
    fault: Fault | None

    def rejected(self, reason: Fault) -> RejectedAnswer:
        text = f"{self.code}: {self.label[:_LONGEST_QUOTED]}" if self.label else self.code
        return RejectedAnswer(self.source, reason, text)


def read_labels(
    replies: Sequence[Reply], questionnaire: Questionnaire
) -> tuple[list[tuple[Question, str]], list[RejectedAnswer]]:
    """Each question that has one valid answer, with that label; and all that was rejected."""
    rejected = []
    faulty = []
    by_line: dict[int, list[tuple[Question, _Mention]]] = defaultdict(list)
    for reply in replies:
        mentions = list(_mentions(reply, questionnaire))
        if not mentions:
            reason = Fault.CUT_OFF if reply.is_whole is False else Fault.NO_ANSWERS
            rejected.append(RejectedAnswer(reply.source, reason))
        for mention in mentions:
            if mention.question and not mention.fault:
                by_line[mention.question.matched.row].append((mention.question, mention))
            else:
                faulty.append(mention)

    answers = []
    for given in by_line.values():
        if len({mention.label for _, mention in given}) > 1:
            rejected += [mention.rejected(Fault.REPEATED_LINE) for _, mention in given]
        else:
            question, mention = given[0]
            answers.append((question, mention.label))
    for mention in faulty:
        # A chat often goes on to discuss a line that it has answered.
        is_remark = mention.question and mention.question.matched.row in by_line
        if mention.fault and not is_remark:
            rejected.append(mention.rejected(mention.fault))
    return answers, rejected


def summarise_rejections(rejected: Sequence[RejectedAnswer]) -> list[str]:
    """A sentence for each kind of fault in each reply, which quotes the first few answers."""
    texts = defaultdict(list)
    for answer in rejected:
        texts[answer.source, answer.reason].append(answer.text)
    sentences = []
    for (source, reason), quoted in texts.items():
        examples = f" ({some(quoted, _QUOTED_FOR_A_FAULT)})" if any(quoted) else ""
        sentences.append(f"In {source}, {_EXPLANATIONS[reason]}{examples}.")
    return sentences


def _mentions(reply: Reply, questionnaire: Questionnaire) -> Iterator[_Mention]:
    """What a reply says of each line. A prompt that was copied along with it is passed over."""
    text = normalize("NFKC", reply.final_text)
    codes = list(_CODE.finditer(text))
    ends = [code.start() for code in codes[1:]] + [len(text)]
    valid = _valid_labels(questionnaire.entry.numbers)
    unclosed: list[_Mention] = []
    for code, end in zip(codes, ends, strict=False):
        stamp, prompt, digits = code.groups()
        question = questionnaire.by_code.get(digits)
        rest = text[code.end() : end]
        sentence = _sentence_pattern(question.matched.line).match(rest) if question else None
        if sentence:
            rest = rest[sentence.end() :]
        label = _label_in(rest)
        if sentence and not label:
            continue
        fault = None
        if stamp != questionnaire.stamp:
            question, fault = None, Fault.OTHER_ENTRY
        elif question is None:
            fault = Fault.UNKNOWN_LINE
        elif label.lower() not in valid:
            fault = Fault.NO_SUCH_PATTERN
        unclosed.append(
            _Mention(
                source=reply.source,
                code=code[0][:_LONGEST_QUOTED],
                prompt=prompt,
                question=question,
                label=valid.get(label.lower(), label),
                fault=fault,
            )
        )
        if reply.is_whole is None and _END.search(rest):
            # One file may hold several replies, and this END closes only the last.
            yield from (seen if seen.prompt == prompt else _cut_off(seen) for seen in unclosed)
            unclosed = []
    yield from unclosed if reply.is_whole else map(_cut_off, unclosed)


def _cut_off(mention: _Mention) -> _Mention:
    """Any label of a reply that broke off is suspect: the last `1` may have been a `12`."""
    return replace(mention, fault=mention.fault or Fault.CUT_OFF)


def _valid_labels(numbers: Sequence[str]) -> dict[str, str]:
    """Every label that the prompt allows, by its lower case."""
    labels = [number + suffix for number in numbers for suffix in _SUFFIXES]
    return {label.lower(): label for label in (*labels, UNCLASSIFIED, NOT_A_VERB)}


def _sentence_pattern(line: Line) -> re.Pattern[str]:
    """Finds the line's sentence where a reply repeats it, so that its words are not taken for a label.

    A chat's page may have lost the target, by taking its angle brackets for a tag.
    """
    left, node, right = (
        "".join(rf"[\W_]*{word}" for word in re.findall(r"[^\W_]+", normalize("NFKC", part)))
        for part in (line.left, line.node, line.right)
    )
    optional = "?" if left or right else ""
    return re.compile(rf"(?:[\W_]*(?:sentence|text))??{left}(?:{node}){optional}{right}", re.I)


def _label_in(text: str) -> str:
    """What stands where the label should. A query or a choice of two is kept whole, and so invalid."""
    found = _LABEL.match(text)
    return found["label"] + (found["second"] or "") if found else ""
