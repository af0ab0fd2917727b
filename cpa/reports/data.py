from cpa.reports.json_data import json_data as plain  # noqa # FORWARD
