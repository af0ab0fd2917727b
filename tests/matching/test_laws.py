"""The matcher's laws, on generated entries. Where a law holds by construction, the weights are random."""

from dataclasses import astuple, replace
from functools import cache

import numpy as np
import pytest
from conftest import EXAMPLE_ENTRY, entry_of, example_lines, line_of
from hypothesis import given, settings
from hypothesis import strategies as st

import cpa
from cpa.classifiers.entry_predictor import prediction_of
from cpa.coverage.estimate import covered_share
from cpa.matched_sample import MatchedSample
from cpa.matching.verdict import Certainty, Match, Verdict
from cpa.matching.weight_table import WeightColumn, shipped_weights
from cpa.matching.weights import Question, QuestionWeights
from cpa.patterns.entries import build_entry
from cpa.patterns.model import PatternText

pytestmark = pytest.mark.slow

LEXICON = cpa.SemanticLexicon()
SEEDS = st.integers(0, 1_000)
# The base form, the past, and the -ing form.
VERBS = st.sampled_from(
    [
        ("scrub", "scrubbed", "scrubbing"),
        ("patch", "patched", "patching"),
        ("seal", "sealed", "sealing"),
    ]
)
NOUNS = st.sampled_from(["bucket", "barrel"])
IMPLICATURES = st.sampled_from(
    ["", "[[Human]] cleans it with a brush", "[[Human]] mends it", "[[Human]] forgives a debt"]
)


def random_weights(seed):
    """The shipped weights, each made up to four times smaller or larger. Each keeps its polarity."""
    random = np.random.default_rng(seed)
    weights = dict(shipped_weights(WeightColumn.WITH_MEANING))
    for question in set(Question) - {
        Question.THRESHOLD,
        Question.SAME_PATTERN,
        Question.NOT_A_VERB,
    }:
        weights[question] = QuestionWeights(
            {
                each: weight * 4 ** random.uniform(-1, 1)
                for each, weight in weights[question].items()
            }
        )
    return weights


def matcher_of(verb, patterns, seed=None):
    """A matcher for pairs of a pattern and an implicature, which are numbered from 1."""
    rows = [PatternText(str(number), *pattern) for number, pattern in enumerate(patterns, 1)]
    entry = build_entry(verb, rows)
    assert not entry.problems
    return cpa.Matcher(entry, LEXICON, weights=None if seed is None else random_weights(seed))


@cache
def prepared(*sentences):
    clauses = cpa.Parser().clauses([line_of(sentence) for sentence in sentences])
    return cpa.Matcher(entry_of("do"), LEXICON).prepare(clauses)


def other_uses(past):
    """A sample of uses that the generated entries do not describe."""
    subjects = ["The rumour", "Inflation", "A silence", "The treaty", "Their victory"]
    ends = ["into legend", "at the idea", "our fate", "over the years"]
    return prepared(*(f"{subject} <{past}> {end}." for subject in subjects for end in ends))


def matches_alone_and_in_company(matcher, sentence, past):
    line = prepared(sentence)
    reference = matcher.reference([*line, *other_uses(past)])
    return [*matcher.match_prepared(line), *matcher.match_prepared(line, reference)]


