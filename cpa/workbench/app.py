"""The web application: the addresses of the page, of its files and of the calls that it makes."""

from __future__ import annotations

import secrets
from collections.abc import Awaitable, Callable
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

import cpa.reports
from cpa.reports.json_data import json_data
from cpa.support.errors import CpaError
from cpa.workbench import actions, editorial, entry_actions, label_actions, recovery_actions, views
from cpa.workbench.access import rejection, security_headers
from cpa.workbench.context import ServerContext
from cpa.workbench.messages import NearestQuery, error_message
from cpa.workbench.session import Session

_PAGE_FOLDER = Path(__file__).parent / "page"
_SHARED_STYLE = Path(cpa.reports.__file__).parent / "templates" / "style.css"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' own table is often wrong

# GET /api/VERB/NAME
_VIEWS: dict[str, Callable[[Session], Any]] = {
    "status": views.status,
    "lines": views.lines,
    "entry": views.entry,
    "labels": views.labels,
    "team": views.team,
    "history": views.history,
    "editorial": editorial.view,
    "sketch": entry_actions.sketch,
}
# POST /api/VERB/NAME: the type of the request's body, and the function that carries it out.
_ACTIONS: dict[str, tuple[type[BaseModel], Callable[[Session, Any], Any]]] = {
    "mark": (actions.MarkAction, label_actions.mark),
    "save": (actions.SaveAction, entry_actions.save),
    "order": (actions.OrderAction, entry_actions.order_by_frequency),
    "delete": (actions.DeleteAction, entry_actions.delete),
    "preview": (actions.PreviewAction, entry_actions.preview),
    "split-groups": (actions.SplitGroupsAction, entry_actions.split_groups),
    "insert": (actions.InsertAction, entry_actions.insert),
    "article": (actions.ArticleAction, editorial.article),
    "replace-example": (actions.ReplaceExampleAction, editorial.replace_example),
    "set-status": (actions.StatusAction, editorial.change_status),
    "barred-words": (actions.BarredWordsAction, editorial.change_barred_words),
    "dismiss": (actions.DismissAction, editorial.dismiss),
    "reverse": (actions.ReverseAction, recovery_actions.reverse),
    "repair": (actions.RepairAction, recovery_actions.repair),
    "restore": (actions.RestoreAction, recovery_actions.restore),
}


def make_app(context: ServerContext, token: str, port: int) -> FastAPI:
    """The application for a server on `port`, which answers only requests that carry `token`."""
    app = FastAPI(openapi_url=None)
    nonce = secrets.token_urlsafe()  # marks the scripts and styles that the browser may use
    _add_middleware(app, token, port, nonce)
    _add_page(app, context, token, nonce)
    _add_calls(app, context)
    return app


def _add_middleware(app: FastAPI, token: str, port: int, nonce: str) -> None:
    """Check who sends each request, and turn any error into an answer that the page can show."""
    headers = security_headers(nonce)

    @app.middleware("http")
    async def guard(request: Request, handle: Callable[[Request], Awaitable[Response]]) -> Response:
        if rejected := rejection(request, token, port):
            return rejected
        try:
            response = await handle(request)
        except actions.Refusal as refusal:
            response = JSONResponse(refusal.answer, 409)
        except Exception as error:
            status = 400 if isinstance(error, CpaError) else 500
            response = JSONResponse({"message": error_message(error)}, status)
        response.headers.update(headers)
        return response


def _add_page(app: FastAPI, context: ServerContext, token: str, nonce: str) -> None:
    assets = {path.name: path for path in _PAGE_FOLDER.iterdir() if path.suffix in _MEDIA_TYPES}
    assets[_SHARED_STYLE.name] = _SHARED_STYLE

    @app.get("/")
    def page(verb: str = context.first_verb) -> Response:
        path = _PAGE_FOLDER / ("index.html" if verb else "verbs.html")
        template = Template(path.read_text("utf-8"))
        html = template.substitute(assets=f"/page/{token}", nonce=nonce, verb=escape(verb))
        return HTMLResponse(html)

    @app.get("/page/{checked_token}/{name}")
    def asset(name: str) -> Response:
        if name not in assets:
            return Response(status_code=404)
        path = assets[name]
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])


def _add_calls(app: FastAPI, context: ServerContext) -> None:
    @app.get("/api/verbs")
    def verbs() -> Response:
        progress = json_data(context.progress())
        return JSONResponse({"annotator": context.inputs.annotator, "verbs": progress})

    @app.get("/api/{verb}/reports/{name}")
    def report(verb: str, name: str) -> Response:
        latest = context.session(verb).background.reports.get(name)
        return Response(latest.json if latest else b"null", media_type="application/json")

    @app.get("/api/{verb}/nearest")
    def nearest(verb: str, position: int) -> Response:
        positions = context.session(verb).background.ask(NearestQuery(position))
        return JSONResponse(positions or [])

    @app.post("/api/{verb}/restart")
    def restart(verb: str) -> None:
        context.session(verb).restart_worker()

    @app.get("/api/{verb}/{name}")
    def view(verb: str, name: str) -> Response:
        if name not in _VIEWS:
            return Response(status_code=404)
        return JSONResponse(_VIEWS[name](context.session(verb)))

    @app.post("/api/{verb}/{name}")
    async def act(verb: str, name: str, request: Request) -> Response:
        if name not in _ACTIONS:
            return Response(status_code=404)
        action_type, carry_out = _ACTIONS[name]
        action = action_type.model_validate_json(await request.body())

        def answer() -> Response:
            return JSONResponse(carry_out(context.session(verb), action))

        return await run_in_threadpool(answer)
