"""Which verbs a lexicon has enough evidence for. Each function tells the user of those that it lacks."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cpa.frames.lexicon import FrameLexicon
from cpa.frames.lookup import find_base_form, find_verb
from cpa.support.errors import CpaError, some
from cpa.support.progress import log
from cpa.verb_classes.classes import VerbClasses

LEAST_USES = 20  # a verb with fewer is not classified, or learnt from without a class
_THIN_EVIDENCE = 100  # uses; the thesis asked for this many of each verb
_LEAST_CLASS_SIZE = 2  # one verb to test, and one to learn from


@dataclass(frozen=True, slots=True)
class ListedVerbs:
    """The verbs that a classification lists, divided into those that can be learnt from and the rest."""

    class_of: dict[str, str]  # the label of each usable verb, which is spelt as in the lexicon
    left_out: dict[str, list[str]]  # the other verbs, by the reason why


def listed_in_lexicon(
    lexicon: FrameLexicon, classes: VerbClasses, least_uses: int = 0
) -> ListedVerbs:
    """The listed verbs that the lexicon has, and that have one class, shared with another verb."""
    class_of: dict[str, str] = {}
    left_out: dict[str, list[str]] = defaultdict(list)
    for verb, labels in classes.of_verb.items():
        spelling = find_verb(lexicon, verb)
        if spelling is None or not lexicon.verbs[spelling].counts["frames"]:
            left_out["not in the lexicon"].append(verb)
        elif len(labels) > 1:
            left_out["in several classes"].append(verb)
        elif lexicon.verbs[spelling].uses < least_uses:
            left_out[f"under {least_uses} uses"].append(verb)
        else:
            class_of[spelling] = labels[0]

    class_sizes = Counter(class_of.values())
    for verb, label in list(class_of.items()):
        if class_sizes[label] < _LEAST_CLASS_SIZE:
            left_out["alone in their class"].append(verb)
            del class_of[verb]

    for reason, verbs in left_out.items():
        log.warning(f"Left out, {reason}: {some(verbs, 12)}.")
    if len(set(class_of.values())) < 2:
        raise CpaError(
            "fewer than two classes have two verbs in the lexicon",
            "Check --classes, or use a larger corpus.",
        )
    return ListedVerbs(class_of, dict(left_out))


def class_labels(lexicon: FrameLexicon, classes: VerbClasses, verbs: Sequence[str]) -> list[str]:
    """The labels of each verb's classes, joined by spaces, however the classes spell the verb."""
    labels_by_spelling: dict[str | None, list[str]] = defaultdict(list)
    for verb, labels in classes.of_verb.items():
        labels_by_spelling[find_verb(lexicon, verb)] += labels
    joined = [" ".join(dict.fromkeys(labels_by_spelling[verb])) for verb in verbs]
    if unlabelled := joined.count(""):
        log.info(f"{unlabelled:,} of the {len(verbs):,} verbs have no class, and so no label.")
    return joined


def thinly_attested(lexicon: FrameLexicon, verbs: Iterable[str]) -> dict[str, int]:
    """The verbs that have fewer uses than the thesis asked for, each with its uses."""
    uses = {verb: lexicon.verbs[verb].uses for verb in verbs}
    thin = {verb: count for verb, count in uses.items() if count < _THIN_EVIDENCE}
    if thin:
        named = [f"{verb} ({count})" for verb, count in thin.items()]
        log.warning(f"Scored on under {_THIN_EVIDENCE} uses: {some(named, 20)}.")
    return thin


def split_off_rare(
    lexicon: FrameLexicon, verbs: Iterable[str], min_uses: int | None
) -> tuple[list[str], dict[str, int]]:
    """The verbs with enough uses to be classified, and the others with their uses."""
    least_uses = LEAST_USES if min_uses is None else max(1, min_uses)
    uses = {verb: lexicon.verbs[verb].uses if verb in lexicon.verbs else 0 for verb in verbs}
    too_rare = {verb: count for verb, count in uses.items() if count < least_uses}
    if too_rare:
        log.warning(f"Too little evidence (under {least_uses} uses) for {some(too_rare, 20)}.")
    for word in too_rare:
        if word in lexicon.verbs:
            continue
        if base := find_base_form(lexicon, word):
            log.info(f"Verbs go by their base form: for '{word}', try '{base}'.")
    return [verb for verb in uses if verb not in too_rare], too_rare
