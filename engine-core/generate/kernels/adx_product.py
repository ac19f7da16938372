"""Integer products on mulx, with adcx and adox running two carry chains at once."""

from .x86 import RDX, Kernel


def first_row(k: Kernel, factors: list[str], above: str = "$0") -> list[str]:
    """rdx * factors, in new registers. With several factors, `above` joins the top word."""
    row = [k.take(), k.take()]
    k.emit("mulx", row[1], row[0], factors[0])
    for i, factor in enumerate(factors[1:]):
        low, high = k.take(), k.take()
        k.emit("mulx", high, low, factor)
        k.emit("adc" if i else "add", row[-1], low)
        k.release(low)
        row.append(high)
    if len(factors) > 1:
        k.emit("adc", row[-1], above)
    return row


def add_row(k: Kernel, row: list[str], factors: list[str]) -> str:
    """row += rdx * factors, of equal lengths; returns the register of the word above."""
    low, high = k.take(), k.take()
    k.emit("xor", low, low)
    for i, factor in enumerate(factors):
        k.emit("mulx", high, low, factor)
        k.emit("adcx", row[i], low)
        if i + 1 < len(row):
            k.emit("adox", row[i + 1], high)
    k.emit("adox", high, k.constant(0))
    k.emit("adc", high, "$0")
    k.release(low)
    return high


def retire(k: Kernel, t: list[str], index: int, count: int) -> None:
    """Makes room by spilling a finished word of the low half. Four-word products need none."""
    if count > 4 and index < count:
        t[index] = k.spill(t[index])


def product(k: Kernel, a: list[str], b: list[str]) -> list[str]:
    """a * b, with the high half in registers."""
    k.emit("mov", RDX, b[0])
    t = first_row(k, a)
    for i in range(1, len(b)):
        retire(k, t, i - 1, len(a))
        k.emit("mov", RDX, b[i])
        t.append(add_row(k, t[i:], a))
    retire(k, t, len(b) - 1, len(a))
    return t


def square(k: Kernel, a: list[str]) -> list[str]:
    """a^2, with the high half in registers: the cross products doubled, plus the squares."""
    count = len(a)
    k.emit("mov", RDX, a[0])
    t = ["", *first_row(k, a[1:])]
    for i in range(1, count - 1):
        retire(k, t, 2 * i - 1, count)
        retire(k, t, 2 * i, count)
        k.emit("mov", RDX, a[i])
        t.append(add_row(k, t[2 * i + 1 :], a[i + 1 :]))

    k.emit("xor", RDX, RDX)
    for i in range(count):
        halves = k.take(), k.take()
        k.emit("mov", RDX, a[i])
        k.emit("mulx", halves[1], halves[0], RDX)
        for index, half in enumerate(halves, 2 * i):
            if index == 0:
                t[0] = half
            elif index == len(t):
                k.emit("adox", half, k.constant(0))
                k.emit("adc", half, "$0")
                t.append(half)
            else:
                word = k.load(t[index])
                k.emit("adcx", word, word)
                k.emit("adox", word, half)
                k.release(half)
                t[index] = word
            retire(k, t, index, count)
    return t
