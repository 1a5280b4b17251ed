"""The sentences that the game says. Nothing here touches the page."""
