"""The report of `cpa sketch`, and the choice of what to show, which its page shares."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from cpa.corpus.labels import UNCLASSIFIED
from cpa.patterns.model import Function
from cpa.reports.layout import Grid, MarkedSentence, Report, counted, grid, tally
from cpa.sketches.results import Collocate, Contrast, Example, Relation, Sketch, UseShare
from cpa.support.shares import percent, share_in_words

DEFAULT_LIMIT = 10  # collocates for a relation
UNEXPLAINED_MARK = "!"
_RARE_BELOW = 0.02  # of the uses
_FEWEST_RECURRING = 3  # collocates; with fewer, those that occur once are shown too
_SHARES_SHOWN = 6
_RARE_RELATIONS_SHOWN = 10
_EXAMPLE_CHARACTERS = 40  # so that a row fits a terminal of 80 columns
_CHARACTERS_FOR_PATTERNS = 8  # which that column takes from the example's


def sketch_report(sketch: Sketch, limit: int = DEFAULT_LIMIT) -> Report:
    """The shares, and then a table for each relation; or for two verbs, the contrasts."""
    if sketch.versus:
        return [summary(sketch), summary(sketch.versus), *contrast_tables(sketch, limit)]
    report: Report = [summary(sketch), *pattern_table(sketch)]
    relations, rare_relations = shown_relations(sketch)
    for relation in relations:
        report += _relation_table(sketch, relation, limit)
        if rest := rest_of(relation):
            report.append(f"{title_of(relation)}, also: {rest}")
    if rare_relations:
        report.append(f"Rarer relations: {rare_relations}")
    return report


def summary(sketch: Sketch) -> str:
    """What was counted, and the shares of passives, forms and frames."""
    subject = f"{sketch.verb}, pattern {sketch.pattern}" if sketch.pattern else sketch.verb
    if sketch.hits is None:
        source = f"{counted(sketch.lines, 'line')} of its concordance"
    elif sketch.is_sampled:
        source = f"a random {sketch.lines:,} of the corpus's {sketch.hits:,} hits"
    else:
        source = f"the corpus's {counted(sketch.hits, 'hit')}"
    lines = [
        f"{subject}: {counted(sketch.uses, 'use')} in {source}. "
        f"{share_in_words(sketch.passive).capitalize()} are passive."
    ]
    if sketch.found_by_search:
        lines.append(f"Left out, as found by a search: {counted(sketch.found_by_search, 'line')}.")
    lines.append(f"Forms: {_percentages(sketch.forms)}")
    lines.append(f"Frames: {_percentages(sketch.frames)}")
    return "\n".join(lines)


def _percentages(shares: Sequence[UseShare]) -> str:
    items = [f"{share.description or share.name} {percent(share.share, 0)}" for share in shares]
    if len(items) > _SHARES_SHOWN:
        items[_SHARES_SHOWN:] = ["..."]
    return ", ".join(items)


def pattern_table(sketch: Sketch) -> list[Grid]:
    """The patterns that the uses take. There is no table without an entry."""
    rows = []
    for share in sketch.patterns:
        text = "(no pattern)" if share.name == UNCLASSIFIED else share.description
        rows.append((share.name, share.count, percent(share.share, 0), text))
    title = f"Patterns ({UNEXPLAINED_MARK} below marks a word that no pattern accounts for)"
    return grid(title, ["No.", "Uses", "Share", "Pattern"], rows)


def shown_relations(sketch: Sketch) -> tuple[list[Relation], str]:
    """The relations that are worth a table, and a list of those that are not."""
    shown = []
    rare = {}
    for relation in sketch.relations:
        if not _is_worth_a_table(relation, sketch):
            rare[relation.name] = relation.count
        else:
            shown.append(relation)
    rare = dict(sorted(rare.items(), key=lambda item: -item[1]))
    return shown, tally(rare, _RARE_RELATIONS_SHOWN)


def _is_worth_a_table(relation: Relation, sketch: Sketch) -> bool:
    """A rare preposition is mostly an adjunct, and any rare relation where no word recurs a slip."""
    if relation.count >= _RARE_BELOW * sketch.uses:
        return True
    has_recurring_word = any(collocate.count > 1 for collocate in relation.collocates)
    return has_recurring_word and relation.function != Function.PREPOSITIONAL


def title_of(relation: Relation) -> str:
    """What a relation is called in a heading."""
    if relation.function == Function.PREPOSITIONAL:
        return f'Preposition "{relation.name}"'
    return relation.name.capitalize()


def size_of(relation: Relation, sketch: Sketch) -> str:
    """How many of the uses have a relation."""
    return f"{counted(relation.count, 'use')}, {percent(relation.count / sketch.uses, 0)}"


def rest_of(relation: Relation) -> str:
    """The relation's names, numbers and pronouns with their counts."""
    return tally({other.lemma: other.count for other in relation.others})


