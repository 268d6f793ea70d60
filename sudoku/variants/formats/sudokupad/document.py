"""A whole puzzle as an f-puzzles document."""

from collections.abc import Sequence

from sudoku.grid import BOXES, CELL_NAMES, Cells
from sudoku.variants.formats.blurbs import OUR_OPENING
from sudoku.variants.formats.sudokupad.drawings import drawings_of
from sudoku.variants.formats.sudokupad.items import Item, items_of, refusal
from sudoku.variants.groupings import DISJOINT_GROUPS, DOTS, regions_of
from sudoku.variants.kinds import KINDS, make_rule
from sudoku.variants.layout import can_be_marked, is_connected, mark_of, place_outside, scattered_regions
from sudoku.variants.legend import dot_number, has_our_colours, legend
from sudoku.variants.looks import EDGE_MARKS, LINE_MARKS, OUTSIDE_MARKS, Mark
from sudoku.variants.rule import OUR_COLOURS, Blurb, Rule
from sudoku.variants.tangles import could_pass_for_another, is_hard_to_follow

IN_THE_GRID = {"regions", "no-boxes", "candidates"}
NON_CONSECUTIVE = {"non-consecutive", "strict-white-dots", "strict-kropki"}
NEGATIVES = {"ratio": {"strict-black-dots", "strict-kropki"}, "xv": {"strict-xv"}}
ABOUT_NEIGHBOURS = NON_CONSECUTIVE.union(*NEGATIVES.values())


def document_of(givens: Cells, rules: Sequence[Rule], blurb: Blurb) -> Item:
    _check_together(rules)
    is_as_it_came = set(rules) == set(blurb.rules)
    rules = [same for rule in rules for same in _as_sudokupad_means_it(rule, rules)]
    flags: Item = {}
    lists: dict[str, list[Item]] = {}
    for rule in rules:
        key = KINDS[rule.kind].fpuzzles
        if rule.kind == "diagonal":
            flags |= {"diagonal+": True, "diagonal-": True}
        elif key and not rule.cells:
            flags[key] = True
        elif rule.kind not in IN_THE_GRID | ABOUT_NEIGHBOURS:
            for key, item in items_of(rule) + drawings_of(rule):
                lists.setdefault(key, []).append(item)
    credits = {key: text for key, text in (("title", blurb.title), ("author", blurb.author)) if text}
    ruleset = _ruleset(rules, blurb, is_as_it_came)
    grid = _grid(givens, rules)
    return {"size": 9, **credits, "grid": grid, "ruleset": ruleset, **flags, **_negatives(rules), **lists}


def _as_sudokupad_means_it(rule: Rule, rules: Sequence[Rule]) -> list[Rule]:
    """Other rules with the same meaning, for one whose own key would change it."""
    if rule.kind == "extra-region" and len(rule.cells) < 9:  # it would get the total of the lowest digits
        return [make_rule("cage", (), rule.cells)]
    if rule.kind == "disjoint-groups" and set(regions_of(rules)) != set(BOXES):  # they would follow the regions
        return [make_rule("extra-region", (), group) for group in DISJOINT_GROUPS]
    return [rule]


def _check_together(rules: Sequence[Rule]) -> None:
    """Refuse a rule whose key would mean something else beside the others."""
    kinds = {rule.kind for rule in rules}
    has_other_ratios = any(rule.kind == "ratio" and dot_number(rule) for rule in rules)
    for rule in rules:
        if rule.kind == "non-consecutive" and kinds.intersection(DOTS):
            raise refusal(rule, "f-puzzles would not apply it across this puzzle's dots")
        if rule.kind in NEGATIVES["ratio"] and has_other_ratios:
            raise refusal(rule, "it has no agreed meaning in f-puzzles beside ratios other than 1:2")
        if rule.kind == "box-index" and "regions" in kinds:
            raise refusal(rule, "it has no agreed meaning in f-puzzles in a jigsaw")


def _negatives(rules: Sequence[Rule]) -> Item:
    kinds = {rule.kind for rule in rules}
    keys: Item = {}
    if kinds & NON_CONSECUTIVE:
        keys["nonconsecutive"] = True
    if negatives := [name for name, its_kinds in NEGATIVES.items() if kinds & its_kinds]:
        keys["negative"] = negatives
    return keys


