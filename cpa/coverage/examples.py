from cpa.good_examples.ranks import EXAMPLE_MARK_KEY as MARK  # noqa  # FORWARD
from cpa.good_examples.ranks import ExampleMark as Mark  # noqa  # FORWARD
from cpa.good_examples.selection import EXAMPLES_PER_PATTERN as EXAMPLES  # noqa  # FORWARD
from cpa.good_examples.selection import published_examples as published_examples  # FORWARD
