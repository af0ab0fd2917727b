"""Fit the matcher's weights, `fitted/weights.tsv`, on a workspace of labelled verbs.

    python lexicons/fit_weights.py WORKSPACE

Each entry is taken whole, with each of its patterns removed, and swapped for another verb's, so
that the weights meet lines that have no pattern. Lines 1-100, from which the entries were
written, fit them too well to teach doubt, and count only towards telling patterns apart.
"""

from __future__ import annotations

import csv
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

import cpa
from cpa.cli.console import talking
from cpa.corpus.labels import NOT_A_VERB, names_pattern, pattern_of
from cpa.coverage.estimate import shift_logs, shifted_chances
from cpa.matching.beliefs import TALLIES, Company, Measures, Weighing, tallies_of
from cpa.matching.evidence import AGAINST, FOR, Sign
from cpa.matching.hearing import Case
from cpa.matching.meaning import COSINES, MEANING
from cpa.matching.reference import company
from cpa.matching.scoring import ANY_PART, READING, weight_of
from cpa.matching.verb_forms import VERB
from cpa.matching.verdict import ERROR, EXPLOITED, SURE
from cpa.matching.weights import (
    CONSTANT,
    FORM_ONLY,
    WITH_MEANING,
    Facts,
    Name,
    Question,
    Weights,
)
from cpa.patterns.model import Function
from cpa.semantics.words.verbs import inflection, verb_forms
from cpa.senses.groups import LEAST_ODDS, PAIR, Kinship, pair_blocks
from cpa.senses.likeness import Likeness
from cpa.syntax.clause import Rereading

TABLE = Path(__file__).parent / "fitted" / "weights.tsv"
SEEN_BY_WRITER = 100  # lines
ROUNDS = 2  # of choosing each slot's filler by the weights so far, and fitting them again
# Prior spreads: of a sign's weight, of one part's departure from that, and of a cosine's.
SIGN_SPREAD, PART_SPREAD, COSINE_SPREAD = 1.0, 0.25, 6.0
LEANING = 0.5  # the prior mean of a sign that is known to be for a pattern
WITHOUT_IMPLICATURES = 0.2  # the weight of trials in which some or all patterns have none
WHOLE, LARGE_GAP, SMALL_GAP, SWAPPED = 2.0, 1.0, 0.3, 0.15  # the weight of each kind of trial
LARGE, SMALL = 10, 3  # lines of a removed pattern
DOUBT_STRENGTH, USE_STRENGTH = 0.01, 10.0  # inverse regularisation
SURE_PRECISION = 0.96  # a little over the 95% that is promised, since these lines were fitted on
PAIRS, GROUPING_ODDS = 4_000, (-1.6, -1.4, -1.2, -1.0, -0.8, -0.6)
SIGNS = [(str(part), str(sign)) for part in (ANY_PART, *Function, VERB) for sign in Sign]
NAMES = [*SIGNS, *((READING, str(name)) for name in Rereading)]
COLUMNS = {name: at for at, name in enumerate(NAMES)}
LEXICON = cpa.SemanticLexicon()
UNFITTED = {Question.PATTERN: dict.fromkeys(((MEANING, name) for name in COSINES), 0.0)}


@dataclass(frozen=True)
class Verb:
    entry: cpa.Entry
    labels: list[str]
    cases: list[Case]
    encoder: cpa.Encoder | None

    @classmethod
    def read(cls, entry: Path, lines: Path, encoder: cpa.Encoder | None) -> Verb:
        own = cpa.read_entry(entry)
        found = list(cpa.read_lines(lines, own.verb))
        cases = cpa.Matcher(own, LEXICON, encoder, UNFITTED).cases(cpa.Parser().clauses(found))
        return cls(own, [line.label for line in found], cases, encoder)

    @cached_property
    def company(self) -> Company:
        usages, sentences = (
            [case.usage for case in self.cases],
            np.array([c.sentence for c in self.cases]),
        )
        points = Likeness.fit(usages, LEXICON, bool(self.encoder)).points(usages, LEXICON)
        return company(points, sentences, points, sentences)

    @cached_property
    def is_use(self) -> np.ndarray:
        return np.array(self.labels) != NOT_A_VERB

    @cached_property
    def senses(self) -> np.ndarray:
        return np.array(list(map(pattern_of, self.labels)))

    def kinship(self, table: Mapping[Name, float]) -> Kinship:
        usages = [case.usage for case in self.cases]
        return Kinship.of(usages, [""] * len(usages), LEXICON, bool(self.encoder), table)

    @cached_property
    def pairs(self) -> tuple[Facts, np.ndarray, np.ndarray]:
        """Random pairs of lines that have patterns."""
        rows = np.flatnonzero(list(map(names_pattern, self.labels)))
        first, second = np.random.default_rng(0).choice(rows, (2, PAIRS))
        blocks = pair_blocks([case.usage for case in self.cases], LEXICON, bool(self.encoder))
        facts = {(PAIR, name): (block @ block.T)[first, second] for name, block in blocks}
        return facts, self.senses[first] == self.senses[second], 1.0 * (first != second)

    @cached_property
    def is_fresh(self) -> np.ndarray:
        return np.arange(len(self.labels)) >= SEEN_BY_WRITER


