"""Writing a self-contained HTML page. The templates escape everything that comes from a user."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cpa.io.writing import write_text
from cpa.reports.layout import Report, counted, shortened, tally
from cpa.support.display import without_controls
from cpa.support.shares import percent, share_in_words

_TEMPLATES = Path(__file__).parent / "templates"


def write_page(
    path: Path,
    title: str,
    figures: Sequence[str],
    report: Report,
    *,
    summary: Sequence[str] = (),
    template: str = "report.html",
    **variables: Any,
) -> None:
    """Write a page with a title, the sentences of a summary, some plots and a report.

    `variables` are for a template that extends `report.html` or `page.html`.
    """
    from jinja2 import Environment, FileSystemLoader  # slow to load, and only --html needs it

    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        counted=counted,
        percent=percent,
        share_in_words=share_in_words,
        shortened=shortened,
        tally=tally,
    )
    page = environment.get_template(template).render(
        title=title, summary=summary, figures=figures, report=report, **variables
    )
    write_text(path, without_controls(page))
