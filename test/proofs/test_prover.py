"""The prover rejects what is wrong, and its model of a whole kernel is what the CPU runs."""

import ctypes
import dataclasses
import functools
import shutil
from unittest import mock

import pytest
from harness import BUILD, RANKING, ROUNDS
from harness.inputs import generator
from prover import catalogue
from prover.atoms import Impossible
from prover.listing import GENERAL, Memory, Register
from prover.modular import ModularClaim, Number
from prover.words import Unproved

CLAIMS = {claim.name: claim for claim in catalogue.claims_of(BUILD)}
NEEDS = {backend.name: backend.needs for backend in RANKING.backends}
MUTATED = [
    *("p256_mul", "p256_add", "secp256k1_sqr", "brainpool256_sub", "curve25519_mul", "eac331_half"),
    *("curve25519 avx2 fe4_tighten", "curve25519 ifma fe4_mul", "p256 ifma fe_settle"),
    *("gls254 pclmul fe_sqr", "gls254 vpclmul fe_mul_c0"),
]


def changed(claim, **terms):
    return dataclasses.replace(claim, routine=dataclasses.replace(claim.routine, **terms))


def instructions_of(claim):
    words, executed = claim.words(), {}
    inputs = claim.sample(generator(claim.name))
    claim.routine.run(words, {x: [*map(words.constant, inputs[x])] for x in inputs}, executed)
    return executed


def faults_in(instruction, others, random):
    """By kind. `others` are the routine's instructions."""
    mnemonic, operands = instruction.mnemonic, instruction.operands
    if plain := {"adc": "add", "adcx": "add", "adox": "adcx", "sbb": "sub"}.get(mnemonic):
        yield "carry", instruction._replace(mnemonic=plain)
    for i, operand in enumerate(operands if mnemonic not in ("call", "jmp") else ()):
        if isinstance(operand, Register):
            alike = {x for other in others for x in other.operands if isinstance(x, Register)}
            alike = sorted(x for x in alike - {operand} if x.size == operand.size)
            kind, wrong = "register", random.choice(alike or [operand])
        elif isinstance(operand, Memory):
            kind, wrong = "constant", operand._replace(offset=operand.offset + operand.size)
        else:
            kind, wrong = "number", operand ^ 1
        yield kind, instruction._replace(operands=(*operands[:i], wrong, *operands[i + 1 :]))


def is_proved(claim):
    try:
        return claim.prove() > 0
    except Unproved:
        return False


@pytest.mark.parametrize("name", MUTATED)
def test_a_planted_fault_is_rejected_unless_it_changes_nothing(name):
    claim, random, by_kind = CLAIMS[name], generator(name), {}
    executed = instructions_of(claim)
    for address, instruction in executed.items():
        for kind, fault in faults_in(instruction, executed.values(), random):
            by_kind.setdefault(kind, []).append({address: fault})
    chosen = [
        x for each in by_kind.values() for x in random.sample(each, min(len(each), 4 * ROUNDS))
    ]
    accepted = [x for patches in chosen if is_proved(x := changed(claim, patches=patches))]
    for mutant in accepted:
        for inputs in (claim.sample(random) for _ in range(100)):
            assert claim.holds_for(inputs, mutant.model(inputs)), mutant.routine.patches
    assert len(accepted) < len(chosen) / 2


def test_a_carry_that_random_inputs_never_need_is_missed_by_none():
    """Each `adc $0` that ends a chain is dropped in turn. Some then pass on random inputs."""
    claim, random, hidden = CLAIMS["curve25519_mul"], generator("carries"), 0
    samples = [{x: [random.getrandbits(64) for _ in range(4)] for x in "ab"} for _ in range(30)]
    for address, instruction in instructions_of(claim).items():
        if instruction.mnemonic == "adc" and instruction.operands[1] == 0:
            mutant = changed(claim, patches={address: instruction._replace(mnemonic="add")})
            assert not is_proved(mutant)
            hidden += all(claim.holds_for(inputs, mutant.model(inputs)) for inputs in samples)
    assert hidden > 0


def with_first(claim, old, **terms):
    address, first = next(x for x in instructions_of(claim).items() if x[1].mnemonic == old)
    return changed(claim, patches={address: first._replace(**terms)})


