"""Reading a list of verbs from a file or a VerbNet folder."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from cpa.frames.verbnet import read_verbnet
from cpa.io.files import read_text
from cpa.io.tables.columns import find_column
from cpa.io.tables.reading import find_table
from cpa.semantics.words.lists import word_list
from cpa.support.errors import CpaError, some
from cpa.support.progress import log

VERB_COLUMN_NAMES = ("verb", "verbs", "lemma")
_COMMENT = re.compile(r"#.*")
_WORD = re.compile(r"[^\W\d][\w-]*")
_LAST_TWO_WORDS_OF_ITEM = re.compile(r"\b([^\W\d][\w-]*) (\w+) *(?:$|[,;])", re.MULTILINE)


def read_verb_list(path: Path) -> list[str]:
    """The verbs of a VerbNet folder, a table with a `verb` column, or a file of plain words, sorted."""
    verbs = []
    if path.is_dir():
        # VerbNet joins the words of a phrasal verb with an underscore.
        verbs = [member.verb for member in read_verbnet(path) if "_" not in member.verb]
    elif table := find_table(path, _has_verb_column):
        for _, row in table.records({"verb": VERB_COLUMN_NAMES}):
            verbs += re.findall(r"[\w-]+", row["verb"])
    else:
        verbs = _verbs_in_text(read_text(path))
    if not verbs:
        raise CpaError("no verbs found", "List them one to a line.", path)
    return sorted({verb.lower() for verb in verbs})


def _has_verb_column(header: Sequence[str]) -> bool:
    return find_column(header, VERB_COLUMN_NAMES) is not None


def _verbs_in_text(text: str) -> list[str]:
    """The words of a plain list, without its comments or the particles of its phrasal verbs."""
    text = _COMMENT.sub("", text)
    words = Counter(_WORD.findall(text))
    phrasal_verbs = []
    for verb, next_word in _LAST_TWO_WORDS_OF_ITEM.findall(text):
        if next_word in word_list("particles"):
            phrasal_verbs.append(f"{verb} {next_word}")
            words[next_word] -= 1  # it may be listed as a verb too, as "back" can be
    if phrasal_verbs:
        log.info(
            "Particles are counted under their verb, "
            f"so the verb alone stands for {some(phrasal_verbs)}."
        )
    return [word for word, count in words.items() if count > 0]
