"""Which tokens are a verb's logical arguments, once passives, raising and gaps are undone."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from cpa.semantics.words.lists import class_counts, word_list
from cpa.semantics.words.verbs import is_mostly_transitive
from cpa.syntax.clause import Subclause, Use
from cpa.syntax.phrases import noun_starting_at
from cpa.syntax.repair.adverbials import VerbAdverbials
from cpa.syntax.repair.objects import (
    direct_objects,
    indirect_objects,
    is_afterthought,
    is_split_compound,
    misparsed_object,
)
from cpa.syntax.repair.relatives import antecedent_of, question_gap, relative_gap
from cpa.syntax.repair.subclauses import subclauses_of
from cpa.syntax.repair.subjects import is_tough_construction, subject_after_there, surface_subject
from cpa.syntax.repair.verb_group import VerbGroup
from cpa.syntax.tree import SUBJECTS, Tree

_RAISING_KINDS = ("infinitive", "bare", "ing", "participle")  # "saw him leave": "him" is the object
# The labels under which the parser may put an adjective or a noun that is a complement.
_COMPLEMENT_LABELS = ("acomp", "oprd", "attr", "ccomp", "xcomp", "advcl", "advmod")


@dataclass(slots=True)
class Arguments:
    """The head tokens that fill each of a verb's slots, and the clauses that it governs."""

    subjects: list[int] = field(default_factory=list)
    objects: list[int] = field(default_factory=list)
    indirect_objects: list[int] = field(default_factory=list)
    complements: list[int] = field(default_factory=list)
    subclauses: list[Subclause] = field(default_factory=list)
    inferred: int | None = None  # the one that was supplied from outside the clause, if any

    def has_complement_clause(self) -> bool:
        """Whether any of the subclauses is more than an adjunct."""
        return any(not clause.adjunct for clause in self.subclauses)


def arguments_and_adverbials(
    tree: Tree, verb: int, group: VerbGroup
) -> tuple[Arguments, VerbAdverbials]:
    """All that depends on a target word.

    The two are found together, since a noun that is missing from the clause belongs to a stranded
    preposition if there is one (`the bed she slept in`), and is otherwise the object.
    """
    is_stative_passive = group.use is Use.ADJECTIVE and group.passive and group.modified is None
    if group.use is Use.VERB or is_stative_passive:
        arguments = _arguments_of_predicate(tree, verb, group)
    else:
        arguments = _arguments_of_other_use(tree, verb, group)

    may_take_gap = _may_take_gap_as_object(arguments, group)
    antecedent = antecedent_of(tree, verb)
    gap = relative_gap(tree, verb, antecedent)
    if gap is None:
        gap = question_gap(tree, verb)
        if gap in arguments.indirect_objects:
            arguments.indirect_objects = []
    if group.passive and arguments.objects and _has_stranded_preposition(tree, verb):
        gap = arguments.objects[0]  # "the bed was slept in"
        arguments.objects = []

    nouns = [*arguments.indirect_objects, *arguments.objects, *arguments.complements]
    adverbials = VerbAdverbials(
        tree,
        verb,
        nouns,
        antecedent=antecedent,
        gap=gap,
        is_intransitive=not is_mostly_transitive(group.lemma),
    )
    if gap is not None and not adverbials.has_taken_gap and may_take_gap:
        arguments.objects = [gap]
    if group.passive and not arguments.subjects:
        arguments.subjects = adverbials.remove_agent()
    return arguments, adverbials


def _arguments_of_predicate(tree: Tree, verb: int, group: VerbGroup) -> Arguments:
    """The arguments of a word that is used as a verb, or as in `his mind was troubled`."""
    arguments = _objects_and_complements(tree, verb)
    if not group.passive:
        displaced = subject_after_there(tree, verb, group.lemma)
        if displaced is not None:
            return Arguments(subjects=[displaced], subclauses=arguments.subclauses)

    subject, is_inferred = surface_subject(tree, verb)
    if subject is None:
        subject = _subject_of_mistagged_verb(tree, verb)
    if is_inferred:
        arguments.inferred = subject

    if subject is not None and is_tough_construction(tree, verb):
        # In "it is hard to sleep" and "she is easy to talk to", the subject is not the object.
        may_be_no_object = tree.lower[subject] == "it" or tree.tag(verb + 1) == "IN"
        has_no_object = may_be_no_object and not is_mostly_transitive(group.lemma)
        arguments.objects = [] if has_no_object else [subject]
    elif group.passive:
        _fill_passive(tree, verb, arguments, subject)
    else:
        _fill_active(tree, verb, arguments, subject, group.lemma)
    return arguments


def _subject_of_mistagged_verb(tree: Tree, verb: int) -> int | None:
    """The noun just before a verb that was taken for a noun, and so was given no subject."""
    if not tree.tag(verb - 1).startswith(("NN", "PRP")):
        return None
    is_mistagged = not tree.tags[verb].startswith("VB") or tree.children(verb, "compound")
    return verb - 1 if is_mistagged else None


def _fill_active(
    tree: Tree, verb: int, arguments: Arguments, subject: int | None, lemma: str
) -> None:
    """Give an active verb its subject, and an object that the parser missed."""
    arguments.subjects = _as_list(subject)
    if not arguments.objects and not arguments.has_complement_clause():
        noun = misparsed_object(tree, verb, lemma)
        if noun is not None and noun != subject:
            arguments.objects = [noun]
    if arguments.indirect_objects and not arguments.objects:  # a lone object is the direct one
        arguments.objects = arguments.indirect_objects
        arguments.indirect_objects = []


