"""The table of techniques. A new technique needs a function that finds it, a row here, and words for its shape."""

import re
from enum import Enum, IntFlag, auto
from operator import attrgetter
from typing import NamedTuple

from sudoku.geometry import Geometry
from sudoku.grid import PuzzleError
from sudoku.result import Grade
from sudoku.terms import (
    CAGE,
    DIFFERENCE,
    DRAWN,
    EVERY_SORT,
    HIDDEN_SUMS,
    INNIES,
    LEFTOVERS,
    OTHER_RULE,
    OUTIES,
    SPLIT_CAGE,
)


class Family(Enum):
    SINGLE = auto()
    PATTERN = auto()
    UNIQUENESS = auto()  # relies on the puzzle having one solution
    CHAIN = auto()  # alternates between false and true, from one end to the other
    CYCLE = auto()  # Sudoku Explainer's unbranched chains, which start from an assumption
    CLUE = auto()  # rests on one of a variant's rules, or on a sum that follows from them
    NET = auto()  # has several branches, and a link may depend on several earlier links


class Shape(Enum):
    """How a deduction's cells and links are laid out. Techniques of one shape are read and worded alike."""

    HIDDEN_SINGLE = auto()
    NAKED_SINGLE = auto()
    LOCKED_CANDIDATES = auto()
    NAKED_SUBSET = auto()
    HIDDEN_SUBSET = auto()
    FISH = auto()
    WING = auto()
    REMOTE_PAIR = auto()
    TWO_LINKS = auto()
    EMPTY_RECTANGLE = auto()
    UNIQUE_LOOP = auto()
    W_WING = auto()
    GRAVE = auto()
    HIDDEN_RECTANGLE = auto()
    AVOIDABLE_RECTANGLE = auto()
    FINNED_FISH = auto()
    COLOURING = auto()
    CHAIN = auto()
    SUE_DE_COQ = auto()
    BLOSSOM = auto()
    EXCLUSION = auto()
    NET = auto()
    DIRECT_LOCKED_CANDIDATES = auto()
    DIRECT_HIDDEN_SUBSET = auto()
    CYCLE = auto()
    FORCING_CHAIN = auto()
    COMMON_PEER = auto()
    WHAT_IS_LEFT = auto()
    REQUIRED_DIGIT = auto()
    CLAIMED_DIGIT = auto()
    BLOCKED_COMBINATION = auto()
    BLOCKED_DIGIT = auto()
    TWO_CLUES = auto()
    COMMON_RIVAL = auto()
    NET_WITH_CLUES = auto()
    REVEAL = auto()


class Needs(Enum):
    """What a puzzle must be like for a technique to hold in it, or to be of any use."""

    ANY_UNITS = "any puzzle"
    SQUARE_BOXES = "puzzles with 3x3 boxes"
    NO_FURTHER_RULES = "classic puzzles"  # any other rule may forbid the swap that a uniqueness pattern rests on
    FURTHER_RULES = "variants"
    CLUES = "variants with cages, lines, dots, outside clues or a jigsaw's regions"


