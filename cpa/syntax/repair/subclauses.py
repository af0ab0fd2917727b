"""Clauses that depend on a verb or a preposition."""

from __future__ import annotations

from dataclasses import replace

from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Subclause
from cpa.syntax.phrases import phrase, whole_span
from cpa.syntax.tree import QUOTES, SUBJECTS, Tree

_FINITE = ("VBD", "VBZ", "VBP", "MD")
_OBJECT_FORMS = {"me", "him", "her", "us", "them"}
_COMPLEMENTS = ("dobj", "xcomp", "acomp", "attr", "oprd", "auxpass", "prt")


def is_purpose_clause(tree: Tree, token: int) -> bool:
    """An adverbial to-infinitive, or a clause that `in order to`, `so as to` or `so that` opens."""
    if tree.lower[token] == "in":
        return tree.word(token + 1) == "order" and tree.word(token + 2) in ("to", "that", "not")
    if tree.labels[token] != "advcl":
        return False
    openers = {tree.lower[child] for child in tree.children(token, "aux", "mark")}
    return bool(openers & {"to", "so"}) and not _wh_word(tree, token)


def _wh_word(tree: Tree, head: int) -> str:
    first = tree.first(head)
    if first < tree.heads[head] < head:
        return ""  # "which we hope to sell": the word opens a clause further up
    word = tree.lower[first]
    if word in word_list("wh_pronouns", "wh_adverbs") or word in ("whether", "if"):
        return word
    return ""


def subclause(tree: Tree, head: int, adjunct: bool = False) -> Subclause:
    helpers = tree.children(head, "aux", "auxpass")
    opener = tree.tags[helpers[0] if helpers else head]
    markers = [tree.lower[child] for child in tree.children(head, "mark")]
    subjects = tree.children(head, *SUBJECTS, "poss", "expl")
    has_to = any(tree.lower[helper] in ("to", "na") for helper in helpers)
    wh = _wh_word(tree, head)
    if "as" in markers and ("if" in markers or "though" in markers):
        kind, wh = "as-if", ""
    elif wh:
        kind = "wh"
    elif has_to:
        kind = "for" if "for" in markers else "infinitive"
    elif "that" in markers:
        kind = "that"
    elif opener == "VBG":
        kind = "ing"
    elif opener == "VBN":
        kind = "participle"
    elif opener == "VB" or (
        subjects and tree.lower[subjects[0]] in _OBJECT_FORMS and opener == "VBP"
    ):
        kind = "bare"
    else:
        kind = "finite"
    return Subclause(
        kind,
        tree.lemmas[head].lower(),
        whole_span(tree, head),
        wh,
        kind in ("that", "finite", "as-if") or (kind == "wh" and not has_to),
        phrase(tree, subjects[0]) if subjects else None,
        any(tree.labels[helper] == "auxpass" for helper in helpers),
        kind == "that" and (opener == "VB" or tree.lower[helpers[0] if helpers else head] == "be"),
        adjunct,
    )


def _quotation(tree: Tree, head: int, start: int, end: int) -> Subclause:
    return Subclause("quote", tree.lemmas[head].lower(), (tree.starts[start], tree.end(end)))


def _may_report(tree: Tree, verb: int) -> bool:
    """Without quotation marks, only a verb left bare at the end reports what precedes it."""
    if tree.tags[verb] not in _FINITE or tree.children(verb, *_COMPLEMENTS, "expl", "mark"):
        return False
    is_inverted = any(subject > verb for subject in tree.children(verb, "nsubj"))
    return is_inverted or tree.tag(_after_adverbs(tree, verb)) in (".", ",", ":", "-RRB-", "")


def _after_adverbs(tree: Tree, verb: int) -> int:
    token = verb + 1
    while tree.tag(token) == "RB" or tree.word(token) in word_list("time_adverbs"):
        token += 1
    return token


def _is_quoted(tree: Tree, verb: int, head: int) -> bool:
    first, last = tree.first(head), tree.last(head)
    if head < verb:
        marks = {tree.word(last), tree.word(last + 1), tree.word(last + 2)}
        if marks & QUOTES:
            return True
        return "," in marks and _may_report(tree, verb)
    opening = {tree.word(first), tree.word(first - 1)}
    return bool(opening & (QUOTES | {":"})) or (tree.word(first - 1) == "," and first - 2 == verb)


