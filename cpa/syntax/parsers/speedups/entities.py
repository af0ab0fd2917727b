"""The entity finder's greedy search, which takes steps only inside entities.

spaCy takes an action at each token: it is outside any entity, or is the beginning, the inside or
the last token of one, or is one by itself. While no entity is open, the scores depend on the token
alone, so they can be computed for all tokens at once. The rules are those of `BiluoPushDown`.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from spacy.tokens import Span

from cpa.syntax.parsers.speedups.token_rows import by_document

# The positions of a state. The last two have a token only while an entity is open.
_CURRENT, _FIRST_IN_ENTITY, _PREVIOUS = range(3)


class FastEntityFinder:
    """A replacement for the `ner` component of a pipeline with a transformer."""

    @staticmethod
    def fits(nlp: Any) -> bool:
        """Whether the search is greedy, one layer scores its actions, and no rule comes first."""
        finder = nlp.get_pipe("ner")
        model = nlp.config["components"]["ner"]["model"]
        earlier_components = set(nlp.pipe_names[: nlp.pipe_names.index("ner")])
        return (
            earlier_components <= {"tagger", "parser", "attribute_ruler", "lemmatizer"}
            and model.get("@architectures") == "spacy.TransitionBasedParser.v2"
            and not model["extra_state_tokens"]
            and not model["use_upper"]
            and finder.cfg["beam_width"] == 1
            and not finder.model.attrs["unseen_classes"]
        )

    def __init__(self, nlp: Any) -> None:
        finder = nlp.get_pipe("ner")
        self._token_vectors = finder.model.get_ref("tok2vec")
        # An action has several pieces, and its score is the largest of them.
        layer = finder.model.get_ref("lower")
        weights = layer.get_param("W").transpose(3, 0, 2, 1)  # input, position, piece, action
        self._weights = weights.reshape(len(weights), -1)
        self._padding = layer.get_param("pad")[0].transpose(0, 2, 1)  # for a position with no token
        self._bias = layer.get_param("b").T

        # An action has a name such as "B-PERSON". These arrays are indexed by its number.
        names = [finder.moves.get_class_name(action) for action in range(finder.moves.n_moves)]
        self._labels = np.array([name.partition("-")[2] for name in names])
        moves = np.array([name[0] for name in names])
        self._is_outside = moves == "O"
        self._is_beginning = moves == "B"
        self._is_inside = moves == "I"
        self._is_last = moves == "L"
        self._is_unit = (moves == "U") & (self._labels != "")

    def __call__(self, docs: list[Any]) -> None:
        """Give each document its entities."""
        features = self._token_vectors.predict(docs) @ self._weights
        features = features.reshape(len(features), *self._padding.shape)
        for doc, doc_features in by_document(features, docs):
            doc.set_ents(self._entities(doc, doc_features))

    def _entities(self, doc: Any, features: np.ndarray) -> list[Any]:
        """A document's entities. `features[token, position]` is what a token adds from there."""
        is_space, sentence_starts = doc.to_array(["IS_SPACE", "SENT_START"]).T == 1
        ends_sentence = np.append(sentence_starts[1:], True)

        can_start = self._is_unit | (self._is_beginning & ~ends_sentence[:, None])
        is_valid = self._is_outside | (can_start & ~is_space[:, None])
        pieces = features[:, _CURRENT] + self._padding[_FIRST_IN_ENTITY] + self._padding[_PREVIOUS]
        actions = self._best_actions(pieces, is_valid)

        entities = []
        end = 0
        for start in np.flatnonzero(~self._is_outside[actions]).tolist():
            if start < end:  # the previous entity has taken this token
                continue
            label = str(self._labels[actions[start]])
            end = start + 1
            if self._is_beginning[actions[start]]:
                end = self._end_of_entity(start, label, features, ends_sentence)
            entities.append(Span(doc, start, end, label))
        return entities

    def _end_of_entity(
        self, start: int, label: str, features: np.ndarray, ends_sentence: np.ndarray
    ) -> int:
        """The index after the last token of an entity that has been opened."""
        is_valid = (self._is_inside | self._is_last) & (self._labels == label)
        token = start + 1
        while not ends_sentence[token]:
            pieces = features[token, _CURRENT] + features[start, _FIRST_IN_ENTITY]
            pieces += features[token - 1, _PREVIOUS]
            if self._is_last[self._best_actions(pieces, is_valid)]:
                break
            token += 1
        return token + 1

    def _best_actions(self, pieces: np.ndarray, is_valid: np.ndarray) -> np.ndarray:
        """The valid action with the highest score, for one state or for each of several."""
        scores = (pieces + self._bias).max(axis=-2)
        return np.where(is_valid, scores, -np.inf).argmax(axis=-1)