def grouped(relation: Relation, limit: int) -> dict[str, list[Collocate]]:
    """The best collocates by type. The types are in the order of their best, and no type is last."""
    collocates = [collocate for collocate in relation.collocates if collocate.count > 1]
    if len(collocates) < _FEWEST_RECURRING:
        collocates = relation.collocates
    # What recurs and has no pattern is what a lexicographer is looking for, whatever its score.
    unexplained = [each for each in collocates[limit:] if each.unexplained and each.count > 1]
    groups = defaultdict(list)
    for collocate in collocates[:limit] + unexplained[: limit // 2]:
        groups[collocate.type].append(collocate)
    return {name: groups[name] for name in sorted(groups, key=lambda name: not name)}


def main_pattern(collocate: Collocate) -> str:
    """The pattern of most of a collocate's lines, or the two commonest if none has most."""
    labels = list(collocate.patterns)
    if labels and collocate.patterns[labels[0]] > collocate.count / 2:
        return labels[0]
    return ", ".join(labels[:2])


def _relation_table(sketch: Sketch, relation: Relation, limit: int) -> list[Grid]:
    header = ["Collocate", "Count", "logDice", "Example"]
    width = _EXAMPLE_CHARACTERS
    if sketch.patterns:
        header.insert(-1, "Pattern")
        width -= _CHARACTERS_FOR_PATTERNS
    groups = grouped(relation, limit)
    has_types = any(groups)
    rows: list[list[object]] = []
    for type_name, collocates in groups.items():
        if has_types:
            heading = f"[[{type_name}]]" if type_name else "(no type)"
            rows.append([heading, *("" for _ in header[1:])])
        for collocate in collocates:
            lemma = f"  {collocate.lemma}" if has_types else collocate.lemma
            row: list[object] = [lemma, collocate.count, f"{collocate.score:.1f}"]
            if sketch.patterns:
                mark = f" {UNEXPLAINED_MARK}" if collocate.unexplained else ""
                row.append(main_pattern(collocate) + mark)
            row.append(excerpt(collocate.examples[0], width) if collocate.examples else "")
            rows.append(row)
    return grid(f"{title_of(relation)}: {size_of(relation, sketch)}", header, rows)


def excerpt(example: Example, width: int) -> MarkedSentence:
    """The verb and the collocate, with as many of the nearest words as fit in `width`.

    The words between the two come first. Dots stand for any of those that do not fit.
    """
    words = list(re.finditer(r"\S+", example.text))
    verb, collocate = (
        sum(word.end() <= start for word in words) for start, _ in (example.verb, example.collocate)
    )
    first, last = sorted((verb, collocate))

    def priority(index: int) -> tuple[bool, int]:
        return not first <= index <= last, min(abs(index - first), abs(index - last))

    kept = {first, last}
    room = width - sum(len(words[index][0]) + 1 for index in kept)
    for index in sorted(set(range(len(words))) - kept, key=priority):
        room -= len(words[index][0]) + 1
        if room < 0:
            break
        kept.add(index)

    text = ""
    start = 0  # of the verb in `text`
    for index in sorted(kept):
        if text:
            text += " " if index - 1 in kept else " … "
        if index == verb:
            start = len(text) + example.verb[0] - words[index].start()
        text += words[index][0]
    end = start + example.verb[1] - example.verb[0]
    return MarkedSentence(text[:start], text[start:end], text[end:])


def contrast_tables(sketch: Sketch, limit: int) -> list[Grid]:
    """For each relation, the collocates that go with the first verb, with both, and with the second."""
    other = sketch.versus
    assert other is not None
    by_relation = defaultdict(list)
    for contrast in sketch.contrasts:
        by_relation[contrast.relation].append(contrast)
    shown = {each.name: each for each in shown_relations(sketch)[0] + shown_relations(other)[0]}
    header = ["Collocate", sketch.verb, "logDice", other.verb, "logDice"]
    tables = []
    for name, contrasts in by_relation.items():
        if name not in shown:
            continue
        recurring = [each for each in contrasts if each.count + each.versus_count > 1]
        if len(recurring) >= _FEWEST_RECURRING:
            contrasts = recurring
        rows = []
        for verb in (sketch.verb, "", other.verb):
            group = [contrast for contrast in contrasts if contrast.prefers == verb]
            rows += _contrast_rows(f"Mostly {verb}" if verb else "Both", group[: (limit + 1) // 2])
        shares = ", ".join(
            f"{each.verb} {percent(_share_with(each, name), 0)}" for each in (sketch, other)
        )
        tables += grid(f"{title_of(shown[name])}: {shares}", header, rows)
    return tables


def _contrast_rows(heading: str, contrasts: Sequence[Contrast]) -> list[list[object]]:
    rows: list[list[object]] = [[heading, "", "", "", ""]] if contrasts else []
    for contrast in contrasts:
        first = _count_and_score(contrast.count, contrast.score)
        second = _count_and_score(contrast.versus_count, contrast.versus_score)
        rows.append([f"  {contrast.lemma}", *first, *second])
    return rows


def _count_and_score(count: int, score: float) -> list[object]:
    return [count, f"{score:.1f}" if count else "-"]


def _share_with(sketch: Sketch, name: str) -> float:
    """The share of a verb's uses that have a relation."""
    return sum(each.count for each in sketch.relations if each.name == name) / sketch.uses
