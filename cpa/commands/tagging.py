# TEMPORARY: tests/test_tagging.py patches this module, which is now `cpa.commands.tag`.
import sys

from cpa.commands import tag

sys.modules[__name__] = tag
