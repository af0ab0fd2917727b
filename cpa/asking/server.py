"""The route to a server that speaks OpenAI's chat protocol. Nothing else in `cpa` sends text out."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from multiprocessing.pool import ThreadPool
from threading import Event
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from cpa.asking.routes import Reply
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.support.journal import Journal, NotInJournal
from cpa.support.progress import log, track

if TYPE_CHECKING:
    from openai import OpenAI

# Not OPENAI_API_KEY, which would then go to whatever server is named.
KEY_VARIABLE = "CPA_API_KEY"
_PLAIN_HEADERS = {
    "host",
    "accept",
    "accept-encoding",
    "content-length",
    "content-type",
    "user-agent",
}
_REQUESTS_AT_ONCE = 3
_RETRIES = 3  # the client makes them, after a lost connection or the status 408, 409, 429 or 5xx
_TIMEOUT = 1800  # seconds; a local model may be slow, and may take the requests one at a time
_CONNECTION_TIMEOUT = 10
_SHORTEST_KEY = 8  # a shorter one is a placeholder, and could be part of any text
_LONGEST_MESSAGE = 300  # characters of a server's error message that are shown
_CHECK_ADDRESS = (
    "Check that the server is running, and that --url is its address, usually with /v1."
)
_IS_WHOLE = {"stop": True, "length": False, "content_filter": False}  # by the reason for finishing
_FIXES = {
    400: "Check --model. If the prompt is too long for the model, lower --batch.",
    401: f"Put a valid key in the environment variable {KEY_VARIABLE}.",
    403: f"Check that the key in {KEY_VARIABLE} may use this model.",
    404: "Check --model, and that --url is the server's address, usually with /v1.",
    413: "Lower --batch.",
    429: "Wait, or check your quota.",
}


@dataclass(frozen=True, slots=True)
class Exchange:
    """The replies that came, and the error that kept the rest from coming, if any."""

    replies: list[Reply]
    failure: CpaError | None = None


class Server:
    """A model on a server. Making one checks the address and the key, and sends nothing.

    Attributes:
        host: The server's name and port, which messages give in place of the whole address.
    """

    def __init__(self, url: str, model: str) -> None:
        self.host = _host_of(url)
        self._url = url
        self._model = model
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise CpaError(f"{KEY_VARIABLE} has characters that no key has", "Set it again.")
        if not find_spec("openai"):
            fix = 'In the folder of cpa, run `pip install ".[ask]"`; or use --prompts.'
            raise CpaError("asking a server needs the package `openai`", fix)

    @contextmanager
    def exchange(self, prompts: Sequence[str]) -> Iterator[Exchange]:
        """Send the prompts, a few at once. After a failure, no more are started.

        The replies stay in the cache until the block ends. So if the command is interrupted
        before it has stored them, the next run with the same prompts does not send those again.
        """
        journal = Journal(digest("ask", self._url, self._model, *prompts))
        is_interrupted = False
        try:
            yield self._send_all(prompts, journal)
        except BaseException as error:
            is_interrupted = not isinstance(error, CpaError)
            raise
        finally:
            journal.close(keep=is_interrupted)

    def _send_all(self, prompts: Sequence[str], journal: Journal) -> Exchange:
        replies: dict[int, Reply] = {}
        with suppress(NotInJournal):
            while True:
                number, source, text, is_whole = journal.recall(None)
                replies[number] = Reply(source, text, is_whole)
        if replies:
            log.info(f"Resuming: {len(replies)} of the {len(prompts)} replies have come already.")
        waiting = [pair for pair in enumerate(prompts, 1) if pair[0] not in replies]

        failure = None
        # Unlike an executor's threads, this pool's do not hold up the exit after Ctrl-C.
        with self._client() as client, ThreadPool(_REQUESTS_AT_ONCE) as pool:
            results = pool.imap_unordered(partial(self._attempt, client, Event()), waiting)
            for number, result in track(results, "Asking", len(waiting)):
                if isinstance(result, Reply):
                    replies[number] = result
                    journal.add(None, [number, result.source, result.text, result.is_whole])
                else:
                    failure = failure or result
        return Exchange([replies[number] for number in sorted(replies)], failure)

    def _client(self) -> OpenAI:
        import openai

        return openai.OpenAI(
            base_url=self._url,
            api_key="none",  # the client insists on one; see `_set_headers`
            max_retries=_RETRIES,
            timeout=openai.Timeout(_TIMEOUT, connect=_CONNECTION_TIMEOUT),
            # A redirect would take the sentences to a server that the user has not named.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, event_hooks={"request": [self._set_headers]}
            ),
        )

    def _set_headers(self, request: Any) -> None:
        """Keep out what the client takes from OPENAI_ variables, which was meant for another server."""
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    def _attempt(
        self, client: OpenAI, has_failed: Event, numbered_prompt: tuple[int, str]
    ) -> tuple[int, Reply | CpaError | None]:
        """The prompt's number with its reply or its error; with None if it was not sent."""
        number, prompt = numbered_prompt
        if has_failed.is_set():
            return number, None
        try:
            return number, self._reply_to(client, prompt, f"request {number}")
        except CpaError as error:
            has_failed.set()
            return number, error

    def _reply_to(self, client: OpenAI, prompt: str, source: str) -> Reply:
        import openai

        request = partial(
            client.chat.completions.create,
            model=self._model,
            messages=[{"role": "user", "content": prompt}],
        )
        try:
            try:
                completion = request(temperature=0)
            except openai.BadRequestError as error:
                if error.param != "temperature":
                    raise
                completion = request()  # some reasoning models allow only their own temperature
            choice = completion.choices[0]
            text = self._without_key(choice.message.content or "")
            return Reply(source, text, is_whole=_IS_WHOLE.get(choice.finish_reason))
        except openai.APIStatusError as error:
            status = error.status_code
            said = error.body.get("message") if isinstance(error.body, dict) else error.body
            message = " ".join(self._without_key(str(said or "")).split())[:_LONGEST_MESSAGE]
            problem = f"{self.host} answered with the status {status} ({message or 'no message'})"
            raise CpaError(problem, _FIXES.get(status, _CHECK_ADDRESS)) from None
        except openai.APIConnectionError:  # a timeout is one too
            raise CpaError(f"no answer came from {self.host}", _CHECK_ADDRESS) from None
        except (openai.APIError, AttributeError, LookupError, TypeError, ValueError):
            # The client does not check the shape of what a server sends.
            raise CpaError(f"what {self.host} sent is no chat reply", _CHECK_ADDRESS) from None

    def _without_key(self, text: str) -> str:
        """Some servers quote a key that they refuse."""
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_KEY else text


def _host_of(url: str) -> str:
    """The host and port of a server's address. The errors do not quote it, as it may hold a secret."""
    example = "Give one such as http://localhost:11434/v1."
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not (is_address and url.isprintable()):
        raise CpaError("--url is not a server's address", example)
    if parts.username is not None:
        raise CpaError("--url holds a password or a key", f"Put the key in {KEY_VARIABLE} instead.")
    return parts.netloc
