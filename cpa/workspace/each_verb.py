"""Doing one job for many verbs: on every core, and only for the verbs whose files have changed.

Each verb's latest result is kept in the cache folder as JSON, with its notices. A new result goes
through the same JSON, so that it cannot differ from a kept one.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, nullcontext, suppress
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import current_process
from typing import Any, Generic, NamedTuple, TypeVar

from cpa.support.blas import one_blas_thread
from cpa.support.cache import Store, digest, installation_key
from cpa.support.errors import CpaError
from cpa.support.parallel import Workers, batched, map_chunks
from cpa.support.progress import Notice, collecting_notices, log, stage
from cpa.workspace.files.transaction import settle
from cpa.workspace.folder import Workspace
from cpa.workspace.inputs import Inputs, workspace_of
from cpa.workspace.listings import listing_once
from cpa.workspace.versions import VerbVersion, version_of

T = TypeVar("T")
_STORE = "verb-results"
_CHUNKS = 100  # about, since each lists the folders once and is one step of the progress
# How many verbs make it worth starting a process.
_VERBS_TO_READ = 50
_VERBS_TO_ANALYSE = 4


@dataclass(frozen=True, kw_only=True)
class VerbJob(Generic[T]):
    """Work that depends on nothing but one verb's files and its own settings.

    Attributes:
        description: What its progress is called.
        work: A function of the verb and the inputs, with its settings as keyword arguments.
        returns: The type of the result, which must be made of dataclasses and plain data.
        fetch_models: For work that parses or encodes, what downloads the models before it starts.
        model_versions: What identifies those models, beyond their names.
        saves_model: Whether the work replaces the verb's trained model.
        is_kept: Whether results may be kept. They may not if the work reads any other file.
        most_processes: How many processes it may use. By default, one for each core.
    """

    description: str
    work: partial[T]
    returns: Any
    fetch_models: Callable[[], None] | None = None
    model_versions: Sequence[object] = ()
    saves_model: bool = False
    is_kept: bool = True
    most_processes: int | None = None


class VerbResults(NamedTuple, Generic[T]):
    """The result for each verb, or else its error. Both are in the order of the verbs."""

    done: dict[str, T]
    failed: dict[str, CpaError]


class _Outcome(NamedTuple):
    """What a job gave for one verb.

    Attributes:
        version: That of the files which it is valid for; None if it is not to be kept.
        result: The result as JSON data, or the error.
    """

    version: VerbVersion | None
    notices: list[Notice]
    result: Any


def for_each_verb(job: VerbJob[T], verbs: Sequence[str], inputs: Inputs) -> VerbResults[T]:
    """Do a job for some verbs. An error in one of them does not stop the others."""
    settle(workspace_of(inputs).root)
    kept = _KeptOutcomes(job, inputs)
    outcomes = kept.current(verbs)
    outdated = [verb for verb in verbs if verb not in outcomes]
    if outdated and job.fetch_models:
        job.fetch_models()
    with stage(job.description, len(outdated)) as advance:
        for new_outcomes in _outcomes_by_chunk(job, outdated, inputs):
            kept.add(new_outcomes)
            outcomes |= new_outcomes
            advance(len(new_outcomes))

    results: VerbResults[T] = VerbResults(done={}, failed={})
    notices = []
    for verb in verbs:
        outcome = outcomes.pop(verb)
        notices += outcome.notices
        if isinstance(outcome.result, CpaError):
            results.failed[verb] = outcome.result
        else:
            results.done[verb] = _from_json_data(outcome.result, job.returns)
    for level, message in dict.fromkeys(notices):
        log.log(level, message)
    return results


def _outcomes_by_chunk(
    job: VerbJob[Any], verbs: Sequence[str], inputs: Inputs
) -> Iterator[dict[str, _Outcome]]:
    chunks = batched(verbs, max(1, len(verbs) // _CHUNKS))
    work = partial(_outcomes, job, inputs)
    processes = _process_count(job, len(verbs))
    if processes == 1:
        yield from map(work, chunks)
        return
    # A worker may be left from an earlier job, in another folder.
    work_here = partial(_in_folder, os.getcwd(), work)
    for _, outcomes in map_chunks(work_here, chunks, Workers(processes)):
        yield outcomes


def _process_count(job: VerbJob[Any], verb_count: int) -> int:
    """How many processes are worth using. With 1, the work stays in this one."""
    verbs_for_a_process = _VERBS_TO_ANALYSE if job.fetch_models else _VERBS_TO_READ
    worthwhile = verb_count // verbs_for_a_process
    if worthwhile < 2 or current_process().daemon:  # a daemon may start no process
        return 1
    return min(worthwhile, Workers(job.most_processes).count)


def _in_folder(folder: str, work: Callable[[list[str]], T], verbs: list[str]) -> T:
    with chdir(folder):
        return work(verbs)


def _outcomes(job: VerbJob[Any], inputs: Inputs, verbs: list[str]) -> dict[str, _Outcome]:
    # A job that only reads has no use for NumPy, which is slow to load.
    thread_limit = one_blas_thread() if job.fetch_models else nullcontext()
    with thread_limit, listing_once():
        return {verb: _outcome(job, inputs, verb) for verb in verbs}


def _outcome(job: VerbJob[Any], inputs: Inputs, verb: str) -> _Outcome:
    workspace = workspace_of(inputs)
    before = version_of(workspace, verb)
    with collecting_notices() as notices:
        try:
            result = job.work(verb, inputs)
        except CpaError as error:  # it is not kept, since its cause may pass
            return _Outcome(version=None, notices=notices, result=error)
    after = version_of(workspace, verb)
    if before and after and job.saves_model:
        before = before._replace(models=after.models)
    data = _as_json_data(result, job.returns)
    return _Outcome(version=after if after == before else None, notices=notices, result=data)


def _as_json_data(result: object, result_type: Any) -> Any:
    (fields,) = _adapter(result_type).dump_python([result])
    return json.loads(json.dumps(fields, default=os.fspath))


def _from_json_data(data: Any, result_type: Any) -> Any:
    (result,) = _adapter(result_type).validate_python([data])
    return result


@cache
def _adapter(result_type: Any) -> Any:
    """Pydantic's converter between JSON data and a list of results. Only a list takes settings."""
    from pydantic import ConfigDict, TypeAdapter  # slow to load

    return TypeAdapter(list[result_type], config=ConfigDict(arbitrary_types_allowed=True))


