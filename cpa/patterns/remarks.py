"""Remarks: what a lexicographer writes into a pattern or an implicature for private use.

An example is `[comment: is [[Food]] too narrow?]`.
"""

import re

_REMARK = re.compile(
    r"""
    \s? \[ \s*
    (?: (?: comment | note | remark | to[ ]?do ) \s* :
      | (?-i: comment | remark | todo | TODO ) \s+ (?= [a-z] )  # no colon, but no type's name either
    )
    (?: [^\[\]] | \[\[ [^\[\]]* \]\] | \[ [^\[\]]* \] )*+  # prose, which may name types
    (?: (?P<closed> \] ) | .* )  # if it is never closed, all the rest may be private
    """,
    re.IGNORECASE | re.VERBOSE,
)


def remarks_in(text: str) -> list[str]:
    """The remarks in a text, each with its brackets."""
    return [remark[0].strip() for remark in _REMARK.finditer(text)]


def has_open_remark(text: str) -> bool:
    """Whether a remark lacks its closing bracket, and so takes in the rest of the text."""
    return any(not remark["closed"] for remark in _REMARK.finditer(text))


def without_remarks(text: str) -> str:
    """A pattern or an implicature as others may read it.

    The keys that workspaces store are made from this text, so it must not change.
    """
    return _REMARK.sub("", text).strip()


def with_remarks_blanked(text: str) -> str:
    """The text with spaces in place of its remarks, so that everything else keeps its column."""
    return _REMARK.sub(lambda remark: " " * len(remark[0]), text)
