"""Showing results in a notebook or on a page."""

import re

# Also the marks that turn round the direction of all the text after them.
_CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def without_controls(html: str) -> str:
    """A page with a space for each control character, which escaping lets through."""
    return _CONTROLS.sub(" ", html)


class Displayed:
    """A result that a notebook shows as tables."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from cpa.reports.notebook import html_of

        return html_of(self)