def read_workspace(folder: Path, encoder: cpa.Encoder | None) -> list[Verb]:
    entries = sorted((folder / "entries").glob("*.tsv"))
    return [Verb.read(path, folder / "concordances" / path.name, encoder) for path in entries]


def lent(entry: cpa.Entry, verb: str) -> cpa.Entry:
    """An entry with another verb in the place of its own."""

    def changed(pattern: cpa.Pattern) -> cpa.Pattern:
        form = inflection(pattern.verb.written, entry.verb)
        forms = (own for own in sorted(verb_forms(verb)) if inflection(own, verb) == form)
        written = verb if form == "base" else max(forms, key=len, default=verb)
        return replace(pattern, verb=replace(pattern.verb, lemma=verb, written=written))

    return replace(entry, verb=verb, patterns=tuple(map(changed, entry.patterns)))


class Design:
    """Every sign for every line and pattern, with each slot filled as the `weights` prefer."""

    def __init__(
        self, verb: Verb, entry: cpa.Entry, weights: Weights, is_lent: bool = False
    ) -> None:
        matcher = cpa.Matcher(entry, LEXICON, verb.encoder, weights)
        hearing, self.verb = matcher.hear(verb.cases), verb
        self.measures, self.shape = hearing.measures, hearing.measures.form.shape
        numbers = {p.number: at for at, p in enumerate(matcher.patterns) if not is_lent}
        self.truth = np.array([numbers.get(pattern_of(label), -1) for label in verb.labels])
        cells = []
        for at, (row, column) in enumerate(np.ndindex(self.shape)):
            fits = (slot.fit for slot in hearing.scorer.slots(column, hearing.reading(row, column)))
            cells += [
                (at, COLUMNS[fit.part, sign], value) for fit in fits for sign, value in fit.signs
            ]
            if name := hearing.reading(row, column).name:
                cells.append((at, COLUMNS[READING, name], 1.0))
        rows, columns, values = zip(*cells, strict=True)
        self.signs = sparse.csr_array(
            (values, (rows, columns)), shape=(np.prod(self.shape), len(NAMES))
        )
        counted = np.array(
            [np.isin(range(len(TALLIES)), tallies_of(*name)) for name in NAMES], float
        )
        self.tallies = (self.signs @ counted).reshape(*self.shape, -1)

    def measured(self, weights: Weights, without: int | None = None) -> Measures:
        kept = np.delete(np.arange(self.shape[1]), [] if without is None else without)
        form = self.signs @ np.array(
            [weight_of(weights[Question.PATTERN], *name) for name in NAMES]
        )
        own = self.measures
        return replace(
            own,
            form=form.reshape(self.shape)[:, kept],
            cosines=own.cosines[:, kept],
            tallies=lambda best: self.tallies[np.arange(len(best)), kept[best]],
            starred=own.starred[kept],
            rivals=own.rivals[:, kept],
        )


