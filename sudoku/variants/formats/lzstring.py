"""Packs and unpacks text as the JavaScript library lz-string does with `compressToBase64`.

The text is a stream of codes, each with its lowest bit first. Code 0 brings in a new character of 8 bits, code 1
one of 16 bits, and code 2 ends the stream. Any other code names a phrase. As in LZW, each phrase that is written
makes a new one: the phrase before it, and its own first character. Codes grow wider as the phrases grow in number.
"""

import struct
from collections.abc import Iterator

from sudoku.grid import PuzzleError

# A puzzle is some thousands of characters. Unbounded, a link of 100 kB could unpack to gigabytes.
MOST_CHARACTERS = 1_000_000
MOST_PADDING = 24  # bits after the end of the stream

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
BITS = {character: f"{value:06b}" for value, character in enumerate(ALPHABET)}
NARROW_CHARACTER, WIDE_CHARACTER, END = range(3)


class DamagedError(PuzzleError):
    def __init__(self) -> None:
        super().__init__("the puzzle in this link is damaged or cut short: copy the whole link again")


class TooLargeError(PuzzleError):
    def __init__(self) -> None:
        super().__init__(f"this link unpacks to more than {MOST_CHARACTERS:,} characters, which no puzzle needs")


class BitStream:
    def __init__(self, payload: str) -> None:
        if not set(payload) <= BITS.keys():
            raise DamagedError
        self.bits = "".join([BITS[character] for character in payload])
        self.position = 0

    def take(self, width: int) -> int:
        start, self.position = self.position, self.position + width
        if self.position > len(self.bits):
            raise DamagedError
        return int(self.bits[start : self.position][::-1], 2)


def decompress(payload: str) -> str:
    if len(payload) > MOST_CHARACTERS:
        raise TooLargeError
    stream = BitStream(payload.rstrip("="))
    phrases = ["", "", ""]  # the three codes that name no phrase
    written: list[str] = []
    size = 0
    while (code := stream.take(len(phrases).bit_length())) != END:
        if code in (NARROW_CHARACTER, WIDE_CHARACTER):
            phrase = chr(stream.take(8 if code == NARROW_CHARACTER else 16))
            phrases.append(phrase)
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and written:  # the phrase that this very step makes
            phrase = written[-1] + written[-1][0]
        else:
            raise DamagedError
        if written:
            phrases.append(written[-1] + phrase[0])
        written.append(phrase)
        size += len(phrase)
        if size > MOST_CHARACTERS:
            raise TooLargeError
    if len(stream.bits) - stream.position > MOST_PADDING:
        raise PuzzleError("other text follows the puzzle in this link: remove it, or put # before it")
    # JavaScript's characters are UTF-16 units, two of which may make one of ours.
    return "".join(written).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def compress(text: str) -> str:
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in codes_for(text))
    bits += "0" * (6 - len(bits) % 6)
    payload = "".join(ALPHABET[int(bits[start : start + 6], 2)] for start in range(0, len(bits), 6))
    return payload + "=" * (-len(payload) % 4)


def codes_for(text: str) -> Iterator[tuple[int, int]]:
    """Each number of the stream, with its width in bits. The phrases are numbered as `decompress` will number them."""
    units = "".join(chr(unit) for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le")))
    codes = {units[:1]: END + 1}
    sent: set[str] = set()  # the characters that have been spelled out
    highest = END  # of the codes that the other side can expect
    start = 0
    while start < len(units):
        end = start + 1
        while end < len(units) and units[start : end + 1] in codes:
            end += 1
        phrase = units[start:end]
        if len(phrase) > 1 or phrase in sent:
            yield codes[phrase], highest.bit_length()
        else:
            is_narrow = ord(phrase) < 256
            yield NARROW_CHARACTER if is_narrow else WIDE_CHARACTER, highest.bit_length()
            yield ord(phrase), 8 if is_narrow else 16
            sent.add(phrase)
            highest += 1
        highest += 1
        # If the next character is new, it gets its code before the phrase that it ends.
        for new in (units[end : end + 1], units[start : end + 1]):
            codes.setdefault(new, END + 1 + len(codes))
        start = end
    yield END, highest.bit_length()
