from cpa.checks.entries import check_entry as check_entry  # FORWARD
from cpa.checks.labels import check_labels as check_labels  # FORWARD
from cpa.checks.labels import doubtful_labels as doubtful_labels  # FORWARD
from cpa.checks.labels import is_valid_label as is_class  # noqa  # FORWARD
