"""A model's server: its address, its credentials, and where those may go."""

import logging
import re
from base64 import b64encode
from collections.abc import Iterable
from ipaddress import IPv6Address, ip_address
from traceback import format_exception
from typing import Any
from urllib.parse import quote, quote_plus, unquote, unquote_plus, urlsplit

from lastro._errors import InputError

# A server of one's own wants no key, though the SDKs do.
_NO_KEY = "none"
# Where the SDKs put a key, with any that they find in the environment themselves.
_KEY_HEADERS = ("authorization", "x-api-key", "api-key")
# A shorter secret, such as the key "local", is also a word or a part of one.
_SHORTEST_UNMISTAKABLE = 16
_HTTP_LOGGERS = ("httpx", "httpcore", "openai", "anthropic")


def is_loopback(host: str) -> bool:
    """Whether a host is this machine by its very name. What a name resolves to may change."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
    return (mapped or address).is_loopback


class Server:
    """A model's server and its credentials.

    `address` is the URL without its credentials, and the only part to show or store.
    """

    def __init__(self, url: str, key: str) -> None:
        try:
            parts = urlsplit(url.strip())
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
            valid = valid and url.strip().isprintable()
        except ValueError:
            valid = False
        # An unescaped / ? or # in a password leaves its start where the host should be.
        if not valid or re.search(r"(?<!/)@", f"{parts.path or parts.query}{parts.fragment}"):
            raise InputError("models.bad_url")
        userinfo, _, host = parts.netloc.rpartition("@")
        self.address = f"{parts.scheme}://{host}{parts.path.rstrip('/')}"
        self._query = quote(parts.query, safe="%&=+/:;,@$!*'()?")
        user, _, password = userinfo.partition(":")
        self._login = (unquote(user), unquote(password)) if userinfo else None
        self._direct = parts.scheme == "http" and is_loopback(parts.hostname or "")
        self._exposed = parts.scheme == "http" and not self._direct
        if self._exposed and (userinfo or parts.query):
            raise InputError("models.exposed_url", server=self.address)
        self.withholds_key = self._exposed and bool(key)
        self.key = key if key and not self._exposed else _NO_KEY
        basic = b64encode(":".join(self._login or ()).encode()).decode()
        values = (pair.partition("=")[2] or pair for pair in parts.query.split("&"))
        self._secrets = _spellings([key, user, password, basic, *values])

    def http_client(self, sdk: Any, **settings: Any) -> Any:
        """An SDK's HTTP client, which adds the URL's credentials and talks to no other server."""
        if self._direct:  # A proxy would read all that it passes on.
            settings |= {"trust_env": False, "mounts": {"http://": None}}
        client: Any = sdk.DefaultHttpxClient(
            base_url=self.address,
            auth=self._login,
            event_hooks={"request": [lambda request: self._prepare(request, client.base_url)]},
            **settings,
        )
        if self._query:  # The libraries log each URL whole.
            _LOG_FILTER.hide(self._secrets)
        return client

    def without_secrets(self, text: str) -> str:
        """Return a server's complaint, which may repeat what it was sent, less every secret."""
        return _redacted(text, self._secrets)

    def without_long_secrets(self, text: str) -> str:
        """Return a model's reply with long secrets hidden. A short one may be an ordinary word."""
        return _redacted(text, [s for s in self._secrets if len(s) >= _SHORTEST_UNMISTAKABLE])

    def _prepare(self, request: Any, base: Any) -> None:
        """Runs before each request, a redirected one too."""
        url = request.url
        if (url.scheme, url.host, url.port) != (base.scheme, base.host, base.port):
            target = self.without_secrets(f"{url.scheme}://{url.netloc.decode()}")
            raise InputError("models.redirected", server=self.address, target=target)
        if self._exposed:
            for header in _KEY_HEADERS:
                if header in request.headers:
                    request.headers[header] = f"Bearer {_NO_KEY}"
        if self._query and not url.query:
            request.url = url.copy_with(query=self._query.encode())


def _spellings(secrets: Iterable[str]) -> frozenset[str]:
    """Each secret as it was typed, decoded, and escaped for a URL or a quoted string."""
    plain = {own for secret in secrets for own in (secret, unquote(secret), unquote_plus(secret))}
    forms = (
        (own, quote(own), quote(own, safe=""), quote_plus(own), repr(own)[1:-1]) for own in plain
    )
    return frozenset(form for own in forms for form in own if form.strip())


def _redacted(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        # Of the query `v=1`, the 1 stays in "401".
        edge = r"(?<!\w){}(?!\w)" if len(secret) < _SHORTEST_UNMISTAKABLE // 2 else "{}"
        text = re.sub(edge.format(re.escape(secret)), "…", text)
    return text


class _LogFilter(logging.Filter):
    """Takes secrets out of what the SDKs and their HTTP libraries log."""

    _secrets: frozenset[str] = frozenset()

    def hide(self, secrets: frozenset[str]) -> None:
        self._secrets |= secrets
        # A logger's filter does not see its children's records.
        for name in list(logging.root.manager.loggerDict):
            if name.startswith(_HTTP_LOGGERS):
                logging.getLogger(name).addFilter(self)

    def filter(self, record: logging.LogRecord) -> bool:
        told = [record.getMessage()]
        if record.exc_info:
            told.append("".join(format_exception(*record.exc_info)))
        record.msg = _redacted("\n".join(told), self._secrets)
        record.args, record.exc_info = (), None
        return True


_LOG_FILTER = _LogFilter()
