"""Corpus Pattern Analysis. Names are imported when first used, so that `import cpa` is instant."""

from __future__ import annotations

from importlib import import_module
from typing import Any

_EXPORTS = {
    "corpus.layouts": ["ReadOptions"],
    "corpus.lines": ["Line", "make_line"],
    "corpus.reading": ["read_lines"],
    "encoder.vectors": ["Encoder"],
    "features.description": ["Describer"],
    "features.extractor": ["FeatureExtractor"],
    "frames.reading": ["read_lexicon"],
    "frames.rules": ["frame_of"],
    "learning.context.classifier": ["ContextClassifier"],
    "learning.model": ["Model", "load_model"],
    "learning.paper.classifier": ["PaperClassifier"],
    "learning.paper.selection": ["GreedySelector"],
    "matching.matcher": ["Matcher"],
    "patterns.entries": ["read_entry"],
    "patterns.formatting": ["format_pattern"],
    "patterns.model": ["Entry", "Pattern"],
    "patterns.notation": ["parse_pattern"],
    "semantics.lexicon": ["SemanticLexicon"],
    "support.errors": ["CpaError"],
    "support.parallel": ["Workers"],
    "support.progress": ["reporting"],
    "syntax.clause": ["Clause"],
    "syntax.parser": ["Parser"],
    "tasks.concordancing": ["concordance"],
    "tasks.conversion": ["convert"],
    "tasks.covering": ["agree", "cover", "cover_workspace", "suggest"],
    "tasks.entries": ["check", "show"],
    "tasks.examples": ["TrainingOptions"],
    "tasks.explanation": ["explain"],
    "tasks.extraction": ["extract"],
    "tasks.framing": ["Filtering", "build_frames", "merge_frames", "show_frames", "tag_frames"],
    "tasks.prediction": ["predict"],
    "tasks.revising": ["follow_patterns", "history", "keep_labels", "redo", "renumber", "undo"],
    "tasks.setup": ["download", "init"],
    "tasks.training": ["compare", "train", "train_verbs"],
    "tasks.verb_classes": [
        "VerbOptions", "classify_verbs", "cluster_verbs", "compare_verbs", "evaluate_verbs", "export_verbs",
    ],
    "workspace.inputs": ["Inputs"],
}  # fmt: skip
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cpa' has no attribute '{name}'")
    return getattr(import_module(f"cpa.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
