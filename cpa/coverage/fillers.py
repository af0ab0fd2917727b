from cpa.drafting.fillers import type_share as share_of  # noqa  # FORWARD
from cpa.drafting.slot_types import CATCH_ALL_TYPES as CATCH_ALLS  # noqa  # FORWARD
