"""The benchmark of sketches still runs, on tiny inputs."""

import pytest
from conftest import write

pytestmark = pytest.mark.slow

PASSIVE = """# text = The bill was paid by us
1\tThe\tthe\tDET\tDT\t_\t2\tdet\t2:det\t_
2\tbill\tbill\tNOUN\tNN\t_\t4\tnsubj:pass\t4:nsubj:pass\t_
3\twas\tbe\tAUX\tVBD\t_\t4\taux:pass\t4:aux:pass\t_
4\tpaid\tpay\tVERB\tVBN\t_\t0\troot\t0:root\t_
5\tby\tby\tADP\tIN\t_\t6\tcase\t6:case\t_
6\tus\twe\tPRON\tPRP\t_\t4\tobl:agent\t4:obl:agent\t_

"""
ACTIVE = """# text = We paid it
1\tWe\twe\tPRON\tPRP\t_\t2\tnsubj\t2:nsubj\t_
2\tpaid\tpay\tVERB\tVBD\t_\t0\troot\t0:root\t_
3\tit\tit\tPRON\tPRP\t_\t2\tobj\t2:obj\t_

"""


def test_plain_arcs_miss_the_pairs_of_a_passive(load_script, data, capsys):
    script = load_script("sketch", PARSERS=["en_core_web_md"], READ_VERBS="throw")
    write(data / script.TREEBANK, PASSIVE + ACTIVE)
    script.pairs(data)
    script.objects(data)
    printed = capsys.readouterr().out
    # Each is scored against two kinds of gold pairs, and with two ways of heading a name.
    assert printed.count("all F 100.0 (P 100.0, R 100.0, 4 pairs)") == 4
    assert printed.count("all F 66.7 (P 100.0, R 50.0, 4 pairs)") == 4
    assert "throw: stone 5" in printed
