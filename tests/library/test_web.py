"""How pages are asked for, against a mirror on loopback."""

import gzip
import ssl
import threading
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import given
from hypothesis import strategies as st

from lastro._home import library_path
from lastro.corpus.index import Index
from lastro.library import fetch, web
from lastro.library.robots import read_robots
from tests.publishers import ADDRESSES, CTN, PLANALTO, Publishers, statute_page

ROBOTS = "https://www.planalto.gov.br/robots.txt"


def one(name="CTN", **options):
    (outcome,) = fetch([name], **options)
    return outcome


def answers(server, url=CTN):
    return [status for asked, _, status in server.requests if asked == url]


@pytest.fixture
def limit(monkeypatch):
    return lambda **limits: monkeypatch.setattr(web, "LIMITS", web.DownloadLimits(**limits))


def test_it_says_who_is_asking_and_asks_only_for_changes(publishers):
    assert [one().status, one().status] == ["fetched", "unchanged"]
    assert answers(publishers) == [200, 304]
    assert all("Lastro/" in headers["User-Agent"] for _, headers, _ in publishers.requests)


def test_a_cut_transfer_is_resumed_in_this_fetch_or_the_next(publishers):
    publishers.cuts[CTN] = [10, 20, 30, 40]
    assert "cut short" in one().message and not library_path().exists()
    assert one().status == "fetched"
    ranges = [headers["Range"] for url, headers, _ in publishers.requests if url == CTN]
    assert ranges == [None, "bytes=10-", "bytes=30-", "bytes=60-", "bytes=100-"]


def test_a_page_that_changed_since_the_cut_is_not_spliced(publishers):
    publishers.cuts[CTN] = [150, 0, 0]
    one()
    publishers.pages[CTN] = statute_page("CTN", ["O farol foi apagado."])
    assert (one().status, answers(publishers)[-1]) == ("fetched", 200)
    (article,) = Index(library_path()).articles("Lei 5172")
    assert article.text == "Art. 1º O farol foi apagado."


def test_a_range_that_was_not_asked_for_is_dropped(publishers):
    page = publishers.pages[CTN]
    publishers.pages[CTN] = lambda h: h.answer(206, page[5:], {"Content-Range": "bytes 5-9/10"})
    assert "cut short" in one().message


@pytest.mark.parametrize("kind", ["declared", "undeclared", "compressed"])
def test_a_page_over_the_limit_is_refused(publishers, limit, kind):
    limit(largest=1_000_000)
    large = b" " * 1_000_001
    content, headers = {
        "declared": (b" ", {"Content-Length": len(large)}),
        "undeclared": (large, {}),
        "compressed": (gzip.compress(large), {"Content-Encoding": "gzip"}),
    }[kind]
    publishers.pages[CTN] = lambda handler: handler.answer(200, content, headers)
    assert "larger than 1 MB" in one().message
    assert not list(library_path().parent.glob("downloads/*"))


def test_a_silent_host_is_given_up_and_asked_for_nothing_more(publishers, limit):
    limit(silence=0.2, tries=1)
    asked, over = [], threading.Event()
    publishers.before_sending = lambda url: asked.append(url) or over.wait()
    outcomes = fetch(["CTN", "CDC"])
    over.set()
    assert ["too long" in own.message for own in outcomes] == [True, True] and len(asked) == 1


def test_a_transfer_that_never_ends_is_stopped(publishers, limit):
    limit(transfer=-1, tries=1)
    assert "too long" in one().message


def test_a_host_that_asks_for_fewer_requests_gets_none(publishers):
    publishers.pages[CTN] = 429
    assert ["HTTP 429" in own.message for own in fetch(["CTN", "CDC"])] == [True, True]
    assert publishers.asked() == [CTN]


def test_no_message_holds_the_password_of_a_mirror(publishers, monkeypatch):
    monkeypatch.setenv("LASTRO_MIRROR", publishers.url.replace("://", "://me:hunter2@"))
    publishers.pages[CTN] = lambda handler: None
    assert "hunter2" not in one().message


@pytest.mark.parametrize(
    ("robots", "told"),
    [
        (b"User-agent: *\nDisallow: /ccivil_03/", "robots.txt"),
        (b"User-agent: *\nAllow: /\n\nUser-agent: lastro\nDisallow: /*.htm$", "robots.txt"),
        (b"User-agent: *\nCrawl-delay: 86400", "wait 86400 seconds"),
        (503, "HTTP 503"),
    ],
)
def test_robots_txt_is_obeyed(publishers, robots, told):
    publishers.pages[ROBOTS] = robots
    assert told in one().message and not publishers.asked()


def test_the_delay_of_robots_txt_is_kept_between_requests(publishers):
    class Unhurried(threading.Event):
        def wait(self, timeout=None):
            waits.append(timeout)
            return False

    waits = []
    publishers.pages[ROBOTS] = b"User-agent: *\nCrawl-delay: 100"
    fetch(["CTN", "CDC", "stj-temas"], cancel=Unhurried())
    assert [round(seconds, -2) for seconds in waits if seconds] == [100, 100]


