from cpa.drafting.splits_and_merges import suggest_splits as splits  # noqa  # FORWARD
