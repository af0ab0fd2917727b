"""What corpus tools leave in text: entities, tags, and the marks round a hit."""

from __future__ import annotations

import html
import re
from html.entities import html5

from cpa.semantics.words.lists import word_list

_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{0,30});")
_BNC_ENTITIES = {
    "bquo": "“", "equo": "”", "ft": "′", "ins": "″", "shilling": "/-", "percnt": "%", "rehy": "-",
    "formula": "[formula]",
}  # fmt: skip
_ATTRIBUTES = r"""(?:\s+[\w:.-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?"""
_BLOCK_TAGS = "s|p|h[1-6]?|br|div|li|doc|text|head"
_INLINE_TAGS = "coll|hi|b|i|u|em|strong|span|a|font|sup|sub|mark|g"
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCK_TAGS}){_ATTRIBUTES}>", re.I)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE_TAGS}){_ATTRIBUTES}>", re.I)
_STYLE_TAG = re.compile(rf"</?(?:i|u|em|span|a|font|sup|sub){_ATTRIBUTES}>", re.I)
_TARGET_ELEMENT = re.compile(r"<(head|target|tgt|t|verb|v|node|hit|mark)>([^<>]+)</\1>", re.I)
HIT_MARKS = re.compile(r"<<<|>>>")
# english-corpora.org blanks out ten words in every two hundred, and names speakers as @!NAME.
_COCA_BREAK = re.compile(r"(?<!\S)(?:@(?: @){4,}|(?:@@|##)\d+|@![^\s@]+)(?!\S)")
_WIKITEXT_JOINT = re.compile(r" @([-,.])@ ")
_EMPHASIS = re.compile(r"(?<![\w*])(_|\*{1,3})(?=[^\W_])([^_*]{1,300})(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]{1,300})\]\((?:https?:|[./#])[^\s()]*\)")
_NOTE_MARK = re.compile(r"(?<=[\w)][.,;:!?])(?:\[(?:\d{1,3}|citation needed)\])+")
_BULLET = re.compile(r"\s*(?:[-*•]|#{1,6})[ \t]+(?=[A-Z])")
_SPEECH_MARK = re.compile(r"<(?:,,?|#|/?[{\[]\d?)>")  # the pauses and overlaps of ICE

# A word class straight after the target is its tag, even if no other word has one.
_WORD_CLASS = (
    r"V(?:[BVHDM][A-Z\d]?|ERB)|N(?:[NP][A-Z\d]{0,2}|OUN)|JJ|AJ0|ADJ|v[bv][0dgnzi]?|nn[s12]?"
)
_TARGET_TAG = re.compile(rf"\s*([_/])(?:[^\s/_]*\1)?(?:{_WORD_CLASS})(?![A-Za-z\d])\S*")
_TAGS_BY_SEPARATOR = {  # neither may take in a sentence mark, such as `</s>`
    "/": re.compile(r" ?(?<!<)/(?:<unknown>|[^\s<])*"),
    "_": re.compile(r"_(?:<unknown>|[^\s<])*"),
}
_TAGGED_WORD = re.compile(r"\S(?: ?/|_)(?:\S*[/_])?[A-Z][A-Z\d$]")
_FEWEST_TAGS = 3  # in contexts whose target has none
# What a tagger leaves in text that has otherwise lost its tags: `./.`, and `a_lot`.
_TAGGED_PUNCTUATION = re.compile(
    r"(?<!\S)([.,:;?!]|\.\.\.|--|''?|``?|\"|[()])/(?:[.,:()]|''|``)(?!\S)"
)
_JOINED_WORDS = re.compile(
    r"(?<![^\s\"“(])[A-Za-z]+(?:_[A-Za-z][a-z]*)+(?=[.,;:!?\"”)]*(?!\S)|'s\b)"
)
_PHRASE_WORDS = ("prepositions", "particles")  # word lists
_JOINED_PARTICLE = re.compile(r"_([a-z]+)\b")
CQP_STRUCTURES = r"(?:<\w+ [^<>]*>)+:\s"
_REFERENCE = re.compile(
    rf'^\s*(?:(?:\d+\.? )?[^\s|]+ \| |(?:\d+: )?{CQP_STRUCTURES}|\d{{5,}}: |"[^"]*";"'
    r"|\[[^\[\]]+, \d+(?::\d+)?\](?:\s|$))"  # as quanteda prints it
)


