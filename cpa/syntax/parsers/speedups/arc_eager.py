"""The parser's greedy arc-eager search, compiled together with its network.

The parser has a stack and a buffer of tokens. At each step, a network scores every action from
eight tokens of that state, and the best valid action is taken. An action is a move, with a label if
the move makes an arc. All of this follows spaCy's `ArcEager` transition system.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from cpa.support.compiling import compiled
from cpa.support.parallel import batched
from cpa.syntax.parsers.speedups.token_rows import by_document

Array = np.ndarray

_MOVE_LETTERS = "SDLRB"  # the letter with which spaCy's name for each of the five moves begins
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
NONE = -1  # no token, or no action
_ARC_TABLES = 5  # see `_parse`
_DOCUMENTS_AT_ONCE = 16  # their tokens' features stay in the processor's cache
_RAISED = "||"  # in the label of an arc that was raised to make the tree projective
_SETS_NO_SENTENCE_ENDS = {"tok2vec", "tagger", "morphologizer"}


class _ScoringWeights(NamedTuple):
    """The weights of the network that scores the actions, apart from its first matrix."""

    padding: Array  # what each position of a state adds to the hidden layer when it has no token
    hidden_bias: Array
    output_weights: Array
    output_bias: Array


class CompiledParser:
    """A replacement for a pipeline's `parser` component."""

    @staticmethod
    def fits(nlp: Any) -> bool:
        """Whether the parser is greedy, has the usual network, and finds sentence ends itself."""
        parser = nlp.get_pipe("parser")
        model = nlp.config["components"]["parser"]["model"]
        earlier_components = set(nlp.pipe_names[: nlp.pipe_names.index("parser")])
        return (
            earlier_components <= _SETS_NO_SENTENCE_ENDS
            and model.get("@architectures") == "spacy.TransitionBasedParser.v2"
            and not model["extra_state_tokens"]
            and model["use_upper"]
            and model["maxout_pieces"] == 2
            and parser.cfg["beam_width"] == 1
            and "subtok" not in parser.labels
            and not parser.model.attrs["unseen_classes"]
        )

    def __init__(self, nlp: Any) -> None:
        parser = nlp.get_pipe("parser")
        self._token_vectors = parser.model.get_ref("tok2vec")
        self._deprojectivisers = parser.postprocesses

        # In spaCy a unit's two pieces are neighbours. Here all first pieces come before all second
        # ones, which vectorises.
        hidden_layer = parser.model.get_ref("lower")
        output_layer = parser.model.get_ref("upper")
        weights = hidden_layer.get_param("W").transpose(3, 0, 2, 1)  # input, position, piece, unit
        padding = hidden_layer.get_param("pad")[0].transpose(0, 2, 1)  # position, piece, unit
        self._feature_weights = np.ascontiguousarray(weights).reshape(len(weights), -1)
        self._scoring = _ScoringWeights(
            padding=np.ascontiguousarray(padding).reshape(len(padding), -1),
            hidden_bias=hidden_layer.get_param("b").T.flatten(),
            output_weights=np.ascontiguousarray(output_layer.get_param("W").T),
            output_bias=output_layer.get_param("b"),
        )

        # An action has a name such as "L-nsubj". These arrays are indexed by its number.
        names = [parser.moves.get_class_name(action) for action in range(parser.moves.n_moves)]
        self._moves = np.array([_MOVE_LETTERS.index(name[0]) for name in names])
        labels = [name.partition("-")[2] for name in names]
        labels.append("ROOT")  # for a token that no action attached: NONE indexes the last item
        self._label_hashes = np.array(list(map(nlp.vocab.strings.add, labels)), dtype=np.uint64)
        self._is_raised = np.array([_RAISED in label for label in labels])

    def __call__(self, docs: list[Any]) -> None:
        """Give each token its head and its label."""
        docs_with_vectors = by_document(self._token_vectors.predict(docs), docs)
        for batch in batched(docs_with_vectors, _DOCUMENTS_AT_ONCE):
            features = np.vstack([vectors for _, vectors in batch]) @ self._feature_weights
            features = features.reshape(len(features), *self._scoring.padding.shape)
            for doc, doc_features in by_document(features, [doc for doc, _ in batch]):
                self._parse_document(doc, doc_features)

    def _parse_document(self, doc: Any, features: Array) -> None:
        arc_tables = np.full((_ARC_TABLES, len(doc) + 1), NONE)
        head_offsets, actions = _parse(features, arc_tables, self._moves, *self._scoring)
        columns = np.array([head_offsets.view(np.uint64), self._label_hashes[actions]]).T
        doc.from_array(["HEAD", "DEP"], columns)
        if self._is_raised[actions].any():
            for deprojectivise in self._deprojectivisers:
                deprojectivise(doc)


