"""From the text of a pattern to a `Pattern`."""

from __future__ import annotations

from collections.abc import Iterable

from cpa.patterns.meaning.flags import take_flags
from cpa.patterns.meaning.functions import slots_after_verb, slots_before_verb
from cpa.patterns.meaning.options import OptionReader
from cpa.patterns.meaning.slots import cut_into_slots
from cpa.patterns.meaning.verb import guess_verb, split_at_verb, with_one_verb
from cpa.patterns.model import Function, Pattern, VerbForm
from cpa.patterns.slips import Slips
from cpa.patterns.type_names import TypeNames
from cpa.patterns.written.tree import read_nodes
from cpa.semantics.words.verbs import verb_forms


def parse_pattern(text: str, verb: str | None = None, types: Iterable[str] = ()) -> Pattern:
    """Read a pattern in the notation of PDEV, of VPS, or of both.

    A slip, such as a missing bracket, raises nothing. All that can be read is kept, and the slip
    is listed in the pattern's `problems`.

    Args:
        text: The pattern, without its number or implicature.
        verb: The headword. By default it is guessed from the text.
        types: The names of semantic types that the shipped ontology lacks.

    Returns:
        The pattern, which has no number or implicature.

    Raises:
        CpaError: The text has over 4,000 characters, or brackets nested over 20 deep.

    Example:
        >>> import cpa
        >>> pattern = cpa.parse_pattern("[[Human]] stir [[Food]] (with [[Device]])")
        >>> [(str(slot.function), slot.types) for slot in pattern.slots]
        [('subject', ('Human',)), ('object', ('Food',)), ('prepositional phrase', ('Device',))]
        >>> [problem.code for problem in cpa.parse_pattern("[Human stir [Food]").problems]
        ['missing-bracket']
    """
    text = " ".join(text.split())
    lemma = verb or guess_verb(text)
    forms = verb_forms(lemma) if lemma else frozenset()
    slips = Slips(text)

    nodes = read_nodes(text, forms, slips)
    flags, notes, nodes = take_flags(nodes, forms, slips)

    nodes = with_one_verb(nodes, lemma, forms, slips)
    nodes_before, verb_form, nodes_after = split_at_verb(nodes, lemma, forms, slips)
    if verb_form is None:
        verb_form = VerbForm(lemma, written=lemma)
        if "exact phrase" not in notes:
            slips.add(0, "no-verb", f"the verb '{lemma}' is missing" if lemma else "no verb found")

    reader = OptionReader(TypeNames.including(types), slips)
    before = slots_before_verb(cut_into_slots(nodes_before, reader), verb_form.passive, slips)
    after = slots_after_verb(
        cut_into_slots(nodes_after, reader),
        flags=flags,
        passive=verb_form.passive,
        has_fronted_words=any(
            slot.function is Function.ADVERBIAL and slot.words for slot in before
        ),
        slips=slips,
    )
    return Pattern(
        verb=verb_form,
        slots=(*before, *after),
        verb_position=len(before),
        flags=flags,
        notes=tuple(sorted(notes.items())),
        text=text,
        problems=slips.problems,
        respelt=tuple(slips.respelt.items()),
    )
