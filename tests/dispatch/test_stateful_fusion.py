"""Random programs that keep state between calls give the same values fused, unfused and in cv2."""

import random
from collections import deque
from types import SimpleNamespace

import cv2
import numpy as np
from helpers import assert_same

import lucidcv

SHAPE = 6, 9
REGISTERS = 4


class Interrupted(Exception):
    pass


def assign(target, key, value):
    target[key] = value


def keep_and_fail(state, value):
    state.recent.append(value)
    if state.turn % 3 == 2:
        raise Interrupted


#: Each takes the module, the state and two registers. One that gives an array puts it into a register.
STATEMENTS = [
    lambda cv, state, a, b: cv.absdiff(a, b),
    lambda cv, state, a, b: cv.add(a, state.level),
    lambda cv, state, a, b: cv.bitwise_xor(a, state.recent[0]),
    lambda cv, state, a, b: cv.LUT(a, state.table),
    lambda cv, state, a, b: a + b,
    lambda cv, state, a, b: a,
    lambda cv, state, a, b: a[::-1],
    lambda cv, state, a, b: a.copy(),
    lambda cv, state, a, b: cv.blur(a, (3, 3)),
    lambda cv, state, a, b: b if int(a[1, 2]) % 2 else cv.bitwise_not(b),
    lambda cv, state, a, b: assign(a, ..., cv.max(a, b)),
    lambda cv, state, a, b: assign(a, np.s_[1:4, 2:], b[2:5, :-2]),
    lambda cv, state, a, b: assign(a, b > 128, state.level),
    lambda cv, state, a, b: assign(state.table, slice(100), state.turn // 4),
    lambda cv, state, a, b: setattr(state, "level", cv.countNonZero(a) % 2),
    lambda cv, state, a, b: keep_and_fail(state, a),
    lambda cv, state, a, b: a.__iadd__(b),
]


def run(seed, cv, present, decorate):
    """All that the program gave and kept, after each of its calls."""
    chance, rng = random.Random(seed), np.random.default_rng(seed)
    program = [(chance.choice(STATEMENTS), *chance.choices(range(REGISTERS), k=3)) for _ in range(8)]

    def image():
        return present(rng.integers(0, 256, SHAPE, np.uint8))

    table = present(rng.integers(0, 256, 256, np.uint8))
    state = SimpleNamespace(level=3, table=table, recent=deque([image()], maxlen=2), kept=[image(), image()])

    @decorate
    def body(frame):
        registers = [frame, frame, *state.kept]
        for statement, target, first, second in program:
            if (result := statement(cv, state, registers[first], registers[second])) is not None:
                registers[target] = result
        state.kept = registers[2:]
        return registers[0]

    history = []
    for state.turn in range(6):
        frame = image()
        try:
            result = body(frame)
        except Interrupted:
            result = frame
        history.append([np.array(array) for array in (result, frame, *state.kept, *state.recent)])
    return history


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(500 if metafunc.config.getoption("exhaustive") else 12))


def test_a_random_program(seed):
    expected = run(seed, cv2, np.copy, lambda body: body)
    assert_same(run(seed, lucidcv, lucidcv.UMat, lambda body: body), expected)
    assert_same(run(seed, lucidcv, lucidcv.UMat, lucidcv.fuse), expected)
    assert_same(run(seed, lucidcv, np.copy, lucidcv.fuse), expected)