class Option(IntFlag):
    """How a finder that serves several techniques is to work."""

    NONE = 0
    IN_BOXES = auto()
    DIRECT = auto()  # the pattern must leave a hidden single at once
    # The next four are the kinds of strong link that a chain may use. A chain that is allowed SETS must use a set, and
    # otherwise one that is allowed GROUPS must use a group, unless MUST_CLOSE or CLUE_LINKS is set. MAY_CLOSE and
    # MUST_CLOSE say whether the chain may or must be a loop.
    CELLS = auto()
    UNITS = auto()
    GROUPS = auto()
    SETS = auto()
    MAY_CLOSE = auto()
    MUST_CLOSE = auto()
    CLUE_LINKS = auto()  # the chain must use a weak link that a clue makes
    INDIRECT = auto()  # such a link may start in a cell that only sees the clue
    INSIDE = auto()  # all of a digit's places in a unit must lie inside the clue
    THOROUGH = auto()  # a clue keeps only the candidates that are in some way of filling it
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
    shape: Shape
    finder: str  # a module of `kernel/logic`, and its function
    teaching: int = 0  # its place in the order that explanations try, or 0; techniques that share a place compete
    scoring: int = 0  # its place in Sudoku Explainer's order, or 0
    score: int = 0  # in tenths, before anything is added for its size or length
    grade: Grade = Grade.EXPERT
    # The size of a subset, fish or wing, or a chain's fixed number of strong links. For other techniques it is an upper
    # limit: on a loop's cells, a clue's open cells, a digit's places, or the links of a variant's forcing chain.
    size: int = 0
    options: Option = Option.NONE
    needs: Needs = Needs.ANY_UNITS
    sorts: int = 0  # the sorts of clue that it looks at, as bits from `terms.py`

    @property
    def code(self) -> int:
        """The number that stands for the technique in compiled code, which is the index of its row."""
        return CODES[self.name]


EASY, MEDIUM, HARD, EXPERT = Grade
SINGLE, PATTERN, UNIQUENESS, CHAIN, CYCLE, CLUE, NET = Family
ANY_UNITS, SQUARE_BOXES, NO_FURTHER_RULES, FURTHER_RULES, CLUES = Needs
LINKS = Option.CELLS | Option.UNITS
ANY_LINK = LINKS | Option.GROUPS | Option.SETS
SET_LINKS = Option.CELLS | Option.SETS | Option.MAY_CLOSE
PLUS = Option.DYNAMIC | Option.PATTERNS
NESTED = PLUS | Option.NESTED_CHAINS

Row = Technique