def _fill_passive(tree: Tree, verb: int, arguments: Arguments, subject: int | None) -> None:
    """Undo a passive: the agent becomes the subject, and the surface subject an object."""
    for by in tree.children(verb, "agent"):
        arguments.subjects += tree.children(by, "pobj")
    if any(token > verb for token in arguments.objects):  # "she was thrown a rope"
        arguments.indirect_objects = _as_list(subject)
    else:
        arguments.objects = _as_list(subject)


def _objects_and_complements(tree: Tree, verb: int) -> Arguments:
    """The objects, complements and subclauses that hang on a verb in the tree."""
    arguments = Arguments(
        objects=direct_objects(tree, verb), indirect_objects=indirect_objects(tree, verb)
    )
    has_two_objects = len(arguments.objects) == 2 and min(arguments.objects) > verb
    if has_two_objects and not arguments.indirect_objects:
        first, second = arguments.objects
        if is_afterthought(tree, first, second):
            arguments.objects = [first]
        else:
            arguments.indirect_objects, arguments.objects = [first], [second]
    if arguments.indirect_objects and arguments.objects:
        if is_split_compound(tree, arguments.indirect_objects[0], arguments.objects[0]):
            arguments.indirect_objects = []
    subclauses = subclauses_of(tree, verb)
    for head, subclause in subclauses.items():
        _add_subclause(tree, arguments, head, subclause)
    for child in tree.children(verb, *_COMPLEMENT_LABELS):
        if child not in subclauses and _is_complement(tree, verb, child):
            _add_complement(tree, arguments, child)
    for child in tree.children(verb, "prt"):
        if _is_adjective_as_particle(tree.lower[child]):
            arguments.complements.append(child)
    return arguments


def _add_subclause(tree: Tree, arguments: Arguments, head: int, subclause: Subclause) -> None:
    """Add a subclause. The subject of a non-finite one is raised to be the verb's object."""
    # A possessive is not raised: "I resent your asking".
    subjects = [token for token in tree.children(head, *SUBJECTS) if tree.tags[token] != "PRP$"]
    if subjects and subclause.kind in _RAISING_KINDS and not subclause.adjunct:
        if not arguments.objects:
            arguments.objects = subjects[:1]
        subclause = replace(subclause, subject=None)
    arguments.subclauses.append(subclause)


def _is_complement(tree: Tree, verb: int, child: int) -> bool:
    """Whether a dependent is an adjective or noun that is said of the subject or the object."""
    label = tree.labels[child]
    tag = tree.tags[child]
    if tag.startswith(("VB", "MD")) or (child < verb and label != "attr"):
        return False
    if label in ("advcl", "advmod"):  # only a true adjective: "she arrived drunk"
        counts = class_counts(tree.lower[child])
        is_adjective = tag == "JJ" and counts.adjective >= counts.adverb
        return is_adjective and tree.tags[child - 1] not in (",", "IN")
    return True


def _add_complement(tree: Tree, arguments: Arguments, complement: int) -> None:
    """Add a complement. The subject of a small clause is the verb's object: `made her happy`."""
    if not arguments.objects:
        arguments.objects = tree.children(complement, "nsubj")[:1]
    if tree.lower[complement] not in word_list("particles"):
        arguments.complements.append(complement)


def _is_adjective_as_particle(word: str) -> bool:
    """Whether what the parser calls a particle is an adjective: `flung open the door`."""
    if word in word_list("particles", "prepositions"):
        return False
    counts = class_counts(word)
    return counts.adjective > counts.adverb


def _arguments_of_other_use(tree: Tree, verb: int, group: VerbGroup) -> Arguments:
    """The arguments of a modifier, a gerund, a compound or a noun."""
    arguments = Arguments()
    if group.passive and group.modified is not None:  # "the stolen car"
        arguments.objects = [group.modified]
    elif group.passive:  # "the engine is water-cooled"
        subject, is_inferred = surface_subject(tree, verb)
        arguments.objects = _as_list(subject)
        if is_inferred:
            arguments.inferred = subject
    else:
        if group.modified is not None:  # "the sinking ship"; but "heating bills" do not heat
            arguments.subjects = [group.modified]
            arguments.inferred = group.modified
        if tree.lower[verb].endswith("ing"):
            arguments.objects = _objects_of_gerund(tree, verb)
    return arguments


def _objects_of_gerund(tree: Tree, gerund: int) -> list[int]:
    """The noun in `the cooling of the engine`, or else in `engine cooling` or `engine-cooling`."""
    if tree.word(gerund + 1) == "of":
        if nouns := tree.children(gerund + 1, "pobj"):
            return nouns
    before = gerund - 2 if tree.word(gerund - 1) == "-" else gerund - 1
    return [before] if tree.tag(before).startswith("NN") else []


def _may_take_gap_as_object(arguments: Arguments, group: VerbGroup) -> bool:
    """Whether the object slot is free for the antecedent of a relative clause."""
    if arguments.objects or group.passive or not is_mostly_transitive(group.lemma):
        return False
    if group.lemma in word_list("needs_object_to_control"):  # "the guests we invited to stay"
        return all(clause.kind == "infinitive" or clause.adjunct for clause in arguments.subclauses)
    return not arguments.has_complement_clause()


def _has_stranded_preposition(tree: Tree, verb: int) -> bool:
    """Whether the next word is a preposition with nothing to govern."""
    following = verb + 1
    return (
        following in tree.children(verb, "prep")
        and tree.lower[following] in word_list("prepositions")
        and tree.lower[following] not in word_list("firm_particles")
        and not tree.children(following)
        and noun_starting_at(tree, following + 1) is None
    )


def _as_list(token: int | None) -> list[int]:
    return [] if token is None else [token]
