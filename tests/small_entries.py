"""The entries and lines that the tests of coverage and of the checks share."""

from conftest import EXAMPLE_ENTRY, example_lines, write, write_example_lines

import cpa

BOIL_ENTRY = """number\tpattern
1\t[[Human]] boil [[Liquid | Food]]
2\t[[Human]] boil {kettle | pot}
3\t[[Human]] boil [NO OBJ] {with [[Emotion]]}
"""
BOIL_LINES = """label\tsentence\tsource
1\tShe boiled the milk.\tbooks
1\tWe boiled some water.\tbooks
2\tHe boiled the kettle.\tbooks
1\tHe boiled the shirts.\tweb
u\tThe argument boils down to money.\tweb
x\tBring it to the boil.\tweb
"""
THROW_LINE_COUNT = 310


def write_boil(entry=BOIL_ENTRY, lines=BOIL_LINES):
    write("entries/boil.tsv", entry)
    write("concordances/boil.tsv", lines)


def write_unlabelled_throw_lines():
    """Writes the example's lines without their labels, and returns their path."""
    return write_example_lines("concordances/throw.tsv", 0, THROW_LINE_COUNT, lambda line: "")


def write_unlabelled_throw(without=()):
    """Writes the example with no labels, less some patterns, and returns the path of its lines."""
    cpa.init(".", example=True)
    rows = EXAMPLE_ENTRY.read_text().splitlines(keepends=True)
    write("entries/throw.tsv", "".join(row for row in rows if row.split("\t")[0] not in without))
    return write_unlabelled_throw_lines()


def true_throw_patterns():
    """The pattern of each line of the example, by its id."""
    return {line.id: line.label.partition(".")[0] for line in example_lines()}
