"""No config keeps the command busy for long. A limit on CPU time ends one that would."""

import pytest
from harness import COMMAND, config_text
from reports import first_problem, passes


@pytest.fixture
def limited(stock_cli):
    return lambda arguments: stock_cli.attempt(f"--cpu=20 {COMMAND} {arguments}", program="prlimit")


@pytest.mark.parametrize("command", ["check", "speed", "config --base", "run --base"])
@pytest.mark.parametrize(
    "files",
    [
        {"a": ".include a\n" * 2},
        {"a": ".include b\n" * 9, "b": ".include a\n" + ".include absent\n" * 20},
    ],
    ids=["twice", "through another"],
)
@pytest.mark.slow
def test_a_loop_of_includes(limited, save, command, files):
    for name, text in files.items():
        save(name, text)
    result = limited(f"{command} a {'true' if 'run' in command else ''}")
    assert result.code != 0 and "includes itself" in result.text + result.err


@pytest.mark.parametrize(
    "lines",
    [
        "[init]\nproviders = providers\n",
        "[init]\nalg_section = algorithms\n",
        "[default]\nopenssl_conf = init\n",
        "[algorithms]\ndefault_properties = ?provider=fastec\n",
    ],
)
def test_many_repeated_lines(limited, save, lines):
    save("long.cnf", config_text() + lines * 20000)
    assert "only the first and last 16 were searched" in passes(limited("check long.cnf")).text


def test_a_setting_under_many_repeated_lines_is_found(limited, save):
    fips = config_text().replace("?provider=fastec", "fips=yes")
    save("long.cnf", f"{fips}[algorithms]\n" + "default_properties = ?provider=fastec\n" * 20000)
    line = fips.count("\n") + 2
    assert f"line {line} undoes FIPS" in first_problem(limited("check long.cnf"))[0]
