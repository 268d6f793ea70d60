"""A player at the board, through Textual's pilot."""

import asyncio

from textual import events

from sudoku.play import opening, saves
from sudoku.play.layout import layout_for
from sudoku.play.screen import Play
from sudoku.puzzle import Puzzle
from tests.command import PATIENCE
from tests.samples import PUZZLE, ROOT, cell_index, packed

START = Puzzle(packed([PUZZLE]))
KILLER, JIGSAW = (
    opening.game_in(line).state for line in (ROOT / "tests" / "play" / "variants.txt").read_text().splitlines()
)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def state(self):
        return self.app.sitting.game.state

    async def wait(self):
        while self.app.jobs:
            await asyncio.sleep(0.002)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.wait()

    async def type_in(self, cell, *keys):
        self.app.sitting.selection.move_to(cell_index(cell))
        await self.press(*keys)

    def place_of(self, cell):
        """The middle of a cell on the screen."""
        layout, (row, column) = layout_for(*self.app.size, self.state.rules), divmod(cell_index(cell), 9)
        return layout.left_of(column) + layout.width // 2, layout.middle_of(row)

    def style_at(self, cell):
        return self.app.screen.get_style_at(*self.place_of(cell))

    def mouse(self, kind, cell, shift=False):
        x, y = self.place_of(cell)
        return kind(None, x, y, 0, 0, 1, shift, False, False, x, y)

    async def send(self, *inputs):
        """All at once, as a terminal does that has been kept waiting. A string is a key."""
        for own in inputs:
            self.app.post_message(events.Key(own, None) if isinstance(own, str) else own)
        await self.pilot.pause()
        await self.wait()
        await self.pilot.pause()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()
        await self.wait()

    def sees(self, part):
        return str(self.app.query_one(f"#{part}").render())


def play(state, script, size=(80, 24), path=None, **options):
    """Run the script on a board, and return the sitting that it ends with."""

    async def run():
        app = Play(state, path, **options) if path else Play(*saves.resumed(state), **options)
        async with app.run_test(size=size) as pilot:
            player = Player(pilot)
            await asyncio.wait_for(player.wait(), PATIENCE)
            await asyncio.wait_for(script(player), PATIENCE)
        return app.sitting

    return asyncio.run(run())
