"""The programs that fastec may find itself in."""

import dataclasses
from ctypes import byref, c_void_p, string_at

from devices import Device
from harness import BUILD, STANDARD_HYBRID
from harness.libcrypto import KEYPAIR, PUBLIC_KEY, Library, c, errors, pointers
from people import key_type


@dataclasses.dataclass
class Host:
    queries: tuple = (None,)  # that its calls pass
    order: str = "default-first"
    allocator: bool = False  # allocator.c's, with a table for every key at once
    secure_heap: bool = False
    default: str = None  # "engine" or "method", which it installs at some step
    token: bool = False  # a provider that it loads itself
    private_context: bool = False

    def start(self, config, allocator):
        self.heap, self.libctx = allocator, None
        if self.secure_heap:
            assert c.CRYPTO_secure_malloc_init(1 << 18, 16)
        if self.private_context:
            self.libctx = pointers.OSSL_LIB_CTX_new()
            assert c.OSSL_LIB_CTX_load_config(self.libctx, str(config)) > 0, errors()
        if self.token:
            assert pointers.OSSL_PROVIDER_load(None, str(BUILD / "test/lib/support/mock_token.so"))
        self.device = Device()

    @property
    def mixes_providers(self):
        """Whether a key that one provider holds may be used by another."""
        return len(self.queries) > 1 or self.order == "fastec-first"

    def holds(self, key):
        """Whether the token has the key."""
        name = pointers.OSSL_PROVIDER_get0_name(pointers.EVP_PKEY_get0_provider(key))
        return b"token" in string_at(name)

    def exposed(self, people):
        """For each private key, whether it lies outside the secure heap."""
        return [any(self.heap.allocator_holds(x, len(x)) for x in each.secrets) for each in people]


HOSTS = {
    "plain": Host(),
    "8-byte allocator": Host(allocator=True),
    "secure heap": Host(allocator=True, secure_heap=True),
    "default engine": Host(default="engine"),
    "default method": Host(default="method"),
    "token": Host(queries=(None, "?provider=token"), token=True),
    "pinned queries": Host(queries=(None, "provider=default")),
    "preferred queries": Host(
        queries=(None, "?provider=default", "?provider=fastec", "provider!=legacy")
    ),
    "fastec first": Host(order="fastec-first"),
    "private context": Host(private_context=True),
}


class Judges:
    """The default provider in a library context of its own, for results that are random."""

    def __init__(self, kind, people):
        self.library = Library()
        public = [{n: x for n, x in each.values.items() if n != "priv"} for each in people]
        self.keys = [self.library.key(key_type(kind), PUBLIC_KEY, **values) for values in public]
        if kind == STANDARD_HYBRID:
            self.private_keys = [self.library.key(kind, **each.values) for each in people]

    def find_signer(self, signature, digests):
        for digest in digests:
            for index, key in enumerate(self.keys):
                if key.verify(signature, digest):
                    return index, digest
        return None

    def accept_pair(self, name, array):
        key, context = c_void_p(), self.library.context(name)
        c.EVP_PKEY_fromdata_init(context)
        c.EVP_PKEY_fromdata(context, byref(key), KEYPAIR, array)
        context = pointers.EVP_PKEY_CTX_new_from_pkey(self.library.ctx, key, None)
        verdict = context and c.EVP_PKEY_pairwise_check(context)
        c.EVP_PKEY_CTX_free(context)
        c.EVP_PKEY_free(key)
        errors()
        return verdict
