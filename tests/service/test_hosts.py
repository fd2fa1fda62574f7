import pytest
from starlette.requests import Request

from lastro.web.guards import Hosts


@pytest.mark.parametrize(
    ("host", "on_loopback", "for_other_machines"),
    [
        ("127.0.0.1:8765", True, True),
        ("LOCALHOST:8765", True, True),
        ("[::1]:8765", True, True),
        ("localhost:9000", False, True),
        ("192.0.2.1:9000", False, True),
        ("[2001:db8::1]", False, True),
        ("lastro.test:443", True, True),
        ("site.example:8765", False, False),
        ("192.0.2.1.site.example", False, False),
        ("", False, False),
    ],
)
def test_the_names_that_a_server_answers_to(host, on_loopback, for_other_machines):
    request = Request({"type": "http", "headers": [(b"host", host.encode())]})
    admitted = [Hosts(8765, ["lastro.test"], public).admit(request) for public in (False, True)]
    assert admitted == [on_loopback, for_other_machines]
