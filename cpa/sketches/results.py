"""A word sketch and its parts."""

from __future__ import annotations

from dataclasses import dataclass, field

from cpa.corpus.lines import Line
from cpa.support.display import Displayed


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence that shows a collocate with the verb.

    Attributes:
        text: The sentence.
        verb: The start and end of the verb in it.
        collocate: The start and end of the collocate. A clause has only its start.
    """

    text: str
    verb: tuple[int, int]
    collocate: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Collocate:
    """A word that stands in some relation to the verb.

    Attributes:
        lemma: The word; or a kind of clause, such as `that`; or one of `(name)`, `(number)` and
            `(clause)`, which stand for all of their sort.
        count: How many of the verb's uses have it in this relation.
        score: Its logDice, which is at most 14. One point more is twice as typical.
        type: The semantic type under which it is grouped; empty unless it is a known noun.
        example: Its most readable line, with the verb in angle brackets. It is empty if all its
            lines have been rejected as examples.
        patterns: How many of its lines have each pattern, or `u`, with the commonest first. It is
            empty without an entry.
        unexplained: Whether the entry fails to account for it in most of its lines: they have no
            pattern, or their pattern does not allow the word there.
        lines: Its lines, with the best example first. These are not in the JSON, nor is the rest.
        rows: The positions of those lines among all that the sketch was made from.
        examples: The first few of them that may be shown, with the places of the two words.
    """

    lemma: str
    count: int
    score: float
    type: str
    example: str
    patterns: dict[str, int]
    unexplained: bool
    lines: list[Line] = field(repr=False)
    rows: list[int] = field(repr=False)
    examples: list[Example] = field(repr=False)


@dataclass(frozen=True, slots=True)
class LexicalSet:
    """The collocates of one relation that are grouped under one semantic type.

    Attributes:
        type: The type.
        count: The sum of their counts.
        lemmas: The words, with the highest score first.
    """

    type: str
    count: int
    lemmas: list[str]


@dataclass(frozen=True, slots=True)
class Relation:
    """All that stands in one grammatical relation to the verb.

    Attributes:
        name: `subject`, `object`, `indirect object`, `particle`, a preposition such as `for`,
            `clause`, `complement`, `adverb` or `coordinated verb`.
        function: The same, except that it is `prepositional phrase` for any preposition.
        count: How many of the verb's uses have the relation.
        collocates: Its words, with the highest score first.
        others: Its pronouns, names, numbers and clauses, with the commonest first.
        types: Its nouns grouped by semantic type, with the largest group first.
    """

    name: str
    function: str
    count: int
    collocates: list[Collocate]
    others: list[Collocate]
    types: list[LexicalSet]


@dataclass(frozen=True, slots=True)
class UseShare:
    """How many of the verb's uses have some form, frame or pattern.

    Attributes:
        name: The form, or the number of the frame or pattern.
        description: The frame's name or the pattern's text; empty for a form.
        count: The number of uses.
        share: That as a share of all the uses, from 0 to 1.
    """

    name: str
    description: str
    count: int
    share: float


@dataclass(frozen=True, slots=True)
class Contrast:
    """One collocate of either of two verbs. A verb that lacks it has a count and a score of 0.

    Attributes:
        relation: The name of the relation.
        lemma: The collocate.
        count: Its count with the first verb.
        score: Its logDice with the first verb.
        versus_count: Its count with the second.
        versus_score: Its logDice with the second.
        prefers: The verb with which it is at least four times as typical; empty if it is shared.
    """

    relation: str
    lemma: str
    count: int
    score: float
    versus_count: int
    versus_score: float
    prefers: str


@dataclass(frozen=True, slots=True)
class Sketch(Displayed):
    """A word sketch: what a verb combines with. `cpa.sketch` returns it, and a notebook shows it.

    Attributes:
        verb: The verb.
        uses: How many different uses of it were counted.
        relations: Each relation that some use has.
        passive: The share of the uses that are passive, from 0 to 1.
        forms: The shares of the verb's forms, with the commonest first.
        frames: Those of its subcategorization frames.
        patterns: Those of the entry's patterns and of `u`; empty without an entry.
        pattern: The pattern to which the sketch is confined, if it is.
        lines: How many different lines were looked at, whether or not they are such uses.
        found_by_search: How many more lines were left out, since a search found them.
        hits: How often the verb's forms occur in the corpus; None for a concordance.
        is_sampled: Whether the lines are only a random sample of those hits.
        skipped: How many pieces of the corpus could not be read, for each reason.
        versus: The sketch of the verb that this one is compared with, if any.
        contrasts: The two verbs' collocates side by side, by relation and then by score.
    """

    verb: str
    uses: int
    relations: list[Relation]
    passive: float
    forms: list[UseShare]
    frames: list[UseShare]
    patterns: list[UseShare]
    pattern: str
    lines: int
    found_by_search: int
    hits: int | None = None
    is_sampled: bool = False
    skipped: dict[str, int] = field(default_factory=dict)
    versus: Sketch | None = None
    contrasts: list[Contrast] = field(default_factory=list)

    def collocates(self, relation: str) -> list[Collocate]:
        """The collocates in one relation.

        Args:
            relation: Its name, such as `object` or `for`.

        Returns:
            Its words, with the highest score first. There are none if no use has the relation.
        """
        for candidate in self.relations:
            if candidate.name == relation:
                return candidate.collocates
        return []
