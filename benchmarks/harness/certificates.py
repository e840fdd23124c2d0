"""A certificate for the stub, made for one run and trusted only by the processes of that run."""

import ssl
from pathlib import Path

import trustme


def certify(address: str, trusted: Path) -> ssl.SSLContext:
    """Returns the server's context, and writes the file of authorities for its clients to trust.

    The file holds the system's authorities too, so that reading it costs what it costs a real host.
    """
    authority, server = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(address).configure_cert(server)
    system = ssl.get_default_verify_paths().cafile
    trusted.write_bytes(authority.cert_pem.bytes() + (Path(system).read_bytes() if system else b""))
    return server
