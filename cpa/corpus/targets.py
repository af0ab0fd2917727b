"""Finding the target word in a hit, or in an unmarked sentence, and so making it a line."""

from __future__ import annotations

import re
from unicodedata import normalize

from cpa.corpus.hits import WORD, Hit, form_finder, split_at_mark
from cpa.corpus.lines import Line, make_line
from cpa.corpus.markup import without_entities_or_marks, without_reference, without_tags
from cpa.semantics.words.verbs import verb_bases
from cpa.support.errors import CpaError

_HIGHLIGHTS = (("[[", "]]"), ("**", "**"), ("*", "*"), ("_", "_"))
# english-corpora.org puts a non-breaking space before the hit, and `#` between paragraphs.
_NO_BREAK_SPACE = "\xa0"
_LEADING_HASH = re.compile(r"^\s*#+(?!\w)|^[ \t]*\xa0\s*#")
_PARAGRAPH_HASH = re.compile(r"(?<!\S)#(?!\S)")


def locate(hit: Hit, verb: str | None, occurrence: int = 0) -> tuple[Line, int]:
    """The line for a hit, and how many words could have been its target.

    If several words of an unmarked sentence could be, `occurrence` picks one, counting from 0.
    """
    if hit.fault:
        raise hit.fault
    hit = split_at_mark(hit, verb)
    if hit.node is None:
        return _locate_in_sentence(without_entities_or_marks(hit.left), verb, occurrence)
    node = normalize("NFC", without_entities_or_marks(hit.node))
    left = without_entities_or_marks(hit.left)
    right = without_entities_or_marks(hit.right)
    if not hit.is_from_our_table:
        left = without_reference(left)
    target = _target_in_node(node, verb)
    # The rest of the node goes to the contexts.
    before, after = node[: target.start()], node[target.end() :]
    left = f"{left} {before}" if before.strip() else left + before
    right = f"{after} {right}" if after.strip() else after + right
    left, right = without_tags(left, right)
    return make_line(left, target[0], right), 1


def _target_in_node(node: str, verb: str | None) -> re.Match[str]:
    """The one word that is the target, in a node that may have several or a tag."""
    words = list(WORD.finditer(node))
    if not words:
        raise CpaError("the line has no target", "Put the verb form in the node column.")
    if verb:
        if form := form_finder(verb).search(node):
            return form
    _, after_tag = without_tags("", node[words[0].end() :])
    if len(words) == 1 or not after_tag.strip():
        return words[0]
    verb_forms = [word for word in words if verb_bases(word[0])]
    if verb or len(verb_forms) != 1:
        fix = "Leave only the verb form in the node column, or name the verb with --verb."
        raise CpaError(f"cannot tell the target in the hit '{node.strip()}'", fix)
    return verb_forms[0]


def _locate_in_sentence(text: str, verb: str | None, occurrence: int) -> tuple[Line, int]:
    if not verb:
        raise CpaError("the target is not marked", "Name the verb with --verb, or write <threw>.")
    forms = list(form_finder(verb).finditer(text))
    if not forms:
        fix = "Mark the target in angle brackets, or delete the line."
        raise CpaError(f"the line has no target: no form of '{verb}' is in it", fix)
    for is_singled_out in (_follows_no_break_space, _is_between_no_break_spaces, _highlight_width):
        singled_out = [form for form in forms if is_singled_out(form)]
        if singled_out:
            forms = singled_out
    target = forms[occurrence % len(forms)]
    width = _highlight_width(target)
    left = _LEADING_HASH.sub("", text[: target.start() - width])
    left, right = without_tags(left, text[target.end() + width :])
    if _NO_BREAK_SPACE in text:
        left = _PARAGRAPH_HASH.sub("<p>", left)
        right = _PARAGRAPH_HASH.sub("<p>", right)
    return make_line(left, target[0], right), len(forms)


def _follows_no_break_space(form: re.Match[str]) -> bool:
    return form.string.endswith(_NO_BREAK_SPACE, 0, form.start())


def _is_between_no_break_spaces(form: re.Match[str]) -> bool:
    return _follows_no_break_space(form) and form.string.startswith(_NO_BREAK_SPACE, form.end())


def _highlight_width(form: re.Match[str]) -> int:
    """The width of the marks on each side of a form, such as 2 for `**threw**`; 0 for none."""
    for opener, closer in _HIGHLIGHTS:
        if form.string.endswith(opener, 0, form.start()):
            return len(opener) if form.string.startswith(closer, form.end()) else 0
    return 0
