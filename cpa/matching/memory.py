from cpa.matching.form.score_cache import ScoreCache as Memory  # noqa # FORWARD
