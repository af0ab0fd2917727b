"""Finding a verb's objects, also where the parser gave one another label or another head."""

from __future__ import annotations

from cpa.semantics.words.lists import is_preposition, word_list
from cpa.semantics.words.verbs import is_mostly_transitive
from cpa.syntax.phrases import is_temporal_modifier, is_time, noun_starting_at
from cpa.syntax.repair.relatives import resolve_relative
from cpa.syntax.tree import SUBJECTS, Tree

_NOMINAL_TAGS = ("NN", "PRP", "CD", "DT", "WP")
_TRUSTED_LABELS = ("attr", "oprd", "pobj", "dative", "npadvmod")  # seldom given to an object


def direct_objects(tree: Tree, verb: int) -> list[int]:
    """What the parser calls direct objects, without past forms, adverbs and time phrases."""
    objects = []
    for token in tree.children(verb, "dobj"):
        is_noun = not tree.tags[token].startswith(("VBD", "VBN", "RB"))
        if is_noun and not is_temporal_modifier(tree, token):
            objects.append(resolve_relative(tree, verb, token))
    return objects


def indirect_objects(tree: Tree, verb: int) -> list[int]:
    """What the parser calls datives, without the prepositions `to` and `for`."""
    datives = tree.children(verb, "dative")
    return [token for token in datives if not is_preposition(tree.lower[token])]


def is_afterthought(tree: Tree, first: int, second: int) -> bool:
    """Whether a second object only adds to the first: `launched a flight: a short one`."""
    before = tree.first(second) - 1
    if tree.tag(before) == "``":
        before -= 1
    return tree.tags[first] in ("NN", "NNS") and tree.tag(before) in (",", ":")


def is_split_compound(tree: Tree, first: int, second: int) -> bool:
    """Whether two objects are one, as in `a public relations offensive`: `a` needs a singular."""
    opener = tree.first(first)
    is_counted = any(  # "gave a few friends advice", "gave a hundred people work"
        tree.tags[token] == "CD" or tree.lower[token] in word_list("transparent_nouns")
        for token in range(opener, first)
    )
    return (
        tree.lower[opener] in ("a", "an")
        and tree.tags[first] in ("NNS", "NNPS")
        and tree.first(second) == first + 1
        and not is_counted
        and not tree.children(first, "poss")
        and not tree.children(second, "det", "poss")
    )


def misparsed_object(tree: Tree, verb: int, lemma: str) -> int | None:
    """The object of a verb to which the parser gave none, if the sentence has one after all."""
    following = _following_object(tree, verb, lemma)
    if following is not None:
        return following
    if not is_mostly_transitive(lemma):
        return None
    fronted = _fronted_object(tree, verb)
    if fronted is not None:
        return fronted
    return _shared_object(tree, verb)


def _following_object(tree: Tree, verb: int, lemma: str) -> int | None:
    """A noun phrase right after the verb, or after its particle, that the parser misplaced."""
    start = verb + 1
    if tree.word(start) in word_list("firm_particles"):
        start += 1
    if tree.tag(start) == "``":
        start += 1
    noun = noun_starting_at(tree, start)
    if noun is None or is_time(tree, noun):
        return None
    if not tree.tags[verb].startswith("VB"):  # the verb was mistagged, so nothing hangs on it
        return noun
    label = tree.labels[noun]
    head = tree.heads[noun]
    # It may be an inverted subject, or the subject of a clause that the verb governs.
    is_subject = label in SUBJECTS and (head == verb or tree.heads[head] == verb)
    if is_subject or label in _TRUSTED_LABELS or not is_mostly_transitive(lemma):
        return None
    return noun


def _fronted_object(tree: Tree, verb: int) -> int | None:
    """A noun before the subject: `That book I hated`, `That offer, the board rejected`."""
    subjects = tree.children(verb, "nsubj")
    if not subjects:
        return None
    subject_start = tree.first(subjects[-1])
    is_set_off = tree.word(subject_start - 1) == ","
    for child in tree.children(verb, "npadvmod", "dep", "nsubj"):
        is_fronted_noun = child < subject_start and tree.tags[child].startswith(_NOMINAL_TAGS)
        if is_fronted_noun and not is_time(tree, child):
            # Before a comma, a bare noun or a name is likelier the person addressed.
            is_topic = tree.labels[child] != "npadvmod" and tree.children(child, "det")
            if is_topic or not is_set_off:
                return child
    return None


def _shared_object(tree: Tree, verb: int) -> int | None:
    """The object in `caught and threw the ball`: the verbs are neighbours, and it follows both."""
    conjuncts = tree.children(verb, "conj")
    if tree.labels[verb] == "conj":
        conjuncts.append(tree.heads[verb])
    for conjunct in conjuncts:
        first, second = sorted((verb, conjunct))
        are_neighbours = all(tag in ("CC", ",") for tag in tree.tags[first + 1 : second])
        objects = [token for token in tree.children(conjunct, "dobj") if token > second]
        if are_neighbours and objects and not tree.children(second, *SUBJECTS):
            return objects[0]
    return None
