"""Reading the inside of one slot: alternatives, prepositions, types, roles and lexical sets.

From the outside in, a slot is made of:

    branches       separated by `^`         [Human = Cook] ^ [{spoon}]
    alternatives   separated by `|` or `,`  Human = Cook | Device
    a phrase       and perhaps a role       into the {pan} = Target

Every noun phrase comes out as an object, and every lone function word as a particle. Their true
functions depend on the slot's place in the pattern, and are decided in `functions`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from cpa.patterns.meaning.clause_options import read_clause
from cpa.patterns.meaning.clauses import (
    with_clause_shared,
)
from cpa.patterns.meaning.keywords import (
    adverbial_kind,
    is_and,
    is_function_word,
    is_marker,
    marker_in,
    possessor,
)
from cpa.patterns.meaning.prepositions import (
    is_lone_word,
    lone_word,
    prepositional_phrases,
    with_markers,
    with_next_alternative,
)
from cpa.patterns.meaning.unread import (
    report_doubtful_item,
    report_notation_in_role,
    without_unread_notation,
)
from cpa.patterns.model import Function, Option
from cpa.patterns.slips import Slips
from cpa.patterns.type_names import TypeNames
from cpa.patterns.written.tokens import SEPARATORS
from cpa.patterns.written.tree import Node, split_nodes, text_of
from cpa.semantics.words.lists import class_counts, is_preposition, type_key, word_list, word_pairs

_JOINING_SIGNS = (*SEPARATORS, "EQUALS")
_BAR = Node(kind="BAR", text="|", start=0, end=0)
_PLURAL = "Plural"  # the role of a subject or an object that names several
_LONGEST_PREPOSITION = 3  # words, as in `in front of`


@dataclass(slots=True)
class OptionReader:
    """Reads the options of a pattern's slots.

    Two arguments of its methods say where the nodes stand. `in_braces` is true inside `{ }`, where
    a name is more likely a word than a type. `in_double` is true inside `[[ ]]`, where a role
    belongs to one alternative only.
    """

    types: TypeNames
    slips: Slips

    def read_options(
        self, nodes: Sequence[Node], *, in_double: bool = False, in_braces: bool = False
    ) -> list[Option]:
        """The options of a slot, or of what a pair of brackets holds."""
        options = []
        for branch in split_nodes(self._without_slips(nodes), "CARET"):
            options += self._read_branch(branch, in_double, in_braces)
        return options

    def read_group(self, group: Node, in_braces: bool = False) -> list[Option]:
        """The options inside a pair of brackets."""
        if not group.children:
            self.slips.add(group.start, "empty-brackets", f"'{group}' is empty")
            return []
        if group.is_double:
            # In `[[]]` the inner pair is read, so that it is reported as empty.
            return self.read_options(group.children[0].children or group.children, in_double=True)
        return self.read_options(group.children, in_braces=in_braces or group.kind == "curly")

    def read_phrase(self, nodes: Sequence[Node], in_braces: bool = False) -> list[Option]:
        """The options of nodes that have no separator between them.

        They are a clause, an adverbial, a group, a lone function word, or else a noun phrase with
        any prepositions and markers before it.
        """
        if not nodes:
            return []
        if clauses := read_clause(nodes, self):
            return clauses
        if kind := adverbial_kind(nodes):
            self._check_adverbial(nodes[0], kind)
            return [Option(Function.ADVERBIAL, adverbial=kind)]
        if len(nodes) == 1 and nodes[0].is_group:
            return self.read_group(nodes[0], in_braces and nodes[0].kind == "round")
        if len(nodes) == 2 and nodes[1].is_group and adverbial_kind(nodes[:1]):
            self._check_adverbial(nodes[0], adverbial_kind(nodes[:1]))
            return self.read_group(nodes[1])  # as in `AdvTime({for} Time Period)`
        if all(node.is_word for node in nodes) and is_function_word(text_of(nodes)):
            return [lone_word(text_of(nodes))]

        prepositions, rest = self._take_prepositions(nodes)
        if prepositions:
            governed = self.read_phrase(rest, in_braces)
            phrases = prepositional_phrases(prepositions, governed)
            return phrases + governed if nodes[0].is_optional else phrases  # `(for) [[Period]]`
        if plurals := self._read_plural(nodes):
            return plurals
        marker, rest = _take_marker(nodes)
        if marker:
            return with_markers([marker], self.read_phrase(rest, in_braces))
        return self._read_noun_phrase(nodes, in_braces)

    def _read_plural(self, nodes: Sequence[Node]) -> list[Option]:
        """The options of `[[Human 1]] and [[Human 2]]` or `Plural Human`; none for anything else."""
        parts: list[list[Node]] = [[]]
        for node in nodes:
            if is_and(node):
                parts.append([])
            elif str(node).strip("()").lower() != "plural":
                parts[-1].append(node)
        if len(parts[0]) == len(nodes) or text_of(nodes) in self.types:
            return []
        if not all(map(self._names_type, parts)):
            return []
        options = [option for part in parts for option in self.read_phrase(part)]
        if len(parts) > 1:
            options = [replace(option, index="") for option in options]
        return list(dict.fromkeys(self._with_role(options, _PLURAL, nodes[0])))

    def _names_type(self, nodes: Sequence[Node]) -> bool:
        if len(nodes) == 1 and nodes[0].kind == "square":
            return True
        name, _ = _name_and_index(nodes)
        return name[:1].isupper() and name in self.types

    def _with_role(self, options: Sequence[Option], role: str, place: Node) -> list[Option]:
        """The options with a role. `Plural` stays in the place of any other, which is reported."""
        role = _PLURAL if role.capitalize() == _PLURAL else role
        roles = {role, *(option.role for option in options if option.role)}
        if _PLURAL in roles and len(roles) > 1:
            message = f"a plural slot has no other role; leave out '{min(roles - {_PLURAL})}'"
            self.slips.add(place.start, "partly-read", message, warning=True)
            role = _PLURAL
        return [replace(option, role=role) for option in options]

    def _check_adverbial(self, node: Node, kind: str) -> None:
        known = sorted({name for _, name in word_pairs("adverbial_kinds")})
        if kind not in (*known, "Any"):
            message = f"'{kind}' is no known kind of adverbial; use {', '.join(known)} or [Adv]"
            self.slips.add(node.start, "unknown-adverbial", message, warning=True)

    def _without_slips(self, nodes: Sequence[Node]) -> list[Node]:
        """The nodes that mean something inside a slot. Stray signs are reported."""
        kept: list[Node] = []
        for position, node in enumerate(nodes):
            is_last = position == len(nodes) - 1
            if node.kind == "STRAY":
                self.slips.add(node.start, "stray-character", f"'{node.text}' means nothing here")
            elif node.kind in _JOINING_SIGNS and (is_last or not _may_follow(kept, node)):
                self.slips.add(node.start, "doubled-separator", f"'{node.text}' separates nothing")
            elif node.kind == "STAR":
                message = "'*' means nothing here; put it straight after the verb"
                self.slips.add(node.start, "stray-character", message)
            elif node.kind in ("FLAG", "PHRASE"):
                message = f"'{node.text}' is ignored inside a slot; put it at the pattern's start"
                self.slips.add(node.start, "unread-notation", message)
            else:
                kept.append(node)
        return kept

    def _read_branch(self, nodes: list[Node], in_double: bool, in_braces: bool) -> list[Option]:
        """The options of alternatives that are joined by `|`, with the roles that `=` gives them."""
        without_dots = [node for node in nodes if node.kind != "DOTS"]
        unread = [part for part in split_nodes(without_dots, "BAR", "COMMA") if part]
        unread = with_clause_shared(unread)
        options: list[Option] = []
        while unread:
            phrase, *after_equals = split_nodes(unread.pop(0), "EQUALS")
            if after_equals:
                role, lexical_set = self._take_role(after_equals, unread, in_double)
                added = self.read_phrase(_take_articles(phrase + lexical_set, unread), in_braces)
                added = self._with_role(added, role, nodes[0])
                if not (phrase or lexical_set):
                    message = f"the role '{role}' belongs to nothing; put a type before the '='"
                    self.slips.add(nodes[0].start, "unread-notation", message)
                if not in_double:  # in `[Food | {cake} = Stale]`, both are stale
                    options = [replace(option, role=option.role or role) for option in options]
            elif options and is_lone_word(options[-1]) and _has_adjective_as_preposition(phrase):
                governed = self.read_phrase(phrase[2:], in_braces)
                added = prepositional_phrases([lone_word(text_of(phrase[:2]))], governed)
            else:
                added = self.read_phrase(_take_articles(phrase, unread), in_braces)
            options = with_next_alternative(options, added)
        if any(node.kind == "DOTS" for node in nodes):
            return [_opened(option) for option in options]
        return options

    def _take_role(
        self, after_equals: list[list[Node]], unread: list[list[Node]], in_double: bool
    ) -> tuple[str, list[Node]]:
        """A role's name, and any lexical set after it, as in `[[Food = Treat {cake}]]`.

        A role may run on over a `|`. The alternatives that are part of it are taken off `unread`.
        """
        role = [node for part in after_equals for node in part]
        while unread and self._continues_role(unread[0], role, in_double):
            role += [_BAR, *unread.pop(0)]
        lexical_set = []
        if len(role) > 1 and role[-1].kind == "curly":
            lexical_set.append(role.pop())
        report_notation_in_role(role, self.slips)
        return text_of(role).replace("{", "").replace("}", ""), lexical_set

    def _continues_role(self, alternative: list[Node], role: list[Node], in_double: bool) -> bool:
        """Whether what follows a `|` is more of the role, as in `[[Human = Guest | Lodger]]`."""
        has_equals = any(node.kind == "EQUALS" for node in alternative)
        if has_equals or (role and role[-1].kind == "curly"):
            return False
        if not in_double:
            return True
        name, _ = _name_and_index([node for node in alternative if not node.is_group])
        return not alternative[0].is_group and self.types.in_full(name) not in self.types

    def _take_prepositions(self, nodes: Sequence[Node]) -> tuple[list[Option], Sequence[Node]]:
        """The prepositions that open a phrase, if any, and the nodes after them."""
        if nodes[0].is_group:
            if nodes[1].kind != "GENITIVE" and self._holds_prepositions(nodes[0]):
                return self.read_group(nodes[0]), nodes[1:]
            return [], nodes
        for length in range(_LONGEST_PREPOSITION, 0, -1):
            words = text_of(nodes[:length])
            if length < len(nodes) and is_preposition(words):
                return [lone_word(words)], nodes[length:]
        return [], nodes

    def _holds_prepositions(self, group: Node) -> bool:
        """Whether a group is a set of prepositions, such as `{into | out of}`."""
        # This is only a trial reading, so its slips are not kept.
        options = OptionReader(self.types, Slips()).read_group(group)
        if not options or any(option.prepositions for option in options):
            return False
        if all(map(is_lone_word, options)):
            return True
        has_type = any(option.type for option in options)
        return not has_type and any(map(is_preposition, _words_of(options)))

    def _read_noun_phrase(self, nodes: Sequence[Node], in_braces: bool) -> list[Option]:
        """The options of a type, a lexical set or a fixed phrase."""
        nodes = [node for node in nodes if node.kind != "GENITIVE"]
        if not nodes:
            return []
        if _name_and_index(nodes)[0] == "ADJ":
            return [Option(Function.COMPLEMENT, type="ADJ")]
        readable = without_unread_notation(nodes, self.slips)
        if len(readable) < len(nodes):
            return self.read_phrase(readable, in_braces)
        words = [node for node in nodes if not node.is_group]
        groups = [node for node in nodes if node.is_group]
        if not words:
            return self._read_adjacent_groups(groups)

        written, index = _name_and_index(words)
        name = written if in_braces or written == "NUMBER" else self.types.in_full(written)
        if not nodes[0].is_group and self._is_type(name, in_braces):
            if name != written:
                self._note_spelling(list(takewhile(lambda node: not node.is_group, nodes)), name)
            return self._read_type("Number" if name == "NUMBER" else name, index, groups)
        if nodes[-1].kind == "curly":  # `a bad {cold | cough}` makes an item of each noun
            report_doubtful_item(nodes[:-1], self.slips)
            lead = text_of(nodes[:-1])
            return [
                replace(option, words=tuple(f"{lead} {word}" for word in option.words))
                for option in self.read_group(nodes[-1])
            ]
        report_doubtful_item(nodes, self.slips)
        return [Option(Function.OBJECT, words=(text_of(nodes),))]

    def _is_type(self, name: str, in_braces: bool) -> bool:
        """Whether a name has two of the three signs of a type."""
        signs = [name in self.types, name[:1].isupper(), not in_braces]
        return bool(name) and sum(signs) >= 2

    def _read_type(self, name: str, index: str, groups: Sequence[Node]) -> list[Option]:
        """A type with the words that its groups list, and then any other types in those groups."""
        members = [option for group in groups for option in self.read_group(group)]
        if groups:
            members = self._only_nouns(members, groups[0])
        typed = Option(
            function=Function.OBJECT,
            type=name,
            index=index,
            words=_words_of([member for member in members if not member.type]),
            open=any(member.open for member in members),
        )
        return [typed, *(member for member in members if member.type)]

    def _read_adjacent_groups(self, groups: Sequence[Node]) -> list[Option]:
        """The options of `[[Food]] {soup}`, a type and its words, or of `{hot} {soup}`."""
        first = self.read_group(groups[0])
        last = self.read_group(groups[-1])
        if len(first) == 1 and first[0].type and not any(option.type for option in last):
            last = self._only_nouns(last, groups[-1])
            is_open = any(option.open for option in last)
            return [replace(first[0], words=_words_of(last), open=is_open)]
        if len(groups) > 2 or any(option.type or option.clause for option in first):
            message = (
                f"'{groups[0]}' is not matched; put '|' after it, or give it a slot of its own"
            )
            self.slips.add(groups[0].start, "partly-read", message, warning=True)
        return with_markers([str(group) for group in groups[:-1]], last)

    def _only_nouns(self, members: list[Option], group: Node) -> list[Option]:
        """The members of a type's lexical set, less any clause or phrase, which is reported."""
        nouns = [
            member
            for member in members
            if not (member.clause or member.adverbial or (member.prepositions and not member.type))
        ]
        if len(nouns) < len(members):
            message = f"'{group}' can only list nouns after a type; give the rest a slot of its own"
            self.slips.add(group.start, "unread-notation", message)
        return nouns

    def _note_spelling(self, words: Sequence[Node], full_name: str) -> None:
        """Record what a type's name is read as. If that is a guess, its author is told."""
        written, index = _name_and_index(words)
        start = words[0].start
        self.slips.respelt[start, words[-1].end] = f"{full_name} {index}".strip()
        if written in self.types:
            return
        if len(type_key(full_name)) - len(type_key(written)) == 1:  # nobody shortens by one letter
            message = f"unknown type '{written}'; it is read as '{full_name}'"
            self.slips.add(start, "unknown-type", message)
        else:
            message = f"'{written}' is read as '{full_name}'"
            self.slips.add(start, "shortened-type", message, warning=True)


