"""Which tokens fill a verb's slots, once passives, raising and gaps are undone."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from cpa.semantics.words.lists import class_counts, word_list
from cpa.semantics.words.verbs import is_mostly_transitive
from cpa.syntax.clause import Subclause
from cpa.syntax.phrases import noun_after
from cpa.syntax.repair import arguments
from cpa.syntax.repair.satellites import Satellites
from cpa.syntax.repair.subclauses import subclauses_of
from cpa.syntax.tree import SUBJECTS, Tree


@dataclass(slots=True)
class Core:
    """The tokens that fill the verb's nominal slots."""

    subjects: list[int] = field(default_factory=list)
    objects: list[int] = field(default_factory=list)
    indirect: list[int] = field(default_factory=list)
    complements: list[int] = field(default_factory=list)
    subclauses: list[Subclause] = field(default_factory=list)
    inferred: int | None = None


def verbal_core(tree: Tree, verb: int, passive: bool, lemma: str) -> Core:
    core = Core(
        objects=arguments.direct_objects(tree, verb),
        indirect=arguments.indirect_objects(tree, verb),
    )
    if len(core.objects) == 2 and not core.indirect and min(core.objects) > verb:
        core.indirect = [core.objects.pop(0)]
    _add_predicates(tree, verb, core)
    if not passive and (shown := arguments.presented(tree, verb, lemma)) is not None:
        return Core([shown], subclauses=core.subclauses)
    subject, inferred = arguments.surface_subject(tree, verb)
    if subject is None and not tree.tags[verb].startswith("VB"):  # mistagged, so it has none
        subject = verb - 1 if tree.tag(verb - 1).startswith(("NN", "PRP")) else None
    said_of = [] if subject is None else [subject]
    core.inferred = subject if inferred else None
    if subject is not None and arguments.is_said_of_its_object(tree, verb):
        is_dummy = tree.lower[subject] == "it" or tree.tag(verb + 1) == "IN"
        core.objects = [] if is_dummy and not is_mostly_transitive(lemma) else said_of
        return core
    if not passive:
        core.subjects = said_of
        if not (core.objects or any(not clause.adjunct for clause in core.subclauses)):
            found = arguments.recovered_object(tree, verb, lemma)
            core.objects = [found] if found is not None and found != subject else []
        if core.indirect and not core.objects:
            core.objects, core.indirect = core.indirect, []
        return core
    core.subjects = [n for by in tree.children(verb, "agent") for n in tree.children(by, "pobj")]
    if any(token > verb for token in core.objects):  # "she was thrown a rope"
        core.indirect = said_of
    else:
        core.objects = said_of
    return core


def _add_predicates(tree: Tree, verb: int, core: Core) -> None:
    """Complements and clauses. The subject of a small or non-finite clause is also our object."""
    clauses = subclauses_of(tree, verb)
    for head, clause in clauses:
        raised = tree.children(head, *SUBJECTS)
        raised = [token for token in raised if tree.tags[token] != "PRP$"]  # "your asking"
        if (
            clause.kind in ("infinitive", "bare", "ing", "participle")
            and raised
            and not clause.adjunct
        ):
            if not core.objects:
                core.objects = raised[:1]
            clause = replace(clause, subject=None)
        core.subclauses.append(clause)
    heads = {head for head, _ in clauses}
    for child in tree.children(verb, "acomp", "oprd", "attr", "ccomp", "xcomp", "advcl", "advmod"):
        label, tag = tree.labels[child], tree.tags[child]
        if child in heads or tag.startswith(("VB", "MD")) or (child < verb and label != "attr"):
            continue
        if label in ("advcl", "advmod"):
            adjective, adverb, _ = class_counts(tree.lower[child])
            if tag != "JJ" or adverb > adjective or tree.tags[child - 1] in (",", "IN"):
                continue
        if not core.objects:
            core.objects = tree.children(child, "nsubj")[:1]
        if tree.lower[child] not in word_list("particles"):
            core.complements.append(child)
    for child in tree.children(verb, "prt"):  # "flung open the door"
        if tree.lower[child] not in word_list("particles", "prepositions"):
            adjective, adverb, _ = class_counts(tree.lower[child])
            core.complements += [child] * (adjective > adverb)


def nominal_core(tree: Tree, verb: int, modified: int | None, passive: bool) -> Core:
    core = Core()
    if modified is not None:
        (core.objects if passive else core.subjects).append(modified)
        core.inferred = None if passive else modified
    elif passive:  # "the engine is water-cooled"
        subject, inferred = arguments.surface_subject(tree, verb)
        core.objects = [] if subject is None else [subject]
        core.inferred = subject if inferred else None
    if not passive and tree.lower[verb].endswith("ing"):
        before = verb - 1 - (tree.word(verb - 1) == "-")
        of = tree.children(verb + 1, "pobj") if tree.word(verb + 1) == "of" else []
        core.objects = of or [before] * tree.tag(before).startswith("NN")
    return core


def satellites_of(tree: Tree, verb: int, core: Core, passive: bool, lemma: str) -> Satellites:
    """The verb's satellites. A relative's gap goes to a stranded preposition, else to the object."""
    is_open = not (core.objects or passive or any(not c.adjunct for c in core.subclauses))
    if not (core.objects or passive) and lemma in word_list("needs_object_to_control"):
        is_open = all(c.kind == "infinitive" or c.adjunct for c in core.subclauses)
    gap = arguments.relative_gap(tree, verb)
    if passive and core.objects and _leaves_a_preposition(tree, verb):
        gap, core.objects = core.objects[0], []  # "the bed was slept in"
    nouns = [*core.indirect, *core.objects, *core.complements]
    found = Satellites(tree, verb, nouns, arguments.antecedent_of(tree, verb), gap)
    found.collect()
    if gap is not None and is_open and not found.gap_filled and is_mostly_transitive(lemma):
        core.objects = [gap]
    if passive and not core.subjects:
        for at, prepositional in found.prepositionals.items():
            if (
                prepositional.preposition == "by"
                and prepositional.objects
                and not prepositional.temporal
            ):
                core.subjects = tree.children(at, "pobj")
                del found.prepositionals[at]
                break
    return found


def _leaves_a_preposition(tree: Tree, verb: int) -> bool:
    word = verb + 1
    return (
        word in tree.children(verb, "prep")
        and tree.lower[word] in word_list("prepositions") - word_list("firm_particles")
        and not tree.children(word)
        and noun_after(tree, word + 1) is None
    )
