from cpa.drafting.drafts import DraftPattern as Draft  # noqa  # FORWARD
from cpa.drafting.drafts import draft_pattern as draft_of  # noqa  # FORWARD
from cpa.drafting.grouping import group_lines as groups_of  # noqa  # FORWARD
