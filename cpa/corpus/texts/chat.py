"""CHAT, the transcripts of CHILDES and TalkBank. Only what the speakers say is read."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cpa.corpus.passages import Passage, PassageKind
from cpa.corpus.texts.paragraphs import LONGEST_PARAGRAPH
from cpa.io.streams import TextStream

_SPEAKER = re.compile(r"\*[^\s:*]+:\s")
_TIMES = re.compile(r"\x15[^\x15]*\x15|[•·]?\b\d+_\d+\b[•·]?")  # of the recording
_PAUSE = re.compile(r"\([\d:]*\.+\d*\)")
# A code in square brackets, an edge of the words that a code applies to, or a word.
_ITEM = re.compile(r"\[[^\[\]]*\]|\+<|[<>]|[^\s<>\[\]]+")
_TAKEN_BACK = re.compile(r"\[(?:/[/?-]*|e)\]")  # a repetition, a correction or a false start
_REPLACEMENT = re.compile(r"\[::? (.*)\]")  # as in `gonna [: going to]`
_TERMINATOR = re.compile(r'\+[/"!.=+]*([.?])')  # such as `+/.` for an interruption
# Fillers, fragments and events; omitted words; links between utterances; what was not made out.
_NO_WORD = re.compile(r"&.*|0\D*|\+.*|(?:xxx?|yyy?|www)(?:@.*)?|#.*|-+\W*")
# A suffix such as `@l`, stuttering, and the marks of shortening, length, pitch and overlap.
_MARKS_IN_WORD = re.compile(
    r"[@$].*|↫[^↫]*↫|[⌈⌉⌊⌋]\d?|[():^ˈˌ≠↑↓⇗↗→↘⇘∞≈≋≡∙∆∇⁎⁇°◉▁▔☺♋∬Ϋ∮§∾↻Ἡ⤇⤆‹›〔〕]"
)
_SEPARATORS = str.maketrans({"+": " ", "_": " ", "~": "", "‡": ",", "„": ","})
_LOOSE_COMMA = re.compile(r"^[ ,]+|,(?= *[,.?!])")  # left where a filler has gone


def passages(text: TextStream) -> Iterator[Passage]:
    """Each utterance, without its codes, and without the words that the speaker takes back."""
    for number, tier in _main_tiers(text):
        if speech := utterance(_words_of(tier)):
            yield Passage(PassageKind.SENTENCE, speech, f"{text.name}:{number}")


def utterance(words: list[str]) -> str:
    """The text of an utterance's words and punctuation; empty if it has no word."""
    speech = _LOOSE_COMMA.sub("", " ".join(filter(None, words))).replace(" ...", "...")
    return speech if any(map(str.isalnum, speech)) else ""


def plain_word(word: str) -> str:
    """A word in ordinary spelling, such as `because` for `(be)cause`; empty for one that is a code."""
    if word.isalpha() and word.isascii() and word[0] not in "xyw":  # most words
        return word
    if word == "+...":
        return "..."
    if terminator := _TERMINATOR.fullmatch(word):
        return terminator[1]
    word = _MARKS_IN_WORD.sub("", word)
    return "" if _NO_WORD.fullmatch(word) else word.translate(_SEPARATORS)


def _main_tiers(text: TextStream) -> Iterator[tuple[int, str]]:
    """What follows each speaker's name, with the number of its line. Indented lines continue it."""
    tier = ""
    first_line = 0
    for number, line in enumerate(text.pieces(), 1):
        if line[0] not in "*%@":
            if tier and len(tier) < LONGEST_PARAGRAPH:  # a longer one is skipped in any case
                tier += line
            continue
        if tier:
            yield first_line, tier
        speaker = _SPEAKER.match(line)
        tier = f" {line[speaker.end() :]}" if speaker else ""
        first_line = number
    if tier:
        yield first_line, tier


def _words_of(tier: str) -> list[str]:
    """The words of a main tier. A code applies to the word or the `<group>` before it."""
    words: list[str] = []
    open_groups: list[int] = []
    scope = 0  # where the latest word or group starts
    for item in _ITEM.findall(" ".join(_PAUSE.sub(" ", _TIMES.sub(" ", tier)).split())):
        if item == "<":
            open_groups.append(len(words))
        elif item == ">":
            scope = open_groups.pop() if open_groups else scope
        elif item[0] != "[":
            scope = len(words)
            words.append(plain_word(item))
        elif _TAKEN_BACK.fullmatch(item):
            del words[scope:]
        elif replacement := _REPLACEMENT.fullmatch(item):
            words[scope:] = map(plain_word, replacement[1].split())
    return words