# Law 1. Each row has a plain pattern, the same with one more piece of notation, a sentence that
# suits that piece, and one that does not.
CONSTRUCTS = [
    ("[Human] ask [Anything]", "[Human] ask [Question]", "She <asked> a question.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] ask [Human = Doctor]", "She <asked> the surgeon.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] ask [[Human {boy}]]", "She <asked> the boy.", "She <asked> the surgeon."),
    ("[Human] ask [{violin}]", "[Human] ask [{violin|...}]", "She <asked> the cello.", "She <asked> the violin."),
    ("[Human] ask [Human]", "[Human] ask (Human)", "She <asked>.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] ask [Human] ({out})", "She <asked> the boy out.", "She <asked> the boy."),
    ("[Human] ask", "[Human] ask ({for} Money)", "She <asked> for cash.", "She <asked> about cash."),
    ("[Human] ask [{for} Money]", "[Human] ask [{for|...} Money]", "She <asked> about cash.", "She <asked> for cash."),
    ("[Human] ask [{boy}]", "[Human] ask [POSS {boy}]", "She <asked> her boy.", "She <asked> the boy."),
    ("[Human] ask [{boy}]", "[Human] ask [the {boy}]", "She <asked> the boy.", "She <asked> her boy."),
    ("[Human] ask [{boy}]", "[Human] ask [ADJ {boy}]", "She <asked> the tall boy.", "She <asked> the boy."),
    ("[Human] ask [{boy}]", "[Human] ask [(ADJ) {boy}]", "She <asked> the tall boy.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] ask [NUMBER [Human]]", "She <asked> six boys.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human = Plural] ask [Human]", "The twins <asked> the boy.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] ask [Self]", "She <asked> herself.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] NEG ask [Human]", "She never <asked> the boy.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] (NEG) ask [Human]", "Nobody <asked> the boy.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] can|could ask [Human]", "She could <ask> the boy.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] (can) ask [Human]", "She can <ask> the boy.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] be asking [Human]", "She was <asking> the boy.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] have asked [Human]", "She has <asked> the boy.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[imperative] [Human] ask [Human]", "<Ask> the boy.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[passive] [Human] ask [Human]", "The boy was <asked>.", "She <asked> the boy."),
    ("[Human] ask [Human]", "[Human] be asked", "The boy was <asked>.", "She <asked> the boy."),
    ("[Human] ask", "[no object] [Human] ask", "She <asked>.", "She <asked> the boy."),
    ("[Human] ask", "[no adverbial] [Human] ask", "She <asked>.", "She <asked> for cash."),
    ("[Human] ask", "[Human] ask AdvLocation", "She <asked> in the shop.", "She <asked> politely."),
    ("[Human] ask", "[Human] ask AdvManner", "She <asked> politely.", "She <asked> yesterday."),
    ("[Human] ask", "[Human] ask AdvTime", "She <asked> all night.", "She <asked> politely."),
    ("[Human] ask", "asking *", "It is yours for the <asking>.", "She was <asking>."),
    ("[Human 1] meet [Human 2]", "[reciprocity] [Human 1] meet [Human 2]", "The twins <met>.", "She <met>."),
    ("[Human] ask [Human] [TO+INF]", "[Human] ask [Human] {not to/INF [V]}", "She <asked> him not to go.", "She <asked> him to go."),
    ("[Human] ask [Human] [TO+INF]", "[Human] ask [Human] {(not) to/INF [V]}", "She <asked> him not to go.", "She <asked> him to go."),
    ("[Human] ask [TO+INF]", "[Human] ask [TO+INF = PASSIVE]", "She <asked> to be told.", "She <asked> to see it."),
    ("[Human] ask [TO+INF]", "[Human] ask {to see | to know}", "She <asked> to see it.", "She <asked> to be told."),
    ("[Human] ask [WH-CL]", "[Human] ask {whether | if [CLAUSE]}", "She <asked> whether it rained.", "She <asked> why it rained."),
    ("[Human] ask [WH-CL]", "[Human] ask [WH+INF]", "She <asked> what to do.", "She <asked> why it rained."),
    ("[Human] ask [THAT-CL]", "[Human] ask [THAT-CL = SUBJUNCTIVE]", "She <asked> that he be told.", "She <asked> that he is told."),
    ("[Human] ask [FOR-TO+INF]", "[Human] ask {for [[Human]] to/INF [V]}", "She <asked> for the boy to stay.", "She <asked> for the meeting to end."),
    ("[Anything] seem [TO+INF]", "[{there}] seem [TO+INF]", "There <seems> to be a fault.", "The boy <seems> to be a fool."),
    ("[Human] ask", "exact phrase=don't ask me why, ask", "Don't <ask> me why.", "She <asked>."),
]  # fmt: skip


@pytest.mark.parametrize(("plain", "marked", "suits", "does_not_suit"), CONSTRUCTS)
def test_each_piece_of_notation_has_its_effect(plain, marked, suits, does_not_suit):
    entry = entry_of(cpa.parse_pattern(plain).verb.lemma, plain, marked)
    assert not entry.problems
    matcher = cpa.Matcher(entry, LEXICON, encoder=None)

    def lead_of_marked(sentence):
        (line,) = prepared(sentence)
        scores = {fit.pattern.number: fit.score for fit in matcher.fits(line)}
        return scores["2"] - scores["1"]

    assert lead_of_marked(suits) > lead_of_marked(does_not_suit) + 0.1


