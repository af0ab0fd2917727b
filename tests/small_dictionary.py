"""A workspace of one verb, for the tests of publishing. What is marked SECRET must stay in it."""

import json
from pathlib import Path

from conftest import write

import cpa

ENTRY = (
    "number\tpattern\timplicature\tremark\n"
    "1\t[[Human]] stir [[Food]]\t[[Human]] mixes [[Food]] with a spoon\tSECRET remark\n"
    "2\tpv [phrasal verb] [[Human]] stir {up} [[Eventuality]]\t[[Human]] causes trouble\t\n"
    "3\t[[Human]] stir [NO OBJ]\t[[Human]] moves a little\t\n"
)
# Each line's label and sentence, under its id.
LINES = {
    "good": ("1", "The cook <stirred> the soup with a wooden spoon."),
    "twin": ("1", "The cook <stirred> the soup with a wooden spoon!"),
    "other": ("1", "My father <stirs> his porridge slowly every morning."),
    "third": ("1", "A waiter was <stirring> the sauce in a large pan."),
    "pronoun": ("1", "However, they <stirred> it."),
    "fragment": ("1", "and <stirred> the stew (see Table"),
    "rare": ("1", "Zbigniew <stirred> the mucilaginous bouillabaisse lugubriously."),
    "figure": ("1.f", "The minister <stirred> the political soup again today."),
    "trouble": ("2", "The students <stirred> up trouble in the town."),
    "none": ("u", "The music <stirred> the SECRET crowd deeply."),
    "noun": ("x", "The news caused a SECRET <stir> in the town."),
}


def write_stir(lines=LINES, entry=ENTRY):
    write("entries/stir.tsv", entry)
    rows = [
        f"{line_id}\t{label}\t{text}\tSECRET source\n" for line_id, (label, text) in lines.items()
    ]
    write("concordances/stir.tsv", "id\tlabel\tsentence\tsource\n" + "".join(rows))


def unmarked(sentence):
    return sentence.replace("<", "").replace(">", "")


def text_of(line_id):
    _label, sentence = LINES[line_id]
    return unmarked(sentence)


def published_senses(**options):
    """Publishes `out.json` in DMLex, and returns the verb's senses."""
    cpa.publish("out.json", **options)
    return json.loads(Path("out.json").read_bytes())["entries"][0]["senses"]


def published_examples(**options):
    """The texts of each sense's examples."""
    return [
        [example["text"] for example in sense["examples"]] for sense in published_senses(**options)
    ]
