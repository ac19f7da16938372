"""What one side of a comparison does: seeded sequences of steps, each in a process of its own."""

import functools
import os
import pickle
import random
import sys
import traceback

import hybrid_steps
import kdf_steps
import key_steps
import operation_steps as ops
from dispatch import Watch, entries
from harness import KDF, STANDARD_HYBRID
from harness.libcrypto import KEYPAIR, PARAMETERS, PUBLIC_KEY, c, pointers
from host import HOSTS, Judges
from people import MESSAGE, key_type
from session import Session

LENGTH = 60
TOUR = "tour"  # the seed of the sequence that leaves nothing to chance
WITHOUT_FILES = {KDF: kdf_steps, STANDARD_HYBRID: hybrid_steps}


def start(s, draw):
    """Every sequence starts with keys from files, if its kind has any."""
    if s.kind in WITHOUT_FILES:
        WITHOUT_FILES[s.kind].start(s, draw)
        return
    for index in range(len(s.keys)):
        data = s.people[index % len(s.people)].files["pkcs8"]
        s.keys[index] = key_steps.read_pem(s, "pkcs8", data, s.query(draw))


def install_default(s, draw):
    getattr(s.host.device, f"become_default_{s.host.default}")()
    if draw.random() < 0.5:
        start(s, draw)


def measure_secure_heap(s, draw):
    """What a key from a file takes once it has been used."""
    before = c.CRYPTO_secure_used()
    files = draw.choice(s.people).files
    structure = draw.choice(["pkcs8", "sec1"]) if s.type == "EC" else "pkcs8"
    key, md = key_steps.read_pem(s, structure, files[structure], None), pointers.EVP_MD_CTX_new()
    if s.call("EVP_DigestSignInit_ex", md, None, None, s.libctx, None, key, None) > 0:
        s.output(draw, "EVP_DigestSign", [md], (MESSAGE, len(MESSAGE)))
    c.EVP_MD_CTX_free(md)
    s.costs.append(c.CRYPTO_secure_used() - before)
    c.EVP_PKEY_free(key)


def _with(step, *arguments, **choices):
    return functools.update_wrapper(lambda s, draw: step(s, draw, *arguments, **choices), step)


def _on_first_context(step, **choices):
    return functools.update_wrapper(lambda s, draw: step(s, draw, s.contexts[0], **choices), step)


def tour(kind, person):
    """Every format and every operation, with keys that are whole."""
    for form in key_steps.FORMATS:
        for selection in (KEYPAIR, PUBLIC_KEY, PARAMETERS):
            yield _with(key_steps.encode, form, selection)
        yield _with(key_steps.encode, form, KEYPAIR, "AES-128-CBC")
    yield key_steps.list_encoders
    for structure in person.files:
        yield _with(key_steps.decode_to_parameters, structure)
    for choice in ops.operations(key_type(kind)):
        for step in (ops.list_context_params, ops.get_context_params, ops.set_context_params):
            yield _with(ops.begin, choice)
            yield _on_first_context(step)
        for streamed in (False, True):
            yield _with(ops.begin, choice)
            yield _on_first_context(ops.copy_context)
            yield _on_first_context(ops.use, streamed=streamed)


class Usual(random.Random):
    """For the tour. Steps do odd things by small chances, and none of those comes up."""

    def random(self):
        return 0.6

    def getrandbits(self, count):
        return super().getrandbits(count)


def random_steps(host, kind, seed):
    draw = random.Random(seed)
    choices = key_steps.STEPS + ops.STEPS + (ops.HASH_STEPS if kind != "X25519" else [])
    choices += [measure_secure_heap] * host.secure_heap
    choices = WITHOUT_FILES[kind].STEPS if kind in WITHOUT_FILES else choices
    # Leaving some steps out lets the others build on each other.
    steps = draw.choices(draw.sample(choices, len(choices) * 2 // 3), k=LENGTH)
    if host.default:
        steps.insert(draw.randrange(LENGTH // 2), install_default)
    return steps


def play(s, steps, seed, watch, out):
    """Each step is written out as it ends, since the next may crash."""
    for number, step in enumerate([start, *steps]):
        s.record, s.costs = [], []
        s.facts.discard("resumed after a change")
        step(s, (Usual if seed == TOUR else random.Random)(f"{seed} {number}"))
        s.note("calls of the device", s.host.device.calls[:])
        s.host.device.calls.clear()
        if s.host.secure_heap:
            s.costs += s.host.exposed(s.people)
        pickle.dump((step.__name__, s.record, s.costs, s.facts, watch and watch.reached), out)
        out.flush()
        if watch:
            watch.reached.clear()


def play_apart(*arguments):
    """Returns the steps that ended, and the process's wait status."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            play(*arguments, os.fdopen(writer, "wb"))
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writer)
    steps = []
    with os.fdopen(reader, "rb") as pipe:
        while pipe.peek(1):
            steps.append(pickle.load(pipe))
    return steps, os.waitpid(child, 0)[1]


def main(allocator):
    name, config, watched, work = pickle.load(sys.stdin.buffer)
    host, watch, offered, results = HOSTS[name], None, set(), {}
    host.start(config, allocator)
    if watched:
        tables = [entries(pointers.OSSL_PROVIDER_load(None, x)) for x in ("fastec", "default")]
        offered = set.intersection(*({name for name, _ in each} for each in tables))
        watch = Watch(pointers.OSSL_PROVIDER_load(None, "fastec"))
    for kind, people, seeds in work:
        judges = Judges(kind, people)
        # Every sequence then starts with libcrypto's methods fetched.
        warm = Session(host, kind, people, judges)
        start(warm, random.Random(0))
        for key in warm.keys:
            c.EVP_PKEY_free(key)
        for seed in seeds:
            steps = tour(kind, people[0]) if seed == TOUR else random_steps(host, kind, seed)
            results[kind, seed] = play_apart(
                Session(host, kind, people, judges), steps, seed, watch
            )
    pickle.dump((results, offered), sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)  # libcrypto's exit handler would call the watch, which Python has freed by then
