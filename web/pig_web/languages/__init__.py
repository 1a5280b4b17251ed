"""The page opens in the visitor's language, and the Rules sheet has a menu of the others."""
