"""Drafts of new patterns, and of changes to existing ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.coverage.matched import MatchedLine
from cpa.coverage.sketches import Sketch, kindred, notation, phrase_in, sketches, subject_types
from cpa.coverage.statistics import OUTSIDE
from cpa.matching.matcher import Matcher
from cpa.matching.results import DEVIATIONS, Match, Status
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Entry
from cpa.patterns.notation import parse_pattern
from cpa.semantics.lexicon import Kind, SemanticLexicon, content_of
from cpa.support.progress import track
from cpa.words.nouns import word_keys

_LEAST_SUPPORT = 2
_OVERLAP = 1.0  # the cost of each line that a draft would blur with an existing pattern
_REFINEMENT = 0.5  # what a better fit is worth on a line that already has one


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    support: int  # lines that it fits, and better than the entry or another draft
    lines_gained: int  # of those, the ones that the entry does not explain
    gain: float  # the same, as a share of the verb uses
    examples: list[str]


@dataclass(frozen=True, slots=True)
class Filling:
    """A word that keeps turning up in a slot which does not list it."""

    pattern: str
    slot: str
    word: str
    lines: int
    examples: list[str]


@dataclass(frozen=True, slots=True)
class Suggestions:
    verb: str
    lines: int
    unexplained: int
    patterns: list[Draft]
    words: list[Filling]
    exploitations: list[Filling]


def suggest_patterns(
    entry: Entry, matched: Sequence[MatchedLine], lexicon: SemanticLexicon, limit: int = 20
) -> Suggestions:
    uses = [
        item
        for item in matched
        if item.line.label != NOT_A_VERB
        and (item.match.label != NOT_A_VERB or sketches(item.clause, lexicon))
    ]
    open_lines = {at for at, item in enumerate(uses) if not _is_explained(item)}
    outlines = track(
        _drafts(entry.verb, uses, open_lines, lexicon, 2 * limit), "Drafting", 2 * limit
    )
    # A general adverbial absorbs any particle or phrase, which explains nothing about a set phrase.
    absorbed = {at for at, item in enumerate(uses) if _has_adverbial(item.match)}
    fitting, gainable = {}, {}
    for text, is_set_phrase, lines in outlines:
        fitting[text] = _fitted(
            text, entry.verb, {at: uses[at] for at in lines}, open_lines, lexicon
        )
        gainable[text] = (
            open_lines | absorbed if is_set_phrase and len(lines) > _LEAST_SUPPORT else open_lines
        )
    won = _contest(fitting)
    while True:  # dropping a draft hands its lines to the others, so one goes at a time
        worth = {
            text: (len(gainable[text].intersection(lines)), len(lines))
            for text, lines in won.items()
        }
        weakest = min(worth, key=worth.__getitem__, default=None)
        thin = [
            text for text, (gained, lines) in worth.items() if lines < _LEAST_SUPPORT + (not gained)
        ]
        if weakest is None or not (thin or len(worth) > limit):
            break
        del fitting[min(thin, key=worth.__getitem__) if thin else weakest]
        won = _contest(fitting)
    drafts = [
        Draft(
            text,
            worth[text][1],
            worth[text][0],
            worth[text][0] / len(uses),
            [uses[at].line.marked() for at in won[text][:3]],
        )
        for text in sorted(worth, key=worth.__getitem__, reverse=True)
    ]
    words, exploitations = _fillings(uses, lexicon)
    return Suggestions(entry.verb, len(matched), len(open_lines), drafts, words, exploitations)


def _is_explained(item: MatchedLine) -> bool:
    return _fits(item.match) and item.line.label != UNCLASSIFIED


def _has_adverbial(match: Match) -> bool:
    return bool(match.best and any(s.name == "adverbial" and s.fit.used for s in match.best.slots))


def _fits(match: Match) -> bool:
    """Whether all but the subject fits. An odd subject calls for no new pattern."""
    slots = [slot for slot in match.best.slots if slot.name != "subject"] if match.best else []
    return match.covered and not any(slot.fit.status in DEVIATIONS for slot in slots)


def _contest(fitting: dict[str, dict[int, float]]) -> dict[str, list[int]]:
    """For each draft, the lines that it fits better than any other draft does, the best first."""
    best: dict[int, tuple[float, str]] = {}
    for text, scores in fitting.items():
        for at, score in scores.items():
            best[at] = max(best.get(at, (score, text)), (score, text))
    return {
        text: sorted((at for at in scores if best[at][1] == text), key=lambda at: -scores[at])
        for text, scores in fitting.items()
    }


def _drafts(
    verb: str, uses: list[MatchedLine], open_lines: set[int], lexicon: SemanticLexicon, limit: int
) -> Iterator[tuple[str, bool, list[int]]]:
    """Greedily, the outline that most improves on how well its lines are described so far."""
    instances: dict[Sketch, dict[int, float]] = defaultdict(dict)
    for at, item in enumerate(uses):
        for sketch, evidence in sketches(item.clause, lexicon).items():
            instances[sketch][at] = evidence
    candidates = {s: lines for s, lines in instances.items() if len(lines) >= _LEAST_SUPPORT}
    described = {
        at: max(item.match.scores) + 1 for at, item in enumerate(uses) if at not in open_lines
    }

    overlap = {
        sketch: sum(evidence < described.get(at, 0.0) for at, evidence in lines.items())
        for sketch, lines in candidates.items()
    }

    def worth(sketch: Sketch) -> float:
        gains = sorted(
            _REFINEMENT * max(0.0, evidence - described[at]) if at in described else evidence
            for at, evidence in candidates[sketch].items()
        )
        # Any one line can be described exactly, so that proves nothing.
        return sum(gains[:-1]) - _OVERLAP * overlap[sketch]

    for _ in range(limit):
        best = max(candidates, key=worth, default=None)
        if best is None or worth(best) < 1:
            return
        lines, sets = dict(candidates.pop(best)), {}
        for slot in ("object", "governed"):
            nominal = getattr(best, slot)
            if nominal and nominal.word:
                siblings = {
                    getattr(sketch, slot).word: own
                    for sketch, own in instances.items()
                    if getattr(sketch, slot) and sketch._replace(**{slot: nominal}) == best
                }
                clauses = [uses[at].clause for word, own in siblings.items() if word for at in own]
                phrases = [phrase for clause in clauses for phrase in phrase_in(clause, slot)]
                sets[nominal.word] = kindred(nominal.word, phrases, lexicon)
                for word in sets[nominal.word]:
                    lines |= siblings.get(word, {})
        for at, evidence in lines.items():
            described[at] = max(evidence, described.get(at, 0.0))
        yield (
            notation(verb, best, subject_types([uses[at].clause for at in lines], lexicon), sets),
            best.is_set_phrase,
            sorted(lines),
        )


def _fitted(
    text: str,
    verb: str,
    instances: dict[int, MatchedLine],
    open_lines: set[int],
    lexicon: SemanticLexicon,
) -> dict[int, float]:
    """The lines that a draft would take, with its score on each."""
    pattern = replace(parse_pattern(text, verb, lexicon.own_type_names), number="0")
    matcher, scores = Matcher(Entry(verb, (pattern,)), lexicon), {}
    for at, item in instances.items():
        match = matcher.match(item.clause)
        # A line that is explained already is worth taking only for a clearly better fit.
        to_beat = max(item.match.scores, default=0.0) + (-1.0 if at in open_lines else 1.5)
        if _fits(match) and match.scores[0] > max(to_beat, -1.0):
            scores[at] = match.scores[0] - len(item.line.text) / 200
    return scores


def _fillings(
    uses: list[MatchedLine], lexicon: SemanticLexicon
) -> tuple[list[Filling], list[Filling]]:
    for_sets: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    deviant: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    close = set()
    for item in uses:
        best = item.match.best
        for _, slot, fit in best.slots if best and item.match.covered else ():
            if not (best and slot):
                continue
            if fit.status is Status.MISSING:
                deviant[best.pattern.number, format_slot(slot), "(left out)"].append(
                    item.line.marked()
                )
            if not fit.phrase or lexicon.meaning(fit.phrase).kind is not Kind.NOUN:
                continue
            word = content_of(fit.phrase).lemma
            key = best.pattern.number, format_slot(slot), word
            listed = {
                k for item_text in slot.words for part in item_text.split() for k in word_keys(part)
            }
            if slot.words and listed.isdisjoint(word_keys(word)) and "set" in fit.reason:
                for_sets[key].append(item.line.marked())
                if "close" in fit.reason:
                    close.add(key)
            elif fit.status in OUTSIDE:
                deviant[key].append(item.line.marked())

    def ranked(found: dict[tuple[str, str, str], list[str]]) -> list[Filling]:
        kept = (
            Filling(*key, len(lines), lines[:2])
            for key, lines in found.items()
            if len(lines) >= _LEAST_SUPPORT or key in close
        )
        return sorted(kept, key=lambda filling: -filling.lines)

    return ranked(for_sets), ranked(deviant)
