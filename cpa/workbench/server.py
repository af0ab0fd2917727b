"""Serving the workbench on the loopback interface."""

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
from cpa.workbench.analyst import spare_cores
from cpa.workbench.app import make_app
from cpa.workbench.desk import Desk
from cpa.workspace.folder import LABELS
from cpa.workspace.inputs import Inputs, workspace_of

_KEEP_ALIVE_SECONDS, _STOPPING_SECONDS = 600, 3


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
    """Run until interrupted. With no `verb`, the page opens on the list of verbs.

    `announce` gets the page's address, which holds this run's token.
    """
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise CpaError(
            f"cannot listen on port {port} ({error.strerror})", "Leave out --port."
        ) from None
    # asyncio sets this only on sockets that it made; without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    first = (verb or "").strip().lower()
    desk = Desk(inputs, blind, encoder_named(encoder, Runtime(threads=spare_cores())), first)
    gc.freeze()  # a label must not wait for a sweep of the loaded lines
    token, port = secrets.token_urlsafe(24), listener.getsockname()[1]
    address = f"http://127.0.0.1:{port}/?token={token}"
    where = desk.session(first).labels_path if first else workspace_of(inputs).root / LABELS
    log.info(f"Labels are saved to {where} as you go. Stop with Ctrl+C.")
    announce(address)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    config = uvicorn.Config(
        make_app(desk, token, port),
        log_level="warning",
        access_log=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_STOPPING_SECONDS,
    )
    try:
        uvicorn.Server(config).run([listener])
    finally:
        desk.close()
