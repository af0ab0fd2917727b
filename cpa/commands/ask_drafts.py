"""`cpa ask --drafts`: a language model's wording of the drafts, and the merges that it proposes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cpa.asking.drafts import DraftQuestions
from cpa.asking.replies import RejectedAnswer, summarise_rejections
from cpa.asking.routes import TEMPLATES, read_pasted, read_template, write_prompts
from cpa.asking.server import Server
from cpa.commands.ask import model_for_route
from cpa.commands.matchers import match_concordance
from cpa.commands.suggest import drafts_output, write_drafts
from cpa.drafting.gaps import Gap, find_gaps
from cpa.drafting.suggestions import MOST_DRAFTS
from cpa.patterns.model import Entry
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.editorial.dismissals import Dismissals
from cpa.workspace.inputs import Inputs
from cpa.workspace.reading import read


@dataclass(frozen=True, slots=True)
class RevisedDrafts:
    """What `cpa.ask_drafts` wrote or sent, and the drafts as the replies leave them.

    Attributes:
        verb: The verb.
        model: The name by which the model's wordings are marked.
        asked: How many drafts were put to the model.
        prompts: The file of the prompt, if one was written.
        patterns: All the drafts. Those that the model worded or merged have it as `worded_by`.
        rejected: The parts of the replies that were not used.
    """

    verb: str
    model: str
    asked: int
    prompts: list[Path] = field(default_factory=list)
    patterns: list[Gap] = field(default_factory=list)
    rejected: list[RejectedAnswer] = field(default_factory=list)


def ask_drafts(
    verb: str,
    inputs: Inputs | None = None,
    *,
    prompts: Path | str | None = None,
    answers: Sequence[Path | str] = (),
    url: str | None = None,
    model: str | None = None,
    template: Path | str | None = None,
    output: Path | str | None = None,
    encoder: str | None = DEFAULT_ENCODER,
    force: bool = False,
) -> RevisedDrafts:
    """Have a language model word the implicatures of the drafts of `cpa.suggest`, and merge some.

    Give one of `prompts`, `answers` and `url`, as for `cpa.ask`. Each of the model's wordings is
    used only if it passes the matcher's check. Nothing in the workspace is changed.

    Args:
        verb: The verb's base form.
        inputs: Where the verb's files are. By default, in the current folder.
        prompts: A folder to write the prompt into, for pasting into any chat.
        answers: The files in which the chat's reply was saved, or folders of them.
        url: The address of a server that speaks OpenAI's chat protocol.
        model: The model's name, which a server needs. By default, `chat`.
        template: A text file to use as the prompt, with `$drafts`, and perhaps `$verb`, `$entry`
            and `$types`.
        output: A table or a `.json` file, which gets the entry's patterns and then the drafts.
        encoder: The encoder's name or folder. With None or `none`, meaning is not compared.
        force: Replace a prompt or an output file that cpa did not write, or that has changed.

    Returns:
        The drafts with the model's wordings, and what was rejected.

    Raises:
        CpaError: If there is not just one route, a file cannot be read or written, there is no
            draft, the server fails, or no answer is usable.
    """
    model = model_for_route(prompts, answers, url, model)
    if prompts and output:
        raise CpaError("there are no drafts to write yet", "Give -o together with --answers.")
    server = Server(url, model) if url else None
    prompt_template = read_template(Path(template or TEMPLATES / "drafts.txt"), ["drafts"])
    replies = read_pasted(map(Path, answers))
    snapshot = read(verb, inputs)
    target = drafts_output(snapshot, output, force)
    entry = snapshot.entry or Entry(snapshot.verb, ())
    dismissals = Dismissals(snapshot)
    sample = match_concordance(snapshot, entry, encoder)
    questions = DraftQuestions(sample, dismissals.open_gaps(find_gaps(sample))[:MOST_DRAFTS])
    if not questions.by_code:
        problem = f"'{snapshot.verb}' has no drafts, so there is nothing to ask"
        raise CpaError(problem, "Add lines with `cpa concordance --add`.")

    result = RevisedDrafts(snapshot.verb, model, asked=len(questions.by_code))
    prompt = questions.prompt(prompt_template)
    if prompts:
        name = f"{snapshot.verb}-drafts"
        return replace(result, prompts=write_prompts([prompt], Path(prompts), name, force))
    if server:
        log.info(
            f"Sending the drafts and their sentences to {server.host}: {len(prompt.split()):,} words."
        )
        with server.exchange([prompt]) as exchange:
            if exchange.failure:
                raise exchange.failure
            replies = exchange.replies

    drafts, rejected = questions.revised(replies, model)
    if not any(draft.worded_by for draft in drafts):
        raise CpaError("no answer is usable", " ".join(summarise_rejections(rejected)))
    if output:
        write_drafts(snapshot, drafts, target)
    return replace(result, patterns=drafts, rejected=rejected)
