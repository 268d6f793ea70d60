"""The table of techniques. A new one is a function that finds it, a row here, and a function that words it."""

import re
from enum import Enum, IntFlag, auto
from typing import NamedTuple

from sudoku.grid import PuzzleError
from sudoku.result import Grade


class Family(Enum):
    SINGLE = auto()
    PATTERN = auto()
    UNIQUENESS = auto()  # relies on the puzzle having one solution
    CHAIN = auto()  # alternates between false and true, from one end to the other
    CYCLE = auto()  # the scale's own single chains, which start from an assumption
    NET = auto()  # several branches, in which a link may need more than one before it


class Option(IntFlag):
    """How a finder that serves several techniques is to work."""

    NONE = 0
    IN_BOXES = auto()
    DIRECT = auto()  # it must leave a hidden single at once
    # The strong links that a chain may use, the last of which it must use, and whether it may or must close.
    CELLS = auto()
    UNITS = auto()
    GROUPS = auto()
    SETS = auto()
    MAY_CLOSE = auto()
    MUST_CLOSE = auto()
    # What a net may draw on.
    ONE_DIGIT = auto()
    DYNAMIC = auto()  # what has been ruled out makes new singles
    PATTERNS = auto()
    NESTED_CHAINS = auto()
    NESTED_MULTIPLE = auto()
    NESTED_DYNAMIC = auto()
    NESTED_TWICE = auto()


class Technique(NamedTuple):
    name: str
    family: Family
    finder: str  # a module of `kernel/logic`, and its function
    words: str  # a function of `explaining/sentences.py`
    teaching: int = 0  # its place in the order of an explanation, or 0. Those that share a place compete.
    scoring: int = 0  # its place in Sudoku Explainer's order, or 0
    score: int = 0  # in tenths, before anything is added for its size or length
    grade: Grade = Grade.EXPERT
    size: int = 0  # of its subset or fish, or the number of a chain's strong links if that is fixed
    options: Option = Option.NONE

    @property
    def code(self) -> int:
        """What stands for it in compiled code: its row's number."""
        return CODES[self.name]


EASY, MEDIUM, HARD, EXPERT = Grade
SINGLE, PATTERN, UNIQUENESS, CHAIN, CYCLE, NET = Family
LINKS = Option.CELLS | Option.UNITS
ANY_LINK = LINKS | Option.GROUPS | Option.SETS
SETS = Option.CELLS | Option.SETS | Option.MAY_CLOSE
PLUS = Option.DYNAMIC | Option.PATTERNS
NESTED = PLUS | Option.NESTED_CHAINS

Row = Technique

