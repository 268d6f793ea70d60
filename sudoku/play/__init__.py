"""The full-screen board. Only `screen` needs Textual. Each module imports only from those below it.

screen    Textual's events in, and the board and the panel out
panel     the text beside the board, and the line of keys below it
sitting   what each key does, and all that the screen shows
menus     the choice of a new game or a saved one
board     a game as lines of styled text
cells     one cell of that
layout    how large the cells are, and where each lies
looks     the signs and styles
opening   a game from pasted text, or a new one
coach     what the engine has to say about a game
saves     the folder of saved games
saved     a game as one line of text
game      the moves, with undo
clock     the time that has been played
"""
