import pytest


@pytest.mark.slow
def test_a_function_is_compiled_where_its_code_cannot_be_kept(monkeypatch):
    from numba.core.caching import _CacheLocator

    from cpa.support.compiling import compiled

    def read_only(locator):
        raise PermissionError

    monkeypatch.setattr(_CacheLocator, "ensure_cache_path", read_only)
    double = compiled()(lambda number: 2 * number)
    assert (double(2), len(double.signatures), double.stats.cache_path) == (4, 1, None)
