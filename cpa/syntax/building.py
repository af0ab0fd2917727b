"""From a tree and a target to a Clause. All linguistic repair ends here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cpa.syntax.clause import Clause, Phrase, Span, Token, Use, Word
from cpa.syntax.phrases import phrase, phrases
from cpa.syntax.repair.arguments import is_clausal_subject
from cpa.syntax.repair.core import nominal_core, satellites_of, verbal_core
from cpa.syntax.repair.rereadings import rereadings
from cpa.syntax.repair.subclauses import subclause
from cpa.syntax.surface import surface_of
from cpa.syntax.tree import Tree
from cpa.syntax.verb_group import verb_group


def clause_at(
    tree: Tree, token: int, text: str, span: Span | None = None, with_surface: bool = True
) -> Clause:
    """The clause of the word at `token`, which counts as the target whatever its tag.

    Without `with_surface`, it has no surface view, tokens or other readings.
    """
    span = span or tree.span(token)
    word = text[span[0] : span[1]]
    verb = verb_group(tree, token, word)
    if verb.use is Use.VERB or (
        verb.use is Use.ADJECTIVE and verb.passive and verb.modified is None
    ):
        core = verbal_core(tree, token, verb.passive, verb.lemma)
    else:
        core = nominal_core(tree, token, verb.modified, verb.passive)
    satellites = satellites_of(tree, token, core, verb.passive, verb.lemma)
    clausal = [subject for subject in core.subjects if is_clausal_subject(tree, subject)]

    def filled(tokens: list[int]) -> tuple[Phrase, ...]:
        return phrases(tree, tokens, inferred=core.inferred in tokens) if tokens else ()

    clause = Clause(
        text,
        word,
        verb.lemma,
        verb.tag,
        span,
        verb.use,
        verb.passive,
        verb.negated,
        verb.auxiliaries,
        filled([subject for subject in core.subjects if subject not in clausal]),
        filled(core.objects),
        filled(core.indirect),
        filled(core.complements),
        _words(tree, satellites.particles),
        _words(tree, satellites.adverbs),
        tuple(satellites.prepositionals[at] for at in sorted(satellites.prepositionals)),
        tuple(core.subclauses),
        subclause(tree, clausal[0]) if clausal else None,
        None if verb.modified is None else phrase(tree, verb.modified),
        None if verb.other_half is None else _words(tree, [verb.other_half])[0],
        _partners(tree, token),
    )
    if not with_surface:
        return clause
    clause = replace(clause, surface=surface_of(tree, token), tokens=_tokens(tree), position=token)
    return replace(clause, readings=rereadings(tree, clause))


def verb_tokens(tree: Tree) -> Iterator[int]:
    """The main verbs of a sentence."""
    for token, tag in enumerate(tree.tags):
        if tag[:2] == "VB" and tree.labels[token] not in ("aux", "auxpass", "prep"):
            yield token


def _words(tree: Tree, tokens: list[int]) -> tuple[Word, ...]:
    return tuple(Word(tree.lower[t], tree.span(t)) for t in sorted(tokens)) if tokens else ()


def _tokens(tree: Tree) -> tuple[Token, ...]:
    spans = map(tree.span, range(len(tree)))
    return tuple(map(Token, tree.lower, map(str.lower, tree.lemmas), tree.tags, spans))


def _partners(tree: Tree, verb: int) -> tuple[str, ...]:
    joined = tree.children(verb, "conj")
    if not joined and tree.labels[verb] != "conj":
        return ()
    if tree.labels[verb] == "conj":
        joined = [tree.heads[verb], *joined]
    return tuple(tree.lemmas[token].lower() for token in joined if tree.tags[token][:2] == "VB")
