"""Reading a WordNet 3.0 database folder with NLTK.

On Debian, `apt-get install wordnet-base wordnet-sense-index` puts one in `/usr/share/wordnet`.
"""

from __future__ import annotations

import shutil
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import nltk
from nltk.corpus.reader import WordNetCorpusReader
from nltk.corpus.reader.wordnet import Synset

# The numbers of WordNet's sentence frames in which the verb has an object.
OBJECT_FRAMES = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}
_LEXICOGRAPHER_FILES = 45


@contextmanager
def open_wordnet(source: Path) -> Iterator[WordNetCorpusReader]:
    """NLTK's reader for the database in a folder.

    It reads a temporary copy, since NLTK reads only below `nltk.data.path`, and wants a `lexnames`
    file that Debian lacks. Nothing here uses the names in that file.
    """
    # NLTK never closes the files that it has read, so Windows refuses to remove them.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch) / "corpora" / "wordnet"
        shutil.copytree(source, folder)
        names = (f"{number:02}\tfile{number}\t0\n" for number in range(_LEXICOGRAPHER_FILES))
        (folder / "lexnames").write_text("".join(names))
        nltk.data.path.insert(0, scratch)
        with warnings.catch_warnings(action="ignore"):  # that there are no other languages
            reader = WordNetCorpusReader(str(folder), None)
        yield reader


def synset_of_sense(synsets: Sequence[Synset]) -> dict[str, int]:
    """For the sense key of each of the synsets' lemmas, the position of its synset."""
    positions = {}
    for position, synset in enumerate(synsets):
        for lemma in synset.lemmas():
            positions[lemma.key()] = position
    return positions


def is_noun_sense(key: str) -> bool:
    """Whether a sense key, such as `ball%1:06:01::`, is a noun's."""
    return "%1" in key


def is_verb_sense(key: str) -> bool:
    """Whether a sense key, such as `throw%2:35:00::`, is a verb's."""
    return "%2" in key
