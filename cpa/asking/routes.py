"""Prompts and replies, whatever they are about, and the route by which a user pastes them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template

from cpa.dictionary.wording import flags_of, implicatures_of, wording_of
from cpa.io.files import read_text
from cpa.patterns.model import Entry
from cpa.semantics.hierarchy import Hierarchy
from cpa.support.errors import CpaError
from cpa.workspace.outputs.folders import FolderOutput

TEMPLATES = Path(__file__).parent / "templates"
_LARGEST_REPLY = 5_000_000  # bytes; a whole chat about thousands of lines is far smaller
# A reasoning model tries out answers here. If the reply was cut off, the tag is never closed.
_THINKING = re.compile(r"<(think|thinking)>.*?(?:</\1>|\Z)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Reply:
    """What a model wrote.

    Attributes:
        source: The file or the request, for messages.
        is_whole: Whether the model finished; None if no server says so, as for pasted text.
    """

    source: str
    text: str
    is_whole: bool | None = None

    @property
    def final_text(self) -> str:
        """The text without the model's reasoning."""
        return _THINKING.sub("", self.text)


def read_template(path: Path, needed: Iterable[str]) -> Template:
    """A prompt's template, which must have each of the `needed` names after a `$`."""
    template = Template(read_text(path))
    for name in needed:
        if name not in template.get_identifiers():
            raise CpaError(f"the template has no ${name}", "Add it where that text belongs.", path)
    return template


def public_entry(entry: Entry, ontology: Hierarchy) -> str:
    """The entry as a prompt shows it: only what a dictionary would publish."""
    rows = []
    for pattern in entry.patterns:
        flags = "".join(f"[{flag}] " for flag in flags_of(pattern))
        rows.append(f"{pattern.number}. {flags}{wording_of(pattern)}")
        rows += [f"   Meaning: {text}" for text in implicatures_of(pattern, ontology)]
    return "\n".join(rows)


def write_prompts(prompts: Sequence[str], folder: Path, name: str, force: bool) -> list[Path]:
    """Write the files `NAME-001.txt` and so on, and remove those that an earlier run left."""
    names = [f"{name}-{number:03}.txt" for number in range(1, len(prompts) + 1)]
    output = FolderOutput(
        path=folder,
        force=force,
        shapes=[f"{name}-[0-9][0-9][0-9].txt"],
        signature=b"",
        contents="prompts",
    )
    output.write(zip(names, prompts, strict=True))
    return [folder / file_name for file_name in names]


def read_pasted(paths: Iterable[Path]) -> list[Reply]:
    """The text of each file. A folder stands for the files in it."""
    files = []
    for path in paths:
        if path.is_dir():
            files += sorted(file for file in path.glob("[!.]*") if file.is_file())
        else:
            files.append(path)
    for file in files:
        if file.is_file() and file.stat().st_size > _LARGEST_REPLY:
            problem = f"the file has more than {_LARGEST_REPLY:,} bytes, and so is no reply"
            raise CpaError(problem, "Name the files in which you saved the replies.", file)
    return [Reply(str(file), read_text(file)) for file in dict.fromkeys(files)]
