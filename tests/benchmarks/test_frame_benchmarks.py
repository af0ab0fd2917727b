"""The benchmarks of frames and verb classes still run, on tiny inputs."""

import gzip
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import rows_of, write

from cpa.frames.lexicon import FrameLexicon

pytestmark = pytest.mark.slow

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def run_benchmark(script, *arguments):
    command = [sys.executable, "-Xutf8", BENCHMARKS / script, *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_frame_tagging_with_and_without_the_verb_lists():
    write(
        "data/frames/gold.tsv",
        "id\tverb\tscf\talso\tleft\tnode\tright\n"
        "1\tfind\t24\t\tShe \tfound\t a coin.\n"
        "2\tsleep\t87\t22\tThe baby \tslept\t.\n"
        "3\tchase\t22\t\tThe cat \tchased\t a moth.\n",  # labelled wrongly
    )
    printed = run_benchmark("frames.py", "data", "unlisted")  # this runs `tagging` too
    assert "named in a hand-made list:\nnamed in a derived list: find\n" in printed
    assert printed.count("all 66.7% of 3; development 100.0%; the rest 50.0% of 2") == 2


def test_frames_against_a_treebank_and_against_entries():
    sentence = "1\tShe\tshe\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n2\tslept\tsleep\tVERB\tVBD\t_\t0\troot\t_\t_\n\n"
    write("data/treebank/en_ewt-ud-dev.conllu", sentence * 51)
    write("data/verbs/entries/stir.tsv", "number\tpattern\n1\t[Human] stir [Food] [into Food]\n")
    lines = ["1\tI <stir> it."] * 100  # these are skipped, as development lines
    lines += ["1\tShe <stirred> sugar into the tea.", "x\tIt caused a great <stir>."]
    write("data/verbs/concordances/stir.tsv", "label\tsentence\n" + "\n".join(lines))

    printed = run_benchmark("frames.py", "data", "treebank", "uses", "prepositions")

    assert printed.count("all 100.0% of 51; development 100.0%; the rest 100.0% of 1") == 2
    assert "precision 100.0%, recall 100.0%, F 1.00" in printed
    assert "agreement on 100.0% of 1 phrases" in printed


def test_verb_classification_and_clustering():
    """Two of the thesis's classes, which differ in their frames."""
    templates = {
        "9.1": ("They {} the cup into a box.\n", ["put", "place", "stash"]),
        "10.1": ("We {} him from the club.\n", ["remove", "eject", "evict"]),
    }
    corpus = ""
    classes = "verb\tclass\n"
    for label, (template, verbs) in templates.items():
        for verb in verbs:
            corpus += template.format(verb) * 20
            classes += f"{verb}\t{label}\n"
    write("data/levin/sentences.txt.gz", gzip.compress(corpus.encode()))
    write("data/levin/classes.tsv", classes)

    printed = run_benchmark("verbs.py", "data", "thesis", "clusters")

    assert re.search(r"3 auto, loo \(6 verbs, 2 classes, 0 unlisted\): 100\.0%", printed)
    assert "full spectral: 100.0% ± 0.0%" in printed
    assert "vectors spectral: 100.0% ± 0.0%" in printed


def test_the_two_verb_sets_share_no_class():
    lexicon = FrameLexicon()
    for number, size in (("201", 8), ("202", 7), ("203", 6), ("204", 3)):
        verbs = [f"verb{number}{letter}" for letter in "abcdefgh"[:size]]
        for verb in verbs:
            lexicon.verbs[verb].uses = 20
        members = "".join(f'<MEMBER name="{verb}"/>' for verb in verbs)
        xml = f'<VNCLASS ID="class-{number}"><MEMBERS>{members}</MEMBERS></VNCLASS>'
        write(f"verbnet/{number}.xml", xml)
    lexicon.save("lexicon.json")

    run_benchmark("verb_sets.py", "lexicon.json", "verbnet", ".")

    assert {row["class"] for row in rows_of("second.tsv")} == {"201", "203"}
    assert {row["class"] for row in rows_of("development.tsv")} == {"202"}
