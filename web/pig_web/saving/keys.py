"""The names under which things are stored. docs/saves.md says what each holds."""

GAME = "game"
SETTINGS = "settings"
RECORD = "record"
BEST = "best"
MENU = "homemade"
LATEST_DRAFT = "latest-draft"

# A time follows these:
EARLIER_GAME = "set-aside:"
DRAFT = "draft:"

# A draft's key follows this:
PLAYED = "played:"

# A text's hash follows these:
TEXT = "text:"
RUNNING = "running:"