@compiled(fastmath=True, error_model="numpy")
def _parse(
    features: Array,
    arc_tables: Array,
    moves: Array,
    padding: Array,
    hidden_bias: Array,
    output_weights: Array,
    output_bias: Array,
) -> tuple[Array, Array]:
    """For each token, the offset to its head, and the action that attached it.

    `features[token, position]` is what a token adds to the hidden layer from that position in a
    state. `moves` has the move of each action. `arc_tables` is working space, filled with NONE.
    Each table has a spare last cell, so that looking up NONE gives NONE.
    """
    length = len(features)
    heads = arc_tables[0]
    actions = arc_tables[1]
    last_left_child = arc_tables[2]
    last_right_child = arc_tables[3]
    previous_right_sibling = arc_tables[4]
    is_unshiftable = np.zeros(length + 1, np.bool_)  # it was put back, and has to be attached
    starts_sentence = np.zeros(length + 1, np.bool_)
    # Both lists are read from the end, and rest on as many NONEs as a state looks deep.
    stack = [NONE, NONE, NONE]
    buffer = [NONE, NONE]
    for token in range(length - 1, -1, -1):
        buffer.append(token)
    hidden = np.empty_like(hidden_bias)
    scores = np.empty_like(output_bias)

    while stack[-1] != NONE or buffer[-1] != NONE:
        top = stack[-1]
        front = buffer[-1]
        second = buffer[-2]
        children = last_left_child[front], last_left_child[top], last_right_child[top]
        state = (front, second, top, stack[-2], stack[-3], *children)
        _fill_hidden(hidden, state, features, padding, hidden_bias)
        _fill_scores(scores, hidden, output_weights, output_bias)

        can_attach = top != NONE and front != NONE and not starts_sentence[front]
        is_valid = (
            top == NONE or (can_attach and second != NONE and not is_unshiftable[front]),  # SHIFT
            top != NONE,  # REDUCE
            can_attach,  # LEFT
            can_attach,  # RIGHT
            front != NONE and second == front + 1 and not starts_sentence[second],  # BREAK
        )
        best = NONE
        for action in range(len(moves)):
            if is_valid[moves[action]] and (best == NONE or scores[action] > scores[best]):
                best = action

        if moves[best] == SHIFT:
            stack.append(buffer.pop())
        elif moves[best] == REDUCE:
            stack.pop()
            if heads[top] == NONE and stack[-1] != NONE:  # it has no head yet, so it goes back
                is_unshiftable[top] = True
                buffer.append(top)
        elif moves[best] == LEFT:  # the front of the buffer governs the top of the stack
            if heads[top] != NONE:  # this arc replaces an earlier one
                last_right_child[heads[top]] = previous_right_sibling[top]
            heads[top] = front
            actions[top] = best
            last_left_child[front] = top
            is_unshiftable[front] = False
            stack.pop()
        elif moves[best] == RIGHT:  # the top of the stack governs the front of the buffer
            heads[front] = top
            actions[front] = best
            previous_right_sibling[front] = last_right_child[top]
            last_right_child[top] = front
            stack.append(buffer.pop())
        else:
            starts_sentence[second] = True

    head_offsets = np.zeros(length, np.int64)
    for token in range(length):
        if heads[token] != NONE:
            head_offsets[token] = heads[token] - token
    return head_offsets, actions[:length]


@compiled(fastmath=True, error_model="numpy")
def _fill_hidden(
    hidden: Array, state: tuple[int, ...], features: Array, padding: Array, bias: Array
) -> None:
    """Fill `hidden` with the sum of the bias and the features of a state's tokens."""
    for piece in range(len(hidden)):
        hidden[piece] = bias[piece]
    for position, token in enumerate(state):
        added = padding[position] if token == NONE else features[token, position]
        for piece in range(len(hidden)):
            hidden[piece] += added[piece]


@compiled(fastmath=True, error_model="numpy")
def _fill_scores(scores: Array, hidden: Array, weights: Array, bias: Array) -> None:
    """Fill `scores` with each action's score. A unit's value is the larger of its two pieces."""
    for action in range(len(scores)):
        scores[action] = bias[action]
    units = len(weights)
    for unit in range(units):
        value = max(hidden[unit], hidden[unit + units])
        for action in range(len(scores)):
            scores[action] += value * weights[unit, action]
