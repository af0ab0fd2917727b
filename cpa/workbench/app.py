"""The web application: one page, and the calls that it makes."""

from __future__ import annotations

import secrets
from collections.abc import Awaitable, Callable
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

import cpa.reports
from cpa.reports.json_data import json_data
from cpa.support.errors import CpaError
from cpa.workbench import actions, marking, revising
from cpa.workbench.desk import Desk
from cpa.workbench.messages import in_words
from cpa.workbench.session import Session

_PAGE = Path(__file__).parent / "page"
_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' own table is often wrong
_VIEWS: dict[str, Callable[[Session], Any]] = {
    "status": Session.status,
    "lines": Session.describe_lines,
    "entry": Session.describe_entry,
    "labels": Session.describe_labels,
    "team": Session.describe_team,
    "history": Session.describe_history,
}
_ACTIONS: dict[str, tuple[type[BaseModel], Callable[[Session, Any], Any]]] = {
    "mark": (actions.Marking, marking.mark),
    "save": (actions.Saving, revising.save),
    "renumber": (actions.Renumbering, revising.renumber),
    "delete": (actions.Deleting, revising.delete),
    "repair": (actions.Repairing, revising.repair),
    "reverse": (actions.Reversing, revising.reverse),
    "preview": (actions.Previewing, revising.preview),
    "parts": (actions.Splitting, revising.parts),
}


def make_app(desk: Desk, token: str, port: int) -> FastAPI:
    app, nonce = FastAPI(openapi_url=None), secrets.token_urlsafe()
    _guard(app, token, port, nonce)
    _add_page(app, desk, token, nonce)
    _add_calls(app, desk)
    return app


def _guard(app: FastAPI, token: str, port: int, nonce: str) -> None:
    hosts = f"127.0.0.1:{port}", f"localhost:{port}"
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
        if host not in hosts or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This server answers only its own page.", 403)
        if not secrets.compare_digest(_given_token(request).encode(), token.encode()):
            return PlainTextResponse("Open the address that `cpa annotate` printed.", 403)
        try:
            response = await handle(request)
        except actions.Refusal as refusal:
            response = JSONResponse(refusal.answer, 409)
        except Exception as error:
            status = 400 if isinstance(error, CpaError) else 500
            response = JSONResponse({"message": in_words(error)}, status)
        response.headers.update(headers)
        return response


def _given_token(request: Request) -> str:
    """A module's imports can carry it only in their path."""
    match request.url.path.split("/"):
        case ["", ""]:
            return request.query_params.get("token", "")
        case ["", "page", token, _]:
            return token
    return request.headers.get("x-token", "")


def _add_page(app: FastAPI, desk: Desk, token: str, nonce: str) -> None:
    assets = {path.name: path for path in _PAGE.iterdir() if path.suffix in _TYPES}
    assets["style.css"] = Path(cpa.reports.__file__).parent / "templates" / "style.css"

    @app.get("/")
    def page(verb: str = desk.first) -> Response:
        template = Template((_PAGE / ("index.html" if verb else "verbs.html")).read_text("utf-8"))
        return HTMLResponse(
            template.substitute(assets=f"/page/{token}", nonce=nonce, verb=escape(verb))
        )

    @app.get("/page/{_}/{name}")
    def asset(name: str) -> Response:
        if name not in assets:
            return Response(status_code=404)
        return Response(assets[name].read_bytes(), media_type=_TYPES[assets[name].suffix])


def _add_calls(app: FastAPI, desk: Desk) -> None:
    @app.get("/api/verbs")
    def verbs() -> Response:
        return JSONResponse(
            {"annotator": desk.inputs.annotator, "verbs": json_data(desk.progress())}
        )

    @app.get("/api/{verb}/reports/{name}")
    def report(verb: str, name: str) -> Response:
        _, content = desk.session(verb).analyst.reports.get(name, ("", b"null"))
        return Response(content, media_type="application/json")

    @app.get("/api/{verb}/nearest")
    def nearest(verb: str, row: int) -> Response:
        return JSONResponse(desk.session(verb).analyst.ask("nearest", row) or [])

    @app.post("/api/{verb}/restart")
    def restart(verb: str) -> None:
        desk.session(verb).restart_analyst()

    @app.get("/api/{verb}/{view}")
    def look(verb: str, view: str) -> Response:
        if view not in _VIEWS:
            return Response(status_code=404)
        return JSONResponse(_VIEWS[view](desk.session(verb)))

    @app.post("/api/{verb}/{name}")
    async def act(verb: str, name: str, request: Request) -> Response:
        if name not in _ACTIONS:
            return Response(status_code=404)
        kind, perform = _ACTIONS[name]
        action = kind.model_validate_json(await request.body())
        return await run_in_threadpool(lambda: JSONResponse(perform(desk.session(verb), action)))