def _may_follow(before: Sequence[Node], sign: Node) -> bool:
    """Whether a separator or `=` may stand after these nodes."""
    if not before:
        return sign.kind == "EQUALS"
    return before[-1].kind not in _JOINING_SIGNS


def _take_articles(phrase: list[Node], unread: list[list[Node]]) -> list[Node]:
    """The whole of a phrase such as `a | the {path}`, whose other parts are taken off `unread`."""
    while phrase and unread and _is_article(phrase[-1]) and _is_article(unread[0][0]):
        article, *rest = unread.pop(0)
        articles = replace(phrase[-1], text=f"{phrase[-1].text}|{article.text}")
        phrase = [*phrase[:-1], articles, *rest]
    return phrase


def _is_article(node: Node) -> bool:
    """Whether a node holds only markers that cannot be an alternative on their own."""
    return node.is_word and all(
        is_marker(word) and word not in ("ADJ", "NUMBER", "that") for word in node.text.split("|")
    )


def _take_marker(nodes: Sequence[Node]) -> tuple[str, Sequence[Node]]:
    """The marker or possessor that opens a phrase, if any, and the nodes after it."""
    if len(nodes) < 2:
        return "", nodes
    first = nodes[0]
    if text_of(nodes) in word_list("reciprocal_pronouns"):
        return "", nodes
    genitives = [position for position, node in enumerate(nodes[:-1]) if node.kind == "GENITIVE"]
    if genitives and genitives[0] > 0:
        return possessor(nodes[: genitives[0]]), nodes[genitives[0] + 1 :]
    if first.is_word and first.text.endswith("'s") and first.text[0].isupper():
        owner = first.text.removesuffix("'s")
        return f"[[{owner}]]'s", nodes[1:]
    if marker := marker_in(first):
        return marker, nodes[1:]
    return "", nodes


def _opened(option: Option) -> Option:
    """An option as it is when dots stand beside it."""
    if option.clause in ("wh", "wh-infinitive"):
        return replace(option, words=())  # any wh-word
    return replace(option, open=True) if option.words else option


def _words_of(options: Sequence[Option]) -> tuple[str, ...]:
    return tuple(word for option in options for word in option.words)


def _has_adjective_as_preposition(phrase: Sequence[Node]) -> bool:
    """Whether a phrase is like `similar to [[Animal]]`, as in `{like | similar to [[Animal]]}`."""
    if len(phrase) < 3 or not is_preposition(phrase[1].text) or is_preposition(text_of(phrase[:2])):
        return False
    counts = class_counts(phrase[0].text)
    return counts.adjective > counts.noun and not is_function_word(phrase[0].text)


def _name_and_index(words: Sequence[Node]) -> tuple[str, str]:
    """`Human` and `1`, for `Human 1` or `Human1`."""
    match = re.fullmatch(r"(?P<name>.*?[^\d\s])\s*(?P<index>\d*)", text_of(words))
    return (match["name"], match["index"]) if match else ("", "")
