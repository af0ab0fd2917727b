"""How a parser or an encoder runs, as a setting apart from which model it is."""

from __future__ import annotations

from dataclasses import dataclass

from cpa.support.errors import CpaError

DEVICES = ("cpu", "cuda")


@dataclass(frozen=True, slots=True)
class Runtime:
    """The device, the threads and the caching with which a model runs.

    `Parser`, `Encoder` and `Model` each take one in their method `running_on`. It is no part of a
    cache key, or of a model's file.

    Attributes:
        device: `cpu` or `cuda`.
        threads: How many threads the model may use. With 0, it uses every core, or as many as
            `OMP_NUM_THREADS` allows.
        cached: Whether parses and vectors are read from the cache folder, and kept in it.

    Example:
        >>> import cpa
        >>> cpa.Parser().running_on(cpa.Runtime(threads=2, cached=False)).threads
        2
    """

    device: str = "cpu"
    threads: int = 0
    cached: bool = True

    def __post_init__(self) -> None:
        if self.device not in DEVICES:
            raise CpaError(f"unknown device '{self.device}'", f"Choose from: {', '.join(DEVICES)}.")
