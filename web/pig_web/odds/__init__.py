"""A sheet that shows the odds of one turn. All but main.py is downloaded when it is opened."""
