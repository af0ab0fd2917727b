"""Finding the subject and the objects, also where the sentence has moved or left them out."""

from __future__ import annotations

from cpa.semantics.words.lists import is_preposition, word_list
from cpa.semantics.words.verbs import is_mostly_transitive
from cpa.syntax.phrases import is_relative_pronoun, is_temporal_modifier, is_time, noun_after
from cpa.syntax.repair.voice import first_conjunct
from cpa.syntax.tree import SUBJECTS, Tree

_ADVERBIAL_NOUNS = {"way", "reason", "place", "manner"}
_NOMINAL = ("NN", "PRP", "CD", "DT", "WP")


def antecedent_of(tree: Tree, verb: int) -> int | None:
    """The noun whose relative clause holds this verb, also through `and` and infinitives."""
    while tree.labels[verb] == "xcomp" or first_conjunct(tree, verb) is not None:
        if tree.heads[verb] == verb:
            break
        verb = tree.heads[verb]
    return tree.heads[verb] if tree.labels[verb] == "relcl" else None


def resolved(tree: Tree, verb: int, token: int) -> int:
    """The antecedent in place of `who`, `which` or `that`."""
    if token < verb and is_relative_pronoun(tree, token):
        antecedent = antecedent_of(tree, verb)
        return token if antecedent is None else antecedent
    return token


def surface_subject(tree: Tree, verb: int) -> tuple[int | None, bool]:
    """The token that the verb is said of, and whether it had to be inferred."""
    inferred = False
    while True:
        if own := tree.children(verb, *SUBJECTS):
            # Of two subjects, the first is a fronted object.
            nearest = [token for token in own if token < verb][-1:] or own
            return resolved(tree, verb, nearest[0]), inferred
        head, label = tree.heads[verb], tree.labels[verb]
        if head == verb:
            return None, False
        if label in ("acl", "relcl"):
            is_infinitive = any(tree.lower[aux] == "to" for aux in tree.children(verb, "aux"))
            if is_infinitive and not tree.children(verb, "auxpass"):
                return None, False
            return head, inferred
        if label in ("xcomp", "oprd", "ccomp") or (
            label == "advcl" and tree.word(verb - 1) == "to"
        ):
            objects = [token for token in tree.children(head, "dobj") if token < verb]
            promises = tree.lemmas[head] in word_list("subject_control_with_object")
            if objects and not promises and label != "advcl":
                return resolved(tree, head, objects[-1]), inferred
        if label == "pcomp":
            governor = tree.heads[head]
            objects = tree.children(governor, "dobj")
            if objects and tree.lower[head] in ("from", "into", "of", "for"):
                return objects[0], True
            head = governor
        elif label not in ("conj", "xcomp", "advcl", "acomp", "oprd", "dep", "ccomp"):
            return None, False
        if head == verb or not tree.tags[head].startswith(("VB", "JJ", "MD")):
            return None, False
        inferred |= label in ("advcl", "pcomp", "dep", "ccomp")
        verb = head


def presented(tree: Tree, verb: int, lemma: str) -> int | None:
    """The subject that `there` has displaced: `there remain three questions`."""
    opener = verb
    while tree.labels[opener] == "xcomp" and tree.heads[opener] != opener:
        opener = tree.heads[opener]
    if tree.children(opener, "expl") and not tree.children(verb, *SUBJECTS):
        labels = ("attr",) if is_mostly_transitive(lemma) else ("attr", "dobj")
        return next((noun for noun in tree.children(verb, *labels) if noun > verb), None)
    return None


def is_said_of_its_object(tree: Tree, verb: int) -> bool:
    """Whether this is the infinitive of `the gate is hard to open`."""
    adjective = verb - 2
    return (
        tree.word(adjective) in word_list("tough_adjectives")
        and tree.word(verb - 1) == "to"
        and tree.labels[adjective] in ("acomp", "oprd", "conj")
        and not tree.children(verb, "dobj", "ccomp", "xcomp", "acomp", "attr")
    )


def is_clausal_subject(tree: Tree, token: int) -> bool:
    is_clause = tree.labels[token] == "csubj" or bool(tree.children(token, "mark"))
    return is_clause and tree.tags[token].startswith("VB")


def direct_objects(tree: Tree, verb: int) -> list[int]:
    found = tree.children(verb, "dobj")
    nouns = (token for token in found if not tree.tags[token].startswith(("VBD", "VBN", "RB")))
    return [resolved(tree, verb, token) for token in nouns if not is_temporal_modifier(tree, token)]


def indirect_objects(tree: Tree, verb: int) -> list[int]:
    return [
        token for token in tree.children(verb, "dative") if not is_preposition(tree.lower[token])
    ]


def relative_gap(tree: Tree, verb: int) -> int | None:
    """The antecedent, if nothing in its clause stands for it: `the ball (that) she threw`."""
    noun, top = antecedent_of(tree, verb), verb
    if noun is None:
        is_infinitive = tree.labels[verb] == "acl" and tree.word(verb - 1) == "to"
        return None if not is_infinitive or tree.word(verb + 1) else tree.heads[verb]
    if is_time(tree, noun) or tree.lemmas[noun] in _ADVERBIAL_NOUNS:
        return None
    while tree.labels[top] != "relcl":
        top = tree.heads[top]
    opener = tree.first(top)
    subjects = tree.children(top, *SUBJECTS)
    if tree.tags[opener] in ("WRB", "WP$") or tree.labels[opener] == "prep":
        return None
    if len(subjects) == 1 and tree.tags[tree.first(subjects[0])] in ("WDT", "WP", "WP$"):
        return None
    return noun if subjects or tree.lower[opener] == "to" else None


def recovered_object(tree: Tree, verb: int, lemma: str) -> int | None:
    """An object that the parser gave another label or another head."""
    following = verb + 1 + (tree.word(verb + 1) in word_list("firm_particles"))
    noun = noun_after(tree, following + (tree.tag(following) == "``"))
    if noun is not None and not is_time(tree, noun):
        is_mistagged = not tree.tags[verb].startswith("VB")
        label, head = tree.labels[noun], tree.heads[noun]
        is_subject = label in SUBJECTS and (head == verb or tree.heads[head] == verb)
        is_loose = label not in ("attr", "oprd", "pobj", "dative", "npadvmod") and not is_subject
        if is_mistagged or (is_loose and is_mostly_transitive(lemma)):
            return noun
    if not is_mostly_transitive(lemma):
        return None
    subjects = tree.children(verb, "nsubj")
    for child in tree.children(verb, "npadvmod", "dep", "nsubj"):
        is_fronted = subjects and child < tree.first(subjects[-1])
        if is_fronted and tree.tags[child].startswith(_NOMINAL) and not is_time(tree, child):
            # Before a comma, a bare noun or a name is likelier the person addressed.
            is_set_off = tree.word(tree.first(subjects[-1]) - 1) == ","
            is_topic = tree.labels[child] != "npadvmod" and tree.children(child, "det")
            if is_topic or not is_set_off:
                return child
    return _shared_object(tree, verb)


def _shared_object(tree: Tree, verb: int) -> int | None:
    """The object in `caught and threw the ball`: the verbs touch, and it follows both."""
    partners = tree.children(verb, "conj")
    partners += [tree.heads[verb]] * (tree.labels[verb] == "conj")
    for partner in partners:
        first, second = sorted((verb, partner))
        touching = all(tree.tags[between] in ("CC", ",") for between in range(first + 1, second))
        objects = [token for token in tree.children(partner, "dobj") if token > second]
        if touching and objects and not tree.children(second, *SUBJECTS):
            return objects[0]
    return None
