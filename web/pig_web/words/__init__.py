"""Every sentence that a player reads, with a file for each part of the screen.

To translate the game, translate the text in this folder and in `web/index.html`. Each sentence is
written out whole, so its words may go in any order. What is in {braces} is filled in.
"""
