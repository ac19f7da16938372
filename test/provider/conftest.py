import pytest

ISSUE = "-CA ca.crt -CAkey ca.key -extfile ca.cnf -extensions leaf"

CA_CONFIG = """
[ca]
default_ca = authority
[authority]
database = index
serial = serial
new_certs_dir = .
default_md = default
default_days = 1
policy = policy
[policy]
commonName = supplied
[leaf]
basicConstraints = CA:false
"""


@pytest.fixture
def authority(tmp_path):
    """Makes ca.key, ca.crt and leaf.key, and two certificates for the leaf: by-x509 and by-ca."""

    def make(cli, algorithm):
        for name, text in [("ca.cnf", CA_CONFIG), ("index", ""), ("serial", "01\n")]:
            (tmp_path / name).write_text(text)
        cli.self_signed("ca", algorithm)
        cli.self_signed("leaf", algorithm)
        return [
            cli("req -new -key leaf.key -subj /CN=leaf -out leaf.csr"),
            cli(f"x509 -req -in leaf.csr {ISSUE} -set_serial 9 -out by-x509.crt"),
            cli(
                "ca -config ca.cnf -batch -cert ca.crt -keyfile ca.key -in leaf.csr -out by-ca.crt"
            ),
        ]

    return make
