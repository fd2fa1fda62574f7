"""The review page's web application. It answers its own page, and nobody else."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from lastro._errors import InputError
from lastro.files.labels.items import LABELS, STANDINGS
from lastro.languages import table
from lastro.review.session import LONGEST_NAME, LONGEST_NOTE, ReviewSession, SaveRequest
from lastro.review.shell import quoted
from lastro.web.guards import Guarded, Hosts, body_within, is_from_the_page

_LARGEST_REQUEST = 2**17
_PAGE = files("lastro.review") / "page"
_ASSETS = {
    "tokens.css": (files("lastro.report") / "templates" / "tokens.css", "text/css"),
    "review.css": (_PAGE / "review.css", "text/css"),
    "review.js": (_PAGE / "review.js", "text/javascript"),
    "details.js": (_PAGE / "details.js", "text/javascript"),
    "draw.js": (_PAGE / "draw.js", "text/javascript"),
}


def application(session: ReviewSession, port: int, token: str) -> Guarded:
    """The page and its requests, under the path `/TOKEN/`."""
    lang = session.words.lang

    def refusal(request: Request) -> Response | None:
        if Hosts(port).admit(request) and is_from_the_page(request, token):
            return None
        return PlainTextResponse(session.words.say("review.wrong_address"), 403)

    # The handlers are coroutines that never wait while they work, so they run one at a time.
    def reply(work: Callable[[], object]) -> Response:
        try:
            session.follow_reruns()
            return _json(work())
        except InputError as error:
            return _json({"problem": error.explain(lang)}, 409)
        except msgspec.DecodeError:
            return _json({"problem": session.words.say("review.bad_request")}, 400)
        except OSError as error:
            return _json({"problem": session.words.say("review.disk", reason=error.strerror)}, 500)

    async def page(_: Request) -> Response:
        return Response(_html(session), media_type="text/html")

    async def asset(request: Request) -> Response:
        file, media_type = _ASSETS[request.url.path.rpartition("/")[2]]
        return Response(file.read_bytes(), media_type=media_type)

    async def progress(request: Request) -> Response:
        return reply(lambda: session.progress(request.query_params.get("reviewer", "")))

    async def card(request: Request) -> Response:
        key, reviewer = (request.query_params.get(name, "") for name in ("key", "reviewer"))

        def work() -> dict[str, Any]:
            if (item := session.store.named.get(key)) is None:
                raise InputError("review.item_changed")
            return {
                "key": key,
                "hash": item.hash,
                "title": item.key,
                "card": session.card(item),
                "others": session.others(session.store.labels(), item.key, reviewer),
            }

        return reply(work)

    async def save(request: Request) -> Response:
        body = await body_within(request, _LARGEST_REQUEST) or b""

        def work() -> dict[str, Any]:
            change = msgspec.json.decode(body.decode(errors="replace"), type=SaveRequest)
            session.save(change)
            return session.progress(change.reviewer)

        return reply(work)

    routes = [
        Route(f"/{token}/", page),
        Route(f"/{token}/progress", progress),
        Route(f"/{token}/card", card),
        Route(f"/{token}/save", save, methods=["POST"]),
        *(Route(f"/{token}/{name}", asset) for name in _ASSETS),
    ]
    return Guarded(Starlette(routes=routes), refusal)


def _json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def _html(session: ReviewSession) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined)
    template = environment.from_string((_PAGE / "review.html").read_text(encoding="utf-8"))
    folder, lang = session.store.run.folder, session.words.lang
    return template.render(
        lang=lang,
        say=lambda key, **values: session.words.say(f"review.{key}", **values),
        title=folder.resolve().name,
        # What follows the command's name in those that the closing screen gives.
        run=quoted(folder) + (f" --lang {lang}" if lang != session.store.run.lang else ""),
        reviewers=session.store.labels().reviewers,
        longest_name=LONGEST_NAME,
        longest_note=LONGEST_NOTE,
        setup={
            "words": table(lang, "messages/review"),
            "labels": LABELS,
            "standings": STANDINGS,
        },
    )
