"""A noun phrase, as the syntax finds it and as the semantic lexicon takes it."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Phrase:
    """A noun phrase, known by its head. A complement, such as an adjective, is held in one too.

    The head is the noun that matters. In `lots of cheap options` it is `options`, and all but the
    two spans and `partitive` describe `cheap options`.

    Attributes:
        word: The head word as it is written.
        lemma: The head word in lower case, and in the singular if it is a plural noun.
        tag: The head's Penn Treebank tag.
        span: Character offsets of the whole phrase in the sentence, with all that follows the head.
            It leaves out any conjunct, and a relative clause that holds the target verb.
        modifiers: The nouns, adjectives and numbers before the head, in lower case.
        determiner: The determiner or the possessor in lower case, if there is one.
        possessed: Whether `determiner` is a possessor, as in `her coat`.
        plural: Whether the head is plural, or has another conjoined to it.
        entity: The head's named entity label, such as `PERSON`, if it has one.
        of: The phrase after `of`, as in `the leg of the table`.
        inferred: Whether it was supplied from outside the clause, and so is less certain.
        head_end: The offset at which the head ends, or None if that is where `span` ends.
        partitive: The word that counts or classifies the head, in lower case: `lots`, `most`,
            `piece` or `kind`. It is empty if there is none.
        coordination: The span of all the conjuncts together, if this is one: `soup and bread`.
    """

    word: str
    lemma: str
    tag: str
    span: tuple[int, int]
    modifiers: tuple[str, ...] = ()
    determiner: str = ""
    possessed: bool = False
    plural: bool = False
    entity: str = ""
    of: Phrase | None = None
    inferred: bool = False
    head_end: int | None = None
    partitive: str = ""
    coordination: tuple[int, int] | None = None

    @property
    def head(self) -> tuple[int, int]:
        """The span of the head word alone."""
        start = self.span[0]
        end = self.head_end or self.span[1]
        return max(start, end - len(self.word)), end

    @property
    def is_name(self) -> bool:
        """Whether the head is a proper noun."""
        return self.tag.startswith("NNP")
