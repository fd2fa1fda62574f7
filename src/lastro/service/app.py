"""The page and the API as one application, behind their guards."""

import secrets
from collections.abc import Callable, Collection
from ipaddress import ip_address

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Router
from starlette.types import Receive, Scope, Send

from lastro._errors import InputError
from lastro.languages import message
from lastro.service.api import OPEN_PATHS, Api
from lastro.service.limits import HttpRefusal, as_input_error
from lastro.service.openapi import Problem
from lastro.service.page_routes import PageRoutes, language_of
from lastro.service.setup import ServiceSetup
from lastro.web.guards import Guarded, Hosts, has_bearer_token, is_from_the_page
from lastro.web.server import LOOPBACK, listen, run

_USUAL_PORT = 8765
_HEADERS_BY_STATUS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


def serve_until_stopped(
    setup: ServiceSetup,
    host: str,
    port: int | None,
    names: Collection[str],
    token: str,
    on_ready: Callable[[str, str | None, bool], object],
) -> None:
    """Serve the page and the API until Ctrl-C.

    `on_ready` gets the page's address, the token if it was made here, and whether only this machine
    can connect. A token that the user gave is never shown, so the page has its own.
    """
    if not (token.isascii() and token.isprintable()):
        raise InputError("serve.bad_token")
    key, api = secrets.token_hex(16), Api(setup)
    with listen(port, _USUAL_PORT, host) as listener, PageRoutes(setup) as page:
        bound, port = listener.getsockname()[:2]
        address = ip_address(bound)
        shown_host = f"[{bound}]" if address.version == 6 else bound
        if address.is_unspecified:
            shown_host = "[::1]" if address.version == 6 else LOOPBACK
        elif host not in (LOOPBACK, "localhost"):
            names = (*names, host, shown_host)
        hosts = Hosts(port, [name.lower() for name in names], not address.is_loopback)
        run(
            _application(api, page, hosts, token or key, key, setup.lang),
            listener,
            lambda: on_ready(
                f"http://{shown_host}:{port}/{key}/", None if token else key, address.is_loopback
            ),
            (api.stop, page.stop),
        )


def _application(
    api: Api, page: PageRoutes, hosts: Hosts, token: str, key: str, lang: str
) -> Guarded:
    router = Router([*api.routes(), Mount(f"/{key}", routes=page.routes())])

    def is_a_call(request: Request) -> bool:
        return bool(request.scope["path"].startswith(("/v1/", *OPEN_PATHS)))

    def problem(request: Request, status: int, error: InputError) -> Response:
        said = error.explain(lang if is_a_call(request) else language_of(request, lang))
        body = msgspec.json.encode(Problem(said, error.key.partition(".")[2]))
        return Response(body, status, _HEADERS_BY_STATUS.get(status), "application/json")

    def refusal(request: Request) -> Response | None:
        if not hosts.admit(request):
            return problem(request, 403, InputError("serve.wrong_host"))
        if is_from_the_page(request, key) or request.scope["path"] in OPEN_PATHS:
            return None
        if is_a_call(request):
            error = InputError("serve.wrong_token")
            return None if has_bearer_token(request, token) else problem(request, 401, error)
        return PlainTextResponse(message(language_of(request, lang), "serve.wrong_address"), 403)

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        """No exception reaches the server, which would log its text."""
        try:
            # In an application, the router raises its refusals and does not write them.
            return await router({**scope, "app": router}, receive, send)
        except ClientDisconnect:
            return None
        except HttpRefusal as refused:
            status, error = refused.status, refused.error
        except HTTPException as refused:
            status, error = refused.status_code, InputError("serve.no_such_call")
        except Exception as raised:
            status, error = 422 if isinstance(raised, InputError) else 500, as_input_error(raised)
        return await problem(Request(scope), status, error)(scope, receive, send)

    return Guarded(answer, refusal)
