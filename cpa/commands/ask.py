"""`cpa ask`: a language model's opinion on the lines that the matcher is unsure of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cpa.asking.questions import Question, Questionnaire
from cpa.asking.replies import RejectedAnswer, read_labels, summarise_rejections
from cpa.asking.routes import TEMPLATES, Reply, read_pasted, read_template, write_prompts
from cpa.asking.server import Server
from cpa.checks.labels import is_valid_label
from cpa.commands.matchers import match_concordance
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.changes.answering import add_answers, answers_so_far, stored_answer, wording_of
from cpa.workspace.changes.commit import require_changeable
from cpa.workspace.files.answer_file import AnswerFile, Check, answer_path
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.findings import require_no_doubt
from cpa.workspace.labels.model_answers import ModelTrial, trial_of
from cpa.workspace.numbering import number_of
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot

_UNNAMED_MODEL = "chat"
_LINES_TO_PASTE = 125  # in a prompt: few prompts mean little copying
_LINES_IN_A_REQUEST = 25  # these fit the 4,096 tokens that local servers often allow
_ROUTES = (
    "To use any chat, write the prompts with --prompts FOLDER, and read its replies with "
    "--answers FILE. To use a server, give --url URL and --model NAME."
)


@dataclass(frozen=True, slots=True)
class AskingSummary:
    """What `cpa.ask` wrote or sent, and what came of the replies.

    Attributes:
        verb: The verb.
        model: The name under which the answers are stored.
        asked: How many lines the prompts have, the checks included; 0 if replies were only read.
        words: How many words the prompts have.
        prompts: The files of prompts that were written.
        stored: How many answers were stored, those to the checks included.
        differing: For how many of the doubtful lines among those the matcher gives another pattern.
        rejected: The parts of the replies that were not stored.
        remaining: How many of the chosen lines still have no answer.
        trial: How the model has done on all its checks for this verb; None if it has no answers.
        file: The file of its answers; None if it has none.
        failure: Why the server did not answer every prompt; otherwise empty.
    """

    verb: str
    model: str
    asked: int = 0
    words: int = 0
    prompts: list[Path] = field(default_factory=list)
    stored: int = 0
    differing: int = 0
    rejected: list[RejectedAnswer] = field(default_factory=list)
    remaining: int = 0
    trial: ModelTrial | None = None
    file: Path | None = None
    failure: str = ""


def ask(
    verb: str,
    inputs: Inputs | None = None,
    *,
    prompts: Path | str | None = None,
    answers: Sequence[Path | str] = (),
    url: str | None = None,
    model: str | None = None,
    share: float = 0.4,
    batch: int | None = None,
    template: Path | str | None = None,
    encoder: str | None = DEFAULT_ENCODER,
    force: bool = False,
) -> AskingSummary:
    """Ask a language model about a verb's most doubtful lines, and store its answers apart.

    Give one of `prompts`, `answers` and `url`. Only with `url` is anything sent, and then only the
    entry's public wording and the chosen sentences. The server's key, if it needs one, is taken
    from the environment variable `CPA_API_KEY`. Lines that the model has answered for the entry's
    present wording are not asked again.

    Args:
        verb: The verb's base form.
        inputs: Where the verb's files are. By default, in the current folder.
        prompts: A folder to write the prompts into, for pasting into any chat.
        answers: The files in which the chat's replies were saved, or folders of them.
        url: The address of a server that speaks OpenAI's chat protocol.
        model: The model's name, which a server needs. By default, `chat`.
        share: The share of the unlabelled lines to ask about.
        batch: The most lines in a prompt. By default, 125 for pasting and 25 for a server.
        template: A text file to use as the prompt, with `$entry`, `$lines` and perhaps `$verb`.
        encoder: The encoder's name or folder. With None or `none`, meaning is not compared.
        force: Replace files of prompts that cpa did not write, or that have changed.

    Returns:
        What was asked, stored and rejected, and whether the model passed its checks.

    Raises:
        CpaError: If there is not just one route, a file cannot be read or written, no line can be
            asked about, or no answer is usable. No answer is then stored.
    """
    model = model_for_route(prompts, answers, url, model)
    _check_amounts(share, batch)
    server = Server(url, model) if url else None
    prompt_template = read_template(Path(template or TEMPLATES / "labels.txt"), ["entry", "lines"])
    pasted = read_pasted(map(Path, answers))
    snapshot = read(verb, inputs)
    _require_askable(snapshot)
    earlier = answers_so_far(snapshot, model)
    questionnaire = Questionnaire(match_concordance(snapshot, snapshot.required_entry(), encoder))
    asking = _Asking(snapshot, questionnaire, model, share)
    if answers:
        return asking.store(pasted)

    questionnaire.require_questions()
    questions = asking.unanswered(earlier)
    usual_batch = _LINES_IN_A_REQUEST if server else _LINES_TO_PASTE
    texts = questionnaire.prompts(questions, prompt_template, batch or usual_batch)
    words = sum(len(text.split()) for text in texts)
    summary = asking.summary(earlier)
    if prompts:
        summary = replace(
            summary, prompts=write_prompts(texts, Path(prompts), snapshot.verb, force)
        )
    elif server and texts:
        log.info(
            f"Sending the entry and {len(questions):,} sentences to {server.host}: "
            f"{words:,} words in {len(texts):,} request(s)."
        )
        with server.exchange(texts) as exchange:
            summary = asking.store(exchange.replies, exchange.failure)
    return replace(summary, asked=len(questions), words=words)


def model_for_route(prompts: object, answers: object, url: str | None, model: str | None) -> str:
    """The model's name, if just one of the three routes is given."""
    if sum(1 for route in (prompts, answers, url) if route) != 1:
        raise CpaError("choose one way to reach a model", _ROUTES)
    if url and not model:
        raise CpaError("--url needs --model", "Give the name by which the server knows the model.")
    return " ".join((model or _UNNAMED_MODEL).split())


