"""The cursor, and the cells that are selected with it."""

STEPS = {"left": -1, "right": 1, "space": 1, "up": -9, "down": 9}
SHIFT = "shift+"
KEYS = {*STEPS, *(SHIFT + arrow for arrow in ("left", "right", "up", "down"))}


class Selection:
    def __init__(self) -> None:
        self.cursor = 0
        self.cells = frozenset({0})  # the cursor's is always among them

    @property
    def has_several(self) -> bool:
        return len(self.cells) > 1

    def move_to(self, cell: int) -> None:
        self.cursor, self.cells = cell, frozenset({cell})

    def extend_to(self, cell: int) -> None:
        self.cursor, self.cells = cell, self.cells | {cell}

    def press(self, key: str) -> None:
        """One of KEYS. The cursor goes round the board's edge, but a selection stops there."""
        target = self.cursor + STEPS[key.removeprefix(SHIFT)]
        if not key.startswith(SHIFT):
            self.move_to(target % 81)
        elif target in range(81) and (target // 9 == self.cursor // 9 or target % 9 == self.cursor % 9):
            self.extend_to(target)
