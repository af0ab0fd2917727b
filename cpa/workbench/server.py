"""Serving the workbench on the loopback interface."""

from __future__ import annotations

import gc
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable

import uvicorn

from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.parallel import Workers
from cpa.support.progress import log
from cpa.tasks.judging import encoder_named
from cpa.workbench.app import make_app
from cpa.workbench.session import Session
from cpa.workspace.inputs import Inputs


def serve(
    verb: str,
    inputs: Inputs,
    *,
    blind: bool = False,
    port: int = 0,
    open_browser: bool = True,
    encoder: str | None = DEFAULT_ENCODER,
    announce: Callable[[str], None] = print,
) -> None:
    """Run until interrupted. `announce` gets the page's address, which holds this run's token."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise CpaError(
            f"cannot listen on port {port} ({error.strerror})", "Leave out --port."
        ) from None
    # asyncio sets this only on sockets that it made; without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    spare_cores = max(1, Workers().count - 1)
    chosen = encoder_named(encoder, threads=spare_cores)
    session = Session(verb, inputs, blind, chosen)
    # Labelling must not wait for the training thread, nor for sweeps of the loaded lines.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    token, port = secrets.token_urlsafe(24), listener.getsockname()[1]
    address = f"http://127.0.0.1:{port}/?token={token}"
    log.info(f"Labels are saved to {session.store.file.path} as you go. Stop with Ctrl+C.")
    announce(address)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    config = uvicorn.Config(make_app(session, token, port), log_level="warning", access_log=False)
    uvicorn.Server(config).run([listener])