# fmt: off
TECHNIQUES = [
    #   name                       family      finder                            words             teaching, scoring, score
    Row("hidden single",             SINGLE,     "basics.hidden_singles",          "hidden_single",    1,  2, 12, EASY),
    Row("naked single",              SINGLE,     "basics.naked_singles",           "naked_single",     2,  6, 23, EASY),
    Row("pointing",                  PATTERN,    "basics.locked_candidates",       "locked",           3,  8, 26, MEDIUM, 0, Option.IN_BOXES),
    Row("box/line reduction",        PATTERN,    "basics.locked_candidates",       "locked",           4,  9, 28, MEDIUM),
    Row("naked pair",                PATTERN,    "basics.naked_subsets",           "naked_subset",     5, 10, 30, MEDIUM, 2),
    Row("hidden pair",               PATTERN,    "basics.hidden_subsets",          "hidden_subset",    6, 12, 34, MEDIUM, 2),
    Row("naked triple",              PATTERN,    "basics.naked_subsets",           "naked_subset",     7, 13, 36, HARD, 3),
    Row("hidden triple",             PATTERN,    "basics.hidden_subsets",          "hidden_subset",    8, 15, 40, HARD, 3),
    Row("naked quad",                PATTERN,    "basics.naked_subsets",           "naked_subset",     9, 19, 50, HARD, 4),
    Row("hidden quad",               PATTERN,    "basics.hidden_subsets",          "hidden_subset",   10, 21, 54, HARD, 4),
    Row("X-wing",                    PATTERN,    "basics.fish",                    "fish",            11, 11, 32, HARD, 2),
    Row("swordfish",                 PATTERN,    "basics.fish",                    "fish",            12, 14, 38, HARD, 3),
    Row("jellyfish",                 PATTERN,    "basics.fish",                    "fish",            13, 20, 52, HARD, 4),
    Row("XY-wing",                   PATTERN,    "basics.wings",                   "wing",            14, 16, 42, HARD, 2),
    Row("XYZ-wing",                  PATTERN,    "basics.wings",                   "wing",            15, 17, 44, HARD, 3),
    Row("remote pair",               PATTERN,    "patterns.remote_pairs",          "remote_pair",     16),
    Row("skyscraper",                PATTERN,    "patterns.two_links",             "two_links",       17),
    Row("two-string kite",           PATTERN,    "patterns.two_links",             "two_links",       17),
    Row("turbot fish",               PATTERN,    "patterns.two_links",             "two_links",       17),
    Row("empty rectangle",           PATTERN,    "patterns.empty_rectangles",      "empty_rectangle", 18),
    Row("unique rectangle",          UNIQUENESS, "uniqueness.unique_loops",        "unique_loop",     19,  0, 45, EXPERT, 4),
    Row("W-wing",                    PATTERN,    "patterns.w_wings",               "w_wing",          19),
    Row("BUG",                       UNIQUENESS, "uniqueness.bivalue_graves",      "grave",           19, 22, 57),
    Row("hidden rectangle",          UNIQUENESS, "patterns.hidden_rectangles",     "hidden_rectangle", 20),
    Row("avoidable rectangle",       UNIQUENESS, "patterns.avoidable_rectangles",  "avoidable_rectangle", 20),
    Row("finned X-wing",             PATTERN,    "patterns.finned_fish",           "finned_fish",     20,  0,  0, EXPERT, 2),
    Row("simple colouring",          PATTERN,    "patterns.simple_colouring",      "colouring",       20),
    Row("finned swordfish",          PATTERN,    "patterns.finned_fish",           "finned_fish",     21,  0,  0, EXPERT, 3),
    Row("finned jellyfish",          PATTERN,    "patterns.finned_fish",           "finned_fish",     21,  0,  0, EXPERT, 4),
    Row("unique loop",               UNIQUENESS, "uniqueness.unique_loops",        "unique_loop",     21, 18, 45, EXPERT, 18),
    Row("X-chain",                   CHAIN,      "chains.chains",                  "chain",           21,  0,  0, EXPERT, 0, Option.UNITS),
    Row("XY-chain",                  CHAIN,      "chains.chains",                  "chain",           21,  0,  0, EXPERT, 0, Option.CELLS),
    Row("alternating inference chain", CHAIN,    "chains.chains",                  "chain",           21,  0,  0, EXPERT, 0, LINKS),
    Row("grouped chain",             CHAIN,      "chains.chains",                  "chain",           21,  0,  0, EXPERT, 0, LINKS | Option.GROUPS | Option.MAY_CLOSE),
    Row("Sue de Coq",                PATTERN,    "chains.sue_de_coq",              "sue_de_coq",      21),
    Row("ALS-XZ",                    CHAIN,      "chains.chains",                  "chain",           21,  0,  0, EXPERT, 2, SETS),
    Row("ALS-XY-wing",               CHAIN,      "chains.chains",                  "chain",           21,  0,  0, EXPERT, 3, SETS),
    Row("continuous loop",           CHAIN,      "chains.chains",                  "chain",           21,  0,  0, EXPERT, 0, ANY_LINK | Option.MUST_CLOSE),
    Row("ALS chain",                 CHAIN,      "chains.chains",                  "chain",           21,  0,  0, EXPERT, 0, ANY_LINK | Option.MAY_CLOSE),
    Row("death blossom",             NET,        "chains.death_blossoms",          "blossom",         22),
    Row("aligned pair exclusion",    PATTERN,    "uniqueness.aligned_exclusion",   "exclusion",       22, 23, 62, EXPERT, 2),
    Row("aligned triplet exclusion", PATTERN,    "uniqueness.aligned_exclusion",   "exclusion",       23, 25, 75, EXPERT, 3),
    Row("Nishio forcing chain",      NET,        "nets.nets",                      "net",             24, 26, 75, EXPERT, 0, Option.ONE_DIGIT | Option.DYNAMIC),
    Row("multiple forcing chain",    NET,        "nets.nets",                      "net",             25, 27, 80),
    Row("dynamic forcing chain",     NET,        "nets.nets",                      "net",             26, 28, 85, EXPERT, 0, Option.DYNAMIC),
    Row("dynamic forcing chain (+)", NET,        "nets.nets",                      "net",             27, 29, 90, EXPERT, 0, PLUS),
    Row("dynamic forcing chain (+ forcing chains)",          NET, "nets.nets",     "net",             28, 30, 95, EXPERT, 0, NESTED),
    Row("dynamic forcing chain (+ multiple forcing chains)", NET, "nets.nets",     "net",             29, 31, 100, EXPERT, 0, NESTED | Option.NESTED_MULTIPLE),
    Row("dynamic forcing chain (+ dynamic forcing chains)",  NET, "nets.nets",     "net",             30, 32, 105, EXPERT, 0, PLUS | Option.NESTED_DYNAMIC),
    Row("dynamic forcing chain (+ nested forcing chains)",   NET, "nets.nets",     "net",             31, 33, 110, EXPERT, 0, PLUS | Option.NESTED_DYNAMIC | Option.NESTED_TWICE),
    # An explanation does without these, since the techniques above find all that they do.
    Row("last cell",                 SINGLE,     "basics.last_cells",              "hidden_single",    0,  1, 10),
    Row("direct pointing",           PATTERN,    "basics.locked_candidates",       "direct_locked",    0,  3, 17, EXPERT, 0, Option.DIRECT | Option.IN_BOXES),
    Row("direct claiming",           PATTERN,    "basics.locked_candidates",       "direct_locked",    0,  4, 19, EXPERT, 0, Option.DIRECT),
    Row("direct hidden pair",        PATTERN,    "basics.hidden_subsets",          "direct_hidden",    0,  5, 20, EXPERT, 2, Option.DIRECT),
    Row("direct hidden triple",      PATTERN,    "basics.hidden_subsets",          "direct_hidden",    0,  7, 25, EXPERT, 3, Option.DIRECT),
    # One search finds these five.
    Row("bidirectional X-cycle",     CYCLE,      "cycles.forcing_chains",          "cycle",            0,  0, 65),
    Row("bidirectional Y-cycle",     CYCLE,      "cycles.forcing_chains",          "cycle",            0,  0, 65),
    Row("bidirectional cycle",       CYCLE,      "cycles.forcing_chains",          "cycle",            0,  0, 70),
    Row("forcing X-chain",           CYCLE,      "cycles.forcing_chains",          "forcing_chain",    0,  0, 66),
    Row("forcing chain",             CYCLE,      "cycles.forcing_chains",          "forcing_chain",    0, 24, 70),
]
# fmt: on
CODES = {technique.name: code for code, technique in enumerate(TECHNIQUES)}
TEACHING = sorted((technique for technique in TECHNIQUES if technique.teaching), key=lambda t: t.teaching)
SCORING = sorted((technique for technique in TECHNIQUES if technique.scoring), key=lambda t: t.scoring)
GRADING = [technique for technique in TEACHING if technique.grade is not EXPERT]
# What an explanation does where no technique applies.
REVEAL = Technique("reveal", PATTERN, "", "reveal")