def choice_weights(
    blocks: Sequence[sparse.csr_array],
    truths: Sequence[np.ndarray],
    prior: sparse.sparray,
    sides: np.ndarray,
) -> np.ndarray:
    """A conditional logit. `prior` times the weights, less their `sides`, is taken to be standard normal."""
    rows, sizes, right = [], [], []
    for block, truth in zip(blocks, truths, strict=True):
        size, known = block.shape[0] // len(truth), np.flatnonzero(truth >= 0)
        rows.append(block[(known[:, None] * size + np.arange(size)).ravel()])
        sizes += [size] * len(known)
        right += truth[known].tolist()
    design, starts = sparse.vstack(rows).tocsr(), np.cumsum([0, *sizes[:-1]])
    chosen = starts + right

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, surprise = design @ weights, prior @ (weights - LEANING * sides)
        scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
        totals = np.add.reduceat(np.exp(scores), starts)
        slope = np.exp(scores) / np.repeat(totals, sizes)
        slope[chosen] -= 1
        value = np.log(totals).sum() - scores[chosen].sum() + surprise @ surprise / 2
        return value, design.T @ slope + prior.T @ surprise

    bounds = [(0 if side > 0 else None, 0 if side < 0 else None) for side in sides]
    return minimize(loss, LEANING * sides, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-8).x


def pattern_weights(designs: Sequence[Design]) -> dict[Name, float]:
    """A sign is worth much the same on every part, so a rare pairing borrows from the others."""
    names = [*NAMES, *((MEANING, name) for name in COSINES[: designs[0].measures.cosines.shape[2]])]
    prior = sparse.lil_array((len(names), len(names)))
    for at, (part, sign) in enumerate(names):
        prior[at, at] = 1 / {
            MEANING: COSINE_SPREAD,
            READING: SIGN_SPREAD,
            ANY_PART: SIGN_SPREAD,
        }.get(part, PART_SPREAD)
        if part not in (MEANING, READING, ANY_PART):
            prior[at, COLUMNS[ANY_PART, sign]] = -1 / PART_SPREAD
    sides = np.array(
        [(sign in FOR) - (sign in AGAINST or part == READING) for part, sign in names], float
    )
    blocks = [
        sparse.hstack([d.signs, d.measures.cosines.reshape(d.signs.shape[0], -1)]).tocsr()
        for d in designs
    ]
    found = choice_weights(blocks, [design.truth for design in designs], prior.tocsr(), sides)
    # No line has ANY_PART, so its weights are the shared ones, and serve for pairings never met.
    met = {at for block in blocks for at in np.unique(block.indices)}
    return {
        name: found[at]
        for at, name in enumerate(names)
        if at in met or name[0] in (ANY_PART, MEANING, READING)
    }


def bare_weight(designs: Sequence[Design], weights: Weights) -> dict[Name, float]:
    """What a pattern with no implicature needs, to compete fairly with those that have one."""
    if not designs[0].measures.cosines.size:
        return {}
    scores = [Weighing(design.measured(weights), weights, None).scores for design in designs]
    pairs = zip(scores, designs, strict=True)
    blocks = [
        sparse.csr_array(np.column_stack([own.ravel(), d.measures.cosines[..., -1].ravel()]))
        for own, d in pairs
    ]
    scale, offset = choice_weights(
        blocks, [d.truth for d in designs], sparse.eye_array(2), np.zeros(2)
    )
    return {(MEANING, COSINES[-1]): offset / scale}


def neighbour_weights(designs: Sequence[Design], weights: Weights) -> dict[Name, float]:
    facts = [
        Weighing(d.measured(weights), weights, d.verb.company).pattern_facts() for d in designs
    ]
    blocks = [
        sparse.csr_array(np.array([values.ravel() for values in own.values()]).T) for own in facts
    ]
    truths = [np.where(d.verb.is_fresh, d.truth, -1) for d in designs]
    return dict(
        zip(
            facts[0],
            choice_weights(
                blocks, truths, sparse.eye_array(len(facts[0])), np.ones(len(facts[0]))
            ).tolist(),
            strict=True,
        )
    )


@dataclass(frozen=True)
class Trial:
    verb: Verb
    weighing: Weighing
    has_no_pattern: np.ndarray
    weight: float


def trials(
    design: Design, swapped: Design, weights: Weights, scale: float = 1.0
) -> Iterator[Trial]:
    verb, truth = design.verb, design.truth

    def trial(own: Design, without: int | None, weight: float) -> Trial:
        weighing = Weighing(own.measured(weights, without), weights, verb.company)
        return Trial(verb, weighing, (own.truth < 0) | (own.truth == without), scale * weight)

    yield trial(design, None, WHOLE)
    yield trial(swapped, None, SWAPPED)
    counts = np.bincount(truth[(truth >= 0) & verb.is_fresh])
    for chosen, weight in (
        (counts >= LARGE, LARGE_GAP),
        ((counts >= SMALL) & (counts < LARGE), SMALL_GAP),
    ):
        yield from (trial(design, at, weight / chosen.sum()) for at in np.flatnonzero(chosen))


