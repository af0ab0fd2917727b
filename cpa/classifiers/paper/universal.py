"""The universal feature sets U1 and U2: the union of what each of many verbs chose."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from cpa.support.resources import resource_rows

UNIVERSAL_MODELS = ("U1", "U2")
UNIVERSAL_TABLE = "fitted/universal-features.tsv"  # within `lexicons/`

Choices = Mapping[str, frozenset[str]]  # each feature, with the verbs that chose it


@dataclass(frozen=True, slots=True)
class UniversalSets:
    """The features of U1 and U2.

    Attributes:
        choices: For `U1` and for `U2`, each of its features with the verbs that chose it.
    """

    choices: Mapping[str, Choices]

    @classmethod
    def shipped(cls) -> UniversalSets:
        """The sets that come with cpa, or the user's copy of them under `$CPA_DATA`."""
        choices: dict[str, dict[str, frozenset[str]]] = {model: {} for model in UNIVERSAL_MODELS}
        for row in resource_rows("lexicons", UNIVERSAL_TABLE):
            for model in UNIVERSAL_MODELS:
                verbs = row[model].split()
                if verbs:
                    choices[model][row["feature"]] = frozenset(verbs)
        return cls(choices)

    def without(self, verb: str) -> UniversalSets:
        """The sets less each feature that they have only through this verb, so its score is fair."""
        u1 = _without_verb(self.choices["U1"], verb)
        u2 = _without_verb(self.choices["U2"], verb)
        # U2 is chosen from U1, so other verbs could choose these only because this one had.
        for feature in self.choices["U1"].keys() - u1.keys():
            u2.pop(feature, None)
        return UniversalSets({"U1": u1, "U2": u2})


NO_SETS = UniversalSets({model: {} for model in UNIVERSAL_MODELS})


def _without_verb(choices: Choices, verb: str) -> dict[str, frozenset[str]]:
    return {feature: verbs - {verb} for feature, verbs in choices.items() if verbs != {verb}}
