"""WordNet's sentence frames for verbs, and how often its words were tagged in each word class."""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path

from cpa.semantics.words.verbs import usual_spelling

_WORD_CLASSES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}  # by the digit in a sense key
_FIELDS_OF_A_POINTER = 4


class WordNetFrames:
    """The sentence frames of a WordNet 3.0 database folder, weighted by the frequency of senses."""

    def __init__(self, folder: Path) -> None:
        self._uses_of_sense = Counter[str]()
        self._uses_by_class: dict[str, Counter[str]] = defaultdict(Counter)
        for line in (folder / "cntlist.rev").read_text(encoding="utf-8").splitlines():
            key, _, uses = line.split()
            word, _, place = key.partition("%")
            self._uses_of_sense[key] = int(uses)
            self._uses_by_class[word][_WORD_CLASSES[place[0]]] += int(uses)
        self._uses = Counter[str]()
        self._uses_with_frame: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
        for line in (folder / "data.verb").read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):  # as the lines of the licence do
                self._add_synset(line.partition(" | ")[0].split())

    def word_class(self, word: str) -> str:
        """A word's commonest part of speech: `n`, `v`, `a` or `r`, or nothing if it is unknown."""
        if word in self._uses_by_class:
            return self._uses_by_class[word].most_common(1)[0][0]
        singular = self._uses_by_class.get(word.removesuffix("s"), ())
        return "n" if "n" in singular else ""

    def verbs_with(self, frame: int, least_share: float = 0.0, field: str = "") -> set[str]:
        """The verbs that have a sentence frame, in senses with at least this share of their uses.

        With `field`, the number of a lexicographer's file, only the senses in that file count.
        """
        return {
            verb
            for verb, uses in self._uses_with_frame[frame, field].items()
            if uses >= least_share * self._uses[verb]
        }

    def _add_synset(self, fields: list[str]) -> None:
        """Count a line of `data.verb`, whose layout WordNet's page `wndb` describes."""
        _, lexicographer_file, _, word_count, *rest = fields
        words_end = 2 * int(word_count, 16)
        pointers_end = words_end + 1 + _FIELDS_OF_A_POINTER * int(rest[words_end])
        frame_fields = rest[pointers_end + 1 :]  # `+`, a frame, and a word's number or 0 for all
        frames = list(zip(frame_fields[1::3], frame_fields[2::3], strict=True))
        words = zip(rest[:words_end:2], rest[1:words_end:2], strict=True)
        for number, (word, lexical_id) in enumerate(words, 1):
            key = f"{word}%2:{lexicographer_file}:{int(lexical_id, 16):02}::"
            uses = self._uses_of_sense[key] + 1  # so that a sense that was never tagged counts too
            verb = usual_spelling(word)
            self._uses[verb] += uses
            for frame, word_number in frames:
                if int(word_number, 16) in (0, number):
                    self._uses_with_frame[int(frame), ""][verb] += uses
                    self._uses_with_frame[int(frame), lexicographer_file][verb] += uses
