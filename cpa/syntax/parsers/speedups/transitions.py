"""The parser's greedy arc-eager search, compiled together with its network."""

from __future__ import annotations

from typing import Any

import numpy as np
from numba import njit

from cpa.support.parallel import batched
from cpa.syntax.parsers.speedups.columns import by_document

Array = np.ndarray
_MOVES = "SDLRB"  # as spaCy names them
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(len(_MOVES))
NONE = -1
_ARC_TABLES = 5
_DOCUMENTS_AT_ONCE = 16  # their tokens' products stay in the processor's cache
_RAISED = "||"  # in the label of an arc that was raised to make the tree projective
_SETS_NO_SENTENCE_ENDS = {"tok2vec", "tagger", "morphologizer"}


class Transitions:
    @staticmethod
    def fits(nlp: Any) -> bool:
        parser, model = nlp.get_pipe("parser"), nlp.config["components"]["parser"]["model"]
        return (
            set(nlp.pipe_names[: nlp.pipe_names.index("parser")]) <= _SETS_NO_SENTENCE_ENDS
            and model.get("@architectures") == "spacy.TransitionBasedParser.v2"
            and (model["extra_state_tokens"], model["use_upper"]) == (False, True)
            and model["maxout_pieces"] == 2
            and parser.cfg["beam_width"] == 1
            and "subtok" not in parser.labels
            and not parser.model.attrs["unseen_classes"]
        )

    def __init__(self, nlp: Any) -> None:
        parser = nlp.get_pipe("parser")
        self.vectors, lower, upper = map(parser.model.get_ref, ("tok2vec", "lower", "upper"))
        self.restorers = parser.postprocesses
        # In spaCy a unit's two pieces are neighbours; here each is a run, which vectorises.
        weights = lower.get_param("W").transpose(3, 0, 2, 1)
        self.weights = np.ascontiguousarray(weights).reshape(len(weights), -1)
        padding = lower.get_param("pad")[0].transpose(0, 2, 1)
        self.network = (
            np.ascontiguousarray(padding).reshape(len(padding), -1),
            lower.get_param("b").T.flatten(),
            np.ascontiguousarray(upper.get_param("W").T),
            upper.get_param("b"),
        )
        names = [parser.moves.get_class_name(at) for at in range(parser.moves.n_moves)]
        self.moves = np.array([_MOVES.index(name[0]) for name in names])
        labels = [*(name.partition("-")[2] for name in names), "ROOT"]  # NONE indexes the last
        self.labels = np.array(list(map(nlp.vocab.strings.add, labels)), dtype=np.uint64)
        self.is_raised = np.array([_RAISED in label for label in labels])

    def __call__(self, docs: list[Any]) -> None:
        vectors = by_document(self.vectors.predict(docs), docs)
        for group in batched(vectors, _DOCUMENTS_AT_ONCE):
            products = np.vstack([own for _, own in group]) @ self.weights
            products = products.reshape(len(products), *self.network[0].shape)
            for doc, own in by_document(products, [doc for doc, _ in group]):
                arcs = np.full((_ARC_TABLES, len(doc) + 1), NONE)  # so that NONE looks up NONE
                offsets, actions = _parse(own, arcs, self.moves, *self.network)
                columns = np.array([offsets.view(np.uint64), self.labels[actions]]).T
                doc.from_array(["HEAD", "DEP"], columns)
                for restore in self.restorers if self.is_raised[actions].any() else ():
                    restore(doc)


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _parse(
    products: Array, arcs: Array, moves: Array,
    padding: Array, bias: Array, upper: Array, upper_bias: Array,
) -> tuple[Array, Array]:  # fmt: skip
    """For each token, the way to its head, and the action that attached it.

    `products[token, place]` is what the token adds to the hidden layer from that place in a state.
    """
    length = len(products)
    heads, actions = arcs[0], arcs[1]
    last_left, last_right, earlier_right = arcs[2], arcs[3], arcs[4]
    is_unshiftable, starts_sentence = np.zeros(length + 1, np.bool_), np.zeros(length + 1, np.bool_)
    stack, buffer = [NONE, NONE, NONE], [NONE, NONE]
    for token in range(length):
        buffer.append(length - 1 - token)
    hidden, scores = np.empty_like(bias), np.empty_like(upper_bias)
    while stack[-1] != NONE or buffer[-1] != NONE:
        top, front, second = stack[-1], buffer[-1], buffer[-2]
        children = last_left[front], last_left[top], last_right[top]
        context = (front, second, top, stack[-2], stack[-3], *children)
        _score(products, context, padding, bias, upper, upper_bias, hidden, scores)
        can_join = top != NONE and front != NONE and not starts_sentence[front]
        is_valid = (
            top == NONE or (can_join and second != NONE and not is_unshiftable[front]),  # SHIFT
            top != NONE,  # REDUCE
            can_join,  # LEFT
            can_join,  # RIGHT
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
            if heads[top] == NONE and stack[-1] != NONE:
                is_unshiftable[top] = True
                buffer.append(top)
        elif moves[best] == LEFT:
            if heads[top] != NONE:
                last_right[heads[top]] = earlier_right[top]
            heads[top], actions[top], last_left[front] = front, best, stack.pop()
            is_unshiftable[front] = False
        elif moves[best] == RIGHT:
            heads[front], actions[front], earlier_right[front] = top, best, last_right[top]
            last_right[top] = front
            stack.append(buffer.pop())
        else:
            starts_sentence[second] = True
    offsets = np.zeros(length, np.int64)
    for token in range(length):
        offsets[token] = 0 if heads[token] == NONE else heads[token] - token
    return offsets, actions[:length]


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _score(
    products: Array, context: tuple[int, ...], padding: Array, bias: Array, upper: Array, upper_bias: Array,
    hidden: Array, scores: Array,
) -> None:  # fmt: skip
    for at in range(len(hidden)):
        hidden[at] = bias[at]
    for place, token in enumerate(context):
        added = padding[place] if token == NONE else products[token, place]
        for at in range(len(hidden)):
            hidden[at] += added[at]
    for at in range(len(scores)):
        scores[at] = upper_bias[at]
    for unit in range(len(upper)):
        value = max(hidden[unit], hidden[unit + len(upper)])
        for at in range(len(scores)):
            scores[at] += value * upper[unit, at]