# Law 2. A pattern that spells something out, and a sentence that has it.
SPELT_OUT = st.sampled_from(
    [
        ("[[Human]] {verb} [[Artifact]] {{out}}", "She <{past}> the {noun} out."),
        ("[[Human]] {verb} [[Artifact]] ({{up}})", "She <{past}> up the {noun}."),
        ("[[Human]] {verb} {{the {noun}}}", "She <{past}> the {noun}."),
        ("[idiom] [[Human]] {verb} {{the {noun}}}", "The {noun} was <{past}> by a boy."),
        ("[Human] {verb} [Food | {{{noun}}}]", "She <{past}> a {noun}."),
        ("{ing} *", "Regular <{ing}> is hard work."),
        ("{ing} *", "After <{ing}>, the {noun} must dry."),
        ("{past} * [[Artifact]]", "She sold a <{past}> {noun}."),
    ]
)


@settings(max_examples=60)
@given(VERBS, NOUNS, SPELT_OUT, IMPLICATURES, IMPLICATURES, SEEDS)
def test_what_a_pattern_spells_out_beats_any_meaning(forms, noun, case, first, second, seed):
    verb, past, ing = forms
    pattern, sentence = (text.format(verb=verb, past=past, ing=ing, noun=noun) for text in case)
    matcher = matcher_of(
        verb, [(f"[[Human]] {verb} ([[Artifact]])", first), (pattern, second)], seed
    )
    for match in matches_alone_and_in_company(matcher, sentence, past):
        assert match.label == "2"


@settings(max_examples=20)
@given(VERBS, NOUNS, IMPLICATURES, SEEDS)
def test_a_plain_verb_never_gets_a_starred_pattern(forms, noun, implicature, seed):
    verb, past, ing = forms
    patterns = [
        (f"[[Human]] {verb} [[Artifact]]", implicature),
        (f"{ing} *", ""),
        (f"{past} *", ""),
    ]
    matcher = matcher_of(verb, patterns, seed)
    for sentence in (f"She was <{ing}> the {noun}.", f"The {noun} was <{past}> by a boy."):
        for match in matches_alone_and_in_company(matcher, sentence, past):
            assert match.label == "1"


@pytest.mark.parametrize(
    ("patterns", "sentence"),
    [
        (
            [
                (
                    "[[Human]] push [[Physical Object]] ([Adv[Direction]])",
                    "moves it by pressing on it",
                ),
                ("[[Human]] push [[Anything]] {back}", "postpones it to a later date"),
            ],
            "She <pushed> the chair back against the wall.",
        ),
        (
            [
                ("[[Human]] kick [[Physical Object]] ([Adv[Direction]])", "hits it with the foot"),
                ("[idiom] [[Human]] kick {the bucket}", "dies"),
            ],
            "He <kicked> a rusty bucket across the yard.",
        ),
    ],
)
def test_another_honest_reading_stays_a_candidate(patterns, sentence):
    matcher = matcher_of(cpa.parse_pattern(patterns[0][0]).verb.lemma, patterns)
    assert matcher.match_prepared(prepared(sentence))[0].label == "1"


# Law 3


@settings(max_examples=40)
@given(VERBS, NOUNS, st.sampled_from(["", " with a brush"]), IMPLICATURES, SEEDS)
def test_a_full_fit_is_never_u(forms, noun, phrase, implicature, seed):
    verb, past, _ = forms
    pattern = f"[[Human]] {verb} [[Container]] (with [[Device]])"
    matcher = matcher_of(verb, [(pattern, implicature)], seed)
    for match in matches_alone_and_in_company(matcher, f"She <{past}> the {noun}{phrase}.", past):
        assert match.label == "1"
        assert not phrase or match.no_pattern <= 1 / 2 + 1e-9


def test_u_is_the_runner_up_of_a_full_fit_that_it_outweighs():
    probabilities = {"1": 0.004, "2": 0.001, "u": 0.99, "x": 0.005}
    match = Match("1", Verdict.POSSIBLE, Certainty.DOUBTFUL, None, probabilities)
    assert astuple(prediction_of(match)) == ("1", 0.004, "u", 0.99)


