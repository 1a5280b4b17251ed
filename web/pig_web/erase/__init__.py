"""A button in the Rules sheet erases all that the site keeps about its players."""