def odds_weights(
    cases: Sequence[tuple[Facts, np.ndarray, np.ndarray]], strength: float, scaled: bool = True
) -> dict[Name, float]:
    """A logistic regression. Each case has facts, the truth, and each line's weight."""
    values = np.vstack([np.array(list(facts.values()), float).T for facts, _, _ in cases])
    truth, weights = (np.concatenate([case[at] for case in cases]) for at in (1, 2))
    values, truth, weights = values[weights > 0], truth[weights > 0], weights[weights > 0]
    centre, spread = values.mean(axis=0), values.std(axis=0) + 1e-9 if scaled else 1.0
    model = LogisticRegression(C=strength, solver="newton-cholesky").fit(
        (values - centre) / spread, truth, weights
    )
    slopes = model.coef_[0] / spread
    return {CONSTANT: model.intercept_[0] - slopes @ centre} | dict(
        zip(cases[0][0], slopes.tolist(), strict=True)
    )


def thresholds(
    designs: Sequence[Design], everything: Sequence[Trial], weights: Weights
) -> dict[Name, float]:
    confidence, right, exploited, suffixes = [], [], [], 0
    for design in designs:
        verb, weighing = (
            design.verb,
            Weighing(design.measured(weights), weights, design.verb.company),
        )
        beliefs = weighing.beliefs()
        sure = beliefs.patterns.max(axis=1) * (1 - beliefs.no_pattern) * (1 - beliefs.not_a_verb)
        confidence += sure[verb.is_fresh].tolist()
        right += (weighing.best == design.truth)[verb.is_fresh].tolist()
        exploited += beliefs.exploitation[verb.is_fresh & (design.truth >= 0)].tolist()
        suffixes += sum("." in label for label in verb.labels[SEEN_BY_WRITER:])
    order = np.argsort(confidence)[::-1]
    precision = np.cumsum(np.array(right)[order]) / np.arange(1, len(order) + 1)
    outcomes = [
        (t.weighing.beliefs().no_pattern[kept], t.has_no_pattern[kept], t.weight)
        for t in everything
        for kept in [t.verb.is_fresh & t.verb.is_use]
    ]

    def likelihood(spread: float) -> float:
        return sum(
            weight * logsumexp(shift_logs(shifted_chances(chances, spread), lacks))
            for chances, lacks, weight in outcomes
        )

    return {
        SURE: confidence[order[max(np.flatnonzero(precision >= SURE_PRECISION), default=0)]],
        EXPLOITED: sorted(exploited)[-suffixes],  # as many exploitations as the labels have
        ERROR: max(np.arange(0.4, 2.5, 0.1), key=likelihood),
    }


def b_cubed(groups: Sequence[Sequence[int]], labels: np.ndarray, rows: Sequence[int]) -> float:
    """The F-score of a grouping of `rows`. A line in no group is a group of its own."""
    found = np.arange(len(labels))
    for at, group in enumerate(groups, 1):
        found[list(group)] = -at
    same, together = labels[rows, None] == labels[rows], found[rows, None] == found[rows]
    precision, recall = (
        ((same & together).sum(axis=1) / own.sum(axis=1)).mean() for own in (together, same)
    )
    return 2 * precision * recall / (precision + recall)


def pair_weights(verbs: Sequence[Verb]) -> dict[Name, float]:
    """The odds that two lines have one pattern, and the least odds that give the best groups."""
    found = odds_weights([verb.pairs for verb in verbs], USE_STRENGTH, scaled=False)
    kinships = [verb.kinship(found | {LEAST_ODDS: 0.0}) for verb in verbs]

    def score(least: float) -> float:
        return sum(
            b_cubed(replace(own, offset=own.offset - least).groups(rows), verb.senses, rows)
            for verb, own in zip(verbs, kinships, strict=True)
            for rows in [np.flatnonzero(verb.is_use).tolist()]
        )

    return found | {LEAST_ODDS: max(GROUPING_ODDS, key=score)}


