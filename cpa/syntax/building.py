"""From a tree and a target to a Clause. All linguistic repair ends here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cpa.syntax import arguments
from cpa.syntax.clause import Clause, Phrase, Span, Subclause, Use
from cpa.syntax.phrases import noun_after, phrase, phrases
from cpa.syntax.satellites import Satellites
from cpa.syntax.subclauses import subclause, subclauses_of
from cpa.syntax.surface import surface_of
from cpa.syntax.tree import Tree
from cpa.syntax.verb_group import SUBJECTS, auxiliaries_of, is_passive, modified_noun, use_of
from cpa.words.lists import class_counts, word_list
from cpa.words.verbs import inflection, is_mostly_transitive, verb_lemma

_VERB_TAGS = {"base": "VB", "s": "VBZ", "ing": "VBG", "past": "VBN"}


@dataclass(slots=True)
class _Core:
    """The tokens that fill the verb's nominal slots."""

    subjects: list[int] = field(default_factory=list)
    objects: list[int] = field(default_factory=list)
    indirect: list[int] = field(default_factory=list)
    complements: list[int] = field(default_factory=list)
    subclauses: list[Subclause] = field(default_factory=list)
    inferred: int | None = None


def clause_at(
    tree: Tree, token: int, text: str, span: Span | None = None, with_surface: bool = True
) -> Clause:
    """The clause of the word at `token`, which counts as the target whatever its tag."""
    span = span or (tree.starts[token], tree.end(token))
    word, tag = text[span[0] : span[1]], tree.tags[token]
    lemma = verb_lemma(word, tag if tag.startswith("VB") else "", tree.lemmas[token])
    use = use_of(tree, token, lemma)
    if use is not Use.NOUN and not tag.startswith("VB"):
        tag = _VERB_TAGS[inflection(word, lemma)]
    helpers = auxiliaries_of(tree, token)
    modified = modified_noun(tree, token) if use is Use.MODIFIER else None
    if use is Use.VERB:
        passive = is_passive(tree, token, helpers)
        core = _verbal_core(tree, token, passive)
    else:
        passive = use is Use.MODIFIER and tag in ("VBN", "VBD")
        core = _nominal_core(tree, token, modified, passive)
    satellites = _satellites(tree, token, core, passive, lemma)
    clausal = [s for s in core.subjects if arguments.is_clausal_subject(tree, s)]

    def filled(tokens: list[int]) -> tuple[Phrase, ...]:
        return phrases(tree, tokens, inferred=core.inferred in tokens) if tokens else ()

    return Clause(
        text,
        word,
        lemma,
        tag,
        span,
        use,
        passive,
        any(tree.labels[helper] == "neg" for helper in helpers),
        tuple(_auxiliary(tree, helper) for helper in helpers if tree.labels[helper] != "neg"),
        filled([subject for subject in core.subjects if subject not in clausal]),
        filled(core.objects),
        filled(core.indirect),
        filled(core.complements),
        satellites.words(satellites.particles),
        satellites.words(satellites.adverbs),
        tuple(satellites.prepositionals[at] for at in sorted(satellites.prepositionals)),
        tuple(core.subclauses),
        subclause(tree, clausal[0]) if clausal else None,
        None if modified is None else phrase(tree, modified),
        _nouns_before(tree, token) if with_surface and not core.objects else (),
        _partners(tree, token),
        surface_of(tree, token) if with_surface else None,
    )


def verb_tokens(tree: Tree) -> Iterator[int]:
    """The main verbs of a sentence."""
    for token, tag in enumerate(tree.tags):
        if tag[:2] == "VB" and tree.labels[token] not in ("aux", "auxpass", "prep"):
            yield token


def _nouns_before(tree: Tree, verb: int) -> tuple[Phrase, ...]:
    """The nearest nouns, where the verb's form allows a gap: `a gate to open`, `got it opened`."""
    if tree.tags[verb] == "VBD" and tree.tag(verb - 1) == "PRP":
        return ()
    nouns = (at for at in range(verb - 1, max(-1, verb - 9), -1) if tree.tags[at] in ("NN", "NNS"))
    return tuple(phrase(tree, at) for at in nouns if tree.labels[at] != "compound")[:2]


def _partners(tree: Tree, verb: int) -> tuple[str, ...]:
    joined = tree.children(verb, "conj")
    if not joined and tree.labels[verb] != "conj":
        return ()
    if tree.labels[verb] == "conj":
        joined = [tree.heads[verb], *joined]
    return tuple(tree.lemmas[token].lower() for token in joined if tree.tags[token][:2] == "VB")


def _auxiliary(tree: Tree, token: int) -> str:
    word = tree.lower[token]
    contracted = {"'d": "would", "'ll": "will", "wo": "will", "ca": "can", "sha": "shall"}
    return contracted.get(word, word) if tree.tags[token] == "MD" else tree.lemmas[token].lower()


def _verbal_core(tree: Tree, verb: int, passive: bool) -> _Core:
    core = _Core(
        objects=arguments.direct_objects(tree, verb),
        indirect=arguments.indirect_objects(tree, verb),
    )
    if len(core.objects) == 2 and not core.indirect and min(core.objects) > verb:
        core.indirect = [core.objects.pop(0)]
    _add_predicates(tree, verb, core)
    subject, inferred = arguments.surface_subject(tree, verb)
    if subject is None and not tree.tags[verb].startswith("VB"):
        subject = verb - 1 if tree.tag(verb - 1).startswith(("NN", "PRP")) else None
    said_of = [] if subject is None else [subject]
    core.inferred = subject if inferred else None
    if not passive:
        core.subjects = said_of
        if not (core.objects or any(not clause.adjunct for clause in core.subclauses)):
            found = arguments.recovered_object(tree, verb)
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


def _add_predicates(tree: Tree, verb: int, core: _Core) -> None:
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
    for noun in core.objects[:1]:  # "painted the gate green", read as a kind of green
        adjective, _, as_noun = class_counts(tree.lower[noun])
        if adjective > 2 * as_noun and noun - 1 in tree.children(noun, "compound"):
            core.objects, core.complements = [noun - 1], [noun]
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
    if not core.complements and tree.tag(verb + 1) == "JJ" and tree.tag(verb + 2) in ("DT", "PRP$"):
        core.complements.append(verb + 1)  # "threw open the gate"
        core.objects = core.objects or [n for n in [noun_after(tree, verb + 2)] if n is not None]


def _nominal_core(tree: Tree, verb: int, modified: int | None, passive: bool) -> _Core:
    core = _Core()
    if modified is not None:
        (core.objects if passive else core.subjects).append(modified)
        core.inferred = None if passive else modified
    if not passive and tree.lower[verb].endswith("ing"):
        before = verb - 1 - (tree.word(verb - 1) == "-")
        of = tree.children(verb + 1, "pobj") if tree.word(verb + 1) == "of" else []
        core.objects = of or [before] * tree.tag(before).startswith("NN")
    return core


def _satellites(tree: Tree, verb: int, core: _Core, passive: bool, lemma: str) -> Satellites:
    """The verb's satellites. A relative's gap goes to a stranded preposition, else to the object."""
    is_open = not (core.objects or passive or any(not c.adjunct for c in core.subclauses))
    gap = arguments.relative_gap(tree, verb)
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
