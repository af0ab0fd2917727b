"""What a user can say about how a concordance file is to be read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """How to read a concordance file that is not recognised by its content alone.

    Attributes:
        format: The file's layout: `table`, `xml`, `senseval`, `label-studio`, `vps`, `text`, or
            `kwic` for columns with no header. `tsv`, `csv`, `xlsx`, `jsonl`, `sketchengine`, `cqpweb`
            and `antconc` are accepted too. With None, the layout is recognised, and a file is
            refused if many of its lines still hold markup.
        sheet: The sheet of a workbook to read, if several hold lines.
        columns: For any of the roles `id`, `label`, `left`, `node`, `right`, `sentence`, `verb`
            and `position`, the name of its column, or its number from 1 as a string. Numbers need
            no header.
        verb: The verb whose forms are the targets. `read_lines` fills this in from its own `verb`.
        encoding: The encoding of a file that is not Unicode, such as `windows-1250`. With None,
            it is guessed.

    Example:
        >>> options = ReadOptions(sheet="Lines", columns={"sentence": "Example", "label": "3"})
    """

    format: str | None = None
    sheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    verb: str | None = None
    encoding: str | None = None
