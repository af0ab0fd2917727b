"""The web application: one page, and the calls that it makes."""

from __future__ import annotations

import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Literal

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse
from pydantic import BaseModel, Field

import cpa.reports
from cpa.reports.data import plain
from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.workbench.session import Session
from cpa.workspace.labelling import Change
from cpa.workspace.transaction import Conflict

_PAGE = Path(__file__).parent / "page"
_SCRIPTS = ("state.js", "concordance.js", "editor.js", "keyboard.js")


class ChangeBody(BaseModel):
    id: str
    value: str = Field(max_length=limits.LINE_CHARACTERS)
    previous: str
    column: Literal["label", "note"] = "label"


class PatternBody(BaseModel):
    revision: str = ""
    number: str | None = None
    text: str
    implicature: str = Field("", max_length=limits.LINE_CHARACTERS)


class RenumberBody(BaseModel):
    revision: str
    old: str
    new: str


def _page(nonce: str) -> str:
    styles = Path(cpa.reports.__file__).parent / "templates" / "style.css", _PAGE / "workbench.css"
    css = "".join(path.read_text(encoding="utf-8") for path in styles)
    script = "\n".join((_PAGE / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    assets = f'<style nonce="{nonce}">{css}</style><script type="module" nonce="{nonce}">{script}</script>'
    return (_PAGE / "index.html").read_text(encoding="utf-8").replace("</head>", f"{assets}</head>")


def make_app(session: Session, token: str, port: int) -> FastAPI:
    app = FastAPI(openapi_url=None)
    hosts, nonce = (f"127.0.0.1:{port}", f"localhost:{port}"), secrets.token_urlsafe()
    headers = {
        "Content-Security-Policy": f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        "Cache-Control": "no-store",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }

    @app.middleware("http")
    async def guard(request: Request, handle: Callable[[Request], Awaitable[Response]]) -> Response:
        host = request.headers.get("host")
        given = (
            request.query_params.get("token")
            if request.url.path == "/"
            else request.headers.get("x-token")
        )
        if host not in hosts or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This server answers only its own page.", 403)
        if not secrets.compare_digest((given or "").encode(), token.encode()):
            return PlainTextResponse("Open the address that `cpa annotate` printed.", 403)
        response = await handle(request)
        response.headers.update(headers)
        return response

    @app.exception_handler(CpaError)
    def refuse(request: Request, error: CpaError) -> Response:
        return PlainTextResponse(str(error), 409 if isinstance(error, Conflict) else 400)

    @app.get("/")
    def page() -> Response:
        return HTMLResponse(_page(nonce))

    views: dict[str, Callable[[], Any]] = {
        "status": session.status,
        "lines": session.describe_lines,
        "entry": session.describe_entry,
        "labels": session.describe_labels,
        "advice": session.describe_advice,
        "drafts": lambda: plain(session.drafts()),
    }

    @app.get("/api/nearest")
    def nearest(id: str) -> Response:
        return JSONResponse(session.nearest(id))

    @app.get("/api/{view}")
    def look(view: str) -> Response:
        return JSONResponse(views[view]()) if view in views else Response(status_code=404)

    @app.post("/api/changes")
    def change(changes: list[ChangeBody]) -> Response:
        return JSONResponse(session.change([Change(**dict(change)) for change in changes]))

    @app.post("/api/preview")
    def preview(body: PatternBody) -> Response:
        return JSONResponse(plain(session.preview(body.number, body.text)))

    @app.post("/api/pattern")
    def save_pattern(body: PatternBody) -> Response:
        return JSONResponse(
            session.save_pattern(body.revision, body.number, body.text, body.implicature)
        )

    @app.post("/api/renumber")
    def renumber(body: RenumberBody) -> Response:
        session.renumber(body.revision, body.old, body.new)
        return JSONResponse(body.new)

    return app
