#!/bin/sh
# curl with fastec. It offers GLS254 first, and falls back to the standard groups.
#
#   OPENSSL_CONF=/path/to/fastec.cnf examples/curl.sh --cacert server.crt https://127.0.0.1:8443/
#
# To be post-quantum, put GLS254MLKEM768:X25519MLKEM768 in front.
exec curl --silent --show-error --curves GLS254:X25519:P-256:P-384 "$@"
