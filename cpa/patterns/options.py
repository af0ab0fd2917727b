"""Reading the inside of one slot: alternatives, prepositions, types, roles and lexical sets.

Nominal options come out as objects and lone function words as `loose` words; the position of the
slot in the pattern settles both afterwards.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from cpa.patterns.model import Function, Option
from cpa.patterns.type_names import TypeNames
from cpa.patterns.written import SEPARATORS, Node, Slips, spelled
from cpa.semantics.words.lists import class_counts, is_preposition, type_key, word_list

MARKERS = frozenset({"POSS", "REFLDET", "MOD", "ADJ", "NEG", "NUMBER", "DET"})
_CLAUSES = {
    "that": r"(that-?(cl|clause)|\(that\)-?(cl|clause))",
    "wh": r"wh-?(cl|clause|\+?inf|to/inf)",
    "quote": r"quote",
    "infinitive": r"to[-+/]?inf(v)?",
    "ing": r"(v?-?ing|ing-?(cl|clause|v))",
    "bare": r"(inf|v|infv)",
    "any": r"(cl|clause)",
}
_ADVERBIAL = re.compile(r"Adv(?:erbial|l)?\s*([A-Z]\w*)?|ADV")


def is_marker(word: str) -> bool:
    return word in MARKERS or word in word_list("determiners", "possessives")


def is_function_word(word: str) -> bool:
    return is_preposition(word) or word in word_list("particles")


def is_loose(option: Option) -> bool:
    """A word such as `up` or `into` that nothing follows yet."""
    return option.function is Function.PARTICLE


def split(nodes: Sequence[Node], kinds: Sequence[str]) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.kind in kinds:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts


def clause_kind(nodes: Sequence[Node]) -> str:
    written = re.sub(r"[\s\[\]{}]", "", spelled(nodes))
    if not re.search(r"[A-Z]{2}|^V$|[-+/]", written):
        return ""  # {quote} is a noun, and [Clause] a type
    return next(
        (kind for kind, shape in _CLAUSES.items() if re.fullmatch(shape, written.lower())), ""
    )


def adverbial_kind(nodes: Sequence[Node]) -> str:
    match = _ADVERBIAL.fullmatch(re.sub(r"[\[\]]", "", spelled(nodes)).strip())
    return (match[1] or "Any") if match else ""


@dataclass(slots=True)
class OptionReader:
    types: TypeNames
    slips: Slips

    def group(self, node: Node, braced: bool = False) -> list[Option]:
        if not node.children:
            self.slips.add(node.start, "empty-brackets", f"'{node}' is empty")
            return []
        if node.is_double:
            return self.alternatives(node.children[0].children or node.children, double=True)
        return self.alternatives(node.children, braced=node.kind == "curly" or braced)

    def alternatives(
        self, nodes: Sequence[Node], double: bool = False, braced: bool = False
    ) -> list[Option]:
        nodes = self._without_slips(nodes)
        return [
            option
            for branch in split(nodes, ["CARET"])
            for option in self._branch(branch, double, braced)
        ]

    def _without_slips(self, nodes: Sequence[Node]) -> list[Node]:
        kept: list[Node] = []
        for at, node in enumerate(nodes):
            if node.kind == "STRAY":
                self.slips.add(node.start, "stray-character", f"'{node.text}' means nothing here")
            elif node.kind in (*SEPARATORS, "EQUALS") and (
                at + 1 == len(nodes)
                or (not kept and node.kind != "EQUALS")
                or (kept and kept[-1].kind in (*SEPARATORS, "EQUALS"))
            ):
                self.slips.add(node.start, "doubled-separator", f"'{node.text}' separates nothing")
            elif node.kind not in ("STAR", "FLAG", "PHRASE"):
                kept.append(node)
        return kept

    def _branch(self, nodes: list[Node], double: bool, braced: bool) -> list[Option]:
        """Alternatives joined by `|`, with the roles that `=` gives them."""
        opened = any(node.kind == "DOTS" for node in nodes)
        items = [i for i in split([n for n in nodes if n.kind != "DOTS"], ["BAR", "COMMA"]) if i]
        options: list[Option] = []
        while items:
            body, *role_parts = split(items.pop(0), ["EQUALS"])
            if role_parts:
                role = [node for part in role_parts for node in part]
                while items and self._continues_role(items[0], role, double):
                    role += [Node("BAR", "|", 0, 0), *items.pop(0)]
                if role and role[-1].kind == "curly" and len(role) > 1:
                    body.append(role.pop())
                name = spelled(role).replace("{", "").replace("}", "")
                found = [replace(option, role=name) for option in self._item(body, braced, items)]
                if not double:
                    options = [replace(option, role=option.role or name) for option in options]
            elif options and is_loose(options[-1]) and _opens_with_adjective(body):
                lead = Option(Function.PARTICLE, words=(spelled(body[:2]),))
                found = governed([lead], self.phrase(body[2:], braced))
            else:
                found = self._item(body, braced, items)
            options = _joined(options, found)
        return [_opened(option) for option in options] if opened else options

    def _continues_role(self, item: list[Node], role: list[Node], double: bool) -> bool:
        if any(node.kind == "EQUALS" for node in item) or (role and role[-1].kind == "curly"):
            return False
        name = _type_name([node for node in item if not node.is_group])[0]
        return not double or not (item[0].is_group or self.types.in_full(name) in self.types)

    def _item(self, nodes: list[Node], braced: bool, rest: list[list[Node]]) -> list[Option]:
        """One alternative. `a | the {path}` spans a `|`, so it may take from `rest`."""
        while rest and nodes and self._is_article(nodes[-1]) and self._is_article(rest[0][0]):
            first, *after = rest.pop(0)
            nodes = [*nodes[:-1], replace(nodes[-1], text=f"{nodes[-1].text}|{first.text}"), *after]
        return self.phrase(nodes, braced)

    @staticmethod
    def _is_article(node: Node) -> bool:
        return node.kind == "WORD" and all(
            is_marker(word) and word not in ("ADJ", "NUMBER", "that")
            for word in node.text.split("|")
        )

    def phrase(self, nodes: Sequence[Node], braced: bool = False) -> list[Option]:
        """A run of nodes with no separator: [prepositions] [markers] nominal."""
        if not nodes:
            return []
        if kind := clause_kind(nodes):
            return [Option(Function.CLAUSE, clause=kind)]
        if kind := adverbial_kind(nodes):
            return [Option(Function.ADVERBIAL, adverbial=kind)]
        if len(nodes) == 1 and nodes[0].is_group:
            return self.group(nodes[0], braced and nodes[0].kind == "round")
        if len(nodes) == 2 and nodes[1].is_group and adverbial_kind(nodes[:1]):
            return self.group(nodes[1])
        if all(node.kind == "WORD" for node in nodes) and is_function_word(spelled(nodes)):
            return [Option(Function.PARTICLE, words=(spelled(nodes),))]
        lead, taken = self._leading_prepositions(nodes)
        if taken:
            return governed(lead, self.phrase(nodes[taken:], braced))
        if markers := self._leading_marker(nodes):
            marker, taken = markers
            found = self.phrase(nodes[taken:], braced)
            return [replace(option, markers=(marker, *option.markers)) for option in found]
        return self._nominal(nodes, braced)

    def _leading_prepositions(self, nodes: Sequence[Node]) -> tuple[list[Option], int]:
        if nodes[0].is_group:
            found = OptionReader(self.types, Slips()).group(nodes[0])
            words = [word for option in found for word in option.words]
            if found and nodes[1].kind != "GENITIVE" and not any(o.prepositions for o in found):
                if all(map(is_loose, found)) or (
                    any(map(is_preposition, words)) and not any(o.type for o in found)
                ):
                    return self.group(nodes[0]), 1
            return [], 0
        for length in (3, 2, 1):
            if length < len(nodes) and is_preposition(word := spelled(nodes[:length])):
                return [Option(Function.PARTICLE, words=(word,))], length
        return [], 0

    def _leading_marker(self, nodes: Sequence[Node]) -> tuple[str, int] | None:
        first = nodes[0]
        genitive = next((at for at, node in enumerate(nodes[:-1]) if node.kind == "GENITIVE"), 0)
        if genitive:
            owner = re.sub(r"[\[\]]", "", spelled(nodes[:genitive]))
            return (f"[[{owner}]]'s" if first.kind != "curly" else f"{owner}'s"), genitive + 1
        if len(nodes) < 2:
            return None
        if first.kind == "WORD" and first.text.endswith("'s") and first.text[0].isupper():
            return f"[[{first.text[:-2]}]]'s", 1
        words = re.sub(r"[\[\](){}\s]", "", str(first)).split("|")
        if all(map(is_marker, words)):
            return "|".join(words), 1
        return None

    def _nominal(self, nodes: Sequence[Node], braced: bool) -> list[Option]:
        nodes = [node for node in nodes if node.kind != "GENITIVE"]
        words = [node for node in nodes if not node.is_group]
        groups = [node for node in nodes if node.is_group]
        name, index = _type_name(words)
        if name == "ADJ" and not groups:
            return [Option(Function.COMPLEMENT, type="ADJ")]
        typed, name = name, name if braced or name == "NUMBER" else self.types.in_full(name)
        # Two of three signs make a type: a known name, a capital letter, and no braces round it.
        signs = (name in self.types) + name[:1].isupper() + (not braced)
        if name and not nodes[0].is_group and signs >= 2:
            if name != typed:
                self._note_spelling(list(takewhile(lambda n: not n.is_group, nodes)), name)
            name = "Number" if name == "NUMBER" else name
            members = [o for group in groups for o in self.group(group)]
            listed = tuple(word for member in members if not member.type for word in member.words)
            opened = any(member.open for member in members)
            others = [member for member in members if member.type]
            return [Option(Function.OBJECT, name, index, words=listed, open=opened), *others]
        if not words and groups:
            first, last = self.group(groups[0]), self.group(groups[-1])
            if len(first) == 1 and first[0].type and not any(option.type for option in last):
                listed = tuple(word for option in last for word in option.words)
                return [replace(first[0], words=listed, open=any(o.open for o in last))]
            return [replace(o, markers=(*map(str, groups[:-1]), *o.markers)) for o in last]
        if nodes and nodes[-1].kind == "curly":  # "{a bad {cold | cough}}": an item for each
            lead = spelled(nodes[:-1])
            found = self.group(nodes[-1])
            return [replace(o, words=tuple(f"{lead} {word}" for word in o.words)) for o in found]
        return [Option(Function.OBJECT, words=(spelled(nodes),))] if nodes else []

    def _note_spelling(self, words: Sequence[Node], full: str) -> None:
        """Reading a name as a longer one is a guess, so its author is told."""
        (typed, index), start = _type_name(words), words[0].start
        self.slips.respelt[start, words[-1].end] = f"{full} {index}".strip()
        if typed in self.types:
            return
        if len(type_key(full)) - len(type_key(typed)) == 1:  # nobody shortens by one letter
            self.slips.add(start, "unknown-type", f"unknown type '{typed}'; it is read as '{full}'")
        else:
            self.slips.add(start, "shortened-type", f"'{typed}' is read as '{full}'", warning=True)


def _opens_with_adjective(nodes: Sequence[Node]) -> bool:
    """`similar to [[Animal]]`, which beside a preposition serves as one."""
    if len(nodes) < 3 or not is_preposition(nodes[1].text) or is_preposition(spelled(nodes[:2])):
        return False
    adjective, _, noun = class_counts(nodes[0].text)
    return adjective > noun and not is_function_word(nodes[0].text)


def _type_name(words: Sequence[Node]) -> tuple[str, str]:
    """`Human 1` and `Human1` as name and index."""
    match = re.fullmatch(r"(.*?[^\d\s])\s*(\d*)", spelled(words))
    return (match[1], match[2]) if match else ("", "")


def governed(prepositions: Sequence[Option], nominals: Sequence[Option]) -> list[Option]:
    words = tuple(word for option in prepositions for word in option.words)
    opened = any(option.open for option in prepositions)
    if not nominals:
        return list(prepositions)
    return [
        replace(
            option,
            function=Function.PREPOSITIONAL,
            prepositions=tuple(f"{w} {p}" for w in words for p in option.prepositions) or words,
            open_prepositions=opened,
        )
        for option in nominals
    ]


def _opened(option: Option) -> Option:
    return replace(option, open=True) if option.words else option


def _joined(options: list[Option], found: list[Option]) -> list[Option]:
    """Add the next alternative; a preposition and what it governs may each be written once."""
    if not options or not found:
        return options + found
    first, last = found[0], options[-1]
    if first.prepositions:
        while options and _shares_nominal(options[-1], first):  # in | into [[X]]
            shared = options.pop().words
            found = [replace(o, prepositions=(*shared, *o.prepositions)) for o in found]
    elif last.prepositions and (first.is_nominal or first.clause):  # {with} Human | Animal
        found = [
            replace(
                option,
                function=Function.PREPOSITIONAL,
                prepositions=last.prepositions,
                open_prepositions=last.open_prepositions,
            )
            if option.function is not Function.COMPLEMENT
            else option
            for option in found
        ]
    return options + found


def _shares_nominal(loose: Option, following: Option) -> bool:
    if not is_loose(loose) or len(loose.words) != 1:
        return False
    word = loose.words[0]
    if not is_preposition(word) or word in following.prepositions:
        return False
    return word != "out" or set(following.prepositions) <= word_list("particles")
