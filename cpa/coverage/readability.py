from cpa.good_examples.readability import is_fragment as is_fragment  # FORWARD
