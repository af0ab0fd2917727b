"""Cutting the nodes on one side of the verb into slots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cpa.patterns.meaning.clauses import (
    ends_in_opener,
    holds_clause,
    is_to_be,
    named_clause,
    negation_in,
    starts_with_infinitive,
)
from cpa.patterns.meaning.keywords import (
    adverbial_kind,
    is_and,
    is_determiner,
    is_function_word,
    is_marker,
    is_particle,
    marker_in,
)
from cpa.patterns.meaning.options import OptionReader
from cpa.patterns.meaning.prepositions import is_lone_word
from cpa.patterns.model import Function, Option
from cpa.patterns.written.tokens import SEPARATORS
from cpa.patterns.written.tree import Node
from cpa.semantics.words.lists import is_preposition, word_list

# For each kind of adverbial, the word list of the prepositions that may head it.
_PREPOSITION_LISTS = {
    "Direction": "direction_prepositions",
    "Location": "location_prepositions",
    "Time": "time_prepositions",
    "Manner": "manner_prepositions",
}


@dataclass(slots=True)
class PendingSlot:
    """A slot whose options have been read, and whose function is not yet decided.

    Attributes:
        options: As `OptionReader` gives them.
        nodes: The slot as it is written.
        adverbial: The kind of adverbial that the options spell out, if they do.
    """

    options: list[Option]
    nodes: Sequence[Node]
    adverbial: str = ""

    @property
    def optional(self) -> bool:
        """Whether all its alternatives are in round brackets, whatever other ones surround them."""
        parts = _without_separators(self.nodes)
        while len(parts) == 1 and parts[0].kind in ("square", "curly"):
            parts = _without_separators(parts[0].children)
        return bool(parts) and all(part.kind == "round" for part in parts)

    @property
    def lone_words(self) -> set[str]:
        """Its words, if it has nothing but function words that govern nothing, as `{in | on}`."""
        if not all(map(is_lone_word, self.options)):
            return set()
        return {word for option in self.options for word in option.words}

    @property
    def is_noun_phrase(self) -> bool:
        """Whether one of its options is a noun phrase with no preposition."""
        return any(option.function is Function.OBJECT for option in self.options)


def cut_into_slots(nodes: Sequence[Node], reader: OptionReader) -> list[PendingSlot]:
    """The slots that these top-level nodes make. One that has no options is left out."""
    slots: list[PendingSlot] = []
    for run in _runs(nodes):
        slot = PendingSlot(reader.read_options(run), run)
        if slots and _spells_out(slots[-1], slot):
            slot.adverbial = slots.pop().options[0].adverbial
        else:
            slot.adverbial = _adverbial_inside(run)
        if slot.options:
            slots.append(slot)
    return slots


def _without_separators(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if node.kind not in SEPARATORS]


def _runs(nodes: Sequence[Node]) -> list[list[Node]]:
    """The nodes grouped by slot: `with [[Device]]` and `REFLDET {hands}` are one run each."""
    runs: list[list[Node]] = []
    for node, following in zip(nodes, [*nodes[1:], *nodes[-1:]], strict=True):
        for part in _two_phrases_in(node) or _with_particle_apart(node):
            if runs and _is_same_slot(runs[-1], part, following.kind):
                runs[-1].append(part)
            else:
                runs.append([part])
    return _with_clauses_whole(runs)


def _with_clauses_whole(runs: Sequence[list[Node]]) -> list[list[Node]]:
    """The runs with a clause joined to what opens it: `(not)`, `as if`, `for [[Human]]`."""
    joined: list[list[Node]] = []
    for run in runs:
        while joined and _opens_clause(joined[-1], run):
            run = joined.pop() + run
        joined.append(run)
    return joined


def _opens_clause(opening: list[Node], run: list[Node]) -> bool:
    if len(opening) == 1 and negation_in(opening[0]):
        return holds_clause(run)
    clause = named_clause(run)
    if not clause or run[0].is_optional:
        return False
    if opening[0].text == "for" and len(opening) == 2:
        return clause.clause == "infinitive" and opening[1].kind == "square"
    return bool(named_clause(opening + run) or ends_in_opener(opening))


def _with_particle_apart(node: Node) -> list[Node]:
    """Two groups for one that lists a particle and then a phrase; any other node alone.

    `[down, after [[Activity]]]` is two slots, whereas `{in, into [[Room]]}` has alternatives.
    """
    if len(node.children) < 4:
        return [node]
    first, comma, second, *governed = node.children
    if comma.kind != "COMMA" or governed[0].kind in SEPARATORS:
        return [node]
    particle = first.children[0] if len(first.children) == 1 else first
    words = [child.text for child in second.children or [second] if child.is_word]
    are_prepositions = all(is_preposition(word) and not is_particle(word) for word in words)
    if particle.text in word_list("firm_particles") and words and are_prepositions:
        return [replace(node, children=(first,)), replace(node, children=(second, *governed))]
    return [node]


def _two_phrases_in(node: Node) -> list[Node]:
    """Two groups for one like `{from [[Location 1]] to [[Location 2]]}`; none for any other."""
    if [child.kind for child in node.children] != ["WORD", "square", "WORD", "square"]:
        return []
    halves = node.children[:2], node.children[2:]
    if all(is_preposition(word.text) and word.text != "of" for word, _ in halves):
        return [replace(node, children=half) for half in halves]
    return []


def _is_same_slot(run: Sequence[Node], node: Node, following_kind: str) -> bool:
    """Whether a top-level node belongs to the same slot as the run of nodes before it."""
    previous = run[-1]
    joining = (*SEPARATORS, "GENITIVE")
    if previous.kind in joining or node.kind in joining or node.kind == "DOTS":
        return True
    if named_clause([previous, node]):  # as in `to/INF [V]`
        return True
    if node.kind == "square" and (is_and(previous) or starts_with_infinitive(run[-2:])):
        return len(run) > 1  # as in `[[Human 1]] and [[Human 2]]`, and `to be [ADJ]`
    if is_and(node) and previous.kind == "square":
        return following_kind == "square"
    if node.kind == "square" and is_to_be(previous):
        return True
    if not previous.is_word:
        return _is_marker_of(previous, node) or (len(run) > 1 and _ends_in_marker(run))
    if named_clause([previous]):
        return False
    if len(run) > 1 and is_function_word(previous.text) and is_determiner(marker_in(run[-2])):
        return False  # the noun of `the past`
    if adverbial_kind([previous]) or adverbial_kind([node]):
        return False
    if previous.text in word_list("firm_particles"):  # `out of`, but not `out [[Food]]`
        return node.is_word and is_preposition(f"{previous.text} {node.text}")
    if is_function_word(previous.text) or is_marker(previous.text):
        return node.kind != "round" or bool(marker_in(node))
    if not node.is_word:
        return False
    if node.text.isdigit():  # as in `Human 1`
        return True
    if is_function_word(node.text) or named_clause([node]):
        return False
    return previous.text[0].isupper() == node.text[0].isupper()  # `Body Part`, or `hot water`


def _ends_in_marker(run: Sequence[Node]) -> bool:
    """Whether a run is like `a (ADJ)` or `with (POSS)`, and so still lacks its noun."""
    return run[-1].is_optional and run[-2].is_word and bool(marker_in(run[-1]))


def _is_marker_of(group: Node, node: Node) -> bool:
    """Whether a group is a marker of the noun that follows, as in `(POSS) {hand}`."""
    marker = marker_in(group).strip("()") if group.is_group else ""
    if not marker or node.kind == "round":
        return False
    if marker in ("ADJ", "NUMBER", "NEG"):  # these can be slots, or belong to a clause
        is_noun = node.kind == "curly" and not any(
            is_function_word(child.text) for child in node.children
        )
        return group.is_optional and is_noun
    # `{that}`, `{some}` and `{her}` can be objects.
    return not marker.islower() or set(marker.split("|")) <= word_list("articles")


def _spells_out(previous: PendingSlot, slot: PendingSlot) -> bool:
    """Whether a bracketed slot details the bare adverbial before it: `AdvTime({for} Time Period)`.

    It does if no space parts them, or if its preposition suits that kind of adverbial.
    """
    kind = previous.options[0].adverbial
    is_bare_adverbial = kind and len(previous.nodes) == 1 and previous.nodes[0].is_word
    if not (is_bare_adverbial and slot.nodes[0].is_group and slot.options):
        return False
    if previous.nodes[0].end == slot.nodes[0].start:
        return True
    if kind not in _PREPOSITION_LISTS:
        return False
    suitable = word_list(_PREPOSITION_LISTS[kind])
    return any(suitable.intersection(option.prepositions) for option in slot.options)


def _adverbial_inside(run: Sequence[Node]) -> str:
    """The kind of adverbial in a slot like `[AdvTime({for} Time Period)]`; or an empty string."""
    inside = run[0].children
    if len(run) == 1 and len(inside) == 2 and inside[1].kind == "round":
        return adverbial_kind(inside[:1])
    return ""
