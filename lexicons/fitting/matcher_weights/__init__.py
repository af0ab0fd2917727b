"""The steps of `fit_weights.py`, which the benchmarks use too. `fitting` puts them in order."""
