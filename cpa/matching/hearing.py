from cpa.matching.readings import PreparedLine as Case  # noqa # FORWARD
from cpa.matching.readings import prepare_lines as cases_of  # noqa # FORWARD