def stripped(entry: cpa.Entry, every: int) -> cpa.Entry:
    patterns = (
        p if at % every else replace(p, implicature="") for at, p in enumerate(entry.patterns)
    )
    return replace(entry, patterns=tuple(patterns))


@dataclass(frozen=True)
class Designs:
    """One verb's lines against its entry and another's, with their implicatures and without."""

    whole: Design
    swapped: Design
    bare: Design
    bare_swapped: Design


def designs_of(verbs: Sequence[Verb], weights: Weights) -> list[Designs]:
    found = []
    for at, verb in enumerate(verbs):
        entries = verb.entry, lent(verbs[(at + 1) % len(verbs)].entry, verb.entry.verb)
        own = [Design(verb, entry, weights, entry is not verb.entry) for entry in entries]
        if verb.encoder:
            bare = [
                Design(verb, stripped(e, 1 + at % 2), weights, e is not verb.entry) for e in entries
            ]
        found.append(Designs(*own, *(bare if verb.encoder else own)))
    return found


def first_weights(verbs: Sequence[Verb]) -> Weights:
    """Good enough to fill slots by."""
    weights: Weights = UNFITTED
    for _ in range(ROUNDS):
        weights = {Question.PATTERN: pattern_weights([Design(v, v.entry, weights) for v in verbs])}
    return weights


def fit(all_designs: Sequence[Designs]) -> Weights:
    designs = [own.whole for own in all_designs]
    weights = {Question.PATTERN: pattern_weights(designs)}
    weights[Question.PATTERN] |= bare_weight([own.bare for own in all_designs], weights)
    weights[Question.NEIGHBOURS] = neighbour_weights(designs, weights)
    everything = [
        trial
        for own in all_designs
        for trial in (
            *trials(own.whole, own.swapped, weights),
            *trials(own.bare, own.bare_swapped, weights, WITHOUT_IMPLICATURES),
        )
    ]
    counted = [(t.has_no_pattern, t.weight * (t.verb.is_use & t.verb.is_fresh)) for t in everything]
    for question, facts in (
        (Question.NO_PATTERN_ALONE, (trial.weighing.own_facts for trial in everything)),
        (Question.NO_PATTERN, (trial.weighing.company_facts() for trial in everything)),
    ):
        weights[question] = odds_weights(
            [(own, *rest) for own, rest in zip(facts, counted, strict=True)], DOUBT_STRENGTH
        )
    whole = [(d, Weighing(d.measured(weights), weights, d.verb.company)) for d in designs]
    weights[Question.NOT_A_VERB] = odds_weights(
        [(own.use_facts(), ~d.verb.is_use, np.ones(len(d.truth))) for d, own in whole],
        USE_STRENGTH,
        scaled=False,
    )
    weights[Question.EXPLOITATION] = odds_weights(
        [
            (own.own_facts, np.char.find(d.verb.labels, ".") > 0, 1.0 * (own.best == d.truth))
            for d, own in whole
        ],
        DOUBT_STRENGTH,
    )
    weights[Question.SAME_PATTERN] = pair_weights([design.verb for design in designs])
    weights[Question.THRESHOLD] = thresholds(designs, everything, weights)
    return weights


def main(workspace: Path) -> None:
    columns = {}
    for column, encoder in ((WITH_MEANING, cpa.Encoder()), (FORM_ONLY, None)):
        verbs = read_workspace(workspace, encoder)
        start = first_weights(verbs)
        columns[column] = fit(designs_of(verbs, start))
    with TABLE.open("w", encoding="utf-8", newline="") as file:
        file.write(
            "# Written by fit_weights.py. A weight is in log odds; docs/coverage.md explains the questions.\n"
        )
        writer = csv.writer(file, "excel-tab", lineterminator="\n")
        writer.writerow(["question", "part", "evidence", *columns])
        for question in Question:
            for name in dict.fromkeys(name for own in columns.values() for name in own[question]):
                values = (weights[question].get(name) for weights in columns.values())
                writer.writerow(
                    [
                        question,
                        *name,
                        *("" if value is None else f"{value:.3f}" for value in values),
                    ]
                )


if __name__ == "__main__":
    with talking():
        main(Path(sys.argv[1]))