def without_tags(left: str, right: str) -> tuple[str, str]:
    """The contexts of a target, without the tags that a tagged corpus gave to their words."""
    left, right = _without_word_tags(left, right)
    particle = _JOINED_PARTICLE.match(right)
    if particle and particle[1] in word_list(*_PHRASE_WORDS):  # as in `stir_up`
        right = f" {right[1:]}"
    return _without_traces_of_tags(left), _without_traces_of_tags(right)


def _without_traces_of_tags(text: str) -> str:
    if "/" in text:
        text = _TAGGED_PUNCTUATION.sub(r"\1", text)
    if "_" in text:
        text = _JOINED_WORDS.sub(_as_separate_words, text)
    return text


def _as_separate_words(joined: re.Match[str]) -> str:
    """A phrase such as `a_lot` or `New_York` with spaces. A name such as `file_size` is left."""
    words = joined[0].split("_")
    ends = {words[0].lower(), words[-1]}
    is_phrase = (
        words[0] == "a" or bool(ends & word_list(*_PHRASE_WORDS)) or all(map(str.istitle, words))
    )
    return " ".join(words) if is_phrase else joined[0]


def _without_word_tags(left: str, right: str) -> tuple[str, str]:
    target_tag = _TARGET_TAG.match(right)
    both = f"{left} {right}"
    if not (target_tag or "_" in both or "/" in both):
        return left, right
    word_count = len(both.split()) - both.count(" /")  # a tag may stand apart from its word
    if target_tag:
        tags = _TAGS_BY_SEPARATOR[target_tag[1]]
        tagged_count = len(tags.findall(both)) - 1
        if tagged_count <= word_count / 2:
            return left, right[target_tag.end() :]
    else:
        tags = _TAGS_BY_SEPARATOR[max("_/", key=both.count)]
        tagged_count = len(_TAGGED_WORD.findall(both))
        if tagged_count <= word_count / 2 or tagged_count < _FEWEST_TAGS:
            return left, right
    return tags.sub("", left), tags.sub("", right)


def without_reference(left: str) -> str:
    """A left context without the reference that KonText, CQP or quanteda put before it.

    Release 0.1.0 left such references in the sentence, so stored label rows may have them too.
    """
    return _REFERENCE.sub("", left)


def without_entities(text: str) -> str:
    """Text with the entities of HTML and of the BNC spelt out. A file's own are never expanded."""
    while "&" in text:  # exports often escape twice
        plain = _ENTITY.sub(_character, text)
        if plain == text:
            break
        text = plain
    return text


def without_entities_or_marks(text: str) -> str:
    """A cell of a concordance with its entities spelt out, and without CQPweb's `<<<` and `>>>`."""
    text = without_entities(text)
    return HIT_MARKS.sub(" ", text) if "<<<" in text or ">>>" in text else text


def with_known_marks(sentence: str) -> str:
    """A sentence without HTML's inline tags, and with `<kwic>` for any other tag for a target."""
    if "</" not in sentence:
        return sentence
    sentence = _TARGET_ELEMENT.sub(r"<kwic>\2</kwic>", sentence)
    return _STYLE_TAG.sub("", sentence)


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    if name in _BNC_ENTITIES:
        return _BNC_ENTITIES[name]
    if name[0] == "#":
        return html.unescape(entity[0])
    return html5.get(f"{name};", entity[0])


def paragraphs(text: str) -> list[str]:
    """Corpus text without its markup, cut wherever the markup ends a sentence."""
    text = without_entities(text)
    # Each test for a character spares most paragraphs a slower regular expression.
    if "@" in text or "##" in text:
        text = _WIKITEXT_JOINT.sub(r"\1", _COCA_BREAK.sub("<p>", text))
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if "[" in text:
        text = _NOTE_MARK.sub("", _LINK.sub(r"\1", text))
    if "_" in text or "*" in text:
        text = _EMPHASIS.sub(r"\2", text)
    text = _without_traces_of_tags(text)
    if "<" not in text:
        return [text]
    return _BLOCK_TAG.split(_INLINE_TAG.sub("", _SPEECH_MARK.sub("", text)))
