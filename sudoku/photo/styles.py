"""Which digits are the puzzle's and which a player's, going by their looks alone.

On paper a player's digits are handwritten. An app sets them apart by their ink, by the weight of their strokes or by
the tint of their cells. It also uses all three to light up digits and to show clashes, so no one sign is trusted alone.

A *split* says, for each cell, how likely a digit there is to be a given.
"""

import numpy as np

from sudoku.grid import UNITS, UNITS_OF
from sudoku.masks import FEWEST_GIVENS
from sudoku.photo.outlines import Array
from sudoku.photo.strokes import Strokes

HANDWRITTEN = 0.5  # the likelihood from which a digit is taken for handwriting
PLAIN_PRINT = 0.1  # and the one under which it is plainly print
FEWEST_IN_GIVENS_STYLE = 12  # cells. An app that lights up some givens leaves at least so many in their own style.
FEW = 6  # digits in an ink of their own, which may then be a highlight and not the player's ink
FEWEST_SHARED_BOXES = 6
FEWEST_TWINS = 9  # cells with one and the same background, on a screen

# Colours are in the steps of `strokes.EVEN`.
SAME_TINT, NEAR_TINT = 0.2, 2  # within these, two backgrounds are identical, and are meant to be the same
INK_GAP_ON_SCREEN, INK_GAP_ON_PAPER = 7, 18  # between two inks
STRONG_HUE = 25
INK_SCALES = 0.8, 1, 1  # brightness counts for less than hue, since thin strokes come out paler
STEPS_FOR_A_VOTE = 9  # of contrast, when inks are ranked
# A stroke measures wider where it meets another, so each digit has its own usual weight. The first is for a blank.
USUAL_WEIGHTS = np.array([1, 1, 0.96, 0.96, 1.1, 0.97, 1.02, 0.95, 1.05, 1.02])
WEIGHT_GAP_ON_SCREEN = 1.07  # the least ratio of the lightest bold digit to the heaviest plain one
STRENGTH_GAP_ON_PAPER = 1.14  # the same, for weight or for contrast, where the light is uneven
MOSTLY = 0.75  # of some digits. If so many have one look, the others are taken to have it too.
ALIKE_IN_HEIGHT, ALIKE_IN_WEIGHT = 0.12, 0.25  # the shares by which a printed digit may differ from its fellows

# Each sign votes on each digit. A total of 1 makes it a given, and -1 an entry. In between, the rules have a say.
GIVENS_INK, SHARED_INK, RARE_INK, PLAYERS_INK = 1, 0.75, -0.5, -2
GIVENS_STYLE, HIDDEN_STYLE, PLAYERS_STYLE = 2, -0.5, -2
LIKELY, UNLIKELY, BARELY_A_GIVEN = 0.7, 0.3, 0.06

BOX_OF = np.array([box for _, _, box in UNITS_OF])
PEERS = [{peer for unit in units for peer in UNITS[unit]} - {cell} for cell, units in enumerate(UNITS_OF)]


