"""What a connection to an upstream trusts."""

import ssl
from pathlib import Path

from evalgap.records import InputError


def trusting(ca_file: Path | None) -> ssl.SSLContext:
    """The system's roots, and those in the file."""
    context = ssl.create_default_context()
    context.set_alpn_protocols(["http/1.1"])
    try:
        if ca_file:
            context.load_verify_locations(ca_file)
    except ssl.SSLError:
        raise InputError(f"the CA file {ca_file} holds no certificate in PEM format") from None
    except OSError as error:
        raise InputError(f"the CA file {ca_file} cannot be read: {error.strerror}") from None
    return context
