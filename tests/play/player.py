"""A player at the board, through Textual's pilot."""

import asyncio

from textual import events

from sudoku.play import saves
from sudoku.play.screen import Play
from sudoku.puzzle import Puzzle
from tests.command import PATIENCE
from tests.samples import PUZZLE, cell_index, packed

START = Puzzle(packed([PUZZLE]))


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
