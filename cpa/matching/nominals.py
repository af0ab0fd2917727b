from cpa.matching.form.wanted_types import is_place as is_place  # FORWARD
