"""Ways to get fastec other than this build folder. Each ends with the main job, done elsewhere.

They build a clone of the last commit, and install only under scratch folders.
"""

import os
import re
import subprocess
import tarfile

import pytest
from harness import OPENSSL, ROOT
from harness.cli import Cli


def shell(script, folder, **env):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("FASTEC_")}
    command = ["sh", "-ec", script]
    done = subprocess.run(command, cwd=folder, env={**clean, **env}, capture_output=True, text=True)
    assert done.returncode == 0, f"{script}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A clone in which the README's first command has run."""
    folder = tmp_path_factory.mktemp("clone")
    shell(f"git clone --quiet 'file://{ROOT}' .", folder)
    assert "stock OpenSSL: Verified OK" in shell("examples/quickstart", folder)
    return folder


def do_the_main_job(command, root, folder):
    """With the command at this path, and the module that came with it."""
    stock = Cli(folder, os.devnull)
    text = stock("config", program=command).text
    assert re.search(rf"^module = {re.escape(str(root))}/.*fastec\.so$", text, re.MULTILINE)
    (folder / "fastec.cnf").write_text(text.replace("module =", "trace = yes\nmodule ="))
    cli = Cli(folder, folder / "fastec.cnf")
    assert "all is well" in cli("check", program=command).text

    cli("genpkey -algorithm GLS254 -out a")
    cli("pkey -in a -pubout -out a.pub")
    assert cli("pkeyutl -derive -inkey a -peerkey a.pub").trace == ["derive GLS254 native"]
    stock("genpkey -algorithm EC -pkeyopt group:P-384 -out key")
    assert cli("dgst -sign key -out signature a").trace == ["sign ECDSA secp384r1 native"]
    stock("dgst -prverify key -signature signature a")


def modules_dir():
    return re.search(r'"(.*)"', shell(f"{OPENSSL} version -m", ROOT))[1]


def test_a_clone(clone, tmp_path):
    do_the_main_job(clone / "build" / "bin" / "fastec", clone, tmp_path)


def test_every_command_of_the_readme(clone, tmp_path):
    """sudo gets a stand-in, and DESTDIR a scratch folder. test/run is what runs this test."""
    readme = (clone / "README.md").read_text()
    script = "".join(re.findall(r"^```sh\n(.*?)^```", readme, re.MULTILINE | re.DOTALL))
    assert script.startswith("examples/quickstart") and "\ntest/run " in script
    script = 'sudo() { "$@"; }\n' + re.sub(r"^test/run .*", "", script, flags=re.MULTILINE)
    output = shell(script, clone, DESTDIR=str(tmp_path))
    assert "result: all is well" in output and "BEGIN PRIVATE KEY" in output
    assert (tmp_path / modules_dir().lstrip("/") / "fastec.so").exists()


def test_installing_under_a_prefix(clone, tmp_path):
    shell(f"cmake --install build --prefix '{tmp_path}/prefix'", clone)
    do_the_main_job(tmp_path / "prefix" / "bin" / "fastec", tmp_path / "prefix", tmp_path)


def test_the_debian_package(clone, tmp_path):
    shell(f"cpack --config build/CPackConfig.cmake -B '{tmp_path}'", clone)
    shell("dpkg-deb --raw-extract fastec_*.deb root", tmp_path)
    root = tmp_path / "root"
    depends = re.search(r"^Depends: (.*)", (root / "DEBIAN" / "control").read_text(), re.M)[1]
    names = {item.split()[0].removesuffix("t64") for item in depends.split(", ")}
    assert names == {"libc6", "libgmp10", "libssl3"}

    files = files_under(root)
    assert {name for name in files if not name.startswith("usr/")} <= {
        "DEBIAN/control",
        "DEBIAN/md5sums",
    }
    assert {f"{modules_dir()}/fastec.so".lstrip("/"), "usr/share/man/man1/fastec.1"} <= files
    do_the_main_job(root / "usr" / "bin" / "fastec", root, tmp_path)


def test_the_source_archive_holds_the_sources_and_no_build(clone, tmp_path):
    shell(f"git clean -fq; cpack --config build/CPackSourceConfig.cmake -B '{tmp_path}'", clone)
    with tarfile.open(next(tmp_path.glob("fastec-*.tar.gz"))) as archive:
        names = {member.name.split("/", 1)[1] for member in archive if member.isfile()}
    assert names == set(shell("git ls-files", clone).splitlines())


def test_the_static_library(clone, tmp_path):
    shell("cmake -B build -DFASTEC_STATIC=ON && cmake --build build", clone)
    shell(f"cmake --install build --prefix '{tmp_path}'", clone)
    library = next(tmp_path.rglob("libfastec.a"))
    symbols = shell(f"nm --extern-only --defined-only --format=just-symbols {library}", tmp_path)
    assert symbols.split() == ["fastec_provider_init"]

    example = "share/doc/fastec/examples/builtin.c"
    build = f"cc {example} -Iinclude -L{library.parent} -lfastec -lgmp -lcrypto"
    assert shell(f"{build} && ./a.out", tmp_path) == "signed by fastec\nverified by default\n"
