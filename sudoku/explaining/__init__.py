"""Deductions for people.

sentences    a step in words, with `chains` and `nets` for those that have links
definitions  what each technique is, for a nudge
notation     a step as the forums write it
highlights   what a picture of a step points at
walk         a step case by case and link by link, for the board
origins      what a variant's clue is called, and what it follows from
variants/    the words for the steps that only a variant has
steps        all of that as plain data
"""
