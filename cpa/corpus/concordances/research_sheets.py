"""Sheets whose other columns say which word each row is about, as data sets for research do."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from cpa.corpus.concordances.position_columns import (
    PositionColumn,
    find_column_of_any_words,
    find_position_column,
    position_column_names,
)
from cpa.corpus.concordances.row_numbers import RowNumbers
from cpa.corpus.concordances.shared_verb import shared_verb, verb_in_name
from cpa.corpus.concordances.word_columns import (
    WordColumn,
    find_word_columns,
    only_verb,
    rows_of_verb,
    word_column_names,
)
from cpa.corpus.hits import PASTED_HIT, Hit, form_finder, split_at_mark
from cpa.corpus.measures import share
from cpa.semantics.words.verbs import is_verb
from cpa.support.errors import CpaError
from cpa.support.progress import log

_SAMPLE_ROWS = 200
_HIGHLIGHT_OPENERS = ("[[", "*", " _")


def with_targets(hits: Iterator[Hit], verb: str | None, path: Path) -> Iterator[Hit]:
    """The verb's rows, each cut at its target if a column gives that by its position or its form."""
    sample = list(islice(hits, _SAMPLE_ROWS))
    hits = chain(sample, hits)
    sample = [hit for hit in sample if not hit.fault]
    names = sample[0].extra if sample else {}
    if not (word_column_names(names) or position_column_names(names)):
        return hits
    unmarked = [hit for hit in sample if _is_unmarked(hit, verb)]
    if not (verb or unmarked):
        return hits  # each line shows its own verb, which is what `cpa frames tag` reads

    usual_verb = verb or shared_verb(sample, path)
    columns = find_word_columns(sample, usual_verb) or _words_by_position(unmarked, usual_verb)
    if columns and verb:
        hits = rows_of_verb(hits, columns[0], verb, path)
    elif columns:
        verb, hits = _with_no_verb_given(hits, sample, columns[0], path)
    verb = verb or usual_verb
    if not (verb and unmarked):
        return hits

    def possible_targets(hit: Hit) -> list[re.Match[str]]:
        lemma = columns[0].lemma(hit) if columns else ""
        return list(form_finder(lemma or verb).finditer(hit.left))

    positions = find_position_column(unmarked, possible_targets)
    forms = next((column for column in columns if column.holds_forms), None)
    return _cut_at_targets(hits, verb, positions, forms, path) if positions or columns else hits


def _is_unmarked(hit: Hit, verb: str | None) -> bool:
    return not hit.fault and split_at_mark(hit, verb).node is None


def _words_by_position(sample: Sequence[Hit], verb: str | None) -> list[WordColumn]:
    """The words that a column points at, in a sheet that plainly has rows for many words."""
    if not sample:
        return []
    if verb:
        names = position_column_names(sample[0].extra)
        places = {(hit.left, *map(hit.extra.get, names)) for hit in sample}
        rows = Counter(place[0] for place in places)
        is_all_of_verb = share(
            rows[hit.left] <= len(form_finder(verb).findall(hit.left)) for hit in sample
        )
        if is_all_of_verb > 1 / 2:
            return []
    positions = find_column_of_any_words(sample)
    return [WordColumn(positions.token, holds_forms=True)] if positions else []


def _with_no_verb_given(
    hits: Iterator[Hit], sample: Sequence[Hit], column: WordColumn, path: Path
) -> tuple[str, Iterator[Hit]]:
    """The verb in the file's name with its rows, or else the only verb that there is."""
    named = verb_in_name(path)
    if is_verb(named) and any(column.names(named, hit) for hit in sample):
        return named, rows_of_verb(hits, column, named, path)
    lemmas = Counter(filter(None, map(column.lemma, sample)))
    verb = max(lemmas, key=lambda lemma: sum(column.names(lemma, hit) for hit in sample))
    return verb, only_verb(hits, column, verb)


def _cut_at_targets(
    hits: Iterable[Hit],
    verb: str,
    positions: PositionColumn | None,
    forms: WordColumn | None,
    path: Path,
) -> Iterator[Hit]:
    """A row that its columns leave in doubt is passed on whole, to be treated as any unmarked one."""
    misplaced = RowNumbers()
    doubtful = RowNumbers()
    previous = ("", "")
    repeats = 0
    for hit in hits:
        words = list(form_finder(verb).finditer(hit.left)) if _is_unmarked(hit, verb) else []
        if not words or any(hit.left.endswith(_HIGHLIGHT_OPENERS, 0, w.start()) for w in words):
            yield hit
            continue
        form = forms.word(hit) if forms else ""
        repeats = repeats + 1 if (hit.left, form) == previous else 0
        previous = hit.left, form
        named = [word for word in words if word[0].lower() == form]
        if positions and (positions.position(hit) is not None or len(named or words) > 1):
            # The bare verb in a column of forms may well be meant as a lemma.
            target = positions.choose(hit, named if named and form != verb else words)
            if target:
                yield _cut(hit, target)
            elif len(named or words) == 1:
                misplaced.add(hit.row)
                yield _cut(hit, (named or words)[0])
            else:
                yield replace(hit, fault=_misplaced(positions.name, verb))
        elif PASTED_HIT.search(hit.left) and form in ("", verb):
            yield hit
        elif form not in ("", verb) and not named:
            problem = f"the row's target is '{form}', which is not in its sentence"
            yield replace(hit, fault=CpaError(problem, "Correct the one or the other."))
        elif len(named or words) == 1:
            yield _cut(hit, (named or words)[0])
        elif named and len(named) < len(words):
            doubtful.add(hit.row)
            yield _cut(hit, named[repeats % len(named)])
        else:
            yield hit
    if doubtful.count:
        log.warning(
            f"{path}: {doubtful.count} line(s) have their target's form twice (line {doubtful}). The "
            "first is the target, or the next where a row is repeated; mark another in angle brackets."
        )
    if positions and misplaced.count:
        log.warning(
            f"{path}: in {misplaced.count} row(s), `{positions.name}` does not point at the verb "
            f"(line {misplaced}). The only word that could be the target is taken."
        )


def _misplaced(column: str, verb: str) -> CpaError:
    return CpaError(
        f"`{column}` points at none of the forms of '{verb}' in the sentence",
        "Correct it, or mark the target in angle brackets.",
    )


def _cut(hit: Hit, target: re.Match[str]) -> Hit:
    sentence = hit.left
    return replace(
        hit, left=sentence[: target.start()], node=target[0], right=sentence[target.end() :]
    )