# fmt: off
TECHNIQUES = [
    Row("hidden single",               SINGLE,     Shape.HIDDEN_SINGLE,            "basics.hidden_singles",         teaching=1, scoring=2, score=12, grade=EASY),
    Row("naked single",                SINGLE,     Shape.NAKED_SINGLE,             "basics.naked_singles",          teaching=2, scoring=6, score=23, grade=EASY),
    Row("last in cage",                CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=3, grade=EASY, size=1, sorts=CAGE, needs=CLUES),
    Row("innie",                       CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=4, grade=EASY, size=1, sorts=INNIES, needs=CLUES),
    Row("outie",                       CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=4, grade=EASY, size=1, sorts=OUTIES, needs=CLUES),
    Row("cage combinations",           CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=5, grade=EASY, size=9, sorts=CAGE, needs=CLUES),
    Row("single rule",                 CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=5, grade=EASY, size=81, sorts=OTHER_RULE, needs=CLUES),
    Row("pointing",                    PATTERN,    Shape.LOCKED_CANDIDATES,        "basics.locked_candidates",      teaching=6, scoring=8, score=26, grade=MEDIUM, options=Option.IN_BOXES),
    Row("box/line reduction",          PATTERN,    Shape.LOCKED_CANDIDATES,        "basics.locked_candidates",      teaching=7, scoring=9, score=28, grade=MEDIUM),
    Row("common peer",                 PATTERN,    Shape.COMMON_PEER,              "basics.common_peers",           teaching=8, grade=MEDIUM, needs=FURTHER_RULES),
    Row("required digit",              CLUE,       Shape.REQUIRED_DIGIT,           "clues.required_digits",         teaching=9, grade=MEDIUM, size=9, sorts=DRAWN, needs=CLUES),
    Row("naked pair",                  PATTERN,    Shape.NAKED_SUBSET,             "basics.naked_subsets",          teaching=10, scoring=10, score=30, grade=MEDIUM, size=2),
    Row("hidden pair",                 PATTERN,    Shape.HIDDEN_SUBSET,            "basics.hidden_subsets",         teaching=11, scoring=12, score=34, grade=MEDIUM, size=2),
    Row("rule combinations",           CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=12, grade=MEDIUM, size=9, sorts=DRAWN, options=Option.THOROUGH, needs=CLUES),
    Row("split cage",                  CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=13, grade=MEDIUM, size=5, sorts=SPLIT_CAGE, options=Option.THOROUGH, needs=CLUES),
    Row("innies",                      CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=13, grade=MEDIUM, size=4, sorts=INNIES, options=Option.THOROUGH, needs=CLUES),
    Row("outies",                      CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=13, grade=MEDIUM, size=4, sorts=OUTIES, options=Option.THOROUGH, needs=CLUES),
    Row("law of leftovers",            CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=13, grade=MEDIUM, size=12, sorts=LEFTOVERS, needs=CLUES),
    Row("two short rules",             CLUE,       Shape.TWO_CLUES,                "clues.two_clues",              teaching=14, grade=MEDIUM, size=3, sorts=DRAWN, needs=CLUES),
    Row("naked triple",                PATTERN,    Shape.NAKED_SUBSET,             "basics.naked_subsets",          teaching=15, scoring=13, score=36, grade=HARD, size=3),
    Row("hidden triple",               PATTERN,    Shape.HIDDEN_SUBSET,            "basics.hidden_subsets",         teaching=16, scoring=15, score=40, grade=HARD, size=3),
    Row("innie-outie difference",      CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=17, grade=HARD, size=5, sorts=DIFFERENCE, options=Option.THOROUGH, needs=CLUES),
    Row("implied digit",               CLUE,       Shape.REQUIRED_DIGIT,           "clues.required_digits",         teaching=18, grade=HARD, size=6, sorts=HIDDEN_SUMS | LEFTOVERS, needs=CLUES),
    Row("claimed digit",               CLUE,       Shape.CLAIMED_DIGIT,            "clues.unit_needs",              teaching=19, grade=HARD, size=6, options=Option.INSIDE, sorts=EVERY_SORT, needs=CLUES),
    Row("blocked combination",         CLUE,       Shape.BLOCKED_COMBINATION,      "clues.blocked_combinations",    teaching=20, grade=HARD, size=5, sorts=EVERY_SORT, needs=CLUES),
    Row("common rival",                CLUE,       Shape.COMMON_RIVAL,             "clues.common_rivals",           teaching=21, grade=HARD, size=5, needs=CLUES),
    Row("two rules",                   CLUE,       Shape.TWO_CLUES,                "clues.two_clues",              teaching=22, grade=HARD, size=6, sorts=EVERY_SORT, needs=CLUES),
    Row("naked quad",                  PATTERN,    Shape.NAKED_SUBSET,             "basics.naked_subsets",          teaching=23, scoring=19, score=50, grade=HARD, size=4),
    Row("hidden quad",                 PATTERN,    Shape.HIDDEN_SUBSET,            "basics.hidden_subsets",         teaching=24, scoring=21, score=54, grade=HARD, size=4),
    Row("X-wing",                      PATTERN,    Shape.FISH,                     "basics.fish",                   teaching=25, scoring=11, score=32, grade=HARD, size=2),
    Row("swordfish",                   PATTERN,    Shape.FISH,                     "basics.fish",                   teaching=26, scoring=14, score=38, grade=HARD, size=3),
    Row("jellyfish",                   PATTERN,    Shape.FISH,                     "basics.fish",                   teaching=27, scoring=20, score=52, grade=HARD, size=4),
    Row("XY-wing",                     PATTERN,    Shape.WING,                     "basics.wings",                  teaching=28, scoring=16, score=42, grade=HARD, size=2),
    Row("XYZ-wing",                    PATTERN,    Shape.WING,                     "basics.wings",                  teaching=29, scoring=17, score=44, grade=HARD, size=3),
    Row("long sum",                    CLUE,       Shape.WHAT_IS_LEFT,             "clues.what_is_left",            teaching=30, size=8, sorts=HIDDEN_SUMS, options=Option.THOROUGH, needs=CLUES),
    Row("blocked digit",               CLUE,       Shape.BLOCKED_DIGIT,            "clues.unit_needs",             teaching=31, size=12, sorts=EVERY_SORT, needs=CLUES),
    Row("indirect rival",              CLUE,       Shape.COMMON_RIVAL,             "clues.common_rivals",          teaching=32, size=5, options=Option.INDIRECT, needs=CLUES),
    Row("remote pair",                 PATTERN,    Shape.REMOTE_PAIR,              "patterns.remote_pairs",         teaching=33),
    Row("skyscraper",                  PATTERN,    Shape.TWO_LINKS,                "patterns.two_links",            teaching=34),
    Row("two-string kite",             PATTERN,    Shape.TWO_LINKS,                "patterns.two_links",            teaching=34),
    Row("turbot fish",                 PATTERN,    Shape.TWO_LINKS,                "patterns.two_links",            teaching=34),
    Row("empty rectangle",             PATTERN,    Shape.EMPTY_RECTANGLE,          "patterns.empty_rectangles",     teaching=35, needs=SQUARE_BOXES),
    Row("unique rectangle",            UNIQUENESS, Shape.UNIQUE_LOOP,              "uniqueness.unique_loops",       teaching=36, score=45, size=4, needs=NO_FURTHER_RULES),
    Row("W-wing",                      PATTERN,    Shape.W_WING,                   "patterns.w_wings",              teaching=36),
    Row("BUG",                         UNIQUENESS, Shape.GRAVE,                    "uniqueness.bivalue_graves",     teaching=36, scoring=22, score=57, needs=NO_FURTHER_RULES),
    Row("hidden rectangle",            UNIQUENESS, Shape.HIDDEN_RECTANGLE,         "patterns.hidden_rectangles",    teaching=37, needs=NO_FURTHER_RULES),
    Row("avoidable rectangle",         UNIQUENESS, Shape.AVOIDABLE_RECTANGLE,      "patterns.avoidable_rectangles", teaching=37, needs=NO_FURTHER_RULES),
    Row("finned X-wing",               PATTERN,    Shape.FINNED_FISH,              "patterns.finned_fish",          teaching=37, size=2, needs=SQUARE_BOXES),
    Row("simple colouring",            PATTERN,    Shape.COLOURING,                "patterns.simple_colouring",     teaching=37),
    Row("finned swordfish",            PATTERN,    Shape.FINNED_FISH,              "patterns.finned_fish",          teaching=38, size=3, needs=SQUARE_BOXES),
    Row("finned jellyfish",            PATTERN,    Shape.FINNED_FISH,              "patterns.finned_fish",          teaching=38, size=4, needs=SQUARE_BOXES),
    Row("unique loop",                 UNIQUENESS, Shape.UNIQUE_LOOP,              "uniqueness.unique_loops",       teaching=38, scoring=18, score=45, size=18, needs=NO_FURTHER_RULES),
    Row("X-chain",                     CHAIN,      Shape.CHAIN,                    "chains.chains",                 teaching=38, options=Option.UNITS),
    Row("XY-chain",                    CHAIN,      Shape.CHAIN,                    "chains.chains",                 teaching=38, options=Option.CELLS),
    Row("alternating inference chain", CHAIN,      Shape.CHAIN,                    "chains.chains",                 teaching=38, options=LINKS),
    Row("grouped chain",               CHAIN,      Shape.CHAIN,                    "chains.chains",                 teaching=38, options=LINKS | Option.GROUPS | Option.MAY_CLOSE),
    Row("Sue de Coq",                  PATTERN,    Shape.SUE_DE_COQ,               "chains.sue_de_coq",             teaching=38, needs=SQUARE_BOXES),
    Row("ALS-XZ",                      CHAIN,      Shape.CHAIN,                    "chains.chains",                 teaching=38, size=2, options=SET_LINKS),
    Row("ALS-XY-wing",                 CHAIN,      Shape.CHAIN,                    "chains.chains",                 teaching=38, size=3, options=SET_LINKS),
    Row("continuous loop",             CHAIN,      Shape.CHAIN,                    "chains.chains",                 teaching=38, options=ANY_LINK | Option.MUST_CLOSE),
    Row("ALS chain",                   CHAIN,      Shape.CHAIN,                    "chains.chains",                 teaching=38, options=ANY_LINK | Option.MAY_CLOSE),
    Row("rule chain",                  CHAIN,      Shape.CHAIN,                    "chains.chains",                 teaching=38, options=ANY_LINK | Option.CLUE_LINKS | Option.INDIRECT, needs=CLUES),
    Row("death blossom",               NET,        Shape.BLOSSOM,                  "chains.death_blossoms",         teaching=39),
    Row("aligned pair exclusion",      PATTERN,    Shape.EXCLUSION,                "uniqueness.aligned_exclusion",  teaching=39, scoring=23, score=62, size=2),
    Row("aligned triplet exclusion",   PATTERN,    Shape.EXCLUSION,                "uniqueness.aligned_exclusion",  teaching=40, scoring=25, score=75, size=3),
    Row("two long rules",              CLUE,       Shape.TWO_CLUES,                "clues.two_clues",              teaching=41, size=9, sorts=EVERY_SORT, needs=CLUES),
    Row("short forcing chain",         NET,        Shape.NET_WITH_CLUES,           "forcing.nets_with_clues",      teaching=42, size=32, needs=FURTHER_RULES),
    Row("long forcing chain",          NET,        Shape.NET_WITH_CLUES,           "forcing.nets_with_clues",      teaching=43, size=128, needs=FURTHER_RULES),
    Row("Nishio forcing chain",        NET,        Shape.NET,                      "nets.nets",                     teaching=44, scoring=26, score=75, options=Option.ONE_DIGIT | Option.DYNAMIC, needs=NO_FURTHER_RULES),
    Row("multiple forcing chain",      NET,        Shape.NET,                      "nets.nets",                     teaching=45, scoring=27, score=80, needs=NO_FURTHER_RULES),
    Row("dynamic forcing chain",       NET,        Shape.NET,                      "nets.nets",                     teaching=46, scoring=28, score=85, options=Option.DYNAMIC, needs=NO_FURTHER_RULES),
    Row("dynamic forcing chain (+)",   NET,        Shape.NET,                      "nets.nets",                     teaching=47, scoring=29, score=90, options=PLUS, needs=NO_FURTHER_RULES),
    Row("dynamic forcing chain (+ forcing chains)",
                                       NET,        Shape.NET,                      "nets.nets",                     teaching=48, scoring=30, score=95, options=NESTED, needs=NO_FURTHER_RULES),
    Row("dynamic forcing chain (+ multiple forcing chains)",
                                       NET,        Shape.NET,                      "nets.nets",                     teaching=49, scoring=31, score=100, options=NESTED | Option.NESTED_MULTIPLE, needs=NO_FURTHER_RULES),
    Row("dynamic forcing chain (+ dynamic forcing chains)",
                                       NET,        Shape.NET,                      "nets.nets",                     teaching=50, scoring=32, score=105, options=PLUS | Option.NESTED_DYNAMIC, needs=NO_FURTHER_RULES),
    Row("dynamic forcing chain (+ nested forcing chains)",
                                       NET,        Shape.NET,                      "nets.nets",                     teaching=51, scoring=33, score=110, options=PLUS | Option.NESTED_DYNAMIC | Option.NESTED_TWICE, needs=NO_FURTHER_RULES),
    # Explanations do not use the rows below, since the techniques above find everything that these find.
    Row("last cell",                   SINGLE,     Shape.HIDDEN_SINGLE,            "basics.last_cells",             scoring=1, score=10, needs=NO_FURTHER_RULES),
    Row("direct pointing",             PATTERN,    Shape.DIRECT_LOCKED_CANDIDATES, "basics.locked_candidates",      scoring=3, score=17, options=Option.DIRECT | Option.IN_BOXES, needs=NO_FURTHER_RULES),
    Row("direct claiming",             PATTERN,    Shape.DIRECT_LOCKED_CANDIDATES, "basics.locked_candidates",      scoring=4, score=19, options=Option.DIRECT, needs=NO_FURTHER_RULES),
    Row("direct hidden pair",          PATTERN,    Shape.DIRECT_HIDDEN_SUBSET,     "basics.hidden_subsets",         scoring=5, score=20, size=2, options=Option.DIRECT, needs=NO_FURTHER_RULES),
    Row("direct hidden triple",        PATTERN,    Shape.DIRECT_HIDDEN_SUBSET,     "basics.hidden_subsets",         scoring=7, score=25, size=3, options=Option.DIRECT, needs=NO_FURTHER_RULES),
    # One search finds these five.
    Row("bidirectional X-cycle",       CYCLE,      Shape.CYCLE,                    "cycles.forcing_chains",         score=65, needs=NO_FURTHER_RULES),
    Row("bidirectional Y-cycle",       CYCLE,      Shape.CYCLE,                    "cycles.forcing_chains",         score=65, needs=NO_FURTHER_RULES),
    Row("bidirectional cycle",         CYCLE,      Shape.CYCLE,                    "cycles.forcing_chains",         score=70, needs=NO_FURTHER_RULES),
    Row("forcing X-chain",             CYCLE,      Shape.FORCING_CHAIN,            "cycles.forcing_chains",         score=66, needs=NO_FURTHER_RULES),
    Row("forcing chain",               CYCLE,      Shape.FORCING_CHAIN,            "cycles.forcing_chains",         scoring=24, score=70, needs=NO_FURTHER_RULES),
]
# fmt: on
CODES = {technique.name: code for code, technique in enumerate(TECHNIQUES)}
TEACHING = sorted((technique for technique in TECHNIQUES if technique.teaching), key=attrgetter("teaching"))
SCORING = sorted((technique for technique in TECHNIQUES if technique.scoring), key=attrgetter("scoring"))
GRADING = [technique for technique in TEACHING if technique.grade is not EXPERT]
# What an explanation does where no technique applies.
REVEAL = Technique("reveal", PATTERN, Shape.REVEAL, finder="")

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
    "cage splitting": "split cage",
    "leftovers": "law of leftovers",
    "combinations": "cage combinations",
    "common peer elimination": "common peer",
    "crossover": "common peer",
}


