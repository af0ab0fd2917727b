from cpa.commands.concordance import concordance as concordance  # FORWARD
from cpa.commands.concordance import concordance_verbs as concordance_verbs  # FORWARD
