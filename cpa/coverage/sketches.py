"""The ways of generalising one clause into the outline of a pattern."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cpa.matching.nominals import Filler, NominalTest
from cpa.patterns.model import Function, Option
from cpa.semantics.lexicon import Kind, Meaning, SemanticLexicon, content_of
from cpa.syntax.clause import Clause, Phrase, Prepositional, Use
from cpa.words.lists import word_list
from cpa.words.nouns import word_keys

DIRECTION = "[Adv[Direction]]"
_TOO_BROAD = {"Anything", "Entity", "Abstract Entity", "Animate", "Inanimate", "Part", "Group"}
_SUBJECT_TYPES = (
    "Human",
    "Institution",
    "Animal",
    "Eventuality",
    "Physical Object",
    "Abstract Entity",
)
_CLAUSES = {
    "that": "THAT-CL",
    "finite": "THAT-CL",
    "quote": "QUOTE",
    "wh": "WH-CL",
    "infinitive": "TO+INF",
    "ing": "ING",
}
_TWINS = {word: twins for twins in ("in | into", "on | onto | upon") for word in twins.split(" | ")}
_WORD_EVIDENCE = 4.0


class Nominal(NamedTuple):
    type: str = ""
    word: str = ""


class Sketch(NamedTuple):
    form: str = ""  # the participle, for a use before a noun
    object: Nominal | None = None
    particle: str = ""
    complement: str = ""
    preposition: str = ""  # or DIRECTION
    governed: Nominal | None = None
    clause: str = ""

    @property
    def is_set_phrase(self) -> bool:
        fixed_object = self.particle and self.object and self.object.word
        is_reflexive = self.object == Nominal("Self")  # as fixed as any word
        return bool(fixed_object or (self.governed and (self.governed.word or is_reflexive)))


def main_phrase(clause: Clause) -> Prepositional | None:
    candidates = (p for p in clause.prepositionals if p.adjacent and p.objects and not p.temporal)
    return next(
        (p for p in candidates if p.preposition not in word_list("adjunct_prepositions")), None
    )


def phrase_in(clause: Clause, slot: str) -> tuple[Phrase, ...]:
    """What fills a sketch's `object` or `governed` slot."""
    phrase = main_phrase(clause)
    return clause.objects[:1] if slot == "object" else phrase.objects[:1] if phrase else ()


def sketches(clause: Clause, lexicon: SemanticLexicon) -> dict[Sketch, float]:
    """Each outline that the clause is an instance of, with how much of the clause it captures."""
    if clause.use is not Use.VERB and not clause.passive:
        return {Sketch(form=clause.word.lower()): 3.0} if clause.use is not Use.NOUN else {}
    particle = "".join(word.text for word in clause.particles[:1])
    complement = "".join(
        c.lemma for c in clause.complements[:1] if c.tag == "JJ" and c.lemma.isalpha()
    )
    kinds = [_CLAUSES.get(s.kind, "") for s in clause.subclauses if not s.adjunct]
    base = Sketch(particle=particle, complement=complement, clause="".join(kinds[:1]))
    evidence = 1.0 + 2.0 * sum(map(bool, base))
    objects = list(_nominals(clause.objects[0], lexicon)) if clause.objects else [(None, 0.0)]
    phrase = main_phrase(clause)
    is_needed = phrase and phrase.on_verb and phrase.preposition in word_list("path_prepositions")
    tails = [] if is_needed and not particle else [(base, evidence)]
    if phrase:
        tails += [
            (
                base._replace(
                    preposition=_TWINS.get(phrase.preposition, phrase.preposition), governed=nominal
                ),
                evidence + 0.3 + 0.7 * own,
            )
            for nominal, own in _nominals(phrase.objects[0], lexicon)
        ]
        is_path = phrase.preposition in word_list("direction_prepositions")
        meaning = lexicon.meaning(phrase.objects[0])
        moves = not clause.objects or _may_be_concrete(lexicon.meaning(clause.objects[0]))
        if is_path and moves and _may_be_concrete(meaning):
            tails.append((base._replace(preposition=DIRECTION), evidence + 1.0))
    return {
        tail._replace(object=nominal): a + b for (nominal, a), (tail, b) in product(objects, tails)
    }


def _may_be_concrete(meaning: Meaning) -> bool:
    return (
        not meaning.types
        or sum(meaning.types.get(name, 0) for name in ("Physical Object", "Location")) >= 0.4
    )


def _nominals(phrase: Phrase, lexicon: SemanticLexicon) -> Iterator[tuple[Nominal | None, float]]:
    meaning, word = lexicon.meaning(phrase), content_of(phrase).lemma
    if meaning.kind is Kind.REFLEXIVE:
        yield Nominal("Self"), _WORD_EVIDENCE
        return
    if meaning.kind is Kind.NOUN and word.isalpha():
        yield Nominal(word=word), _WORD_EVIDENCE
    for name, weight in sorted(meaning.types.items()):
        is_person = name == "Physical Object" and meaning.types.get("Human", 0) > 0.5
        if weight >= 0.4 and name not in _TOO_BROAD and not is_person:
            yield Nominal(name), 1.0 - 0.2 * math.log(lexicon.ontology.share(name) / 0.3)


def kindred(word: str, others: Sequence[Phrase], lexicon: SemanticLexicon) -> list[str]:
    """`word`, then those of `others` that are near it in meaning."""
    test = NominalTest(Option(Function.OBJECT, words=(word,), open=True), lexicon)
    near = Counter(content_of(p).lemma for p in others if test.fit(Filler(p, lexicon), "")[1] > 0)
    words = [word, *(other for other, _ in near.most_common(7) if other.isalpha())]
    return [
        w
        for at, w in enumerate(words)
        if all(word_keys(w).isdisjoint(word_keys(e)) for e in words[:at])
    ]


def subject_types(clauses: Sequence[Clause], lexicon: SemanticLexicon) -> list[str]:
    counts: Counter[str] = Counter()
    for clause in clauses:
        types = lexicon.meaning(clause.subjects[0]).types if clause.subjects else {}
        counts.update([name for name in _SUBJECT_TYPES if types.get(name, 0) >= 0.35][:1])
    common = [name for name, count in counts.most_common(3) if count >= 0.2 * counts.total()]
    return common or ["Human"]


def notation(verb: str, sketch: Sketch, subjects: list[str], sets: dict[str, list[str]]) -> str:
    """`sets` gives the words that go with each word of the sketch."""

    def spelled(nominal: Nominal | None) -> str:
        if nominal is None:
            return "[NO OBJ]"
        return f"[[{nominal.type}]]" if nominal.type else f"{{{' | '.join(sets[nominal.word])}}}"

    if sketch.form:
        return f"{sketch.form} *"
    parts = [
        "[phrasal verb]" * bool(sketch.particle),
        f"[[{' | '.join(subjects)}]] {verb}",
        "" if sketch.clause and not sketch.object else spelled(sketch.object),
        *(f"{{{word}}}" for word in (sketch.particle, sketch.complement) if word),
        f"{{{sketch.preposition} {spelled(sketch.governed)}}}"
        if sketch.governed
        else sketch.preposition,
        sketch.clause and f"[{sketch.clause}]",
    ]
    return " ".join(filter(None, parts))