def holds_in(technique: Technique, geometry: Geometry) -> bool:
    match technique.needs:
        case Needs.SQUARE_BOXES:
            return geometry.has_square_boxes
        case Needs.NO_FURTHER_RULES:
            return not geometry.rules
        case Needs.FURTHER_RULES:
            return bool(geometry.rules)
        case Needs.CLUES:
            return bool(geometry.clues)
    return True


def is_slow(technique: Technique) -> bool:
    """Whether it nests chains in chains, which can take seconds."""
    return technique.family is NET and bool(technique.options & (Option.NESTED_CHAINS | Option.NESTED_DYNAMIC))


def _plain(name: str) -> str:
    return re.sub(r"[\s/_()-]", "", name.lower()).replace("chains", "chain").removesuffix("s")


def technique_named(name: str) -> Technique:
    """The technique with this name, which may be in any letter case, with or without its hyphens."""
    if str(name).lower() in CODES:  # since `innie` and `innies` are both names
        return TECHNIQUES[CODES[str(name).lower()]]
    for title, known in ({name: name for name in CODES} | OTHER_NAMES).items():
        if _plain(title) == _plain(str(name)):
            return TECHNIQUES[CODES[known]]
    raise PuzzleError(f"{name!r} is not a technique that is looked for here; the names are: {', '.join(CODES)}")


def technique_and_type_named(name: str) -> tuple[Technique, int | None]:
    """The name of a uniqueness pattern may have a type after it, as in `unique rectangle type 4`."""
    if typed := re.fullmatch(r"(.*?)\W*type\W*([1-6])\W*", str(name), re.IGNORECASE):
        technique = technique_named(typed[1])
        if technique.family is Family.UNIQUENESS:
            return technique, int(typed[2])
    return technique_named(name), None
