"""Setting the sketches of two verbs side by side."""

from __future__ import annotations

from dataclasses import replace

from cpa.sketches.fillers import FUNCTIONS
from cpa.sketches.results import Collocate, Contrast, Sketch

_CLEAR_DIFFERENCE = 2  # in logDice, which is a factor of four


def contrasted(first: Sketch, second: Sketch) -> Sketch:
    """The first sketch, with the second and with every collocate of either."""
    relations = sorted(
        first.relations + second.relations,
        key=lambda relation: (FUNCTIONS.index(relation.function), -relation.count),
    )
    contrasts = []
    for name in dict.fromkeys(relation.name for relation in relations):
        firsts = {collocate.lemma: collocate for collocate in first.collocates(name)}
        seconds = {collocate.lemma: collocate for collocate in second.collocates(name)}
        rows = []
        for lemma in firsts | seconds:
            count, score = _count_and_score(firsts.get(lemma))
            versus_count, versus_score = _count_and_score(seconds.get(lemma))
            prefers = ""
            if not versus_count or (count and score - versus_score >= _CLEAR_DIFFERENCE):
                prefers = first.verb
            elif not count or versus_score - score >= _CLEAR_DIFFERENCE:
                prefers = second.verb
            contrast = Contrast(
                relation=name,
                lemma=lemma,
                count=count,
                score=score,
                versus_count=versus_count,
                versus_score=versus_score,
                prefers=prefers,
            )
            rows.append(contrast)
        contrasts += sorted(rows, key=lambda row: (-max(row.score, row.versus_score), row.lemma))
    return replace(first, versus=second, contrasts=contrasts)


def _count_and_score(collocate: Collocate | None) -> tuple[int, float]:
    return (collocate.count, collocate.score) if collocate else (0, 0.0)
