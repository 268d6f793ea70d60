"""Unpacks what the JavaScript library lz-string packed with `compressToBase64`.

The text is a stream of codes, each with its lowest bit first. Code 0 brings in a new character of 8 bits, code 1
one of 16 bits, and code 2 ends the stream. Any other code names a phrase. As in LZW, each phrase that is written
makes a new one: the phrase before it, and its own first character. Codes grow wider as the phrases grow in number.
"""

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
