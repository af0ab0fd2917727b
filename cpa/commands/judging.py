from cpa.commands.matchers import announce_matching as prepare  # noqa # FORWARD
from cpa.commands.matchers import encoder_named as encoder_named  # FORWARD