def splits_of(read: Array, hand: Array, strokes: Strokes, fewest: int = FEWEST_GIVENS) -> list[Array]:
    """The plausible splits, with the likeliest first.

    `read` is each cell's likeliest digit, or 0. A puzzle of this kind has at least `fewest` givens, and a killer 0.
    """
    on_screen = is_screen(strokes)
    printed = (read > 0) & (hand < HANDWRITTEN)
    if printed.sum() < fewest:
        if not on_screen:
            return [np.ones(81)]  # the puzzle itself was written by hand
        printed, hand = read > 0, np.zeros(81)  # the app's font looks like handwriting
    if not printed.any():
        return [1 - hand]
    in_one_style = min(fewest, FEWEST_IN_GIVENS_STYLE)
    if on_screen:
        styles = _reconciled(_weight_votes(read, printed, strokes), _tint_votes(read, strokes))
    else:
        styles = [_strength_votes(read, printed, strokes)]
    inks = _inks(printed, strokes, np.sum(styles, 0), on_screen, in_one_style)
    main_inks = [ink for ink in inks if ink.sum() >= in_one_style] or inks[:1]
    by_ink = [_ink_votes(read, main_ink, inks, strokes) for main_ink in main_inks]
    ballots = [
        votes + sum(_siding_with(main_ink, style) for style in styles)
        for main_ink, votes in zip(main_inks, by_ink, strict=True)
    ]
    # If none of those makes a puzzle, the styles may have misled, or the givens may be in several inks.
    ballots += by_ink
    ballots += [np.where(ink, GIVENS_INK, by_ink[0]) for ink in inks]
    ballots.append(np.full(81, GIVENS_INK))
    splits = [np.where(printed, _likelihoods(votes), 1) * (1 - hand) for votes in ballots]
    if (printed != (read > 0)).any():
        # There may be neat handwriting among the print, or odd print among the handwriting.
        is_alike = _is_like_print(read, printed, strokes)
        loosened = np.where(is_alike, np.maximum(splits[0], BARELY_A_GIVEN), np.minimum(splits[0], LIKELY))
        splits.insert(1, np.where(read > 0, loosened, splits[0]))
        if is_alike[(read > 0) & ~printed].mean() > MOSTLY:
            splits.append(np.where(is_alike & ~printed, 1, splits[0]))
    if not fewest:  # all of the digits may be a player's, as they likely are in a strong colour or by hand
        is_coloured = np.hypot(*strokes.ink[inks[0], 1:].mean(0)) > STRONG_HUE
        is_written = (hand[read > 0] > HANDWRITTEN).mean() > MOSTLY
        splits.insert(0 if is_coloured or is_written else len(splits), np.zeros(81))
    return list({split.tobytes(): split for split in splits}.values())


def _reconciled(by_weight: Array, by_tint: Array) -> list[Array]:
    """Where bold digits stand both on the tint and off it, only one of the two signs can mark the givens."""
    if not {GIVENS_STYLE, PLAYERS_STYLE} <= set(by_tint[by_weight == GIVENS_STYLE].tolist()):
        return [by_weight, by_tint]
    has_two_weights = (by_weight == PLAYERS_STYLE).sum() > FEW
    return [by_weight] if has_two_weights else [np.minimum(by_weight, 0), by_tint]


def _siding_with(main_ink: Array, votes: Array) -> Array:
    """A style's votes, reversed if they go against the whole of the givens' ink. A few apps show entries in bold."""
    is_reversed = not (votes[main_ink] == GIVENS_STYLE).any() and (votes[main_ink] == PLAYERS_STYLE).any()
    return np.where(votes == HIDDEN_STYLE, votes, -votes) if is_reversed else votes


def _likelihoods(votes: Array) -> Array:
    return np.select([votes >= 1, votes > 0, votes > -1], [1, LIKELY, UNLIKELY], 0)


def is_screen(strokes: Strokes) -> bool:
    """On a screen most cells have exactly the background of several others. Light never falls on paper so evenly."""
    twins = (_distances(strokes.tint) < SAME_TINT).sum(1)
    return bool(np.median(twins) >= FEWEST_TWINS)


def _distances(colours: Array) -> Array:
    return np.linalg.norm(colours[:, None] - colours, axis=2)


def colour_groups(colours: Array, among: Array, gap: float) -> list[Array]:
    """Masks of cells. In each, every cell's colour is within `gap` of another's."""
    is_near = (_distances(colours) < gap) & among & among[:, None]
    for _ in range(len(is_near).bit_length()):
        is_near = is_near.astype(np.float32) @ is_near > 0
    firsts = sorted({int(row.argmax()) for row in is_near[among]})
    return [is_near[first] for first in firsts]