OTHER_NAMES = {
    "full house": "last cell",
    "claiming": "box/line reduction",
    "kite": "two-string kite",
    "2-string kite": "two-string kite",
    "Y-wing": "XY-wing",
    "sashimi X-wing": "finned X-wing",
    "sashimi swordfish": "finned swordfish",
    "sashimi jellyfish": "finned jellyfish",
    **dict.fromkeys(
        ["colouring", "coloring", "simple coloring", "simple colours", "simple colors"], "simple colouring"
    ),
    "hidden unique rectangle": "hidden rectangle",
    "bivalue universal grave": "BUG",
    "AIC": "alternating inference chain",
    "continuous nice loop": "continuous loop",
    "grouped AIC": "grouped chain",
    "X-cycle": "bidirectional X-cycle",
    "Y-cycle": "bidirectional Y-cycle",
    "Nishio": "Nishio forcing chain",
    "cell forcing chain": "multiple forcing chain",
    "region forcing chain": "multiple forcing chain",
}


def is_slow(technique: Technique) -> bool:
    """Whether it nests chains in chains, which can take seconds."""
    return technique.family is NET and bool(technique.options & (Option.NESTED_CHAINS | Option.NESTED_DYNAMIC))


def _plain(name: str) -> str:
    return re.sub(r"[\s/_()-]", "", name.lower()).replace("chains", "chain").removesuffix("s")


def technique_named(name: str) -> Technique:
    """In any letter case, with or without its hyphens."""
    for title, known in ({name: name for name in CODES} | OTHER_NAMES).items():
        if _plain(title) == _plain(str(name)):
            return TECHNIQUES[CODES[known]]
    raise PuzzleError(f"{name!r} is not a technique that is looked for here; the names are: {', '.join(CODES)}")
