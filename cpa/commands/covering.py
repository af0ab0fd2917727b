from cpa.commands.matchers import match_concordance as marked_sample  # noqa # FORWARD