def _check_amounts(share: float, batch: int | None) -> None:
    if not 0 < share <= 1:
        raise CpaError(f"the share is {share}", "Give a fraction above 0 and up to 1, such as 0.4.")
    if batch is not None and batch < 1:
        raise CpaError(f"the batch is {batch}", "Give 1 or more.")


def _require_askable(snapshot: Snapshot) -> None:
    require_changeable(snapshot.paths)
    entry = snapshot.required_entry()
    for number, count in snapshot.numbering.numbers.items():
        if count > 1:
            problem = f"two patterns have the number {number}"
            raise CpaError(problem, "Give each its own.", entry.path)
    require_no_doubt(snapshot)


@dataclass(frozen=True, slots=True)
class _Asking:
    """The steps that both routes share, for one verb and one model."""

    snapshot: Snapshot
    questionnaire: Questionnaire
    model: str
    share: float

    def unanswered(self, file: AnswerFile) -> list[Question]:
        """The chosen lines that have no answer for the entry's present wording."""
        wording, _ = wording_of(self.snapshot)
        questions = []
        for question in self.questionnaire.choose(self.share):
            stored = file.answers.get(question.matched.line.key)
            if not stored or stored.wording != wording:
                questions.append(question)
        is_complete = trial_of(file).passed and all(question.is_check for question in questions)
        return [] if is_complete else questions

    def summary(self, file: AnswerFile) -> AskingSummary:
        """Where things stand with the answers in `file`."""
        path = answer_path(self.snapshot.workspace, self.snapshot.verb, self.model)
        return AskingSummary(
            verb=self.snapshot.verb,
            model=self.model,
            remaining=len(self.unanswered(file)),
            trial=trial_of(file) if file.answers else None,
            file=path if file.answers else None,
        )

    def store(self, replies: Sequence[Reply], failure: CpaError | None = None) -> AskingSummary:
        """Store what is usable in the replies, as one step. If nothing is, raise an error."""
        labels, rejected = read_labels(replies, self.questionnaire)
        if not labels:
            problem = "no answer is usable, so nothing was stored"
            raise failure or CpaError(problem, " ".join(summarise_rejections(rejected)))
        answers = {}
        differing = 0
        for question, label in labels:
            matched = question.matched
            number = number_of(label, self.questionnaire.entry.numbers)
            check = self._check_of(question, number)
            answers[matched.line.key] = stored_answer(self.snapshot, matched.line, label, check)
            if not check and number != matched.match.label:
                differing += 1
        return replace(
            self.summary(add_answers(self.snapshot, self.model, answers)),
            stored=len(answers),
            differing=differing,
            rejected=rejected,
            failure=str(failure or ""),
        )

    def _check_of(self, question: Question, number: str) -> Check | None:
        """How the answer stands to what is known. A line that was labelled meanwhile is a check too."""
        matched = question.matched
        guess = matched.match.label
        if matched.given and is_valid_label(matched.line.label, self.questionnaire.entry):
            return Check("label", number == matched.given, guess == matched.given)
        if question.is_check:
            return Check("matcher", number == guess, matcher_agrees=True)
        return None