def _inks(printed: Array, strokes: Strokes, style_votes: Array, on_screen: bool, fewest: int) -> list[Array]:
    """The printed digits by colour. The likeliest to be the givens' is first: a plain, strong ink with many digits."""
    if on_screen:
        inks = colour_groups(strokes.ink * INK_SCALES, printed, INK_GAP_ON_SCREEN)
    else:
        # On paper a darker digit is only a digit in shadow, and a lens tints the edges of every stroke.
        is_dark = strokes.ink[:, 0] < strokes.tint[:, 0]
        dark_inks = colour_groups(strokes.ink[:, 1:], printed & is_dark, INK_GAP_ON_PAPER)
        inks = dark_inks + colour_groups(strokes.ink[:, 1:], printed & ~is_dark, INK_GAP_ON_PAPER)

    def rank(ink: Array) -> tuple[bool, float]:
        brightness, *hue = strokes.ink[ink].mean(0)
        contrast = abs(brightness - np.median(strokes.tint[:, 0]))
        merit = contrast - np.hypot(*hue) + STEPS_FOR_A_VOTE * style_votes[ink].mean()
        return ink.sum() >= fewest, float(merit)

    return sorted(inks, key=rank, reverse=True)


def _ink_votes(read: Array, main_ink: Array, inks: list[Array], strokes: Strokes) -> Array:
    votes = np.zeros(81)
    for ink in inks:
        if ink is main_ink:
            votes[ink] = GIVENS_INK
        elif _all_clash(read, ink) or _is_reversed_by_light(read, ink, main_ink, strokes):
            votes[ink] = SHARED_INK
        else:
            lit = _lit_up(read, ink, main_ink)
            votes[ink] = RARE_INK if (ink & ~lit).sum() <= FEW else PLAYERS_INK
            votes[lit] = SHARED_INK
    return votes


def _lit_up(read: Array, ink: Array, main_ink: Array) -> Array:
    """The cells of an ink that is mostly for digits that the givens' ink lacks, as when an app lights up every 5."""
    lit = ink & ~np.isin(read, read[main_ink])
    return lit if 2 * lit.sum() > ink.sum() else np.zeros(81, bool)


def _is_reversed_by_light(read: Array, ink: Array, main_ink: Array, strokes: Strokes) -> bool:
    """Whether it is the givens' ink with light and dark exchanged, to show on a tint that blank cells have too."""
    is_dark = strokes.ink[:, 0] < strokes.tint[:, 0]
    is_reversed = abs(is_dark[ink].mean() - is_dark[main_ink].mean()) > 0.5
    hues = strokes.ink[ink, 1:].mean(0), strokes.ink[main_ink, 1:].mean(0)
    is_like_a_blank = (_distances(strokes.tint)[ink][:, read == 0] < NEAR_TINT).any(1)
    return bool(is_reversed and np.linalg.norm(hues[0] - hues[1]) < INK_GAP_ON_PAPER and is_like_a_blank.mean() > 0.5)


def _all_clash(read: Array, ink: Array) -> bool:
    """Whether each digit in this ink sees its like in the same ink, as when an app paints both sides of a clash."""
    return all(any(ink[peer] and read[peer] == read[cell] for peer in PEERS[cell]) for cell in np.flatnonzero(ink))


def _weight_votes(read: Array, printed: Array, strokes: Strokes) -> Array:
    """Where a screen's digits come in two weights, the givens are the bold ones."""
    is_dark = strokes.ink[:, 0] < strokes.tint[:, 0]
    are_most_dark = 2 * is_dark[printed].sum() > printed.sum()
    compared = printed & (is_dark == are_most_dark)  # light strokes on dark do not measure the same as dark on light
    bold, light = _two_classes(strokes.weight / USUAL_WEIGHTS[read], compared, WEIGHT_GAP_ON_SCREEN)
    if not np.isin(read[light], read[bold]).any():
        return np.zeros(81)  # this font only draws some of its digits more thinly than others
    return np.select([bold, light], [GIVENS_STYLE, PLAYERS_STYLE], 0)


