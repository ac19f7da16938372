"""Configs that released versions of `fastec config` wrote. Add to stored/, and change nothing."""

from pathlib import Path

import pytest
from harness import MODULE, release
from reports import offered, passes

SUITS_THIS_OPENSSL = "3.5" if release() >= (3, 5) else "3.0"
NAMES = [f"0.1.0-on-{SUITS_THIS_OPENSSL}", f"0.2.0-on-{SUITS_THIS_OPENSSL}", "0.2.0-drop-in"]
SIGNED = "signing: P-384 by fastec\n"


@pytest.fixture(params=NAMES)
def old(request, save, debian):
    text = (Path(__file__).parent / "stored" / f"{request.param}.cnf").read_text()
    save("old.cnf", text.replace("@MODULE@", str(MODULE)).replace("@BASE@", str(debian)))
    return request.param


def test_it_still_loads(fastec, old):
    result = passes(fastec("check old.cnf"))
    assert SIGNED in result.text and ("GLS254" in offered(result)) == ("drop-in" not in old)


def test_as_a_base_it_keeps_its_groups_and_loses_the_second_clause(fastec, save, old):
    result = fastec("config --base old.cnf")
    assert ("--insist keeps it" in result.err) == old.startswith("0.2.0")
    save("new.cnf", result.text)
    checked = passes(fastec("check new.cnf"))
    assert SIGNED in checked.text and "tpm2" not in checked.text
    assert offered(checked) == offered(fastec("check old.cnf"))
