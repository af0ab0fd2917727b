"""Telling which verb a concordance file is for, when the user has not said."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from cpa.corpus.hits import PASTED_HIT, WORD, Hit, form_finder, split_at_mark
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import verb_bases

_SHARE_WITH_VERB = 0.8  # more of a file's lines than this must hold its verb
_UNLIKELY_HEADWORDS = ("auxiliaries", "modals", "prepositions", "particles")  # word lists


def shared_verb(hits: Iterable[Hit], path: Path | None = None) -> str | None:
    """The verb that nearly all the hits have a form of, if there is one.

    The first word in the name of the file is tried first, and then the verb that is most often
    marked. Where nothing is marked, there must be only one such verb.
    """
    sample = [split_at_mark(hit) for hit in hits if not hit.fault]
    texts = [hit.left if hit.node is None else hit.node for hit in sample]
    enough = _SHARE_WITH_VERB * len(texts)
    marked = _count_verbs([hit.node or " ".join(PASTED_HIT.findall(hit.left)) for hit in sample])

    likely = [verb_in_name(path)] if path else []
    likely += [verb for verb, _ in marked.most_common(1)]
    for verb in filter(None, likely):
        if sum(1 for text in texts if form_finder(verb).search(text)) > enough:
            return verb
    if marked or len(set(texts)) < 2:
        return None
    everywhere = {verb for verb, count in _count_verbs(texts).items() if count > enough}
    candidates = everywhere - word_list(*_UNLIKELY_HEADWORDS)
    return candidates.pop() if len(candidates) == 1 else None


def verb_in_name(path: Path) -> str:
    """The first word in the name of a file, which may be its verb; empty if there is none."""
    word = re.search(r"[a-z]{2,}", path.stem.lower())
    return word[0] if word else ""


def _count_verbs(texts: Sequence[str]) -> Counter[str]:
    """For each verb, how many of the texts have a form of it."""
    counts: Counter[str] = Counter()
    for text in texts:
        verbs: list[str] = []
        for word in WORD.findall(text):
            verbs += verb_bases(word)
        for verb in dict.fromkeys(verbs):  # in order, since the first of equal counts wins
            counts[verb] += 1
    return counts
