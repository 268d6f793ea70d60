"""Passing over one field of a table or one value of JSON. Each function returns where it ends."""

import numpy as np
from numba import int64

from sudoku.kernel.native import Pointer, compiled, opaque

NEWLINE, RETURN, SPACE, QUOTE, BACKSLASH, COMMA, COLON, ZERO, MINUS, PLUS, POINT = b'\n\r "\\,:0-+.'
BRACKET, BRACE, SMALL_E, SMALL_U = b"[{eu"
TO_CLOSING, TO_SMALL = 2, 32  # what ASCII adds to an opening bracket, and to a capital letter
FAILED = -1
LONGEST_NUMBER, DEEPEST = 1000, 60
ESCAPED = np.array([chr(code) in '"\\/bfnrt' for code in range(256)], np.uint8)
HEXADECIMAL = np.array([chr(code) in "0123456789abcdefABCDEF" for code in range(256)], np.uint8)
CONSTANTS = np.frombuffer(b"null\0\0true\0\0false\0", np.uint8)


@compiled
def skip_spaces(text: Pointer, i: int) -> int:
    while text[i] == SPACE:
        i += 1
    return i


@compiled
def skip_digits(text: Pointer, start: int) -> int:
    i = start
    while ZERO <= text[i] <= ZERO + 9:
        i += 1
    return i if 0 < i - start < LONGEST_NUMBER else FAILED


@compiled
def skip_field(text: Pointer, i: int, size: int, delimiter: int, line_ends: int) -> int:
    """Inside quotes, a quote is doubled, and so many lines may end. Anywhere else a quote is left to the parser."""
    start = skip_spaces(text, i)
    if text[start] != QUOTE:
        i = start
        while text[i] != delimiter and text[i] != NEWLINE and text[i] != RETURN and text[i] != QUOTE:
            i += 1
        return i
    if line_ends and start > i:
        return FAILED  # the parser goes by a row's first line to tell whether such spaces lead up to a quote
    i = start + 1
    while text[i] != QUOTE or text[i + 1] == QUOTE:
        if text[i] == NEWLINE:
            if line_ends == 0 or i + 1 == size:
                return FAILED
            line_ends -= 1
        i += 2 if text[i] == QUOTE else 1
    return i + 1


@compiled
def skip_string(text: Pointer, i: int) -> int:
    i += 1
    while text[i] != QUOTE:
        if text[i] < SPACE:
            return FAILED
        if text[i] == BACKSLASH:
            i += 1
            if text[i] == SMALL_U:
                for _ in range(opaque(4)):
                    i += 1
                    if not HEXADECIMAL[text[i]]:
                        return FAILED
            elif not ESCAPED[text[i]]:
                return FAILED
        i += 1
    return i + 1


@compiled
def skip_scalar(text: Pointer, i: int) -> int:
    """A number, null, true or false."""
    for constant in range(opaque(3)):
        length = 0
        while CONSTANTS[6 * constant + length] and CONSTANTS[6 * constant + length] == text[i + length]:
            length += 1
        if not CONSTANTS[6 * constant + length]:
            return i + length
    i += int64(text[i] == MINUS)
    i = i + 1 if text[i] == ZERO else skip_digits(text, i)
    if i != FAILED and text[i] == POINT:
        i = skip_digits(text, i + 1)
    if i != FAILED and text[i] | TO_SMALL == SMALL_E:
        i = skip_digits(text, i + 1 + int64(text[i + 1] == MINUS or text[i + 1] == PLUS))
    return i


@compiled
def skip_json(text: Pointer, i: int, takes_objects: int) -> int:
    """Any valid value but an object, whose keys are part of the pattern. With `takes_objects`, a list may hold some."""
    depth = objects = 0  # a bit for each open bracket, set if it is a brace
    wants_key = False
    while i != FAILED and depth < DEEPEST:
        i = skip_spaces(text, i)
        first = int64(text[i])
        if first == QUOTE:
            i = skip_string(text, i)
        elif wants_key or (first == BRACE and not (depth and takes_objects)):
            return FAILED
        elif first == BRACKET or first == BRACE:
            depth, objects, wants_key = depth + 1, objects << 1 | int64(first == BRACE), first == BRACE
            i = skip_spaces(text, i + 1)
            if text[i] != first + TO_CLOSING:
                continue
            wants_key = False
        else:
            i = skip_scalar(text, i)
        while i != FAILED and depth and not wants_key and text[i] == (BRACE if objects & 1 else BRACKET) + TO_CLOSING:
            i, depth, objects = i + 1, depth - 1, objects >> 1
        if i == FAILED or not depth:
            return i
        if text[i] != (COLON if wants_key else COMMA):
            return FAILED
        i, wants_key = i + 1, not wants_key and objects & 1 == 1
    return FAILED
