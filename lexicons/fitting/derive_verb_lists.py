"""Make `verbs/lists.tsv`: the raising, control and other verbs that the frame rules ask about.

    apt-get install wordnet-base
    python lexicons/fitting/derive_verb_lists.py /usr/share/wordnet PROPBANK FRAMENET

Each list is defined by a test that every verb is put to, so no verb is named here. VerbNet is not
read, nor are WordNet's example sentences by verb class, so that verb classes that are learnt from
frames owe nothing to a list of those classes.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path

from annotated_complements import Construction, count_constructions, records
from script_output import parser_with_output, table_path
from wordnet_frames import WordNetFrames

from cpa.semantics.words.verbs import is_mostly_transitive, is_verb, usual_spelling

HEADER = """\
# Lists of verbs for what syntax alone cannot settle. The frame rules name them. Written by
# derive_verb_lists.py from WordNet 3.0, PropBank and FrameNet; see NOTICE in this folder.
list\tverbs
"""

# WordNet's sentence frames.
IT_IS_ING = 3  # It is ----ing
OBJECT_AND_PREDICATE = 5  # Something ----s something Adjective/Noun
PREDICATE = 6  # Something ----s Adjective/Noun
OBJECT = 8  # Somebody ----s something
PERSONAL_OBJECT = 9  # Somebody ----s somebody
MOVES_SOMEBODY = 10  # Something ----s somebody
OBJECT_AND_INFINITIVE = 24  # Somebody ----s somebody to INFINITIVE
OBJECT_AND_BARE_INFINITIVE = 25  # Somebody ----s somebody INFINITIVE
THAT_CLAUSE = 26  # Somebody ----s that CLAUSE
INFINITIVE = 28  # Somebody ----s to INFINITIVE
BARE_INFINITIVE = 32  # Somebody ----s INFINITIVE
EMOTION = "37"  # the number of WordNet's file of verbs of feeling

# The share of a verb's uses that the senses with a sentence frame must have.
FEW_SENSES = 0.05
SOME_SENSES = 0.15
MAIN_SENSES = 0.3
MOST_SENSES = 0.5
# An annotated construction must be seen this often, since spans are misread now and then.
LEAST_COUNT = 3
USUAL_SHARE = 0.03  # of all the verb's annotated uses
TO_BE_SHARE = 0.2  # of its uses with an object and an infinitive
RAISING_SHARE = 0.1  # of its uses with an infinitive; low, since most past forms cannot count
DITRANSITIVE_SHARE = 0.01  # of all its annotated uses

# FrameNet's frames, for the lists that go by meaning.
PHASES = ("Process_start", "Process_continue", "Process_stop")  # whose one role is an event
PERCEIVING = ("Perception_experience", "Perception_active", "Becoming_aware")
NAMING = ("Name_conferral", "Labeling", "Appointing", "Change_of_leadership")
CAUSING = ("Causation", "Cause_to_start", "Cause_to_continue")
REQUIRING = ("Needing", "Have_as_requirement", "Deserving")
ADVISING = ("Attempt_suasion",)
FORBIDDING = ("Prohibiting_or_licensing", "Discussion")


class Evidence:
    """What the three resources say of each verb.

    Attributes:
        wordnet: WordNet's sentence frames.
        without_roles: The verbs with a sense to which PropBank gives no role at all: "have to".
    """

    def __init__(self, wordnet: Path, propbank: Path, framenet: Path) -> None:
        self.wordnet = WordNetFrames(wordnet)
        self._counts = count_constructions(propbank, framenet, self.wordnet.word_class)
        self.without_roles = {
            sense["verb"]
            for sense in records(propbank / "senses.jsonl.gz")
            if sense.get("roles") == {}
        }
        self._frames: dict[str, set[str]] = defaultdict(set)
        for sense in records(framenet / "senses.jsonl.gz"):
            if f"{sense['verb']}.v" in sense["units"]:  # and not only with a particle
                self._frames[usual_spelling(sense["verb"])].add(sense["sense"])

    def in_frames(self, *frames: str, share: float = 0.0) -> set[str]:
        """The verbs that evoke any of these frames of FrameNet, in this share of their senses."""
        return {
            verb
            for verb, evoked in self._frames.items()
            if len(evoked.intersection(frames)) >= max(1, share * len(evoked))
        }

    def attested(
        self,
        construction: Construction,
        share: float = 0.0,
        among: Construction = Construction.ANY,
    ) -> set[str]:
        """The verbs that are annotated with a construction, in this share of their uses `among`."""

        def is_attested(counts: Counter[Construction]) -> bool:
            return counts[construction] >= max(LEAST_COUNT, share * counts[among])

        return {verb for verb, counts in self._counts.items() if is_attested(counts)}


def that_verbs(evidence: Evidence) -> set[str]:
    """The verbs that take a that-clause."""
    annotated = evidence.attested(Construction.THAT_CLAUSE, USUAL_SHARE)
    return annotated | evidence.wordnet.verbs_with(THAT_CLAUSE, SOME_SENSES)


def subject_raising_verbs(evidence: Evidence) -> set[str]:
    """The verbs whose subject belongs to their infinitive alone."""
    wordnet = evidence.wordnet
    raising = evidence.attested(
        Construction.RAISED_SUBJECT, RAISING_SHARE, among=Construction.INFINITIVE
    )
    raising |= evidence.without_roles & evidence.attested(Construction.INFINITIVE)
    raising |= evidence.in_frames(*PHASES) & wordnet.verbs_with(INFINITIVE, MOST_SENSES)
    # Whoever "waits for it to end" or "says that it ended" has a role. If such a verb seems to
    # raise, as in "is said to be", that is the work of the passive. "Proved to be" is a copula.
    subject_has_role = evidence.attested(Construction.FOR_INFINITIVE) | that_verbs(evidence)
    raising -= subject_has_role - wordnet.verbs_with(PREDICATE, MAIN_SENSES)
    return raising | evidence.in_frames("Coincidence")


def infinitive_lists(evidence: Evidence) -> dict[str, set[str]]:
    """The raising and control verbs."""
    wordnet = evidence.wordnet
    takes_that = that_verbs(evidence)
    takes_infinitive = wordnet.verbs_with(INFINITIVE, SOME_SENSES)
    takes_infinitive |= evidence.attested(Construction.INFINITIVE, USUAL_SHARE)
    takes_both = wordnet.verbs_with(OBJECT_AND_INFINITIVE, MAIN_SENSES)
    takes_both |= evidence.attested(Construction.OBJECT_AND_INFINITIVE, USUAL_SHARE)

    # "Believed him (to be) honest" says the same as "believed that he was honest".
    mostly_to_be = evidence.attested(
        Construction.OBJECT_AND_TO_BE, TO_BE_SHARE, among=Construction.OBJECT_AND_INFINITIVE
    )
    takes_predicate = wordnet.verbs_with(OBJECT_AND_PREDICATE, SOME_SENSES)
    object_raising = takes_that & (mostly_to_be | takes_predicate)

    subject_raising = subject_raising_verbs(evidence)
    usually_takes_infinitive = wordnet.verbs_with(INFINITIVE, MOST_SENSES)
    usually_takes_infinitive |= evidence.attested(Construction.INFINITIVE, USUAL_SHARE)
    promising = evidence.in_frames("Commitment") & takes_infinitive
    assisting = evidence.in_frames("Assistance")
    object_control = (takes_both | assisting) - promising
    may_control_object = object_control | wordnet.verbs_with(OBJECT_AND_INFINITIVE, SOME_SENSES)
    has_hearer = wordnet.verbs_with(PERSONAL_OBJECT, MOST_SENSES)  # "warned him to be careful"
    moving = evidence.in_frames("Experiencer_obj")
    moving |= wordnet.verbs_with(MOVES_SOMEBODY, SOME_SENSES, field=EMOTION)
    return {
        "subject_raising": subject_raising,
        "subject_control": usually_takes_infinitive - subject_raising,
        "stating": takes_that - takes_infinitive - may_control_object - has_hearer,
        "object_raising": object_raising,
        "object_control": object_control,
        "needs_object_to_control": object_control - takes_infinitive - subject_raising - assisting,
        "subject_control_with_object": promising,
        "optional_control": (assisting | evidence.in_frames(*ADVISING)) - subject_raising,
        "assisting": assisting,
        "seeming": evidence.in_frames("Give_impression") & subject_raising,
        "extraposing": (moving - may_control_object)  # not "it encourages us to save"
        | evidence.attested(Construction.EXTRAPOSED_INFINITIVE),
        "bare_in_the_active": (
            wordnet.verbs_with(OBJECT_AND_BARE_INFINITIVE, SOME_SENSES) - takes_both
        )
        | evidence.in_frames("Perception_experience"),
        "catenative": wordnet.verbs_with(BARE_INFINITIVE) | subject_raising,
        "naming": (evidence.in_frames(*NAMING) | takes_predicate | object_raising)
        - evidence.attested(Construction.TWO_OBJECTS, DITRANSITIVE_SHARE),
    }


def other_lists(evidence: Evidence) -> dict[str, set[str]]:
    """The verbs that take a predicate or an -ing clause, and the verbs of weather."""
    wordnet = evidence.wordnet
    copulas = wordnet.verbs_with(PREDICATE, MAIN_SENSES)
    raising_copulas = {verb for verb in copulas if not is_mostly_transitive(verb)}
    raising_copulas |= copulas & (evidence.without_roles | subject_raising_verbs(evidence))
    takes_object = wordnet.verbs_with(OBJECT, FEW_SENSES)
    perception = evidence.in_frames(*PERCEIVING)
    spending = evidence.in_frames("Expend_resource", "Frugality")
    return {
        "raising_copulas": raising_copulas,
        # What is parsed as the object of one of these is a predicate. Not so in "grew tomatoes".
        "objectless_copulas": raising_copulas - (takes_object - evidence.without_roles),
        "perception": perception,
        "spending": spending,
        "causative": evidence.in_frames(*CAUSING) - perception,
        "need": evidence.in_frames(*REQUIRING, share=MAIN_SENSES),
        "arbitrary_control": evidence.in_frames(*ADVISING, *FORBIDDING),
        "weather": wordnet.verbs_with(IT_IS_ING, SOME_SENSES) | evidence.in_frames("Precipitation"),
    }


def main(wordnet: Path, propbank: Path, framenet: Path, output: Path) -> None:
    """Derive every list, and write the table."""
    evidence = Evidence(wordnet, propbank, framenet)
    lists = infinitive_lists(evidence) | other_lists(evidence)
    with table_path(output, "verbs/lists.tsv").open("w", encoding="utf-8", newline="\n") as file:
        file.write(HEADER)
        for name in sorted(lists):
            verbs = sorted(verb for verb in lists[name] if is_verb(verb) and "_" not in verb)
            file.write(f"{name}\t{' '.join(verbs)}\n")
            print(f"{name}: {len(verbs)} verbs")


if __name__ == "__main__":
    command_line = parser_with_output(__doc__)
    command_line.add_argument("wordnet", type=Path, help="a WordNet 3.0 database folder")
    command_line.add_argument("propbank", type=Path, help="PropBank, as gzipped JSON lines")
    command_line.add_argument("framenet", type=Path, help="FrameNet, as gzipped JSON lines")
    main(**vars(command_line.parse_args()))
