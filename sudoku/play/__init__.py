"""The full-screen board. Only `screen` needs Textual.

game     the state of a game, with undo
saves    games as text files
coach    what the engine has to say about a game
board    a game as lines of styled text
screen   keys in, and the board and the coach out
"""
