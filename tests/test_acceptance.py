import numpy as np
import pytest
from conftest import line_of

import cpa
from cpa.classifiers.metrics import acceptance
from cpa.support.errors import CpaError


@pytest.mark.parametrize("seed", range(5))
def test_no_threshold_is_named_where_confidence_tells_nothing(seed):
    right = np.random.default_rng(seed).random(450) < 0.6
    right[:12] = True  # enough to mislead a threshold that was set and scored on the same lines
    assert acceptance(np.linspace(0.9, 0.5, 450), right, np.arange(450) % 9).threshold is None


def test_a_model_refuses_lines_of_another_verb(workspace):
    model = cpa.train("throw", save=False).trained
    assert model.predict([line_of("She <threw> a party.")])[0].label == "11"
    with pytest.raises(CpaError, match="no form of 'throw'"):
        model.predict([line_of("She <gave> a party.")])
