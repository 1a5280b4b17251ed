"""When the site has a new version, a notice offers to switch to it."""
