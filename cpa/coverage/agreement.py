from cpa.agreement import Agreement as Agreement  # FORWARD
from cpa.agreement import AgreementSummary as Concord  # noqa  # FORWARD
from cpa.agreement import PairAgreement as Pair  # noqa  # FORWARD
from cpa.agreement import measure_agreement as measure_agreement  # FORWARD
from cpa.agreement import summarise_agreement as concord  # noqa  # FORWARD
