"""Finding the forms of many verbs in a text, in a time that does not grow with their number."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from cpa.semantics.words.verbs import verb_forms

_WORD = re.compile(r"[^\W_]+")  # a run of letters and digits


class FormIndex:
    """An index of every form of some verbs.

    A form may be several words, as `double-checked` is, so it is indexed by its first word.
    """

    def __init__(self, verbs: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for verb in verbs:
            longest_first = sorted(verb_forms(verb), key=lambda form: (-len(form), form))
            for form in longest_first:
                first_word = _WORD.findall(form)[0]
                self._by_first_word[first_word].append((verb, form))
        self._first_words = frozenset(self._by_first_word)

    def may_be_in(self, text: str) -> bool:
        """Whether the text has the first word of any form. This is much quicker than `find`."""
        return not self._first_words.isdisjoint(_WORD.findall(text.lower()))

    def find(self, text: str) -> list[tuple[str, int, int]]:
        """The verb, start and end of each form in a text.

        A form of two verbs, such as `found`, comes twice.
        """
        if not self.may_be_in(text):
            return []
        ends: dict[tuple[str, int], int] = {}
        for word in _WORD.finditer(text):
            for verb, form in self._by_first_word.get(word[0].lower(), ()):
                start = word.start()
                end = start + len(form)
                if text[start:end].lower() == form and not text[end : end + 1].isalnum():
                    ends.setdefault((verb, start), end)  # the longest form wins
        return [(verb, start, end) for (verb, start), end in ends.items()]
