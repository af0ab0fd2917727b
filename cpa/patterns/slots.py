"""Cutting a pattern into slots, and giving each its function by its words and position."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from cpa.patterns.model import Function, Option, Slot
from cpa.patterns.options import (
    OptionReader,
    adverbial_kind,
    clause_kind,
    governed,
    is_function_word,
    is_loose,
    is_marker,
)
from cpa.patterns.written import SEPARATORS, Node, Slips, spelled
from cpa.semantics.words.lists import class_counts, is_preposition, word_list

_ADVERBIAL_LISTS = {
    "Direction": "direction_prepositions",
    "Location": "location_prepositions",
    "Time": "time_prepositions",
    "Manner": "manner_prepositions",
}


@dataclass(slots=True)
class Draft:
    """A slot whose function is still open."""

    options: list[Option]
    nodes: Sequence[Node]
    adverbial: str = ""

    @property
    def optional(self) -> bool:
        groups = [node for node in self.nodes if node.kind not in SEPARATORS]
        while len(groups) == 1 and groups[0].kind == "square":
            groups = [node for node in groups[0].children if node.kind not in SEPARATORS]
        return bool(groups) and all(node.kind == "round" for node in groups)

    @property
    def loose_words(self) -> list[str]:
        return (
            [w for o in self.options for w in o.words] if all(map(is_loose, self.options)) else []
        )

    @property
    def is_nominal(self) -> bool:
        return any(option.function is Function.OBJECT for option in self.options)


def drafts(nodes: Sequence[Node], reader: OptionReader) -> list[Draft]:
    found: list[Draft] = []
    for run in _runs([part for node in nodes for part in _apart(node)]):
        draft = Draft(reader.alternatives(run), run)
        if found and _spells_out(found[-1], draft):
            draft.adverbial = found.pop().options[0].adverbial
        elif len(run) == 1 and len(inner := run[0].children) == 2 and inner[1].kind == "round":
            draft.adverbial = adverbial_kind(inner[:1])
        if draft.options:
            found.append(draft)
    return found


def _apart(node: Node) -> list[Node]:
    """`[down, after [[Activity]]]` lists two slots, where `{in, into [[Room]]}` has alternatives."""
    if len(node.children) < 4 or node.children[1].kind != "COMMA":
        return [node]
    first, _, preposition, *rest = node.children
    particle = first.children[0] if len(first.children) == 1 else first
    words = [child.text for child in preposition.children or [preposition] if child.kind == "WORD"]
    is_phrase = bool(words) and all(
        is_preposition(w) and w not in word_list("particles") for w in words
    )
    if (
        particle.text not in word_list("firm_particles")
        or not is_phrase
        or rest[0].kind in SEPARATORS
    ):
        return [node]
    return [replace(node, children=(first,)), replace(node, children=(preposition, *rest))]


def _runs(nodes: Sequence[Node]) -> list[list[Node]]:
    """Top-level nodes grouped by slot: `with [[Device]]` and `REFLDET {hands}` are one each."""
    runs: list[list[Node]] = []
    for node in nodes:
        if runs and _continues(runs[-1], node):
            runs[-1].append(node)
        else:
            runs.append([node])
    return runs


def _continues(run: list[Node], node: Node) -> bool:
    last = run[-1]
    if node.kind in (*SEPARATORS, "GENITIVE", "DOTS") or last.kind in (*SEPARATORS, "GENITIVE"):
        return True
    if clause_kind([last, node]):
        return True
    if last.kind != "WORD" or adverbial_kind([last]) or clause_kind([last]):
        return False
    if adverbial_kind([node]):
        return False
    if last.text in word_list("firm_particles"):
        return node.kind == "WORD" and is_preposition(f"{last.text} {node.text}")
    if is_function_word(last.text) or is_marker(last.text):
        return node.kind != "round"
    if node.kind != "WORD":
        return False
    return node.text.isdigit() or (
        not is_function_word(node.text)
        and not clause_kind([node])
        and last.text[0].isupper() == node.text[0].isupper()
    )


def _spells_out(previous: Draft, draft: Draft) -> bool:
    """Whether `draft` is the bracketed slot that follows a bare `AdvTime` and details it."""
    bare = len(previous.nodes) == 1 and previous.nodes[0].kind == "WORD"
    kind = previous.options[0].adverbial
    if not (bare and kind and draft.nodes[0].is_group and draft.options):
        return False
    if previous.nodes[0].end == draft.nodes[0].start:
        return True
    heads = {word for option in draft.options for word in option.prepositions}
    return kind in _ADVERBIAL_LISTS and bool(heads & word_list(_ADVERBIAL_LISTS[kind]))


def slots_before_verb(found: list[Draft], passive: bool, slips: Slips) -> list[Slot]:
    typed = [draft for draft in found if any(o.type and not o.prepositions for o in draft.options)]
    if typed and typed[0] is not found[0] and not any(node.is_group for node in found[0].nodes):
        stray, *found = found
        message = (
            f"'{spelled(stray.nodes)}' stands before the subject but is no flag, and is ignored"
        )
        slips.add(stray.nodes[0].start, "unknown-flag", message)
    if (second := next((draft for draft in typed if draft is not found[0]), None)) and found[
        0
    ].is_nominal:
        message = f"'{spelled(found[0].nodes)}' is read as the subject, and this as an adverbial"
        slips.add(second.nodes[0].start, "two-subjects", message, warning=True)
    slots: list[Slot] = []
    argument = Function.OBJECT if passive else Function.SUBJECT
    for draft in found:
        function = Function.ADVERBIAL if slots else argument
        options = [
            option
            if option.adverbial or option.prepositions
            else replace(option, function=function)
            for option in draft.options
        ]
        slots.append(_slot(draft, options))
    return slots


@dataclass(slots=True)
class AfterVerb:
    """Gives the slots after the verb their functions, from left to right."""

    flags: frozenset[str]
    passive: bool
    fixed_words_before: bool
    slips: Slips
    has_particle: bool = False
    objects: int = 0

    def slots(self, found: list[Draft]) -> list[Slot]:
        self.objects = int(self.passive)
        found = self._with_prepositions_attached(found)
        slots = []
        for at, draft in enumerate(found):
            object_follows = any(later.is_nominal for later in found[at + 1 :])
            options = [
                self._placed(o, draft, object_follows)
                for o in _merged(_as_modifiers(draft.options))
            ]
            if (
                self.objects > 1 + self.passive
                and draft.is_nominal
                and any(o.type not in ("", "ADJ") for o in options)
            ):
                message = "this is a third noun phrase after the verb; is a preposition missing?"
                self.slips.add(draft.nodes[0].start, "three-objects", message, warning=True)
            functions = {option.function for option in options}
            self.objects += Function.OBJECT in functions
            self.has_particle |= Function.PARTICLE in functions
            slots.append(_slot(draft, options))
        objects = [at for at, slot in enumerate(slots) if _has_object(slot)]
        if len(objects) > 1:
            first = slots[objects[0]]
            indirect = (
                replace(o, function=Function.INDIRECT_OBJECT)
                if o.function is Function.OBJECT
                else o
                for o in first.options
            )
            slots[objects[0]] = replace(first, options=tuple(indirect))
        return slots

    def _with_prepositions_attached(self, found: list[Draft]) -> list[Draft]:
        """`{into} [[Container]]` is one slot; `{up} [[Stuff]]` is two."""
        joined: list[Draft] = []
        for draft in found:
            last = joined[-1] if joined else None
            if last and draft.is_nominal and not draft.optional and self._governs(last, joined):
                nodes = [*last.nodes, *draft.nodes]
                joined[-1] = Draft(governed(last.options, draft.options), nodes, last.adverbial)
            elif last and draft.is_nominal and draft.optional and self._may_govern(last, joined):
                alone = [o for o in last.options if set(o.words) <= word_list("particles")]
                options = [*governed(last.options, draft.options), *alone]
                joined[-1] = Draft(options, last.nodes if alone else draft.nodes, last.adverbial)
            else:
                joined.append(draft)
        return joined

    def _may_govern(self, draft: Draft, so_far: list[Draft]) -> bool:
        """In `{the lid} {off} ([[Box]])` the object has been, so the box can only follow `off`."""
        words = set(draft.loose_words)
        has_object = self.passive or "no object" in self.flags or any(d.is_nominal for d in so_far)
        is_governor = has_object or not words & word_list("particles")
        return (
            bool(words) and all(map(is_preposition, words)) and is_governor and not draft.optional
        )

    def _governs(self, draft: Draft, so_far: list[Draft]) -> bool:
        words = set(draft.loose_words)
        if not words or not all(map(is_preposition, words)):
            return False
        if not words <= word_list("particles") or "no object" in self.flags:
            return True
        if self.passive or any(earlier.is_nominal for earlier in so_far):
            return not words & word_list("firm_particles") or draft.nodes[0].kind != "square"
        is_phrasal = "phrasal verb" in self.flags or draft.nodes[0].kind != "curly"
        return not is_phrasal and not words & word_list("firm_particles")

    def _placed(self, option: Option, draft: Draft, object_follows: bool) -> Option:
        if is_loose(option):
            return self._particle_or_preposition(option, draft)
        if option.function is not Function.OBJECT:
            return option
        if draft.adverbial:
            return replace(option, function=Function.ADVERBIAL)
        full = bool(self.objects) or "no object" in self.flags
        if option.words and not option.type:
            counts = [class_counts(word) for word in option.words]
            beside_adjective = any(other.type == "ADJ" for other in draft.options)
            if all(adverb > max(adjective, noun) for adjective, adverb, noun in counts) and not (
                {"yes", "no"} & set(option.words)
            ):
                return replace(option, function=Function.ADVERBIAL)
            if beside_adjective or (
                not option.markers
                and all(a and (full or object_follows or a > 2 * n) for a, _, n in counts)
            ):
                return replace(option, function=Function.COMPLEMENT)
        if "no object" in self.flags or self.objects > 1 or self.passive:
            return replace(option, function=Function.COMPLEMENT)
        return option

    def _particle_or_preposition(self, option: Option, draft: Draft) -> Option:
        particles = [word in word_list("particles") for word in option.words]
        agent = option.words == ("by",) and (self.passive or self.has_particle)
        among_particles = any(word in word_list("particles") for word in draft.loose_words)
        if all(particles) and not agent and not (option.open and draft.adverbial):
            return option
        if not (option.open or self.fixed_words_before or (among_particles and not agent)):
            message = f"nothing follows the preposition '{option.words[0]}'"
            self.slips.add(draft.nodes[-1].start, "bare-preposition", message)
        return Option(
            Function.PREPOSITIONAL,
            role=option.role,
            prepositions=option.words,
            open_prepositions=option.open,
        )


def _as_modifiers(options: list[Option]) -> list[Option]:
    """Among adjectives or adverbs, as in `{near | close}`, a word that can be one is one."""

    def can_modify(option: Option) -> bool:
        return bool(option.words) and all(any(class_counts(word)[:2]) for word in option.words)

    if not any(o.function is Function.OBJECT and not o.type and can_modify(o) for o in options):
        return options
    return [
        replace(o, function=Function.OBJECT)
        if is_loose(o) and can_modify(o) and not set(o.words) & word_list("particles")
        else o
        for o in options
    ]


def _has_object(slot: Slot) -> bool:
    return any(option.function is Function.OBJECT for option in slot.options)


def _slot(draft: Draft, options: list[Option]) -> Slot:
    return Slot(tuple(_merged(options)), draft.optional, draft.adverbial)


def _merged(options: list[Option]) -> list[Option]:
    """Neighbouring words that differ in nothing else make one lexical set."""
    merged = []
    for shape, run in groupby(options, lambda o: o if o.type else replace(o, words=(), open=False)):
        members = list(run)
        words = tuple(dict.fromkeys(word for member in members for word in member.words))
        merged.append(replace(shape, words=words, open=any(member.open for member in members)))
    return merged
