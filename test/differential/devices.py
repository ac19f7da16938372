"""Methods for EC_KEY and DSA such as a secure element has. They count their calls."""

import ctypes
from ctypes import byref, c_void_p

from harness.libcrypto import c, pointers

PLACEHOLDER = 7  # stands in a key where the private half would be


class Device:
    def __init__(self):
        self.calls, self.hidden, self.callbacks = [], {}, []
        ec = pointers.EC_KEY_METHOD_new(pointers.EC_KEY_OpenSSL())
        sign, setup, sign_sig, verify, verify_sig, derive = (c_void_p() for _ in range(6))
        c.EC_KEY_METHOD_get_sign(ec, byref(sign), byref(setup), byref(sign_sig))
        c.EC_KEY_METHOD_get_verify(ec, byref(verify), byref(verify_sig))
        c.EC_KEY_METHOD_get_compute_key(ec, byref(derive))
        c.EC_KEY_METHOD_set_sign(ec, self._wrap("sign", sign.value, 8), setup, sign_sig)
        c.EC_KEY_METHOD_set_verify(ec, self._wrap("verify", verify.value, 6), verify_sig)
        c.EC_KEY_METHOD_set_compute_key(ec, self._wrap("derive", derive.value, 4))
        dsa = pointers.DSA_meth_dup(pointers.DSA_OpenSSL())
        c.DSA_meth_set_sign(dsa, self._wrap("sign", pointers.DSA_meth_get_sign(dsa), 3))
        c.DSA_meth_set_verify(dsa, self._wrap("verify", pointers.DSA_meth_get_verify(dsa), 4))
        self.methods = {"EC_KEY": ec, "DSA": dsa}

    def _wrap(self, name, builtin, count):
        """The key is the last argument. For a hidden one, the real key takes its place."""
        prototype = ctypes.CFUNCTYPE(c_void_p, *[c_void_p] * count)

        def call(*arguments):
            *rest, key = arguments
            if key not in self.hidden:
                self.calls.append(name)
            return prototype(builtin)(*rest, self.hidden.get(key, key))

        self.callbacks.append(prototype(call))
        return self.callbacks[-1]

    def hide(self, name, real, public=True):
        """A key with this device's method, and a placeholder for its private half."""
        get = lambda what: getattr(pointers, f"{name}_get0_{what}")(real)  # noqa: E731
        halves = ("public_key", "private_key") if name == "EC_KEY" else ("pub_key", "priv_key")
        if not all(map(get, halves)):
            return None
        placeholder = pointers.BN_new()
        c.BN_set_word(placeholder, PLACEHOLDER)
        if name == "EC_KEY":
            key = pointers.EC_KEY_dup(real) if public else pointers.EC_KEY_new()
            c.EC_KEY_set_group(key, get("group"))
            c.EC_KEY_set_private_key(key, placeholder)
        else:
            key = pointers.DSAparams_dup(real)
            c.DSA_set0_key(key, pointers.BN_dup(get("pub_key")) if public else None, placeholder)
        getattr(c, f"{name}_set_method")(key, self.methods[name])
        self.hidden[key] = real
        return key

    def become_default_method(self):
        c.EC_KEY_set_default_method(self.methods["EC_KEY"])
        c.DSA_set_default_method(self.methods["DSA"])

    def become_default_engine(self):
        engine = pointers.ENGINE_new()
        assert c.ENGINE_set_EC(engine, self.methods["EC_KEY"])
        assert c.ENGINE_set_DSA(engine, self.methods["DSA"])
        assert c.ENGINE_set_default_EC(engine) and c.ENGINE_set_default_DSA(engine)
