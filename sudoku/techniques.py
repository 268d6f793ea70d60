"""The techniques' names, and the orders in which they are tried."""

import re

from sudoku.grid import PuzzleError
from sudoku.kernel.logic import layout as t
from sudoku.result import Grade

NAMES = {
    t.HIDDEN_SINGLE: "hidden single",
    t.NAKED_SINGLE: "naked single",
    t.POINTING: "pointing",
    t.CLAIMING: "box/line reduction",
    t.NAKED_PAIR: "naked pair",
    t.HIDDEN_PAIR: "hidden pair",
    t.NAKED_TRIPLE: "naked triple",
    t.HIDDEN_TRIPLE: "hidden triple",
    t.NAKED_QUAD: "naked quad",
    t.HIDDEN_QUAD: "hidden quad",
    t.X_WING: "X-wing",
    t.SWORDFISH: "swordfish",
    t.JELLYFISH: "jellyfish",
    t.XY_WING: "XY-wing",
    t.XYZ_WING: "XYZ-wing",
    t.SKYSCRAPER: "skyscraper",
    t.KITE: "two-string kite",
    t.TURBOT_FISH: "turbot fish",
    t.EMPTY_RECTANGLE: "empty rectangle",
    t.UNIQUE_RECTANGLE: "unique rectangle",
    t.W_WING: "W-wing",
    t.BUG: "BUG",
    t.FINNED_X_WING: "finned X-wing",
    t.FINNED_SWORDFISH: "finned swordfish",
    t.FINNED_JELLYFISH: "finned jellyfish",
    t.UNIQUE_LOOP: "unique loop",
    t.X_CHAIN: "X-chain",
    t.XY_CHAIN: "XY-chain",
    t.ALTERNATING_CHAIN: "alternating inference chain",
    t.ALIGNED_PAIR: "aligned pair exclusion",
    t.ALIGNED_TRIPLET: "aligned triplet exclusion",
    t.NISHIO: "Nishio forcing chain",
    t.MULTIPLE: "multiple forcing chain",
    t.DYNAMIC: "dynamic forcing chain",
    t.DYNAMIC_PLUS: "dynamic forcing chain (+)",
    t.NESTED_CHAINS: "dynamic forcing chain (+ forcing chains)",
    t.NESTED_MULTIPLE: "dynamic forcing chain (+ multiple forcing chains)",
    t.NESTED_DYNAMIC: "dynamic forcing chain (+ dynamic forcing chains)",
    t.NESTED_TWICE: "dynamic forcing chain (+ nested forcing chains)",
}
TEACHING = list(NAMES)  # the order in which people find things
# An explanation does without these, since the techniques above find all that they do.
NAMES |= {
    t.DIRECT_POINTING: "direct pointing",
    t.DIRECT_CLAIMING: "direct claiming",
    t.DIRECT_HIDDEN_PAIR: "direct hidden pair",
    t.DIRECT_HIDDEN_TRIPLE: "direct hidden triple",
    t.X_CYCLE: "bidirectional X-cycle",
    t.Y_CYCLE: "bidirectional Y-cycle",
    t.MIXED_CYCLE: "bidirectional cycle",
    t.FORCING_X_CHAIN: "forcing X-chain",
    t.FORCING_CHAIN: "forcing chain",
}
OTHER_NAMES = {
    "claiming": t.CLAIMING,
    "kite": t.KITE,
    "2-string kite": t.KITE,
    "Y-wing": t.XY_WING,
    "sashimi X-wing": t.FINNED_X_WING,
    "sashimi swordfish": t.FINNED_SWORDFISH,
    "sashimi jellyfish": t.FINNED_JELLYFISH,
    "bivalue universal grave": t.BUG,
    "AIC": t.ALTERNATING_CHAIN,
    "X-cycle": t.X_CYCLE,
    "Y-cycle": t.Y_CYCLE,
    "Nishio": t.NISHIO,
    "cell forcing chain": t.MULTIPLE,
    "region forcing chain": t.MULTIPLE,
}

# Simplest first. A puzzle that needs more than these is `expert`.
GRADING = {
    **dict.fromkeys([t.HIDDEN_SINGLE, t.NAKED_SINGLE], Grade.EASY),
    **dict.fromkeys(TEACHING[2 : TEACHING.index(t.NAKED_TRIPLE)], Grade.MEDIUM),
    **dict.fromkeys(TEACHING[TEACHING.index(t.NAKED_TRIPLE) : TEACHING.index(t.SKYSCRAPER)], Grade.HARD),
}
# Sudoku Explainer's order.
SCORING = [t.LAST_CELL, t.HIDDEN_SINGLE, t.DIRECT_POINTING, t.DIRECT_CLAIMING, t.DIRECT_HIDDEN_PAIR, t.NAKED_SINGLE]
SCORING += [t.DIRECT_HIDDEN_TRIPLE, t.POINTING, t.CLAIMING, t.NAKED_PAIR, t.X_WING, t.HIDDEN_PAIR, t.NAKED_TRIPLE]
SCORING += [t.SWORDFISH, t.HIDDEN_TRIPLE, t.XY_WING, t.XYZ_WING, t.UNIQUE_LOOP, t.NAKED_QUAD, t.JELLYFISH]
SCORING += [t.HIDDEN_QUAD, t.BUG, t.ALIGNED_PAIR, t.FORCING_CHAIN, t.ALIGNED_TRIPLET]
SCORING += range(t.NISHIO, t.NESTED_TWICE + 1)


def _plain(name: str) -> str:
    return re.sub(r"[\s/_()-]", "", name.lower()).replace("chains", "chain").removesuffix("s")


def technique_named(name: str) -> int:
    """In any letter case, with or without its hyphens."""
    known = {title: technique for technique, title in NAMES.items()} | OTHER_NAMES
    for title, technique in known.items():
        if _plain(title) == _plain(str(name)):
            return technique
    raise PuzzleError(f"there is no technique {name!r}; the names are: {', '.join(NAMES.values())}")