@settings(max_examples=40)
@given(
    VERBS,
    st.sampled_from([("She", "rumour"), ("She", "soup"), ("The melody", "bucket"), ("The melody", "afternoon")]),
    IMPLICATURES,
    SEEDS,
)  # fmt: skip
def test_a_broken_type_is_never_a_norm(forms, nouns, implicature, seed):
    verb, past, _ = forms
    subject, noun = nouns
    matcher = matcher_of(verb, [(f"[[Human]] {verb} [[Container]]", implicature)], seed)
    for match in matches_alone_and_in_company(matcher, f"{subject} <{past}> the {noun}.", past):
        assert match.verdict != "norm"


# Law 4, on the lines of the example and on some of its patterns.

LINES = example_lines(150)
PATTERNS = cpa.read_entry(EXAMPLE_ENTRY).patterns
SOME_PATTERNS = st.lists(st.sampled_from(PATTERNS), min_size=2, max_size=8, unique=True)


@cache
def prepared_example():
    return cpa.Matcher(entry_of("throw"), LEXICON).prepare(cpa.Parser().clauses(LINES))


def sample_with(patterns, labelled_count, seed=None):
    weights = None if seed is None else random_weights(seed)
    matcher = cpa.Matcher(cpa.Entry("throw", tuple(patterns)), LEXICON, weights=weights)
    lines = [*LINES[:labelled_count], *(replace(line, label="") for line in LINES[labelled_count:])]
    return MatchedSample.of(matcher, lines, prepared_example())


def covered(patterns, labelled_count, seed=None):
    sample = sample_with(patterns, labelled_count, seed)
    return covered_share(sample, sample.lines).covered


@settings(max_examples=20)
@given(SOME_PATTERNS, st.sampled_from([0, 10, 80]), SEEDS)
def test_removing_a_pattern_never_raises_the_share_covered(patterns, labelled_count, seed):
    assert (
        covered(patterns[1:], labelled_count, seed)
        <= covered(patterns, labelled_count, seed) + 1e-6
    )


@settings(max_examples=20)
@given(
    SOME_PATTERNS, st.sampled_from([0, 10, 80]), st.sampled_from(["{aback}", "{despite [[Wine]]}"])
)
def test_spoiling_a_pattern_never_raises_the_share_covered(patterns, labelled_count, unfilled_slot):
    first, *rest = patterns
    slots = cpa.parse_pattern(f"{first.text} {{ahead}} {unfilled_slot}", "throw").slots
    spoilt = [replace(first, slots=slots), *rest]
    assert covered(spoilt, labelled_count) <= covered(patterns, labelled_count) + 1e-6


@settings(max_examples=25)
@given(SOME_PATTERNS, st.data())
def test_listing_a_lines_word_never_drives_it_away(patterns, data):
    filled = [
        (matched, position, slot_fit)
        for matched in sample_with(patterns, 0).lines
        if matched.match.covered
        for position, slot_fit in enumerate(matched.fit.slots)
        if slot_fit.slot and slot_fit.name == "object" and slot_fit.fit.phrase
    ]
    if not filled:
        return
    matched, position, slot_fit = data.draw(st.sampled_from(filled))
    first, *others = slot_fit.slot.options
    listing = replace(first, words=(*first.words, slot_fit.fit.phrase.lemma))
    pattern = matched.fit.pattern
    slots = list(pattern.slots)
    slots[position] = replace(slot_fit.slot, options=(listing, *others))
    edited = [replace(each, slots=tuple(slots)) if each is pattern else each for each in patterns]
    assert sample_with(edited, 0).lines[matched.row].label == matched.label


# Law 5


@pytest.mark.parametrize(
    ("noun", "types"),
    [
        ("school", ["Building", "Institution"]),
        ("museum", ["Building", "Institution"]),
        ("magazine", ["Document", "Institution"]),
        ("town", ["Location", "Human Group", "Institution"]),
        ("chicken", ["Animal", "Food"]),
        ("glass", ["Container", "Material"]),
        ("crane", ["Bird", "Device"]),
    ],
)
def test_a_noun_takes_the_reading_that_its_slot_asks_for(noun, types):
    (line,) = prepared(f"She <described> the {noun}.")
    for name in types:
        (fit,) = matcher_of("describe", [(f"[[Human]] describe [[{name}]]", "")]).fits(line)
        assert fit.slots[1].fit.status == "fits", name
