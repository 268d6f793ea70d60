"""How the text of each format opens. The name of the group that matches is the format's."""

import re

OPENING = re.compile(
    r"""\s*+(?:
      # Perhaps some lines of comment, and then givens, a name with arguments, or a name that stands alone.
      (?P<iss> (?:\#.*+\s++)*+ \.\.? (?: ~[Rr] | [A-Z][A-Za-z]*+~ | [A-Z][a-z][A-Za-z]*+\s*+(?:[.\#]|$) ) )
    | (?P<forum> \d\d?x\d\d?:[a-z]*+:[a-z]*+: )
    | (?P<solo> \d\d?[xj][\da-z]{0,12}+[:\#] (?:[\w,]{12}|\w{0,9}?zz) )
    | (?P<json> \{ (?s: (?=.*?"size") .*?"grid"\s*+:\s*+\[\s*+\[\s*+\{ )
              | \{ \s*+"formatVersion" (?s: (?=.*?"constraints") .*?"cells"\s*+:\s*+\[\s*+\{ ) )
    | (?P<packed> (?:fpuz|fpuzzles|scl|ctc)?N4[\w+/%]{20} | scf[0-9A-Za-x]{14}\S*+ (?!.{0,200}?[\d.]{81}) )
    | (?P<sumocue> SumoCueV\d )
    | (?P<link> (?:https?://)? (?:[\w-]++\.)?? (?:
          sigh\.github\.io/Interactive-Sudoku-Solver
        | chiark\.greenend\.org\.uk/\S*?solo\.html\#
        | sudokuwiki\.org/(?i:killer|jigsaw|sudokux|windoku|colou?r)
          # With no payload, such a link is left to the classic reader if a grid stands in it or beside it.
        | (?: f-puzzles\.com | sudokupad\.app | sudokupad\.svencodes\.com | crackingthecryptic\.com
            | cracking-the-cryptic\.web\.app | sudokumaker\.app | tinyurl\.com | bit\.ly
          ) [/?] (?: \S*?N4[\w+/%]{20} | (?:\S*?[/=])?scf | (?!.*?[\d.]{81}) )
      )
        # An f-puzzles payload under any host.
        | (?: https?://[\w.:-]++ | [\w-]++(?:\.[\w-]++)++ ) (?=[/?\#]) [\w/?&=\#.~%+-]{1,500}?
          (?<=[/?&=\#]) (?:fpuz(?:zles)?=?|load=) N4[\w+/%]{20}
      )
    )""",
    re.VERBOSE,
)
