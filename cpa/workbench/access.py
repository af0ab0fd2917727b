"""Keeping other web pages and other users of the computer away from the server."""

from __future__ import annotations

import secrets

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse


def rejection(request: Request, token: str, port: int) -> Response | None:
    """The answer to a request that is not from our own page; None for one that is.

    The checks of Host and Origin stop other sites, even one whose name leads to this computer. The
    token stops other programs and users on this computer.
    """
    host = request.headers.get("host")
    own_origin = f"http://{host}"
    is_own_host = host in (f"127.0.0.1:{port}", f"localhost:{port}")
    if not is_own_host or request.headers.get("origin", own_origin) != own_origin:
        return PlainTextResponse("This server answers only its own page.", 403)
    if not secrets.compare_digest(_given_token(request).encode(), token.encode()):
        return PlainTextResponse("Open the address that `cpa annotate` printed.", 403)
    return None


def _given_token(request: Request) -> str:
    match request.url.path.split("/"):
        case ["", ""]:  # the page itself
            return request.query_params.get("token", "")
        case ["", "page", token, _]:  # a script's imports can carry it only in their path
            return token
    return request.headers.get("x-token", "")


def security_headers(nonce: str) -> dict[str, str]:
    """Headers by which the browser runs only our scripts and styles, and calls no other server."""
    policy = [
        "default-src 'none'",
        f"script-src 'nonce-{nonce}'",
        f"style-src 'nonce-{nonce}'",
        "connect-src 'self'",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
    ]
    return {
        "Content-Security-Policy": "; ".join(policy),
        "Cache-Control": "no-store",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
