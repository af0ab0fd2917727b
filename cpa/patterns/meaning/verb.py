"""Finding the verb of a pattern, and the form in which it is written."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from enum import IntEnum, auto

from cpa.patterns.meaning.keywords import is_function_word, is_marker, is_particle
from cpa.patterns.model import VerbForm
from cpa.patterns.slips import Slips
from cpa.patterns.written.retyping import in_usual_spelling
from cpa.patterns.written.tokens import enclosing_brackets, text_at, tokenise
from cpa.patterns.written.tree import Node
from cpa.semantics.words.lists import type_key, type_keys, word_list
from cpa.semantics.words.verbs import is_verb, verb_bases, verb_lemma

_BRACKET = re.compile(r"[\[\](){}]")
_CLOSE_SPELLING = 0.7  # the least similarity, by `difflib`, of a misspelt verb


class _VerbRank(IntEnum):
    """The kinds of word that may be a pattern's verb, the likeliest first."""

    PLAIN = auto()
    CAPITALISED = auto()
    FUNCTION_WORD = auto()  # or an auxiliary: `down` and `have` are verbs too
    IN_BRACKETS = auto()  # which may be open by mistake, as in `[Human stir [Food]`
    FUNCTION_WORD_IN_BRACKETS = auto()


def guess_verb(text: str) -> str:
    """The base form of the word that is likeliest to be a pattern's verb.

    As a rule that is the first word outside all brackets that is neither a function word nor a
    type. With no such word at all, the result is empty.
    """
    candidates = list(_verb_candidates(text))
    word = ""
    if candidates:
        _, word = min(candidates, key=lambda candidate: candidate[0])
    if is_verb(word) and len(verb_bases(word)) == 1:
        return word
    return verb_lemma(word)


def _verb_candidates(text: str) -> Iterator[tuple[_VerbRank, str]]:
    """Each word that may be the verb, with its rank, from left to right."""
    tokens = in_usual_spelling(tokenise(text))
    for position, enclosing in enumerate(enclosing_brackets(tokens)):
        token = tokens[position]
        if token.type == "PHRASE" and "," in token and not token.startswith("["):
            # `exact phrase=a clean sweep, sweeping *` is one token, which ends in the verb.
            if last_words := token.rsplit(",", 1)[1].replace("*", " ").split():
                yield _VerbRank.PLAIN, last_words[-1]
        if token.type != "WORD" or is_marker(token) or token == "not":
            continue
        if not token.islower():
            if not enclosing and type_key(token) not in type_keys() and verb_bases(token):
                yield _VerbRank.CAPITALISED, token.lower()
            continue
        is_minor = _is_auxiliary_word(token) or is_function_word(token)
        is_minor = is_minor or token in word_list("pattern_conjunctions", "dummy_subjects")
        previous = text_at(tokens, position - 1)
        if not enclosing:
            yield _VerbRank.FUNCTION_WORD if is_minor else _VerbRank.PLAIN, str(token)
        elif previous in ("]", ")", "}") or previous.istitle():  # a subject may end there
            rank = _VerbRank.FUNCTION_WORD_IN_BRACKETS if is_minor else _VerbRank.IN_BRACKETS
            yield rank, str(token)


def with_one_verb(
    nodes: Sequence[Node], lemma: str, forms: Collection[str], slips: Slips
) -> list[Node]:
    """The nodes with a repeated verb dropped or a misspelt one corrected.

    Either would otherwise pass for an object.
    """
    if any(_is_form(node, forms) for node in nodes):
        return _without_repeated_verb(nodes, forms, slips)
    return _with_verb_corrected(nodes, lemma, forms, slips)


def _is_form(node: Node, forms: Collection[str]) -> bool:
    return node.is_word and node.text.lower() in forms


def _without_repeated_verb(
    nodes: Sequence[Node], forms: Collection[str], slips: Slips
) -> list[Node]:
    verbs = [position for position in _places_for_verb(nodes) if nodes[position].text in forms]
    if len(verbs) < 2:
        return list(nodes)
    # One that opens the pattern is the headword, copied along with it.
    kept = verbs[1] if verbs[0] == 0 else verbs[0]
    repeated = [position for position in verbs if position != kept]
    for position in repeated:
        node = nodes[position]
        slips.add(node.start, "repeated-verb", f"the verb '{node.text}' is written twice")
    return [node for position, node in enumerate(nodes) if position not in repeated]


