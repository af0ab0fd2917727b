# TEMPORARY: this whole file, for benchmarks/workbench.py
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "fitting"))
from matcher_weights.evidence_tables import tables_for as designs_of  # noqa: F401
from matcher_weights.fitting import fit_tables as fit  # noqa: F401
from matcher_weights.fitting import slot_filling_weights as first_weights  # noqa: F401
from matcher_weights.labelled_verbs import read_workspace  # noqa: F401
