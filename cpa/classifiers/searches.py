"""The settings of each verb's search for features, when one or more verbs are trained together."""

from __future__ import annotations

from collections.abc import Sequence

from cpa.classifiers.paper.sets import FeatureSets, SearchSettings, select_universal
from cpa.classifiers.paper.universal import NO_SETS, UniversalSets
from cpa.classifiers.training_data import TrainingData
from cpa.support.progress import log


def search_settings(verbs: Sequence[TrainingData]) -> list[SearchSettings]:
    """The settings for each verb, with universal sets in which its own lines had no say.

    The verbs must have the same options.
    """
    options = verbs[0].options
    if not options.reselect:
        universal = UniversalSets.shipped()
    elif len(verbs) > 1:
        universal = reselect_universal(verbs)
    else:
        log.warning("One verb is too few to select from. The shipped sets will do much better.")
        universal = NO_SETS
    return [
        SearchSettings(
            exact=options.exact,
            seed=options.seed,
            jobs=options.jobs,
            universal=universal.without(data.verb),
            reselect=options.reselect,
        )
        for data in verbs
    ]


def reselect_universal(verbs: Sequence[TrainingData]) -> UniversalSets:
    """U1 and U2 as these verbs select them."""
    options = verbs[0].options
    search = SearchSettings(
        exact=options.exact, seed=options.seed, jobs=options.jobs, universal=NO_SETS
    )
    sets_by_verb = {}
    for data in verbs:
        examples = data.examples
        sets_by_verb[data.verb] = FeatureSets(
            examples.descriptions, examples.labels, examples.sentences, search
        )
    return select_universal(sets_by_verb)
