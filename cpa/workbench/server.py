"""Starting the workbench's server on the loopback interface."""

from __future__ import annotations

import gc
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable

import uvicorn

from cpa.commands.matchers import encoder_named
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.support.runtime import Runtime
from cpa.workbench.app import make_app
from cpa.workbench.background import worker_threads
from cpa.workbench.context import ServerContext
from cpa.workspace.folder import LABELS
from cpa.workspace.inputs import Inputs, workspace_of

_KEEP_ALIVE_SECONDS = 600  # so that a label after a pause need not wait for a new connection
_STOPPING_SECONDS = 3  # that Ctrl+C leaves for the requests that are under way


def serve(
    verb: str | None,
    inputs: Inputs,
    *,
    blind: bool = False,
    port: int = 0,
    open_browser: bool = True,
    encoder: str | None = DEFAULT_ENCODER,
    announce: Callable[[str], None] = print,
) -> None:
    """Run the workbench until it is interrupted.

    Args:
        verb: The verb that the page opens on. With none, it opens on the list of verbs.
        inputs: Where the files are, and who is annotating.
        blind: Whether to hide the suggestions and other people's work.
        port: 0 stands for any free port.
        open_browser: Whether to open the page in the user's browser.
        encoder: The name of the encoder, or None or `none` to do without.
        announce: Is given the page's address, which holds this run's token.
    """
    listener = _listen_on(port)
    port = listener.getsockname()[1]
    first_verb = (verb or "").strip().lower()
    context = ServerContext(
        inputs=inputs,
        blind=blind,
        encoder=encoder_named(encoder, Runtime(threads=worker_threads())),
        first_verb=first_verb,
    )
    gc.freeze()  # a label must not wait for the garbage collector to go through the loaded lines

    labels_path = workspace_of(inputs).root / LABELS
    if first_verb:
        labels_path = context.session(first_verb).labels_path
    log.info(f"Labels are saved to {labels_path} as you go. Stop with Ctrl+C.")
    token = secrets.token_urlsafe(24)
    address = f"http://127.0.0.1:{port}/?token={token}"
    announce(address)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    config = uvicorn.Config(
        make_app(context, token, port),
        log_level="warning",
        access_log=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_STOPPING_SECONDS,
    )
    try:
        uvicorn.Server(config).run([listener])
    finally:
        context.close()


def _listen_on(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        problem = f"cannot listen on port {port} ({error.strerror})"
        raise CpaError(problem, "Leave out --port.") from None
    # asyncio sets this only on sockets that it made; without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
