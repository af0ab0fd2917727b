"""A verb is read only when it is met, and what is kept of it is bounded and never stale."""

import gc
import os
from pathlib import Path

import pytest
from conftest import rows_of, write

import cpa
from cpa.commands import tagged_verbs
from cpa.tagging import rounds
from cpa.tagging.verb_tagger import VerbTagger

pytestmark = pytest.mark.slow

VERBS = ("stir", "pour", "boil", "chop")
NOUNS = ("soup", "sauce", "crowd", "rice", "audience", "stew")
TEXT = " ".join(f"The cook will {verb} the {noun}." for noun in NOUNS for verb in VERBS)


def write_entry(verb, second="[[Human Group]]"):
    rows = f"1\t[[Human]] {verb} [[Food]]\n2\t[[Human]] {verb} {second}\n"
    write(f"entries/{verb}.tsv", f"number\tpattern\n{rows}")


def write_lines(verb, nouns=NOUNS):
    rows = [
        f"{2 if noun in ('crowd', 'audience') else 1}\t{name} can <{verb}> the {noun}.\n"
        for noun in nouns
        for name in ("Ann", "Bob")
    ]
    write(f"concordances/{verb}.tsv", "".join(["label\tsentence\n", *rows]))


@pytest.fixture(autouse=True)
def dictionary():
    for verb in VERBS:
        write_entry(verb)
        write_lines(verb)
    write("text.txt", TEXT)


def new_tagger():
    return cpa.Tagger(".", encoder=None)


def tag_file(output, corpus="text.txt"):
    return cpa.tag([corpus], output, encoder=None)


def calls_of(name, monkeypatch):
    """A list that gets the first argument of each call of a function in `tagged_verbs`."""
    function = getattr(tagged_verbs, name)
    calls = []

    def recorded(first, *others):
        calls.append(first)
        return function(first, *others)

    monkeypatch.setattr(tagged_verbs, name, recorded)
    return calls


def test_only_the_verbs_in_the_text_are_read(monkeypatch):
    read = calls_of("read_entry_alone", monkeypatch)
    tagger = new_tagger()
    assert read == [] and tagger.verbs == sorted(VERBS)
    tagger.tag("She will stir it. He will stir the soup.")
    assert read == ["stir"]
    assert tagger.entries == {verb: cpa.show(verb) for verb in VERBS}


def test_columns_come_from_every_entry_but_only_changed_ones_are_read_again(monkeypatch):
    assert "particle" not in new_tagger().columns
    read = calls_of("read_entry_alone", monkeypatch)
    write_entry("chop", "[[Human Group]] {up}")
    assert "particle" in new_tagger().columns
    assert read == ["chop"]


@pytest.mark.parametrize("broken", ["entries/chop.tsv", "models/chop.context.npz"])
@pytest.mark.parametrize("output", ["tags.tsv", "tags.conllu"])
def test_a_broken_file_is_named_and_nothing_is_written(broken, output, monkeypatch):
    monkeypatch.setattr(rounds, "_MOST_FORMS_OR_SENTENCES", 1)  # so that it is met late
    write(broken, b"\x00\x01\x02")
    before = set(Path().iterdir())
    with pytest.raises(cpa.CpaError, match=Path(broken).name):
        tag_file(output)
    assert set(Path().iterdir()) == before


def test_a_resumed_run_tags_again_what_a_mended_entry_changes(monkeypatch):
    monkeypatch.setattr(rounds, "_MOST_FORMS_OR_SENTENCES", 1)
    model = write("models/chop.context.npz", "no model")
    with pytest.raises(cpa.CpaError):
        tag_file("tags.tsv")
    Path(model).unlink()
    write("entries/stir.tsv", "number\tpattern\n7\t[[Human]] stir [[Anything]]\n")
    assert set(tag_file("tags.tsv").counts["stir"]) == {"7"}


def test_a_reference_sample_is_made_once_until_its_entry_or_lines_change(monkeypatch):
    made = calls_of("reference_for", monkeypatch)
    tag_file("first.tsv")
    tag_file("second.tsv")
    assert len(made) == len(VERBS) and rows_of("first.tsv") == rows_of("second.tsv")
    write_entry("stir", "[[Human Group | Animal]]")
    write_lines("boil", NOUNS[1:])
    tag_file("third.tsv")
    assert sorted(matcher.entry.verb for matcher in made[len(VERBS) :]) == ["boil", "stir"]


def test_an_edit_of_the_lines_is_noticed_though_it_keeps_their_size_and_time(monkeypatch):
    tag_file("first.tsv")
    made = calls_of("reference_for", monkeypatch)
    path = Path("concordances/boil.tsv")
    before = path.stat()
    write(path, path.read_bytes().replace(b"rice", b"milk"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    tag_file("second.tsv")
    assert [matcher.entry.verb for matcher in made] == ["boil"]


def test_few_verbs_are_held_and_the_others_come_back_as_they_were(monkeypatch):
    cpa.train("pour", options=cpa.TrainingOptions(model="U1"))
    expected = new_tagger().tag(TEXT)
    monkeypatch.setattr(tagged_verbs, "_TAGGERS_IN_MEMORY", 1)
    tagger = new_tagger()
    assert tagger.tag(TEXT) == expected

    gc.collect()
    taggers = [thing for thing in gc.get_objects() if type(thing) is VerbTagger]
    assert len([each for each in taggers if each.lexicon is tagger._verbs._lexicon]) == 1

    write("entries/stir.tsv", "number\tpattern\n7\t[[Human]] stir [[Anything]]\n")
    assert tagger.tag(TEXT) == expected
    tagger.tag("She will stir it.")
    cpa.train("pour", options=cpa.TrainingOptions(model="U1"))
    with pytest.raises(cpa.CpaError, match="changed since tagging began"):
        tagger.tag(TEXT)
