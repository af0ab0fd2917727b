"""Lists of patterns that have no numbers."""

import pytest
from conftest import write

import cpa

PATTERNS = ["[[Human]] bend [[Artifact]]", "[Plant] bend [{over}]", "[[Human]] be bent {on ING}"]
MEANINGS = ["[[Human]] bends [[Artifact]] by force", "[Plant] leans", "[[Human]] is determined"]


@pytest.mark.parametrize("title", ["", "Patterns of bend\n\n"])
@pytest.mark.parametrize(
    "shape", ["{p}\n", "- {p}\n", "•\t{p}\n", "* `{p}`\n", "a) {p}\n", "{p}\n\n",
              "{p}\n{m}\n", "- {p}\n  - {m}\n", "- {p}\nImplicature: {m}\n"],
)  # fmt: skip
def test_patterns_are_numbered_in_order(title, shape):
    text = "".join(shape.format(p=p, m=m) for p, m in zip(PATTERNS, MEANINGS, strict=True))
    assert cpa.convert(write("list.txt", title + text), "out.tsv") == 3
    entry = cpa.read_entry("out.tsv")
    assert (entry.verb, entry.numbers) == ("bend", ("1", "2", "3"))
    assert [row.text for row in entry.rows] == PATTERNS
    assert [row.implicature for row in entry.rows] == (MEANINGS if "{m}" in shape else [""] * 3)


def test_a_title_may_start_with_a_number():
    entry = cpa.read_entry(write("list.txt", "\n".join(["3 patterns", *PATTERNS])))
    assert [row.text for row in entry.rows] == PATTERNS


def test_a_list_for_another_verb_is_refused():
    with pytest.raises(cpa.CpaError, match="the patterns are for 'bend', not 'fold'"):
        cpa.read_entry(write("list.txt", "\n".join(PATTERNS)), "fold")


@pytest.mark.parametrize(
    "shape", ["{p} – {m}", "- {p} - {m}", "• {p} → {m}", "- **{p}**: {m}", "* `{p}` — {m}"]
)
def test_an_implicature_may_stand_beside_its_pattern(shape):
    patterns = [*PATTERNS, "Idiom: [[Human]] bend {the rules} [comment: or - less often - laws]"]
    meanings = [*MEANINGS, "cheats: a little"]
    lines = [shape.format(p=p, m=m) for p, m in zip(patterns, meanings, strict=True)]
    assert cpa.convert(write("list.txt", "\n".join(lines)), "out.tsv") == 4
    rows = cpa.read_entry("out.tsv").rows
    assert [row.text for row in rows] == patterns
    assert [row.implicature for row in rows] == meanings


@pytest.mark.parametrize("bullet", ["", "• "])
@pytest.mark.parametrize("pattern", ["it pour {with rain}", "there pour {out} [[Liquid]]"])
def test_a_pattern_with_a_dummy_subject_is_no_implicature(bullet, pattern):
    patterns = ["[[Human]] pour [[Liquid]]", pattern, "[[Liquid]] pour [NO OBJ]"]
    entry = cpa.read_entry(write("list.txt", "\n".join(bullet + each for each in patterns)))
    assert [row.text for row in entry.rows] == patterns


def test_lines_with_a_column_of_lists_are_no_list_of_patterns():
    rows = """id,text,label,Comments\n1,She bent it.,1,[]\n2,It bends.,2,['odd']\n"""
    assert cpa.convert(write("doccano.csv", rows), "out.tsv", "bend") == 2
    assert [line.label for line in cpa.read_lines("out.tsv")] == ["1", "2"]
