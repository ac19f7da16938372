"""Fixtures for testing the module beside stock OpenSSL. Each test works in a folder of its own."""

import itertools

import pytest

pytest.register_assert_rewrite("harness", "laws")

from harness import ORDERS, RANKING, config_text  # noqa: E402
from harness.cli import Cli  # noqa: E402
from harness.libcrypto import Library, errors  # noqa: E402
from servers import traced  # noqa: E402


def pytest_terminal_summary(terminalreporter):
    for backend in RANKING.backends:
        if (
            backend.families
            and not backend.emulated
            and (lacking := backend.needs - RANKING.features)
        ):
            terminalreporter.line(
                f"This CPU lacks {', '.join(sorted(lacking))}, so the module's tests did not run"
                f" {backend.name}. The stage `default` tests its core, emulated or under QEMU."
            )


@pytest.fixture
def config(tmp_path):
    """Writes a config from the arguments of config_text(), and returns its path."""
    numbers = itertools.count()

    def write(*args, **options):
        path = tmp_path / f"fastec{next(numbers)}.cnf"
        path.write_text(config_text(*args, **options))
        return path

    return write


@pytest.fixture(params=ORDERS)
def order(request):
    return request.param


@pytest.fixture
def cli(tmp_path, config):
    """The `openssl` command with fastec preferred."""
    return Cli(tmp_path, config())


@pytest.fixture
def stock_cli(tmp_path):
    (tmp_path / "stock.cnf").write_text("")
    return Cli(tmp_path, tmp_path / "stock.cnf")


@pytest.fixture
def library(config):
    """Makes library contexts from the arguments of config_text()."""
    made = []

    def make(*args, **options):
        made.append(Library(config(*args, **options)))
        return made[-1]

    errors()
    yield make
    for each in made:
        each.close()


@pytest.fixture
def ours(library):
    """A library context with fastec preferred."""
    return library()


@pytest.fixture
def stock():
    """A library context without fastec."""
    context = Library()
    yield context
    context.close()


@pytest.fixture
def trace(capfd):
    """Returns the lines that this process has traced since the last call."""
    return lambda: traced(capfd.readouterr().err, with_kdf=True)
