"""`cpa show`: reading an entry. It loads no parser and no NumPy, so that it starts at once."""

from __future__ import annotations

from pathlib import Path

from cpa.commands.verb_lists import looks_like_path
from cpa.patterns.entries import read_entry
from cpa.patterns.layouts.given_entry import EntrySource
from cpa.patterns.model import Entry
from cpa.workspace.inputs import Inputs, lexicon_of, workspace_of
from cpa.workspace.reading import read_entry_alone


def show(source: EntrySource, inputs: Inputs | None = None, verb: str | None = None) -> Entry:
    """The entry of a verb of the workspace, or the entry in a file.

    Args:
        source: A verb's base form, the path of an entry file in any layout, or a DataFrame.
        inputs: The workspace, whose own semantic types count for a file too.
        verb: The verb of an entry file that does not show it.

    Returns:
        The entry, whose `problems` are the slips in its notation.

    Raises:
        CpaError: If the verb has no entry, or the file cannot be read.

    Example:
        >>> import cpa, tempfile
        >>> folder = tempfile.mkdtemp()
        >>> _ = cpa.init(folder, example=True)
        >>> cpa.show("throw", cpa.Inputs(folder)).numbers[:3]
        ('1', '2', '3')
    """
    inputs = inputs or Inputs()
    if not isinstance(source, str) or is_file_name(source):
        user_types = lexicon_of(workspace_of(inputs)).user_type_names
        return read_entry(source, verb, user_types, inputs.reading.sheet, inputs.reading.encoding)
    return read_entry_alone(source, inputs).required_entry()


def is_file_name(argument: str) -> bool:
    """Whether an argument that may be a verb or a file is a file."""
    return Path(argument).is_file() or looks_like_path(argument)
