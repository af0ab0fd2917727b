"""The workspace's list of words that keep a line from being an example of any verb."""

from __future__ import annotations

from cpa.good_examples.barred_words import BarredWords
from cpa.io.files import read_text
from cpa.workspace.files.merge_conflicts import require_merged
from cpa.workspace.files.transaction import Rewrite, content
from cpa.workspace.folder import BARRED_WORDS, Workspace


def barred_words(workspace: Workspace) -> BarredWords:
    """The list, which is empty if the workspace has no such file."""
    return BarredWords(barred_words_text(workspace))


def barred_words_text(workspace: Workspace) -> str:
    """The list as it is written, with its comments."""
    path = workspace.root / BARRED_WORDS
    data = content(path)
    if not data:
        return ""
    require_merged(path, data, is_table=False)
    return "\n".join(read_text(path).splitlines()).strip()


def barred_words_rewrite(workspace: Workspace, text: str) -> Rewrite:
    """The file with another list. An empty list has no file."""
    path = workspace.root / BARRED_WORDS
    return Rewrite(path, content(path), f"{text.strip()}\n".encode() if text.strip() else None)
