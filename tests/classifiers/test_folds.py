import numpy as np

from cpa.classifiers.folds import assign_folds


def test_folds_keep_a_sentence_together_and_spread_the_labels():
    labels = np.repeat(["a", "b", "c"], [36, 18, 2])
    sentences = np.arange(56) // 2
    folds = assign_folds(labels, sentences)
    assert (folds[::2] == folds[1::2]).all()
    assert np.bincount(folds[labels == "a"]).tolist() == [4] * 9
