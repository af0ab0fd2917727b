"""Steps of a long job that are kept in the cache folder, so that its next run can skip them."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, is_dataclass
from enum import Enum
from typing import Any, TypeVar

from cpa.support.cache import Store, digest, installation_key
from cpa.support.errors import CpaError

T = TypeVar("T")
_STORE = "steps"
_MOST_BYTES = 500_000_000  # for all jobs together; the oldest steps make room for new ones
_ARRAY_PARTS = ("ndarray", "dtype", "scalar", "_reconstruct", "_frombuffer")  # in NumPy's pickles


@dataclass(frozen=True, slots=True)
class KeptSteps:
    """The results of one job's steps, by name. The job can do without them, so nothing here fails.

    A result must be made of plain data, arrays, and this package's dataclasses, named tuples and
    enums.

    Attributes:
        key: It changes with all that the results depend on. With None, nothing is kept.
    """

    key: str | None = None

    @classmethod
    def depending_on(cls, *inputs: object) -> KeptSteps:
        """The steps of a job whose results depend only on this installation and on these inputs."""
        return cls(digest(installation_key(), *inputs))

    def get(self, name: str, make: Callable[[], T]) -> T:
        """One step's result, which is made and kept if it is not there yet."""
        results = self.load([name])
        if name not in results:
            results[name] = make()
            self.save(results)
        result: T = results[name]
        return result

    def load(self, names: Iterable[str]) -> dict[str, Any]:
        """The results that are kept under any of these names."""
        results = {}
        if self.key:
            name_of = {digest(self.key, name): name for name in names}
            # A damaged pickle can raise any error, and is then replaced as if it were missing.
            with suppress(Exception):
                for key, data in Store(_STORE).get(name_of).items():
                    results[name_of[key]] = _DataUnpickler(io.BytesIO(data)).load()
        return results

    def save(self, results: Mapping[str, object]) -> None:
        """Keep some results as they are now, each under its name."""
        if self.key and results:
            data = {
                digest(self.key, name): pickle.dumps(result, pickle.HIGHEST_PROTOCOL)
                for name, result in results.items()
            }
            with suppress(CpaError):
                Store(_STORE, _MOST_BYTES).put(data)


NOTHING_KEPT = KeptSteps()


class _DataUnpickler(pickle.Unpickler):
    """Refuses a pickle that names anything but data, as one that runs a command would."""

    def find_class(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        if package == "numpy" and name in _ARRAY_PARTS:
            return super().find_class(module, name)
        if package == "cpa" and name.isidentifier():
            found = super().find_class(module, name)
            if isinstance(found, type) and (is_dataclass(found) or issubclass(found, tuple | Enum)):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not data")
