"""The full-screen board. Only `screen` needs Textual. Each module imports only from those below it.

screen      Textual's events in, and the board and the panel out
panel       the text beside the board, and the line of keys below it
pages       the keys, and a puzzle's rules with its link
sitting     what each key does, and all that the screen shows
pen         what a digit key does to the selected cells, and what is lit
selection   the cursor, and the cells that are selected with it
cell_rules  a variant's rules at the cursor, in words
menus       the choice of a new game or a saved one
board       a game as lines of styled text
cells       one cell of that
backdrop    the frame around the cells, with the signs on its walls
layout      how large the cells are, and where each lies
signs       which signs show a variant's rules, and which rules have none
looks       the styles, and the signs of a step
opening     a game from pasted text, or a new one
coach       what the engine has to say about a game
saves       the folder of saved games
saved       a whole game as text: its line, and a comment
line        a position and its rules as one line
game        the moves
history     undo and redo
colours     the player's colours
allowed     what the rules allow, with no search
clock       the time that has been played
"""
