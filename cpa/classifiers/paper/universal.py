"""The universal feature sets U1 and U2: the union of what each of many verbs chose."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from cpa.support.resources import resource_rows

UNIVERSAL_MODELS = ("U1", "U2")
TABLE = "fitted/universal-features.tsv"
Choices = Mapping[str, frozenset[str]]  # feature -> the verbs that chose it


@dataclass(frozen=True, slots=True)
class UniversalSets:
    choices: Mapping[str, Choices]  # for each of UNIVERSAL_MODELS

    @classmethod
    def shipped(cls) -> UniversalSets:
        rows = resource_rows("lexicons", TABLE)
        return cls(
            {
                model: {r["feature"]: frozenset(r[model].split()) for r in rows if r[model].strip()}
                for model in UNIVERSAL_MODELS
            }
        )

    def without(self, verb: str) -> UniversalSets:
        """Less every feature that is here only through this verb, so that its score is fair."""
        first, second = (
            {name: verbs - {verb} for name, verbs in self.choices[model].items() if verbs != {verb}}
            for model in UNIVERSAL_MODELS
        )
        offered_by_it = self.choices["U1"].keys() - first.keys()
        second = {name: verbs for name, verbs in second.items() if name not in offered_by_it}
        return UniversalSets({"U1": first, "U2": second})


NO_SETS = UniversalSets({model: {} for model in UNIVERSAL_MODELS})