def subclauses_of(tree: Tree, verb: int) -> list[tuple[int, Subclause]]:
    """Each dependent clause with its head token."""
    children = tree.children(verb, "ccomp", "xcomp", "advcl", "oprd", "dep", "intj", "acomp")
    found = [(child, clause) for child in children if (clause := _dependent(tree, verb, child))]
    found = found or _infinitives_on_the_object(tree, verb)
    if not found and (quotation := _unattached_quotation(tree, verb)):
        found.append((verb, quotation))
    return found


def _dependent(tree: Tree, verb: int, child: int) -> Subclause | None:
    label, first = tree.labels[child], tree.first(child)
    is_verb = tree.tags[child].startswith(("VB", "MD")) or tree.children(child, "aux", "auxpass")
    is_introduced = label == "xcomp" and child > verb and tree.word(first - 2) in (",", ":")
    if (label in ("ccomp", "dep", "intj") or is_introduced) and _is_quoted(tree, verb, child):
        is_speech = label == "ccomp" or is_verb or tree.tags[child] == "UH"
        return _quotation(tree, child, first, tree.last(child)) if is_speech else None
    if child < verb or not is_verb or label == "dep":
        return None
    openers = {tree.lower[mark] for mark in tree.children(child, "mark")}
    clause = subclause(tree, child, adjunct=label == "advcl")
    if first == verb + 1 and clause.kind in ("that", "finite") and openers <= {"that"}:
        return replace(clause, adjunct=False)  # nothing marks it as an adverbial
    is_set_off = tree.word(first - 1) in (",", ";", "--", "—")
    if label == "advcl":
        return clause if not is_set_off and _may_be_complement(tree, verb, child, clause) else None
    return None if is_set_off and clause.kind == "finite" else clause


def _infinitives_on_the_object(tree: Tree, verb: int) -> list[tuple[int, Subclause]]:
    """As in `urged the crowd to leave`, with `to leave` hung on `crowd`."""
    nouns = (noun for noun in tree.children(verb, "dobj") if noun > verb)
    heads = (head for noun in nouns for head in tree.children(noun, "relcl", "acl", "advcl"))
    clauses = ((head, subclause(tree, head, adjunct=True)) for head in heads)
    return [(head, clause) for head, clause in clauses if clause.kind == "infinitive"]


def _may_be_complement(tree: Tree, verb: int, head: int, clause: Subclause) -> bool:
    if clause.kind == "wh":
        return clause.wh in ("whether", "how", "why", "what") or not clause.finite
    markers = {tree.lower[child] for child in tree.children(head, "mark", "advmod") if child < head}
    if clause.kind in ("participle", "bare"):
        return head == verb + 1
    return clause.kind in ("for", "as-if") or (clause.kind in ("infinitive", "ing") and not markers)


def _unattached_quotation(tree: Tree, verb: int) -> Subclause | None:
    """Direct speech that the parser made the verb's head, or a sentence of its own."""
    if tree.children(verb, "auxpass") or any(c > verb for c in tree.children(verb, "dobj")):
        return None
    if tree.labels[verb] == "parataxis" and _may_report(tree, verb):
        return _quotation(tree, tree.heads[verb], 0, max(0, tree.first(verb) - 1))
    following = _after_adverbs(tree, verb)
    opening = following + (tree.word(following) in (",", ":"))
    if tree.tag(opening) == "``" or (opening > following and tree.word(opening) in QUOTES):
        if opening > following or tree.words[min(opening + 1, len(tree) - 1)][:1].isupper():
            return _quotation(tree, opening, opening, len(tree) - 1)
    start = min([verb, *(tree.first(subject) for subject in tree.children(verb, "nsubj"))])
    for mark in (start - 1, verb - 1, verb - 2, verb - 3) if tree.tags[verb] in _FINITE else ():
        if tree.word(mark) in QUOTES and tree.word(mark - 1) in (",", "?", "!"):
            return _quotation(tree, mark - 1, 0, mark)
    return None
