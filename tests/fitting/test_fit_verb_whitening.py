import numpy as np
import pytest
from fitting.tiny_inputs import run_script, write_semcor

pytestmark = pytest.mark.slow


def test_the_directions_in_which_one_verbs_uses_differ_are_shrunk():
    sentences = [("a", f"She ate {n} plums.", "ate", "eat%2:34:00::") for n in range(12)]
    sentences.append(("a", "She slept.", "slept", "sleep%2:29:00::"))

    printed = run_script("fit_verb_whitening.py", write_semcor(sentences))

    assert "1 verbs, 12 uses" in printed
    scales = np.linalg.eigvalsh(np.load("out/verbs/whitening.npz")["whitening"].astype(float))
    assert (scales < scales.max() / 2).sum() == 11  # twelve uses differ in eleven directions
