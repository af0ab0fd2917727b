"""Finding the forms of many verbs in a text, in a time that does not grow with their number."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from cpa.semantics.words.verbs import verb_forms

_WORD = re.compile(r"[^\W_]+")


class FormIndex:
    def __init__(self, verbs: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for verb in verbs:
            for form in sorted(verb_forms(verb), key=lambda form: (-len(form), form)):
                self._by_first_word[_WORD.findall(form)[0]].append((verb, form))
        self._first_words = frozenset(self._by_first_word)

    def may_be_in(self, text: str) -> bool:
        return not self._first_words.isdisjoint(_WORD.findall(text.lower()))

    def find(self, text: str) -> list[tuple[str, int, int]]:
        """Each form's verb, start and end. A form of two verbs, such as `found`, comes twice."""
        found: dict[tuple[str, int], int] = {}
        for word in _WORD.finditer(text) if self.may_be_in(text) else ():
            for verb, form in self._by_first_word.get(word[0].lower(), ()):
                start, end = word.start(), word.start() + len(form)
                if text[start:end].lower() == form and not text[end : end + 1].isalnum():
                    found.setdefault((verb, start), end)
        return [(verb, start, end) for (verb, start), end in found.items()]
