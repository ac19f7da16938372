"""Runs the C programs that load the module (see test/lib/support/)."""

import os
import subprocess

from harness import DROP_INS

ALL_NATIVE = f"accelerate = {','.join(DROP_INS)}\n"

# Unlike Python and `openssl`, these programs free all that they allocate, and their exit status
# is always checked, so a sanitizer need not abort.
ENVIRONMENT = {"OPENSSL_CONF": os.devnull, "ASAN_OPTIONS": "detect_leaks=1", "UBSAN_OPTIONS": ""}


def run(*command, code=0, **options):
    done = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        text=True,
        errors="replace",
        env={**os.environ, **ENVIRONMENT},
        **options,
    )
    report = [line for line in done.stderr.splitlines() if not line.startswith("fastec: ")]
    assert done.returncode == code, "\n".join(report[:40] + report[40:][-80:])
    return done
