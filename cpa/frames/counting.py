"""Counting the frames in one chunk of a corpus: the map step of `cpa frames build`."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cpa.corpus.corpora import sentences_of
from cpa.corpus.texts import Passage, Sentence
from cpa.frames import surroundings
from cpa.frames.lexicon import EXAMPLES, FrameLexicon, VerbFrames
from cpa.frames.rules import frame_for
from cpa.frames.shapes import Shape, shape_of
from cpa.semantics.lexicon import content_of
from cpa.semantics.words.verbs import is_verb, usual_spelling, verb_forms
from cpa.support.cache import digest
from cpa.syntax.building import clause_at, verb_tokens
from cpa.syntax.clause import Clause, Phrase, Use
from cpa.syntax.parser import Parser
from cpa.syntax.tree import Tree

NAME, NUMBER = "<name>", "<number>"
_TENSES = {"VB": "VV0", "VBP": "VV0", "VBD": "VVD", "VBG": "VVG", "VBN": "VVN", "VBZ": "VVZ"}
Keys = dict[str, list[str]]  # for each table, a key each time that it is seen
_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class FrameCounter:
    parser: Parser
    verbs: tuple[str, ...] = ()  # all verbs, if empty
    seed: int = 0

    @cached_property
    def _forms(self) -> frozenset[str]:
        return frozenset(form for verb in self.verbs for form in verb_forms(verb))

    @cached_property
    def _names(self) -> dict[str, str]:
        """Each listed verb under the spelling that its clauses will have."""
        return {usual_spelling(verb): verb for verb in self.verbs}

    def __call__(self, chunk: list[Passage]) -> dict[str, Any]:
        skipped: list[tuple[str, str]] = []
        sentences = [s for passage in chunk for s in sentences_of(passage, skipped)]
        wanted = [s for s in sentences if not self.verbs or self._has_form(s.text)]
        lexicon = self.count(zip(wanted, self.parser.sentence_trees(wanted), strict=True))
        return {"verbs": lexicon.plain(), "sentences": len(sentences), "skipped": skipped}

    def _has_form(self, text: str) -> bool:
        return not self._forms.isdisjoint(_LETTERS.findall(text.lower()))

    def count(self, parsed: Iterable[tuple[Sentence, Tree]]) -> FrameLexicon:
        lexicon = FrameLexicon()
        seen: dict[str, Keys] = defaultdict(lambda: defaultdict(list))  # lists are counted in C
        for sentence, tree in parsed:
            for token in verb_tokens(tree):
                if self.verbs and tree.lower[token] not in self._forms:
                    continue
                clause = clause_at(tree, token, sentence.text, with_surface=False)
                name = self._name_for(clause)
                if name and clause.use is Use.VERB:
                    frame = _note_use(seen[name], clause, tree, token)
                    self._offer_example(lexicon.verbs[name], frame, clause)
        for name, keys in seen.items():
            lexicon.verbs[name].uses = len(keys["frames"])
            lexicon.verbs[name].counts.update((table, Counter(own)) for table, own in keys.items())
        return lexicon

    def _name_for(self, clause: Clause) -> str | None:
        if not self.verbs:
            return clause.lemma if all(map(str.isalpha, clause.lemma.split("-"))) else None
        if clause.lemma in self._names:
            return self._names[clause.lemma]
        # A listed verb that WordNet lacks is known by its forms alone.
        word = clause.word.lower()
        return next(
            (v for v in self.verbs if not is_verb(clause.lemma) and word in verb_forms(v)), None
        )

    def _offer_example(self, verb: VerbFrames, frame: str, clause: Clause) -> None:
        rank = digest(self.seed, clause.span[0], clause.text, size=8)
        kept = verb.examples.get(frame, [])
        if len(kept) < EXAMPLES or rank <= kept[-1][0]:
            start, end = clause.span
            marked = f"{clause.text[:start]}<{clause.word}>{clause.text[end:]}"
            verb.add_examples(frame, [[rank, marked]])


def _note_use(keys: Keys, clause: Clause, tree: Tree, token: int) -> str:
    """Returns the frame's number."""
    shape = shape_of(clause)
    frame = raw = frame_for(clause, shape)
    keys["frames"].append(frame.number)
    keys["tenses"].append(_TENSES.get(clause.tag, "VV0"))
    if frame.prepositions:
        keys["prepositions"].append(f"{frame.number}|{frame.prepositions}")
    if frame.particle:
        keys["particles"].append(f"{frame.number}|{frame.particle}")
    for phrase in clause.prepositionals:
        if phrase.on_verb and phrase not in shape.phrases:
            keys["adjuncts"].append(f"preposition|{phrase.preposition}")
    if len(clause.prepositionals) > len(shape.phrases):
        raw = frame_for(clause, shape_of(clause, with_adjuncts=True))
    keys["raw"].append(f"{raw.number}|{raw.prepositions}")
    for adverb in clause.adverbs:
        keys["adjuncts"].append(f"adverb|{adverb.text}")
    for partner in clause.partners:
        if partner != clause.lemma:
            keys["partners"].append(partner)
    for noun in clause.subjects + clause.objects:
        keys["modifiers"] += noun.modifiers
    _note_arguments(keys["arguments"], clause)
    keys["marks"] += _marks(clause, shape)
    keys["neighbours"] += surroundings.function_words(tree, token)
    keys["tags"] += surroundings.tag_pairs(tree, token)
    keys["links"] += surroundings.links(tree, token)
    return frame.number


def _note_arguments(keys: list[str], clause: Clause) -> None:
    for phrase in clause.subjects:
        keys.append(f"{'subject' if clause.objects else 'sole subject'}|{_word(phrase)}")
    for phrase in clause.objects:
        keys.append(f"object|{_word(phrase)}")
    for phrase in clause.indirect_objects:
        keys.append(f"indirect object|{_word(phrase)}")
    for phrase in clause.complements:
        keys.append(f"complement|{_word(phrase)}")
    for attached in clause.prepositionals:
        if attached.objects and attached.adjacent:
            keys.append(f"{attached.preposition}|{_word(attached.objects[0])}")


def _word(phrase: Phrase) -> str:
    phrase = content_of(phrase)
    return NAME if phrase.is_name else NUMBER if phrase.tag == "CD" else phrase.lemma


def _marks(clause: Clause, shape: Shape) -> list[str]:
    marks = []
    if clause.passive:
        marks.append("passive with agent" if clause.subjects else "passive")
    if clause.negated:
        marks.append("negated")
    if clause.auxiliaries:
        marks.append("infinitive" if "to" in clause.auxiliaries else "auxiliary")
    if shape.subclause and shape.subclause.kind == "quote":
        marks.append("quotation")
    if clause.subjects and clause.subjects[0].plural:
        marks.append("plural subject")
    return marks
