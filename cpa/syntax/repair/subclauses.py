"""Finding the clauses that depend on a verb, and telling their kinds apart."""

from __future__ import annotations

from dataclasses import replace

from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Subclause
from cpa.syntax.phrases import phrase_at, whole_span
from cpa.syntax.repair.quotations import is_quoted, quotation, unattached_quotation
from cpa.syntax.tree import SUBJECTS, Tree

# The labels under which the parser may put a clause that the verb governs.
_CLAUSE_LABELS = ("ccomp", "xcomp", "advcl", "oprd", "dep", "intj", "acomp")
_INFINITIVE_MARKERS = ("to", "na")  # "gonna" is cut into "gon" and "na"
_RESULT_WORDS = frozenset(
    {"so", "such", "enough", "order", "now"}
)  # "laughed so hard that he cried"


def subclauses_of(tree: Tree, verb: int) -> dict[int, Subclause]:
    """The clauses that a verb governs or may govern, each by its head token."""
    subclauses = {}
    for child in tree.children(verb, *_CLAUSE_LABELS):
        if subclause := _dependent_clause(tree, verb, child):
            subclauses[child] = subclause
    if not subclauses:
        subclauses = _infinitives_on_the_object(tree, verb)
    if not subclauses:
        if speech := unattached_quotation(tree, verb):
            subclauses[verb] = speech  # it has no head of its own under the verb
    return subclauses


def subclause_at(tree: Tree, head: int, adjunct: bool = False) -> Subclause:
    """The clause that a token heads."""
    auxiliaries = tree.children(head, "aux", "auxpass")
    first_verb = auxiliaries[0] if auxiliaries else head
    subjects = tree.children(head, *SUBJECTS, "poss", "expl")
    subject = subjects[0] if subjects else None
    has_to = any(tree.lower[token] in _INFINITIVE_MARKERS for token in auxiliaries)
    wh_word = _wh_word(tree, head)
    kind = _kind_by_opening(tree, head, wh_word, has_to) or _kind_by_form(tree, first_verb, subject)
    has_base_form = tree.tags[first_verb] == "VB" or tree.lower[first_verb] == "be"
    return Subclause(
        kind=kind,
        verb=tree.lemmas[head].lower(),
        span=whole_span(tree, head),
        wh=wh_word if kind == "wh" else "",
        finite=kind in ("that", "finite", "as-if") or (kind == "wh" and not has_to),
        subject=None if subject is None else phrase_at(tree, subject),
        passive=any(tree.labels[token] == "auxpass" for token in auxiliaries),
        subjunctive=kind == "that" and has_base_form,
        adjunct=adjunct,
    )


def is_purpose_clause(tree: Tree, token: int) -> bool:
    """Whether this is an adverbial to-infinitive, or has `in order to`, `so as to` or `so that`."""
    if tree.lower[token] == "in":
        return tree.word(token + 1) == "order" and tree.word(token + 2) in ("to", "that", "not")
    if tree.labels[token] != "advcl":
        return False
    openers = _words_of_children(tree, token, "aux", "mark")
    return ("to" in openers or "so" in openers) and not _wh_word(tree, token)


def _kind_by_opening(tree: Tree, head: int, wh_word: str, has_to: bool) -> str | None:
    """The kind of a clause that a conjunction, a wh-word or `to` opens."""
    markers = _words_of_children(tree, head, "mark")
    if "as" in markers and ("if" in markers or "though" in markers):
        return "as-if"
    if wh_word:
        return "wh"
    if has_to:
        return "for" if "for" in markers else "infinitive"
    if "that" in markers:
        return "that"
    return None


def _kind_by_form(tree: Tree, first_verb: int, subject: int | None) -> str:
    """The kind of any other clause, by the form of its first verb."""
    tag = tree.tags[first_verb]
    if tag == "VBG":
        return "ing"
    if tag == "VBN":
        return "participle"
    if tag == "VB":
        return "bare"
    if tag == "VBP" and subject is not None:
        if tree.lower[subject] in word_list("accusative_pronouns"):  # "saw them leave"
            return "bare"
    return "finite"


def _wh_word(tree: Tree, head: int) -> str:
    """The wh-word, `whether` or `if` that opens a clause; or an empty string."""
    first = tree.first(head)
    if first < tree.heads[head] < head:
        return ""  # "which we hope to sell": the word opens a clause further up
    word = tree.lower[first]
    if word in word_list("wh_pronouns", "wh_adverbs") or word in ("whether", "if"):
        return word
    return ""


def _dependent_clause(tree: Tree, verb: int, child: int) -> Subclause | None:
    """The clause that a dependent of the verb heads, unless it is none or is surely an adjunct."""
    label = tree.labels[child]
    first = tree.first(child)
    is_verb = tree.tags[child].startswith(("VB", "MD")) or tree.children(child, "aux", "auxpass")
    if _may_be_speech(tree, verb, child) and is_quoted(tree, verb, child):
        is_speech = label == "ccomp" or is_verb or tree.tags[child] == "UH"
        return quotation(tree, child, first, tree.last(child)) if is_speech else None
    if child < verb or not is_verb or label == "dep":
        return None
    subclause = subclause_at(tree, child, adjunct=label == "advcl")
    if first == verb + 1 and subclause.kind in ("that", "finite"):
        if _words_of_children(tree, child, "mark") <= {"that"}:
            return replace(subclause, adjunct=False)  # nothing marks it as an adverbial
    is_set_off = tree.word(first - 1) in (",", ";", "--", "—")
    if tree.lower[first] == "that" and subclause.kind == "that" and not is_set_off:
        if _RESULT_WORDS.isdisjoint(tree.lower[:first]):  # "told the press that it was over"
            return replace(subclause, adjunct=False)
    if label == "advcl":
        if is_set_off or not _may_be_complement(tree, verb, child, subclause):
            return None
    elif is_set_off and subclause.kind == "finite":
        return None
    return subclause


def _may_be_speech(tree: Tree, verb: int, child: int) -> bool:
    """Whether a dependent has a label that the parser gives to direct speech."""
    label = tree.labels[child]
    if label == "xcomp":  # an imperative, after a comma and a quotation mark
        return child > verb and tree.word(tree.first(child) - 2) in (",", ":")
    return label in ("ccomp", "dep", "intj")


def _may_be_complement(tree: Tree, verb: int, head: int, subclause: Subclause) -> bool:
    """Whether a clause that the parser calls adverbial could be one that the verb governs."""
    if subclause.kind == "wh":
        return subclause.wh in word_list("interrogatives") or not subclause.finite
    if subclause.kind in ("participle", "bare"):
        return head == verb + 1
    if subclause.kind in ("infinitive", "ing"):  # but not "so as to go" or "while going"
        return not any(child < head for child in tree.children(head, "mark", "advmod"))
    return subclause.kind in ("for", "as-if")


def _infinitives_on_the_object(tree: Tree, verb: int) -> dict[int, Subclause]:
    """The infinitive of `urged the crowd to leave`, where the parser attached it to `crowd`."""
    infinitives = {}
    for noun in tree.children(verb, "dobj"):
        if noun < verb:
            continue
        for head in tree.children(noun, "relcl", "acl", "advcl"):
            subclause = subclause_at(tree, head, adjunct=True)
            if subclause.kind == "infinitive":
                infinitives[head] = subclause
    return infinitives


def _words_of_children(tree: Tree, head: int, *labels: str) -> set[str]:
    return {tree.lower[child] for child in tree.children(head, *labels)}
