"""Python with fastec.

    OPENSSL_CONF=/path/to/fastec.cnf python3 fetch.py server.crt https://127.0.0.1:8443/

The ssl module cannot name a provider's groups, so they come from the Groups line that
`fastec config --groups GLS254` writes. OpenSSL reads the variable once, so set it before Python
starts.
"""

import ssl
import sys
import urllib.request


def main(authority: str, url: str) -> None:
    context = ssl.create_default_context(cafile=authority)
    with urllib.request.urlopen(url, context=context) as response:
        sys.stdout.buffer.write(response.read())


if __name__ == "__main__":
    main(*sys.argv[1:])