def test_each_term_of_a_contract_is_held_to():
    claim = CLAIMS["p256_mul"]
    r, a, b = claim.routine.arguments
    half = dataclasses.replace(claim.result.shape, value=(0, claim.p // 2))
    early_store = (Memory(8, ((r.register, 1),), 0), 0)
    for wrong, reason in [
        (dataclasses.replace(claim, equation="r * R == a * a"), "the equation may fail"),
        (dataclasses.replace(claim, result=Number("r", half)), "may leave its range"),
        (changed(claim, changes=claim.routine.changes - {"rax"}), "it changes rax"),
        (changed(claim, arguments=[r, a._replace(words=3), b]), "outside a"),
        (changed(claim, arguments=[r._replace(words=5), a, b]), "did not write"),
        (
            with_first(CLAIMS["p256_add"], "mov", operands=early_store),
            "after writing what may overlap",
        ),
        (with_first(claim, "mulx", mnemonic="pdep"), "no rule"),
    ]:
        with pytest.raises(Unproved, match=reason):
            wrong.prove()


def test_an_undefined_flag_is_rejected():
    claim = CLAIMS["p256_add"]
    with pytest.raises(Unproved, match="CF is undefined"):
        with_first(claim, "mov", mnemonic="cmovb").prove()


def test_a_vacuous_proof_is_rejected():
    claim = CLAIMS["p256_add"]
    nothing = dataclasses.replace(claim.inputs["a"].shape, value=(-2, -1))
    with pytest.raises(Unproved, match="vacuous"):
        dataclasses.replace(claim, inputs={**claim.inputs, "a": Number("a", nothing)}).prove()
    lost = mock.patch.object(ModularClaim, "prove_case", side_effect=Impossible)
    with lost, pytest.raises(Unproved, match="vacuous"):
        claim.prove()


def test_a_kernel_with_no_proof_is_rejected(tmp_path, monkeypatch):
    core = shutil.copytree(catalogue.CORE, tmp_path / "core")
    with (core / "backends/avx2/mersenne_quad.h").open("a") as header:
        header.write("INLINE void fe4_cube(fe4 *r);\n")
    (core / "eac/user.h").write_text("fe4_cube(&x);\n")
    monkeypatch.setattr(catalogue, "CORE", core)
    with pytest.raises(Unproved, match="no proof of fe4_cube"):
        catalogue.claims_of(BUILD)


def test_a_routine_with_no_contract_is_rejected(monkeypatch):
    read = catalogue.Path.read_text
    renamed = lambda path: read(path).replace('"fastec_p384_half"', '"other"')  # noqa: E731
    monkeypatch.setattr(catalogue.Path, "read_text", renamed)
    with pytest.raises(Unproved, match="fastec_p384_half has no contract"):
        catalogue.claims_of(BUILD)


@functools.cache
def loaded(image):
    library = ctypes.CDLL(image.path)
    known = next(name for name in ("OSSL_provider_init", "terms_shape") if name in image.symbols)
    return ctypes.addressof(ctypes.c_char.in_dll(library, known)) - image.symbols[known].start


def on_cpu(probe, claim, inputs):
    registers = (ctypes.c_uint64 * 15).in_dll(probe, "registers")
    order = ["rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", *GENERAL[8:]]
    arrays = {}
    for each in claim.routine.arguments:
        room = ctypes.create_string_buffer(8 * each.words + 32)
        array = (ctypes.c_uint64 * each.words).from_buffer(room, -ctypes.addressof(room) % 32)
        array[:] = inputs.get(each.name, [0] * each.words)
        arrays[each.name], registers[order.index(each.register)] = array, ctypes.addressof(array)
    for name, number in claim.routine.numbers.items():
        registers[order.index(name)] = number
    stack, image = ctypes.create_string_buffer(1 << 16), claim.routine.image
    start = loaded(image) + image.symbols[claim.routine.symbol].start
    probe.probe(ctypes.c_void_p(start), ctypes.c_void_p(ctypes.addressof(stack) + 65000 & -32))
    return {"r": list(arrays["r"])}


@pytest.mark.parametrize("backend", sorted({claim.backend for claim in CLAIMS.values()}))
def test_a_whole_kernel_runs_on_the_cpu_as_in_the_model(backend):
    """This covers the rules for the stack and for calls."""
    if not NEEDS[backend] <= RANKING.features:
        pytest.skip("this CPU lacks it")
    probe = ctypes.CDLL(BUILD / "proofs" / "probe.so")
    for claim in (claim for claim in CLAIMS.values() if claim.backend == backend):
        random = generator(claim.name)
        for inputs in (claim.sample(random) for _ in range(2 * ROUNDS)):
            outputs = on_cpu(probe, claim, inputs)
            assert outputs == claim.model(inputs) and claim.holds_for(inputs, outputs), claim.name