def _strength_votes(read: Array, printed: Array, strokes: Strokes) -> Array:
    """In a photo, or over a wallpaper, it takes many digits that are much thinner or paler, all over the board."""
    brightest = np.maximum(strokes.ink[:, 0], strokes.tint[:, 0])
    for strengths in (strokes.weight / USUAL_WEIGHTS[read], strokes.contrast / (brightest + 1)):
        strong, weak = _two_classes(strengths, printed, STRENGTH_GAP_ON_PAPER)
        if weak.sum() > FEW and _are_mingled(strong, weak):
            return np.select([strong, weak], [GIVENS_STYLE, PLAYERS_STYLE], 0)
    return np.zeros(81)


def _two_classes(values: Array, among: Array, least_ratio: float) -> tuple[Array, Array]:
    """The cells above and below the widest gap that leaves enough above it. With no such gap, none is below."""
    among = among & (values > 0)
    descending = np.sort(values[among])[::-1][FEWEST_IN_GIVENS_STYLE - 1 :]
    ratios = descending[:-1] / descending[1:]
    limit = descending[ratios.argmax()] if ratios.max(initial=1) >= least_ratio else 0
    return among & (values >= limit), among & (values < limit)


def _are_mingled(some: Array, others: Array) -> bool:
    """Whether most boxes have both. They do not if a shadow divides the cells, or the shading of every other box."""
    return len(set(BOX_OF[some]) & set(BOX_OF[others])) >= FEWEST_SHARED_BOXES


def _tint_votes(read: Array, strokes: Strokes) -> Array:
    """The givens' tint is scattered over the board, and no blank has it. An entry's cell looks like a blank one."""
    tints = colour_groups(strokes.tint, np.ones(81, bool), NEAR_TINT)
    tints.sort(key=lambda tint: ((tint & (read == 0)).sum(), tint.sum()), reverse=True)
    plain, of_givens = tints[0].copy(), np.zeros(81, bool)
    for tint in tints[1:]:
        has_blanks = (read[tint] == 0).any()
        if has_blanks and not is_around_one_cell(tint):
            plain |= tint
        elif not has_blanks and len(set(read[tint])) > 1 and not is_around_one_cell(tint):
            of_givens |= tint
    is_scattered = of_givens.sum() >= FEWEST_IN_GIVENS_STYLE and _are_mingled(of_givens, ~of_givens)
    if not is_scattered or not read[plain].any():
        return np.zeros(81)
    return np.select([of_givens, plain], [GIVENS_STYLE, PLAYERS_STYLE], HIDDEN_STYLE)


def is_around_one_cell(tint: Array) -> bool:
    """Whether it may be the light that an app throws on the row, column and box of the cursor."""
    cells = set(np.flatnonzero(tint).tolist())
    return any(cells <= {cell, *PEERS[cell]} for cell in range(81))


def _is_like_print(read: Array, printed: Array, strokes: Strokes) -> Array:
    """The digits that have the height and the weight of the printed ones."""
    weights = strokes.weight / USUAL_WEIGHTS[read]
    has_height = np.isclose(strokes.height, np.median(strokes.height[printed]), rtol=ALIKE_IN_HEIGHT)
    has_weight = np.isclose(weights, np.median(weights[printed]), rtol=ALIKE_IN_WEIGHT)
    return (read > 0) & has_height & has_weight


def without_odd_type(read: Array, hand: Array, strokes: Strokes) -> Array:
    """The likelihoods of handwriting again. Some fonts have a 7 or a 9 that looks handwritten.

    That shows when no 7 looks like plain print, and yet every 7 has the size and the colour of print.
    """
    printed = (read > 0) & (hand < HANDWRITTEN)
    if not printed.any():
        return hand
    hues = strokes.ink[:, 1:]
    has_hue = np.linalg.norm(hues - np.median(hues[printed], 0), axis=1) < INK_GAP_ON_SCREEN
    is_alike = _is_like_print(read, printed, strokes) & has_hue
    odd = [
        digit
        for digit in set(read[read > 0].tolist())
        if (read == digit).sum() > 1 and is_alike[read == digit].all() and hand[read == digit].min() > PLAIN_PRINT
    ]
    return np.where(np.isin(read, odd), 0, hand)
