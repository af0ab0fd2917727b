"""From the text of a pattern to a `Pattern`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from cpa.patterns.model import Function, Pattern, Problem, VerbForm
from cpa.patterns.options import OptionReader, is_function_word, is_marker
from cpa.patterns.slots import AfterVerb, drafts, slots_before_verb
from cpa.patterns.type_names import TypeNames
from cpa.patterns.written import Node, Slips, read_written, tokens_of
from cpa.semantics.words.lists import type_key, type_keys, word_list
from cpa.semantics.words.verbs import is_verb, verb_bases, verb_forms, verb_lemma

_FLAG_NAMES = {
    r"pv|phrasal.*": "phrasal verb",
    r"no.?obj.*": "no object",
    r"no.?adv.*": "no adverbial",
}
_CLOSE_SPELLING = 0.7


def parse_pattern(text: str, verb: str | None = None, types: Iterable[str] = ()) -> Pattern:
    """Read a pattern in either dialect. Slips never raise: they are listed in `problems`.

    `verb` is the headword, if known; `types` are type names beyond the shipped ontology.
    """
    text = " ".join(text.split())
    lemma = verb or guess_verb(text)
    forms = verb_forms(lemma) if lemma else frozenset()
    slips = Slips()

    def is_form(word: str) -> bool:
        return word in forms

    written = read_written(text, is_form, slips)
    flags, notes, nodes = _take_flags(written, is_form, slips)
    nodes = _with_one_verb(nodes, lemma, forms, slips)
    before, form, after = _split_at_verb(nodes, lemma, is_form)
    if form is None:
        form = VerbForm(lemma, lemma)
        if not any(key == "exact phrase" for key, _ in notes):
            slips.add(0, "no-verb", f"the verb '{lemma}' is missing" if lemma else "no verb found")
    reader = OptionReader(TypeNames.with_own(types), slips)
    first = slots_before_verb(drafts(before, reader), form.passive, slips)
    fixed_words = any(slot.function is Function.ADVERBIAL and slot.words for slot in first)
    rest = AfterVerb(flags, form.passive, fixed_words, slips).slots(drafts(after, reader))
    problems = tuple(
        Problem(code, message, text=text, column=offset + 1, warning=warning)
        for offset, (code, message, warning) in sorted(slips.found.items())
    )
    return Pattern(
        form, (*first, *rest), len(first), flags, notes,
        text=text, problems=problems, respelt=tuple(slips.respelt.items()),
    )  # fmt: skip


def guess_verb(text: str) -> str:
    """The base of the first word outside all brackets that is neither a function word nor a type."""
    candidates, capitalised, depth, previous = [], [], 0, ""
    for token in tokens_of(text):
        depth = max(0, depth + token.type.startswith("OPEN") - token.type.startswith("CLOSE"))
        if token.type == "PHRASE" and "," in token and token[0] != "[":
            if tail := token.rsplit(",", 1)[1].replace("*", " ").split():
                candidates.append((False, False, tail[-1]))
        elif token.type == "WORD" and token.islower() and not is_marker(token):
            if (not depth or previous in "])}" or previous.istitle()) and token != "not":
                is_doubtful = token in word_list("auxiliaries", "modals") or is_function_word(token)
                candidates.append((depth > 0, is_doubtful, str(token)))
        elif token.type == "WORD" and not depth and type_key(token) not in type_keys():
            if verb_bases(token) and not is_marker(token):
                capitalised.append(token.lower())
        previous = token
    if all(is_inside or is_doubtful for is_inside, is_doubtful, _ in candidates):
        candidates[:0] = [(False, False, word) for word in capitalised]
    word = min(candidates, key=lambda candidate: candidate[:2], default=(False, False, ""))[2]
    return word if is_verb(word) and len(verb_bases(word)) == 1 else verb_lemma(word)


def _take_flags(
    nodes: Sequence[Node], is_form: Callable[[str], bool], slips: Slips
) -> tuple[frozenset[str], tuple[tuple[str, str], ...], list[Node]]:
    flags, notes, rest = set(), {}, []
    for node in _with_flags_lifted(nodes):
        inside = " ".join(node.text.strip("[] ").replace("_", " ").split())
        if node.kind == "PHRASE":
            phrase, _, tail = inside.split("=", 1)[1].strip().rpartition(",")
            if (
                phrase
                and node.text[0] != "["
                and (not tail or any(map(is_form, tail.replace("*", " ").split()[-2:])))
            ):
                if len(tail.split()) <= 3:
                    rest += read_written(tail, is_form, slips)
                    tail = ""
            notes["exact phrase"] = ",".join(filter(None, (phrase, tail))).strip()
        elif node.kind == "FLAG":
            if node.text.startswith("[") != node.text.endswith("]"):
                slips.add(node.start, "missing-bracket", f"a bracket is missing from '{node.text}'")
            if note := re.fullmatch(r"(\w+)\s*[:=]\s*(.*)", inside):
                notes[note[1].lower()] = note[2]
            else:
                names = (
                    n for shape, n in _FLAG_NAMES.items() if re.fullmatch(shape, inside.lower())
                )
                flags.add(next(names, inside.lower()))
        else:
            rest.append(node)
    return frozenset(flags), tuple(sorted(notes.items())), rest


def _with_flags_lifted(nodes: Sequence[Node]) -> Iterator[Node]:
    """`[[NO OBJ]]` is the flag too."""
    for node in nodes:
        only_flag = [child.kind for child in node.children] == ["FLAG"]
        yield node.children[0] if only_flag else node


def _with_one_verb(
    nodes: list[Node], lemma: str, forms: frozenset[str], slips: Slips
) -> list[Node]:
    """A misspelt verb is corrected and a repeated one dropped, or they would pass for objects."""
    free = [
        at
        for at, node in enumerate(nodes)
        if node.kind == "WORD" and node.text.islower() and not (at and _leads_noun(nodes[at - 1]))
    ]
    verbs = [at for at in free if nodes[at].text in forms]
    if any(node.kind == "WORD" and node.text.lower() in forms for node in nodes):
        kept = next((at for at in verbs if at), 0)
        for at in set(verbs) - {kept} if len(verbs) > 1 else ():
            slips.add(
                nodes[at].start, "repeated-verb", f"the verb '{nodes[at].text}' is written twice"
            )
        return [
            node for at, node in enumerate(nodes) if len(verbs) < 2 or at == kept or at not in verbs
        ]
    for at in free:
        word = nodes[at].text
        if is_function_word(word) or is_marker(word) or _is_auxiliary(nodes[at]):
            continue
        if close := get_close_matches(word, sorted(forms), n=1, cutoff=_CLOSE_SPELLING):
            slips.add(nodes[at].start, "misspelt-verb", f"'{word}' is read as '{close[0]}'")
            slips.respelt[nodes[at].start, nodes[at].end] = close[0]
        elif at == 1 and lemma:
            slips.add(
                nodes[at].start, "no-verb", f"'{word}' stands in the place of the verb '{lemma}'"
            )
        else:
            continue
        return [
            *nodes[:at],
            replace(nodes[at], text=close[0] if close else lemma),
            *nodes[at + 1 :],
        ]
    return nodes


def _leads_noun(node: Node) -> bool:
    """Whether a form of the verb after this is no second verb: `dream a dream`, `go|went`."""
    word = node.text
    return node.kind in ("BAR", "GENITIVE") or (
        node.kind == "WORD" and (is_marker(word) or is_function_word(word) or word in ("and", "or"))
    )


def _split_at_verb(
    nodes: list[Node], lemma: str, is_form: Callable[[str], bool]
) -> tuple[list[Node], VerbForm | None, list[Node]]:
    verbs = [
        at for at, node in enumerate(nodes) if node.kind == "WORD" and is_form(node.text.lower())
    ]
    if not verbs:
        return nodes[:1], None, nodes[1:]
    at = next((at for at in verbs if nodes[at].text.islower()), verbs[0])
    written, start, end = nodes[at].text.lower(), at, at + 1
    while end + 1 < len(nodes) and nodes[end].kind == "BAR" and end + 1 in verbs:
        written, end = lemma, end + 2  # "sweeping|swept" fixes no one form
    while start and _is_auxiliary(nodes[start - 1]):
        start -= 1
    auxiliaries = re.sub(r" ?\| ?", "|", " ".join(node.text for node in nodes[start:at])).split()
    starred = any(node.kind == "STAR" for node in nodes[end:])
    after = [node for node in nodes[end:] if node.kind != "STAR"]
    return nodes[:start], VerbForm(lemma, written, tuple(auxiliaries), starred), after


def _is_auxiliary(node: Node) -> bool:
    word = node.text
    return node.kind == "BAR" or (
        node.kind == "WORD"
        and (word in word_list("auxiliaries", "modals", "negations") or word.endswith("n't")
             or word in ("NEG", "MOD", "cannot", "to"))
    )  # fmt: skip
