"""Messages call a line by a short id, or else by its words."""

from dataclasses import replace

import pytest
from conftest import line_of

from cpa.corpus.line_names import line_name, line_names


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("She <stirs> it.", "“She stirs it.”"),
        ("Last night the cook <stirred> it with a long spoon.", "“…night the cook stirred it with a long…”"),
        ("Antidisestablishmentarianism <stirs> antidisestablishmentarians.", "“…stirs…”"),
    ],
)  # fmt: skip
def test_a_hash_gives_way_to_whole_words(marked, name):
    assert line_name(replace(line_of(marked), id="L0123456789ab")) == name


def test_a_short_id_stays_and_so_does_that_of_a_line_that_is_gone():
    lines = {"258": replace(line_of("She <stirs> it."), id="258")}
    assert line_names(["258", "L0123456789ab"], lines) == "258, L0123456789ab"
