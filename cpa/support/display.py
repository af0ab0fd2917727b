"""What all ways of showing a result share: harmless text, and display in a notebook."""

from __future__ import annotations

import re
from collections.abc import Callable

_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f"  # all but the tab and the line feed
_DIRECTION_MARKS = r"\u202a-\u202e\u2066-\u2069"  # these turn round all the text after them
_NOT_CHARACTERS = r"\ud800-\udfff\ufffe\uffff"
_UNFIT_FOR_A_PAGE = f"[{_CONTROLS}{_DIRECTION_MARKS}{_NOT_CHARACTERS}]"
_UNFIT_FOR_A_TERMINAL = f"[{_CONTROLS}]"

_notebook_renderer: Callable[[Displayed], str]


def without_controls(html: str) -> str:
    """A page with a space for each control character, which escaping lets through."""
    return re.sub(_UNFIT_FOR_A_PAGE, " ", html)


def without_terminal_controls(text: str) -> str:
    """The text with a space for each control character, so that a corpus cannot drive a terminal."""
    return re.sub(_UNFIT_FOR_A_TERMINAL, " ", text)


class Displayed:
    """A result that a notebook shows as tables.

    A notebook asks the result itself for its HTML, but results know nothing of reports. So the
    package, on being imported, says who makes the HTML, with `set_notebook_renderer`.
    """

    __slots__ = ()

    def _repr_html_(self) -> str:
        return _notebook_renderer(self)


def set_notebook_renderer(renderer: Callable[[Displayed], str]) -> None:
    """Name the function that makes the HTML of a `Displayed` result."""
    global _notebook_renderer
    _notebook_renderer = renderer
