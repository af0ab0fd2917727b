"""Building a Clause from a tree and a target word. Every repair of the parse is applied here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cpa.semantics.phrase import Phrase
from cpa.syntax.clause import Clause, Span, Subclause, Token, Word
from cpa.syntax.phrases import conjoined_phrases, phrase_at, whole_span
from cpa.syntax.repair.alternatives import alternative_readings
from cpa.syntax.repair.arguments import Arguments, arguments_and_adverbials
from cpa.syntax.repair.subclauses import subclause_at
from cpa.syntax.repair.subjects import is_clausal_subject
from cpa.syntax.repair.verb_group import verb_group
from cpa.syntax.surface import surface_of
from cpa.syntax.tree import SUBJECTS, Tree


def clause_at(
    tree: Tree, token: int, text: str, span: Span | None = None, with_surface: bool = True
) -> Clause:
    """The clause of the word at `token`, which counts as the target whatever its tag.

    Args:
        tree: The parse of `text`.
        token: The index of the target word.
        text: The sentence.
        span: The target as a concordance line marks it, if that is not the whole token.
        with_surface: False leaves out the surface view, the tokens and the other readings, which
            a pass over a corpus does not need.
    """
    span = span or tree.span(token)
    word = text[span[0] : span[1]]
    verb = verb_group(tree, token, word)
    arguments, adverbials = arguments_and_adverbials(tree, token, verb)
    nominal_subjects, clausal_subject = _split_subjects(tree, arguments.subjects)
    prepositionals = adverbials.prepositionals
    clause = Clause(
        text=text,
        word=word,
        lemma=verb.lemma,
        tag=verb.tag,
        span=span,
        use=verb.use,
        passive=verb.passive,
        negated=verb.negated,
        auxiliaries=verb.auxiliaries,
        subjects=_slot_phrases(tree, token, nominal_subjects, arguments),
        objects=_slot_phrases(tree, token, arguments.objects, arguments),
        indirect_objects=_slot_phrases(tree, token, arguments.indirect_objects, arguments),
        complements=_slot_phrases(tree, token, arguments.complements, arguments),
        particles=_words(tree, adverbials.particles),
        adverbs=_words(tree, adverbials.adverbs),
        prepositionals=tuple([prepositionals[first] for first in sorted(prepositionals)]),
        subclauses=tuple(arguments.subclauses),
        clausal_subject=clausal_subject,
        modified=None if verb.modified is None else phrase_at(tree, verb.modified, token),
        compound=None if verb.other_half is None else _word(tree, verb.other_half),
        partners=_coordinated_verbs(tree, token),
        surface=surface_of(tree, token) if with_surface else None,
        tokens=_tokens(tree) if with_surface else (),
        position=token if with_surface else 0,
        small_clause=_small_clause(tree, token, arguments.objects),
    )
    if with_surface and (readings := alternative_readings(tree, clause)):
        return replace(clause, readings=readings)
    return clause


def verb_tokens(tree: Tree) -> Iterator[int]:
    """The main verbs of a sentence."""
    for token, tag in enumerate(tree.tags):
        if tag[:2] == "VB" and tree.labels[token] not in ("aux", "auxpass", "prep"):
            yield token


def _split_subjects(tree: Tree, subjects: list[int]) -> tuple[list[int], Subclause | None]:
    """The subjects that are noun phrases, and the first one that is a clause."""
    nominal = []
    clausal = None
    for subject in subjects:
        if not is_clausal_subject(tree, subject):
            nominal.append(subject)
        elif clausal is None:
            clausal = subclause_at(tree, subject)
    return nominal, clausal


def _slot_phrases(
    tree: Tree, verb: int, heads: list[int], arguments: Arguments
) -> tuple[Phrase, ...]:
    if not heads:  # most slots are empty
        return ()
    return conjoined_phrases(tree, heads, verb, inferred=arguments.inferred in heads)


def _small_clause(tree: Tree, verb: int, objects: list[int]) -> Span | None:
    """The span of the verb's dependent whose subject was raised to be the object, if any."""
    if not objects or objects[0] < verb or tree.labels[objects[0]] not in SUBJECTS:
        return None
    predicate = tree.heads[objects[0]]
    is_dependent = predicate != verb and tree.heads[predicate] == verb
    return whole_span(tree, predicate) if is_dependent else None


def _word(tree: Tree, token: int) -> Word:
    return Word(tree.lower[token], tree.span(token))


def _words(tree: Tree, tokens: list[int]) -> tuple[Word, ...]:
    if not tokens:
        return ()
    return tuple(_word(tree, token) for token in sorted(tokens))


def _tokens(tree: Tree) -> tuple[Token, ...]:
    lemmas = map(str.lower, tree.lemmas)
    spans = map(tree.span, range(len(tree)))
    return tuple(map(Token, tree.lower, lemmas, tree.tags, spans))


def _coordinated_verbs(tree: Tree, verb: int) -> tuple[str, ...]:
    """The lemmas of the verbs that `and` or `or` joins to this one."""
    conjuncts = tree.children(verb, "conj")
    if tree.labels[verb] == "conj":
        conjuncts = [tree.heads[verb], *conjuncts]
    if not conjuncts:
        return ()
    verbs = [token for token in conjuncts if tree.tags[token].startswith("VB")]
    return tuple(tree.lemmas[token].lower() for token in verbs)