def _with_verb_corrected(
    nodes: Sequence[Node], lemma: str, forms: Collection[str], slips: Slips
) -> list[Node]:
    """Put the verb in place of the first word that is spelt like it, or that follows the subject."""
    corrected = list(nodes)
    for position in _places_for_verb(nodes):
        node = nodes[position]
        if is_function_word(node.text) or is_marker(node.text) or _is_auxiliary_word(node.text):
            continue
        if close := get_close_matches(node.text, sorted(forms), n=1, cutoff=_CLOSE_SPELLING):
            slips.add(node.start, "misspelt-verb", f"'{node.text}' is read as '{close[0]}'")
            slips.respelt[node.start, node.end] = close[0]
            corrected[position] = replace(node, text=close[0])
            break
        if position == 1 and lemma:
            message = f"'{node.text}' stands in the place of the verb '{lemma}'"
            slips.add(node.start, "no-verb", message)
            corrected[position] = replace(node, text=lemma)
            break
    return corrected


def _places_for_verb(nodes: Sequence[Node]) -> list[int]:
    """The positions of the words in lower case that do not belong with the node before them."""
    places = []
    for position, node in enumerate(nodes):
        is_taken = position > 0 and _takes_next_word(nodes[position - 1])
        if node.is_word and node.text.islower() and not is_taken:
            places.append(position)
    return places


def _takes_next_word(node: Node) -> bool:
    """Whether a form of the verb after this is no second verb: `dream a dream`, `go|went`."""
    if not node.is_word:
        return node.kind in ("BAR", "GENITIVE")
    word = node.text
    return is_marker(word) or is_function_word(word) or word in word_list("pattern_conjunctions")


def split_at_verb(
    nodes: list[Node], lemma: str, forms: Collection[str], slips: Slips
) -> tuple[list[Node], VerbForm | None, list[Node]]:
    """The nodes before the verb and its auxiliaries, the verb's form, and the nodes after it.

    If there is no verb, the form is None and the first node is taken for the subject.
    """
    verbs = [position for position, node in enumerate(nodes) if _is_form(node, forms)]
    if not verbs:
        return nodes[:1], None, nodes[1:]
    in_lower_case = [position for position in verbs if nodes[position].text.islower()]
    verb = in_lower_case[0] if in_lower_case else verbs[0]

    written = nodes[verb].text.lower()
    end = verb + 1
    while end + 1 in verbs and nodes[end].kind == "BAR":
        written = lemma  # `sweeping|swept` fixes no one form
        end += 2

    start = verb
    while start > 0 and _is_auxiliary(nodes, start - 1):
        start -= 1
    while nodes[start].kind == "BAR":
        start += 1
    auxiliaries = " ".join(map(_auxiliary_text, nodes[start:verb]))
    auxiliaries = re.sub(r"\) \| \(| ?\| ?", "|", auxiliaries)  # `can|might` is one item

    star, after = _take_star(nodes[end:])
    if star and written != nodes[verb].text.lower():
        message = "a '*' after several forms fixes none of them; write a pattern for each"
        slips.add(star.start, "partly-read", message, warning=True)
    form = VerbForm(
        lemma=lemma, written=written, auxiliaries=tuple(auxiliaries.split()), starred=bool(star)
    )
    return nodes[:start], form, after


def _take_star(after_verb: list[Node]) -> tuple[Node | None, list[Node]]:
    """The `*` that follows the verb or its particle, if there is one, and the other nodes."""
    for position, node in enumerate(after_verb):
        if node.kind == "STAR":
            return node, after_verb[:position] + after_verb[position + 1 :]
        if not is_particle(str(node).strip("[](){}")):
            break
    return None, after_verb


def _is_auxiliary(nodes: Sequence[Node], position: int) -> bool:
    """Whether a node may stand with the verb, as all the parts of `{can|might} (not) be` do."""
    node = nodes[position]
    if not node.is_group:
        return node.kind == "BAR" or _is_auxiliary_word(node.text)
    words = _BRACKET.sub("", str(node)).replace("|", " ").replace(",", " ").split()
    words = [word for word in words if word.strip(".…")]
    if not words or not all(map(_is_auxiliary_word, words)):
        return False
    previous = nodes[position - 1]
    may_be_subject = position == 0 or previous.kind == "GENITIVE" or is_marker(previous.text)
    return not (may_be_subject and set(words) <= word_list("auxiliary_nouns"))


def _is_auxiliary_word(word: str) -> bool:
    return (
        word in word_list("auxiliaries", "modals", "negations", "before_pattern_verb")
        or word.endswith("n't")
        or word in ("NEG", "NOT", "MOD")
    )


def _auxiliary_text(node: Node) -> str:
    """An auxiliary as `VerbForm` has it: `can|could` for `{can | could}`, `(be)` for `({be})`."""
    if node.kind == "DOTS":
        return "MOD"  # an open set of modals
    if not node.is_group:
        return "NEG" if node.text == "NOT" else node.text.replace(",", "|")
    text = re.sub(r" ?\| ?", "|", " ".join(map(_auxiliary_text, node.children)))
    if node.kind == "round":
        return " ".join(f"({item.strip('()')})" for item in text.split())
    return text
