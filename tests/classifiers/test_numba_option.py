"""The solver depends on `_nrt`, a private option of Numba's, and so pyproject.toml bounds its version."""

import numpy as np
import pytest
from numba import njit
from numba.core.errors import NumbaError


def first_value(values):
    return values[0]


def new_array(length):
    return np.zeros(length)


@pytest.mark.slow
def test_numba_still_compiles_without_its_runtime_when_asked_to():
    assert njit(_nrt=False)(first_value)(np.array([2.5])) == 2.5
    assert len(njit(new_array)(3)) == 3
    with pytest.raises(NumbaError):  # with no runtime, nothing can be allocated
        njit(_nrt=False)(new_array)(3)
