import pytest
from conftest import clause_of, entry_of

import cpa
from cpa.features.morphosyntactic import FIXED_FEATURES


def test_there_are_79_fixed_features():
    assert len(set(FIXED_FEATURES)) == 79


@pytest.mark.slow
def test_the_papers_features_of_one_sentence():
    clause = clause_of("Nurses would not <pour> away the milk into a bucket.")
    features = cpa.FeatureExtractor().features(clause)
    assert {
        "verb: modality 1", "verb: negated", "verb: tag VB", "word -3: nominal", "word -2: modal",
        "word +1: adverbial", "has nominal subject", "has plural subject", "has direct object",
        "particle: away", "preposition: into", "subject is human", "object is food",
        "prepositional object is container",
    } <= features  # fmt: skip
    assert not {"verb: passive", "has plural object", "object is human"} & features


@pytest.mark.slow
def test_a_lexicalised_feature_needs_five_occurrences():
    clauses = [clause_of("She <gave> up.")] * 5 + [clause_of("She <gave> it away.")] * 4
    names = cpa.FeatureExtractor().fit(clauses).names_
    assert "particle: up" in names
    assert "particle: away" not in names


@pytest.mark.slow
def test_all_six_tailored_kinds_are_traceable_to_their_patterns():
    entry = entry_of(
        "shout",
        "[no object] [Human] shout [{at} Human]",
        "[Human] shout [{abuse | insult}] ({at} Human)",
        "[Human] shout [THAT-CL] ({out})",
        "shouting *",
    )
    extractor = cpa.FeatureExtractor(entry)
    kinds = {feature.kind for feature in extractor.tailored}
    assert kinds == {"lexical set", "verb form", "preposition", "particle", "clause", "no object"}
    patterns_of = {feature.name: feature.patterns for feature in extractor.tailored}
    assert patterns_of["entry preposition: at"] == ("1", "2")

    features = extractor.features(clause_of("He <shouted> insults at the driver."))
    tailored = {name for name in features if name.startswith("entry")}
    assert tailored == {"entry preposition: at", "entry lexical set: object {abuse|insult}"}
