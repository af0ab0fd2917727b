"""Verb inflection, and the word lists."""

import os
import subprocess
import sys

import pytest
from conftest import write

from cpa.semantics.words.verbs import verb_forms, verb_lemma


@pytest.mark.parametrize(
    ("verb", "has", "lacks"),
    [
        ("throw", "throws throwing threw thrown", "throwen"),
        ("hop", "hopped hopping", "hoped hoping"),
        ("see", "saw seen seeing", "seed"),
        ("cry", "cries cried crying", "crys"),
        ("organise", "organized organising", "organisation"),
        ("plough", "plowed ploughs", "plowman"),
        ("travel", "traveled travelling", "traveller"),
        ("vlog", "vlogged vlogs", "vlogger"),
    ],
)
def test_verb_forms(verb, has, lacks):
    assert set(has.split()) <= verb_forms(verb)
    assert verb_forms(verb).isdisjoint(lacks.split())


@pytest.mark.parametrize(
    ("form", "tag", "lemma"),
    [
        ("installed", "VBN", "install"),
        ("found", "VBD", "find"),
        ("found", "VB", "found"),
        ("hoping", "VBG", "hope"),
        ("put", "VBD", "put"),
    ],
)
def test_verb_lemmas(form, tag, lemma):
    assert verb_lemma(form, tag, guess="wrong") == lemma


def test_a_form_that_wordnet_lacks_is_known():
    assert "stricken" in verb_forms("strike")
    assert verb_lemma("stricken", "VBN") == "strike"


def test_a_users_word_lists_replace_only_those_that_they_name(folder):
    write("lexicons/words.toml", 'particles = "aloft"\n')
    # The lists are read once in a process, so this needs a new one.
    program = (
        "from cpa.semantics.words.lists import word_list\n"
        "print(*word_list('particles'), 'into' in word_list('prepositions'))"
    )
    environment = os.environ | {"CPA_DATA": str(folder)}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.split() == ["aloft", "True"]