@pytest.mark.parametrize(
    ("rules", "path", "is_allowed"),
    [
        ("Disallow: /api/", "/dataset/api/", True),
        ("Disallow:", "/a", True),
        ("Disallow: /\nAllow: /leis", "/leis/1", True),
        ("Allow: /\nDisallow: /leis # a comment", "/leis/1", False),
        ("Disallow: /*?q=", "/select?q=1", False),
        ("Disallow: /a?", "/ab", True),
        ("Disallow: /*.csv$", "/a.csv?b", True),
        ("Disallow: /s%C3%BAmulas", "/súmulas", False),
        ("Disallow: /a\nUser-agent: other\nDisallow: /b", "/b", True),
        ("User-agent: other\nDisallow: /b", "/b", False),
        ("Disallow: /\nUser-agent: Lastro\nDisallow:", "/b", True),
    ],
)
def test_rules_are_read_by_the_standard(rules, path, is_allowed):
    assert read_robots(f"User-agent: *\n{rules}", "Lastro").allows(path) == is_allowed


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Allow", "Crawl-delay", "User-agent"]),
            st.text("/*$[?%#.19e-²\n", max_size=6),
        )
    )
)
def test_no_robots_txt_forbids_without_a_disallow(lines):
    robots = read_robots("\n".join(f"{a}: {b}" for a, b in [("User-agent", "*"), *lines]), "Lastro")
    assert robots.allows("/a") and robots.delay >= 0


@pytest.mark.parametrize(
    ("location", "told"),
    [
        ("/ccivil_03/moved.htm", "Fetched"),
        ("/private/moved.htm", "robots.txt"),
        (f"{PLANALTO}moved.htm".replace("https", "http"), "does not follow"),
        ("https://elsewhere.invalid/moved.htm", "does not follow"),
        (CTN, "does not follow"),
    ],
)
def test_a_redirect_is_followed_only_to_an_official_page_that_may_be_read(
    publishers, location, told
):
    publishers.pages[ROBOTS] = b"User-agent: *\nDisallow: /private"
    publishers.pages[f"{PLANALTO}moved.htm"] = publishers.pages[CTN]
    publishers.pages[CTN] = lambda handler: handler.answer(302, b"", {"Location": location})
    assert told in one().message
    assert set(publishers.asked()) <= {CTN, f"{PLANALTO}moved.htm"}


def certified(name, issuer=None, issuer_name=None):
    """A certificate and its key. With no issuer, it signs itself."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    signer = issuer[1] if issuer else key
    signed_by = x509.Name.from_rfc4514_string(f"CN={issuer_name or name}")
    is_authority = name != "server"
    usage = x509.KeyUsage(True, *[False] * 4, is_authority, is_authority, False, False)
    builder = (
        x509.CertificateBuilder(issuer[0].subject if issuer else signed_by, subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(1))
        .not_valid_after(now + timedelta(1))
        .add_extension(x509.BasicConstraints(is_authority, None), True)
        .add_extension(usage, True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False)
        .add_extension(
            x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), False
        )
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
    )
    return builder.sign(signer, hashes.SHA256()), key


@pytest.mark.parametrize(
    ("issuer", "name", "told"),
    [
        ("genuine", "stf-temas", "Fetched"),
        ("genuine", "CTN", "could not be verified"),
        ("of another root", "stf-temas", "could not be verified"),
        ("its own issuer", "stf-temas", "could not be verified"),
        ("its own issuer, in capitals", "stf-temas", "could not be verified"),
    ],
)
def test_a_missing_intermediate_is_supplied_but_never_trusted(
    publishers, monkeypatch, tmp_path, issuer, name, told
):
    root, encoding = certified("root"), serialization.Encoding
    middle = {
        "genuine": certified("middle", root),
        "of another root": certified("middle", certified("root")),
        "its own issuer": certified("middle"),
        "its own issuer, in capitals": certified("middle", issuer_name="MIDDLE"),
    }[issuer]
    leaf, key = certified("server", middle)
    private = key.private_bytes(
        encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (tmp_path / "server.pem").write_bytes(private + leaf.public_bytes(encoding.PEM))
    (tmp_path / "root.pem").write_bytes(root[0].public_bytes(encoding.PEM))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "server.pem")
    publishers.pages["https://issuer.invalid/middle.crt"] = middle[0].public_bytes(encoding.DER)
    monkeypatch.setitem(
        ADDRESSES["intermediates"], "portal.stf.jus.br", "http://issuer.invalid/middle.crt"
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "root.pem"))
    with Publishers(tls) as secure:
        mirror = {"https": secure.url, "http": publishers.url}
        monkeypatch.setattr(
            web, "_mirrored", lambda _, url: f"{mirror[url.scheme]}/{url.host}{url.path}"
        )
        message = one(name).message
        secure.shutdown()
    assert told in message
