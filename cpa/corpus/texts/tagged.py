"""Running text with a tag on each word: `dog/nn`, `dog_NN1`, `dog|dog|NOUN`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from cpa.corpus.measures import share
from cpa.corpus.passages import Passage
from cpa.corpus.texts.paragraphs import LineUse, join_lines
from cpa.io.streams import TextStream

_SEPARATORS = "|_/"  # of two that are equally common, the earlier is taken
_LEAST_TAGGED = 0.7  # the share of the tokens
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>")
_ESCAPED = re.compile(r"\\([/*])")


def recognises(text: TextStream) -> bool:
    """Whether most tokens have a tag, and the file is not a list of such things as paths."""
    if share('","' in line for line in text.sample) > _LEAST_TAGGED:
        return False  # a table, whose cells may be tagged
    tokens = _sample_tokens(text)
    separator = _commonest_separator(tokens)
    tags = {token.rpartition(separator)[2] for token in tokens}
    is_list = len(tokens) <= len(text.sample) and len(tags) > len(tokens) / 2
    return _share_tagged(tokens, separator) >= _LEAST_TAGGED and not is_list


def passages(text: TextStream) -> Iterator[Passage]:
    """The text of a file without its tags."""
    without_tags = tag_remover(text)
    sample = [without_tags(line).strip() for line in text.sample]
    sample = [line for line in sample if line]
    runs_on = share(not re.search(r"[.!?:;]\W*$", line) for line in sample) > 1 / 2
    is_punctuated = any(re.search(r" [.!?]|^[.!?]", line) for line in sample)
    lines = LineUse.FLOWING if runs_on and is_punctuated else LineUse.PARAGRAPH
    return join_lines(map(without_tags, text.pieces()), text.name, lines)


def tag_remover(text: TextStream) -> Callable[[str], str]:
    """A function that gives the words of any piece of this file."""
    return partial(_without_tags, token_pattern=_token_pattern(_sample_tokens(text)))


def _sample_tokens(text: TextStream) -> list[str]:
    """The tokens of the sample that have a letter."""
    tokens = _MARKUP.sub(" ", " ".join(text.sample)).split()
    return [token for token in tokens if any(map(str.isalpha, token))]


def _share_tagged(tokens: list[str], separator: str) -> float:
    return share(separator in token[1:-1] for token in tokens)


def _commonest_separator(tokens: list[str]) -> str:
    return max(_SEPARATORS, key=lambda separator: _share_tagged(tokens, separator))


def _token_pattern(tokens: list[str]) -> re.Pattern[str]:
    """A pattern for any token, whose group is the word if the token has the usual number of tags."""
    separator = _commonest_separator(tokens)
    tag_counts = Counter(token.count(separator) for token in tokens if separator in token)
    usual_count = tag_counts.most_common(1)[0][0] if tag_counts else 1
    # Tags are counted off from the right, since the word may hold the separator: 1/2/cd.
    tag = rf"[{separator}][^\s{separator}]*"
    return re.compile(rf"(\S+?)(?:{tag}){{{usual_count}}}(?!\S)|\S+")


def _without_tags(piece: str, token_pattern: re.Pattern[str]) -> str:
    """The words of a line. Chunk brackets, rules and references have no tag, and are dropped."""
    sentences = []
    for sentence in piece.split("</s>"):
        words = token_pattern.findall(_MARKUP.sub(" ", sentence))
        sentences.append(" ".join(filter(None, words)))
    ending = "\n" if piece.endswith("\n") else " "
    return _ESCAPED.sub(r"\1", " </s> ".join(sentences)) + ending
