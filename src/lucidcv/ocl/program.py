"""Users' programs: their source, their builds and their stored binaries."""

from __future__ import annotations

import hashlib
import json
import re
from functools import lru_cache

from ..dispatch.naming import named
from ..errors import BadArgument, BadType, BuildError
from ..runtime import Device, current_device, programs
from ..runtime.queries import program_binary
from .devices import public_device

# A stored binary is this, the SHA-256 of the rest, a line of JSON, and the driver's binary.
_MAGIC = b"lucidcv binary 1\n"
_DIGEST_BYTES = 32
# Where compilers place an error: `file:12:5:`, or `"file", line 12:`.
_PLACE = re.compile(r'(?<!\.h):([0-9]+):[0-9]+:|(?<!\.h)", line ([0-9]+):')
_MOST_QUOTED_LINES = 10


class ProgramSource:
    """OpenCL C, or a stored binary: `ProgramSource(code)` or `ProgramSource(module, name, code[, hash])`."""

    @named
    def __init__(self, *parts: str) -> None:
        if len(parts) not in (1, 3, 4):
            raise BadType("the forms are ProgramSource(code) and ProgramSource(module, name, code[, hash])")
        # Programs are cached by their text, so a name or hash that is out of date can do no harm.
        self._code = _text(parts[0 if len(parts) == 1 else 2], "the code")
        self._hash = parts[3] if len(parts) == 4 else ""
        self._binary: bytes | None = None
        self._options = ""

    @staticmethod
    @named
    def fromBinary(module: str, name: str, binary: bytes, buildOptions: str = "") -> ProgramSource:
        """What `Program.getBinary` gave on the same device and driver, or a driver's own binary."""
        if not isinstance(binary, bytes | bytearray | memoryview):
            raise BadType(f"binary must be bytes, not {type(binary).__name__}")
        result = ProgramSource(module, name, "")
        result._binary, result._options = bytes(binary), _text(buildOptions, "buildOptions")
        return result

    def source(self) -> str:
        return self._code

    def hash(self) -> str:
        """The hash that was given, else one of the contents."""
        return self._hash or hashlib.sha256(self._binary or self._code.encode()).hexdigest()


class Program:
    """A program built for the current device. Builds are cached in memory and on disk."""

    @named
    def __init__(self, src: ProgramSource | str, buildflags: str = "") -> None:
        self._built = built(src, buildflags)

    @named
    def getBinary(self) -> bytes:
        """Bytes to store for `ProgramSource.fromBinary`: the driver's binary, with the kernels' signatures."""
        program = self._built
        header = json.dumps({"device": program.device.identity, "signatures": program.signatures})
        payload = header.encode() + b"\n" + program_binary(program)
        return _MAGIC + hashlib.sha256(payload).digest() + payload


def built(source: Program | ProgramSource | str, options: str) -> programs.Program:
    """The runtime's program for any form of source."""
    options = _text(options, "the options")
    if isinstance(source, Program):
        if options:
            raise BadArgument("this Program is built already; give the options to Program() instead")
        return source._built
    device = current_device()
    if isinstance(source, ProgramSource):
        if source._binary is not None:
            return _loaded(device, source._binary, f"{source._options} {options}".strip())
        source = source._code
    code = _text(source, "the source")
    if not code.strip():
        raise BadArgument("the source is empty; give OpenCL C")
    try:
        return programs.build(device, code, f"{options} {_usual_options(device)}")
    except BuildError as failure:
        failure.args = (failure.args[0] + _offending_lines(code, failure.log),)
        raise


@lru_cache(maxsize=64)
def _usual_options(device: Device) -> str:
    """The macros that OpenCV's kernels expect, and a request for signatures."""
    described = public_device(device)
    options = {
        "-D AMD_DEVICE": described.isAMD(),
        "-D INTEL_DEVICE": described.isIntel(),
        programs.ARGUMENT_INFO: True,
    }
    return " ".join(option for option, applies in options.items() if applies)


@lru_cache(maxsize=64)
def _loaded(device: Device, binary: bytes, options: str) -> programs.Program:
    if not binary.startswith(_MAGIC):
        return programs.from_binary(device, binary, options, {})
    digest, payload = binary[len(_MAGIC) :][:_DIGEST_BYTES], binary[len(_MAGIC) + _DIGEST_BYTES :]
    if hashlib.sha256(payload).digest() != digest:  # some drivers abort the process on a damaged binary
        raise BuildError("the binary is damaged; build from source")
    line, _, code = payload.partition(b"\n")
    header = json.loads(line)
    if tuple(header["device"]) != device.identity:
        made_for, present = (", ".join(identity) for identity in (header["device"], device.identity))
        raise BuildError(f"the binary was made for ({made_for}), not for ({present}); build from source")
    return programs.from_binary(device, code, options, header["signatures"])


def _offending_lines(code: str, log: str) -> str:
    if re.search(r"^\s*#\s*line\b", code, re.MULTILINE):  # the log's numbers are not those of this text
        return ""
    lines = code.split("\n")
    places = (_PLACE.search(entry) for entry in log.splitlines() if "error" in entry.lower())
    numbers = sorted({int(place[1] or place[2]) for place in places if place})[:_MOST_QUOTED_LINES]
    quoted = [f"{number:5} | {lines[number - 1]}" for number in numbers if 0 < number <= len(lines)]
    return "\n".join(["\nThe offending lines:", *quoted]) if quoted else ""


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise BadType(f"{name} must be a string, not {type(value).__name__}")
    if "\0" in value:
        raise BadArgument(f"{name} holds a NUL character, where the compiler would stop reading; remove it")
    return value