class _KeptOutcomes:
    """A job's latest outcome for each verb of a workspace. The job can do without them."""

    def __init__(self, job: VerbJob[Any], inputs: Inputs) -> None:
        self._workspace: Workspace = workspace_of(inputs)
        names_other_files = bool(inputs.lines or inputs.entry)
        self._is_in_use = job.is_kept and self._workspace.exists and not names_other_files
        work = job.work
        self._job_key = digest(
            self._workspace.root.resolve(), work.func.__module__, work.func.__name__
        )
        self._settings = digest(installation_key(), inputs, work.keywords, *job.model_versions)

    def current(self, verbs: Sequence[str]) -> dict[str, _Outcome]:
        """The outcomes of those verbs for which nothing has changed."""
        stored = {}
        if self._is_in_use:
            with suppress(CpaError):
                stored = Store(_STORE).get(map(self._key, verbs))
        outcomes = {}
        with listing_once():
            for verb in verbs:
                if data := stored.pop(self._key(verb), None):
                    settings, version, notices, result = json.loads(data)
                    version = VerbVersion(*version)
                    if settings == self._settings and version == version_of(self._workspace, verb):
                        outcomes[verb] = _Outcome(version, [Notice(*n) for n in notices], result)
        return outcomes

    def add(self, outcomes: dict[str, _Outcome]) -> None:
        """Keep new outcomes, in place of the same verbs' earlier ones."""
        data = {
            self._key(verb): json.dumps([self._settings, *outcome]).encode()
            for verb, outcome in outcomes.items()
            if outcome.version
        }
        if data and self._is_in_use:
            with suppress(CpaError):
                Store(_STORE).put(data)

    def _key(self, verb: str) -> str:
        return digest(self._job_key, verb)
