from cpa.semantics.noun_classifier import CONTEXT_WEIGHT as CONTEXT_WEIGHT  # FORWARD
from cpa.semantics.noun_classifier import NounClassifier as NounKinds  # noqa: F401  # FORWARD
