"""A pattern's flags, such as `[idiom]`, and its notes, such as `[domain=Sport]`."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from cpa.patterns.slips import Slips
from cpa.patterns.written.tree import Node, read_nodes

# The flags that have several spellings. Any other flag is known by its name in lower case.
_FLAG_SPELLINGS = {
    "phrasal verb": r"pv|phrasal.*",
    "no object": r"no.?obj.*",
    "no adverbial": r"no.?adv.*",
    "passive": r"(usually|often|mostly) passive",
    "imperative": r"(usually|often|mostly|always|only) imperative",
}
# The flags that cannot be obeyed, and what to write in their place.
_UNKNOWN_FLAGS = {
    r"(always|only) passive": "write the verb in the passive, as in 'be stirred'",
    r".* negative": "write NEG before the verb, or (NEG) if it may be absent",
    r"(never|no|not) (passive|imperative)": "say it in a remark, as in [comment: ...]",
}
_NOTE = re.compile(r"(?P<name>\w+)\s*[:=]\s*(?P<value>.*)")
_LONGEST_VERB_GROUP = 3  # words, as in `is swept *`


def take_flags(
    nodes: Sequence[Node], verb_forms: Collection[str], slips: Slips
) -> tuple[frozenset[str], dict[str, str], list[Node]]:
    """The pattern's flags, its notes by name, and the nodes that are neither."""
    flags = set()
    notes = {}
    rest = []
    for node in nodes:
        if [child.kind for child in node.children] == ["FLAG"]:  # as in `[[NO OBJ]]`
            node = node.children[0]
        if node.kind == "PHRASE":
            notes["exact phrase"], verb_group = _split_exact_phrase(node, verb_forms)
            rest += read_nodes(verb_group, verb_forms, slips)
        elif node.kind == "FLAG":
            if node.text.startswith("[") != node.text.endswith("]"):
                slips.add(node.start, "missing-bracket", f"a bracket is missing from '{node.text}'")
            if note := _NOTE.fullmatch(_content(node)):
                name = note["name"].lower()
                notes[name] = f"{notes[name]}; {note['value']}" if name in notes else note["value"]
            elif advice := _advice_for_unknown(_content(node).lower()):
                message = f"'{node.text}' is no flag, and is ignored; {advice}"
                slips.add(node.start, "unknown-flag", message)
            else:
                flags.add(_flag_name(_content(node).lower()))
        else:
            rest.append(node)
    return frozenset(flags), notes, rest


def _content(node: Node) -> str:
    """The words of a flag or a note, without its brackets."""
    return " ".join(node.text.strip("[] ").replace("_", " ").split())


def _advice_for_unknown(written: str) -> str:
    for spellings, advice in _UNKNOWN_FLAGS.items():
        if re.fullmatch(spellings, written):
            return advice
    return ""


def _flag_name(written: str) -> str:
    for name, spellings in _FLAG_SPELLINGS.items():
        if re.fullmatch(spellings, written):
            return name
    return written


def _split_exact_phrase(node: Node, verb_forms: Collection[str]) -> tuple[str, str]:
    """The words of `exact phrase=...`, and the pattern's verb if the token has taken that in.

    Without brackets the token runs up to the next slot, so that a verb with no subject ends up
    inside it, after a comma: `exact phrase=a clean sweep, sweeping *`.
    """
    value = _content(node).split("=", 1)[1].strip()
    phrase, _, tail = value.rpartition(",")
    if phrase and not node.text.startswith("["):
        last_words = tail.replace("*", " ").split()[-2:]  # a particle may follow the verb
        has_verb = any(word in verb_forms for word in last_words)
        if has_verb and len(tail.split()) <= _LONGEST_VERB_GROUP:
            return phrase.strip(), tail
    return ",".join(part for part in (phrase, tail) if part).strip(), ""
