"""Complete the chain of a server that omits its intermediate certificate."""

import ssl
from typing import Any


def with_intermediate(der: bytes) -> ssl.SSLContext:
    """A context that builds chains through this certificate, but trusts only the system's roots.

    The certificate comes over plain HTTP, so it must never be an anchor. OpenSSL takes one for an
    anchor if it is its own issuer, or if partial chains are allowed. Raises SSLError or ValueError.
    """
    alone = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    alone.load_verify_locations(cadata=der)
    (certificate,) = alone.get_ca_certs()
    is_its_own_issuer = _letters(certificate["subject"]) == _letters(certificate["issuer"])
    if is_its_own_issuer or alone.cert_store_stats()["x509"] != 1:
        raise ValueError("not an intermediate certificate")
    context = ssl.create_default_context()
    context.verify_flags &= ~ssl.VERIFY_X509_PARTIAL_CHAIN
    context.load_verify_locations(cadata=der)
    return context


def _letters(name: Any) -> list[str]:
    """Equal for any two names that OpenSSL finds equal: it ignores case, spacing and some order."""
    values = "".join(value for part in name for _, value in part)
    return sorted(filter(str.isalnum, values.lower()))
