"""Finding a verb's subject, also where the sentence has moved it or left it out."""

from __future__ import annotations

from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import is_mostly_transitive
from cpa.syntax.phrases import is_time
from cpa.syntax.repair.relatives import is_ranked, resolve_relative
from cpa.syntax.tree import SUBJECTS, Tree

# With one of these labels, a verb that has no subject shares that of the verb above it.
_SURE_SHARING_LABELS = ("conj", "xcomp", "acomp", "oprd")
_UNSURE_SHARING_LABELS = ("advcl", "pcomp", "dep", "ccomp")
# The verbs whose object is surely the subject of an infinitive after it.
_OBJECT_CONTROLLING_LISTS = ("object_control", "object_raising", "causative")


def surface_subject(tree: Tree, verb: int) -> tuple[int | None, bool]:
    """The token that a verb is said of, and whether that is an inference which may be wrong.

    In a passive, this is the logical object. Where the verb has no subject, the search goes up the
    tree: `She tried to open it`, `She persuaded the guard to open it`.
    """
    inferred = False
    while True:
        if subjects := tree.children(verb, *SUBJECTS):
            subject = _nearest_subject(subjects, verb)
            if _is_addressee(tree, subject, verb):
                return None, False
            return resolve_relative(tree, verb, subject), inferred
        head = tree.heads[verb]
        label = tree.labels[verb]
        if head == verb:
            return None, False
        if label in ("acl", "relcl"):
            if not _is_active_infinitive(tree, verb):
                return head, inferred
            if is_ranked(tree, head) and tree.children(verb, "dobj"):
                return head, inferred
            return None, False  # "a book to read"
        if _is_imperative(tree, verb) or _is_said_of_anyone(tree, verb):
            return None, False
        if label in ("xcomp", "oprd", "ccomp"):
            controller = _controlling_object(tree, verb, head)
            if controller is not None:
                # In "spent the money to get home", the infinitive gives a purpose.
                is_infinitive = _is_active_infinitive(tree, verb)
                controls = tree.lemmas[head].lower() in word_list(*_OBJECT_CONTROLLING_LISTS)
                return controller, inferred or (is_infinitive and not controls)
        if label == "pcomp":
            preposition = head
            head = tree.heads[preposition]
            objects = tree.children(head, "dobj")
            if objects and tree.lower[preposition] in word_list("object_control_prepositions"):
                return objects[0], True
        if label in _UNSURE_SHARING_LABELS:
            inferred = True
        elif label not in _SURE_SHARING_LABELS:
            return None, False
        if head == verb or not tree.tags[head].startswith(("VB", "JJ", "MD")):
            return None, False
        verb = head


def _is_addressee(tree: Tree, noun: int, verb: int) -> bool:
    """Whether what the parser calls a subject is the name in `John, open the door`."""
    is_before_comma = noun == verb - 2 and tree.lower[verb - 1] == ","
    return is_before_comma and tree.tags[verb] == "VB" and not tree.children(verb, "aux")


def _is_imperative(tree: Tree, verb: int) -> bool:
    """Whether a verb without a subject is a command, which shares none with a statement."""
    label = tree.labels[verb]
    if tree.tags[verb] != "VB" or label not in ("conj", "advcl", "ccomp", "dep"):
        return False
    if any(tree.lemmas[token].lower() != "do" for token in tree.children(verb, "aux")):
        return False
    if tree.word(verb - 1) in ("please", "so"):
        return True
    if label == "conj":  # a base form is joined only to another, or to a present tense
        return tree.tags[tree.heads[verb]] in ("VBD", "VBZ")
    return label != "ccomp" or verb < tree.heads[verb]


def _is_said_of_anyone(tree: Tree, verb: int) -> bool:
    """Whether the clause above a non-finite verb has no word for its subject.

    That is so in `it is important to rest`, `the plan is to sell` and `she suggested leaving`.
    """
    if tree.labels[verb] not in ("xcomp", "advcl") or is_tough_construction(tree, verb):
        return False
    governor = tree.heads[verb]
    if tree.tags[governor].startswith("JJ") and tree.labels[governor] == "acomp":
        governor = tree.heads[governor]
    lemma = tree.lemmas[governor].lower()
    if tree.tags[verb] == "VBG":
        has_object = bool(tree.children(governor, "dobj"))
        is_complement = tree.labels[verb] == "xcomp"
        return is_complement and not has_object and lemma in word_list("arbitrary_control")
    subjects = tree.children(governor, "nsubj")
    if not subjects:
        return False
    predicates = tree.children(governor, "acomp", "attr", "oprd")
    if tree.lower[subjects[-1]] != "it":
        noun = tree.lemmas[subjects[-1]].lower()
        names_content = noun in word_list("infinitive_nouns", "content_nouns")
        return names_content and lemma == "be" and not predicates
    if predicates:
        return tree.lower[predicates[0]] not in word_list("raising_adjectives")
    has_person = any(tree.tags[noun] == "PRP" for noun in tree.children(governor, "dobj"))
    return lemma in word_list("extraposing") and not has_person


def _nearest_subject(subjects: list[int], verb: int) -> int:
    """Of two subjects before a verb, the first is really a fronted object."""
    before_verb = [subject for subject in subjects if subject < verb]
    return before_verb[-1] if before_verb else subjects[0]


def _is_active_infinitive(tree: Tree, verb: int) -> bool:
    has_to = any(tree.lower[auxiliary] == "to" for auxiliary in tree.children(verb, "aux"))
    return has_to and not tree.children(verb, "auxpass")


def _controlling_object(tree: Tree, verb: int, governor: int) -> int | None:
    """The governor's object as the verb's subject: `persuaded him to go`, but not `promised`."""
    objects = [
        token
        for token in tree.children(governor, "dobj")
        if token < verb and not is_time(tree, token)  # "spent a week painting it"
    ]
    if objects and tree.lemmas[governor] not in word_list("subject_control_with_object"):
        return resolve_relative(tree, governor, objects[-1])
    return None


def subject_after_there(tree: Tree, verb: int, lemma: str) -> int | None:
    """The subject that `there` has displaced: `there (seem to) remain three questions`."""
    if "there" not in tree.lower:  # the usual case, done quickly
        return None
    first_verb = verb
    while tree.labels[first_verb] == "xcomp" and tree.heads[first_verb] != first_verb:
        first_verb = tree.heads[first_verb]
    if not tree.children(first_verb, "expl") or tree.children(verb, *SUBJECTS):
        return None
    labels = ("attr",) if is_mostly_transitive(lemma) else ("attr", "dobj")
    for noun in tree.children(verb, *labels):
        if noun > verb:
            return noun
    return None


def is_tough_construction(tree: Tree, verb: int) -> bool:
    """Whether this is the infinitive of `the gate is hard to open`, which is said of its object."""
    adjective = verb - 2
    return (
        tree.word(adjective) in word_list("tough_adjectives")
        and tree.word(verb - 1) == "to"
        and tree.labels[adjective] in ("acomp", "oprd", "conj")
        and not tree.children(verb, "dobj", "ccomp", "xcomp", "acomp", "attr")
    )


def is_clausal_subject(tree: Tree, subject: int) -> bool:
    """Whether a subject is a clause, as in `That she left surprised us`."""
    if not tree.tags[subject].startswith("VB"):
        return False
    return tree.labels[subject] == "csubj" or bool(tree.children(subject, "mark"))
