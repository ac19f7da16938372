"""The objects of one sequence, and a record of every call on them."""

import ctypes
import dataclasses
from ctypes import POINTER, byref, c_size_t, cast, create_string_buffer, string_at

from harness import STANDARD_HYBRID
from harness.libcrypto import FILL, INTEGER, OCTETS, UNSIGNED, UTF8, Param, c, pointers
from people import key_type

SYSTEM_ERROR, REASON_MASK = 1 << 31, (1 << 18) - 1
UNANSWERED = c_size_t(-1).value


@dataclasses.dataclass(frozen=True)
class Error:
    library: int
    reason: int
    text: str = dataclasses.field(compare=False)


def first_error():
    """Empties the queue."""
    code = pointers.ERR_peek_error()
    if code is None:
        return None
    c.ERR_peek_error_data(byref(text := ctypes.c_char_p()), None)
    reason = (
        ("system", code - SYSTEM_ERROR) if code & SYSTEM_ERROR else (code >> 23, code & REASON_MASK)
    )
    error = Error(*reason, (text.value or b"").decode(errors="replace"))
    c.ERR_clear_error()
    return error


def entries(array):
    """The parameters of an OSSL_PARAM array, given its address."""
    for param in cast(array, POINTER(Param)) if array else ():
        if param.key is None:
            return
        yield param


def contents(array):
    return sorted({(x.key, x.type, string_at(x.data, x.size)) for x in entries(array)})


@dataclasses.dataclass
class Slot:
    """An EVP_PKEY_CTX or an EVP_MD_CTX, and what it was last asked to do."""

    pointer: int = None
    operation: str = None
    digest: str = None
    fed: bytes = b""
    changes: int = 0  # the session's, when the operation began


class Session:
    """`record` is what the current step did. Both sides must agree on it, and fastec's `costs`
    must be no higher than stock's."""

    def __init__(self, host, kind, people, judges):
        self.host, self.libctx = host, host.libctx
        self.kind, self.type = kind, key_type(kind)
        self.people, self.judges = people, judges
        self.keys, self.contexts, self.hashes = [None] * 4, [Slot(), Slot()], [Slot(), Slot()]
        self.record, self.costs, self.facts = [], [], set()
        self.room = 2500 if kind == STANDARD_HYBRID else 600  # for any output
        self.changes = 0  # made to any key

    def call(self, name, *arguments):
        result = getattr(c, name)(*arguments)
        self.record.append((name, result, first_error()))
        return result

    def new(self, name, *arguments):
        """For a function that returns a pointer."""
        pointer = getattr(pointers, name)(*arguments)
        self.record.append((name, pointer is not None, first_error()))
        return pointer

    def note(self, what, value):
        self.record.append((what, value, None))

    def note_provider(self, provider):
        name = provider and string_at(pointers.OSSL_PROVIDER_get0_name(provider)).decode()
        self.note("provider", "default" if name == "fastec" else name)

    def keep(self, draw, key):
        if key:
            self.note_provider(pointers.EVP_PKEY_get0_provider(key))
        if key and self.call("EVP_PKEY_is_a", key, self.type):
            index = draw.randrange(len(self.keys))
            c.EVP_PKEY_free(self.keys[index])
            self.keys[index] = key

    def resume(self, slot):
        if slot.changes != self.changes:
            self.facts.add("resumed after a change")

    def query(self, draw):
        return draw.choice(self.host.queries)

    def output(self, draw, name, before, after=()):
        """Calls name(*before, buffer, &length, *after), mostly with the room that it asks for.
        Returns the bytes, or None."""
        length = c_size_t(self.room)
        if draw.random() < 0.5:
            if self.call(name, *before, None, byref(length), *after) <= 0:
                return None
            self.note("room", length.value)
        if draw.random() < 0.1:
            length.value = draw.choice([0, 1, 20, max(length.value, 1) - 1])
        room = length.value = min(length.value, self.room)
        buffer = create_string_buffer(FILL * (room + self.room))
        if self.call(name, *before, buffer, byref(length), *after) <= 0:
            return None
        self.note("overrun", set(buffer.raw[room:-1]) != set(FILL))
        return buffer.raw[: length.value]

    def ask(self, draw, getter, owner, names):
        """Gets a few of these parameters, now and then with a wrong type or too little room."""
        chosen = draw.sample(sorted(names), draw.choice([1, 1, 1, 2]))
        request, buffers = (Param * (len(chosen) + 1))(), []
        for param, name in zip(request, chosen):
            kind, size = names[name], 4 if names[name] == INTEGER else self.room
            if draw.random() < 0.15:
                kind = draw.choice([kind, kind, INTEGER, UNSIGNED, UTF8, OCTETS])
                size = draw.choice([0, 2, 8, 160])
            buffers.append(create_string_buffer(FILL * (self.room + 40)))
            param.key, param.type, param.size = name.encode(), kind, size
            param.data, param.returned = size and ctypes.addressof(buffers[-1]), UNANSWERED
            self.facts.add(name)
        if self.call(getter, owner, request) > 0:
            for param, buffer in zip(request, buffers):
                self.note(param.key.decode(), (param.returned, buffer.raw.rstrip(b"\0" + FILL)))

    def note_list(self, name, *arguments):
        """For a function that describes parameters."""
        found = entries(self.new(name, *arguments))
        self.note("parameters", sorted({(param.key.decode(), param.type) for param in found}))