def _grid(givens: Cells, rules: Sequence[Rule]) -> list[list[Item]]:
    cells: list[Item] = [{"value": given, "given": True} if given else {} for given in givens]
    for rule in rules:
        if rule.kind == "regions":
            for cell, region in zip(cells, rule.numbers, strict=True):
                cell["region"] = region
        elif rule.kind == "no-boxes":
            for cell in cells:
                cell.setdefault("region", None)
    for place, digits in _allowed_digits(rules).items():
        # SudokuPad shows only the second, which f-puzzles takes for a player's notes.
        cells[place]["givenPencilMarks"] = cells[place]["centerPencilMarks"] = sorted(digits)
    return [cells[start : start + 9] for start in range(0, 81, 9)]


def _allowed_digits(rules: Sequence[Rule]) -> dict[int, set[int]]:
    """For each cell that `@candidates` names."""
    allowed: dict[int, set[int]] = {}
    for rule in rules:
        for place in rule.cells if rule.kind == "candidates" else ():
            allowed[place] = allowed.get(place, set(rule.numbers)).intersection(rule.numbers)
            if not allowed[place]:
                raise refusal(rule, "it leaves a cell no digit")
    return allowed


def _on_marked_cells(rules: Sequence[Rule]) -> list[str]:
    """One sentence that lists all their digits, since a player can rub those out."""
    allowed = sorted(_allowed_digits(rules).items())
    cells = " ".join(f"{CELL_NAMES[place]}={''.join(map(str, sorted(digits)))}" for place, digits in allowed)
    return [f"Marked cells, in case their digits are rubbed out: {cells}."] if cells else []


def _ruleset(rules: Sequence[Rule], blurb: Blurb, is_as_it_came: bool) -> str:
    """The rules in words. SudokuPad shows these, and has no other sign of a rule such as anti-knight.

    The setter's words stand alone if they were written for these rules, and the picture is as the setter knew it.
    Our own sentences follow them if a rule has changed, is drawn in our colours, or needs words to be made out.
    """
    marked = [rule for rule in rules if can_be_marked(rule)]
    stated = [rule for rule in rules if rule not in marked or _could_be_misread(rule, marked)]
    sentences = legend(marked, [rule for rule in stated if rule.kind != "candidates"], {}) + _on_marked_cells(rules)
    if not blurb.words:
        return "\n".join([OUR_OPENING, *sentences])
    is_recoloured = has_our_colours(rules)
    ours = "\n".join([OUR_OPENING, *([OUR_COLOURS] if is_recoloured else []), *sentences])
    has_our_picture = is_recoloured or any(map(drawings_of, rules)) or any(rule.cells for rule in stated)
    stands_alone = is_as_it_came and not has_our_picture and not blurb.had_legend
    return blurb.words if stands_alone else f"{blurb.words.rstrip()}\n\n{ours}"


def _could_be_misread(rule: Rule, rules: Sequence[Rule]) -> bool:
    """Whether SudokuPad's picture leaves its cells or its number in doubt."""
    mark, cells = mark_of(rule), set(rule.cells)
    others = [other for other in rules if other != rule]
    if could_pass_for_another(rule, rules) or mark is Mark.SMALL_DIGITS:  # a player can rub those out
        return True
    if mark is Mark.WALLS:
        return bool(scattered_regions(rule))
    if mark in OUTSIDE_MARKS:
        return any(mark_of(other) in OUTSIDE_MARKS and place_outside(other) == place_outside(rule) for other in others)
    if mark in EDGE_MARKS or mark is Mark.CORNER_CIRCLE:
        return any(mark_of(other) in (mark, *EDGE_MARKS) and set(other.cells) == cells for other in others)
    if mark is Mark.CAGE:
        overlaps = any(mark_of(other) is mark and cells & set(other.cells) for other in others)
        return overlaps or not is_connected(rule.cells)
    if mark is Mark.LINE:
        covers_another = any(mark_of(other) in LINE_MARKS and cells & set(other.cells) for other in others)
        shares_its_colour = any(other.kind == rule.kind and other.numbers != rule.numbers for other in others)
        return covers_another or shares_its_colour or is_hard_to_follow(rule, rules)
    if mark in LINE_MARKS:
        return is_hard_to_follow(rule, rules)
    return mark in (Mark.SHADED_GROUP, Mark.SHADED_COPIES)  # they have no letters there
