"""Which of a verb's trained models is in use.

Where there are several, `models/VERB.txt` names the one that was trained last. File times could
not say that in a clone.
"""

from __future__ import annotations

from pathlib import Path

from cpa.io.files import read_text
from cpa.io.windows import file_stem
from cpa.io.writing import write_text
from cpa.workspace.folder import MODELS, Workspace
from cpa.workspace.listings import verb_of

_DEFAULT_MODEL = "context"
_SUFFIX = ".npz"


def model_file(workspace: Workspace, verb: str, name: str) -> Path:
    """Where a verb's model of one kind, such as `T1`, is saved."""
    return workspace.root / MODELS / f"{file_stem(verb)}.{name}{_SUFFIX}"


def model_in_use(workspace: Workspace, verb: str) -> Path | None:
    """The model that `models/VERB.txt` names; or else the `context` model; or else the first."""
    models = {path.name: path for path in _models(workspace, verb)}
    choice = _choice_file(workspace, verb)
    chosen = read_text(choice).strip() if choice.is_file() else ""
    for name in (chosen, model_file(workspace, verb, _DEFAULT_MODEL).name, *models):
        if name in models:
            return models[name]
    return None


def put_in_use(workspace: Workspace, verb: str, model: Path) -> None:
    """Make a model that has just been saved the verb's model, if it is in `models/`."""
    is_in_folder = model.parent.resolve() == (workspace.root / MODELS).resolve()
    if not (is_in_folder and verb_of(model) == verb and model.suffix == _SUFFIX):
        return
    choice = _choice_file(workspace, verb)
    has_others = any(not model.samefile(path) for path in _models(workspace, verb))
    if has_others or choice.exists():
        write_text(choice, f"{model.name}\n")


def _models(workspace: Workspace, verb: str) -> list[Path]:
    return [path for path in workspace.files(MODELS, verb) if path.suffix == _SUFFIX]


def _choice_file(workspace: Workspace, verb: str) -> Path:
    return workspace.root / MODELS / f"{file_stem(verb)}.txt"
