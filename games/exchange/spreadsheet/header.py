"""Finding a sheet's headings, and knowing those that are usually no player."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, zip_longest

from games.exchange.spreadsheet.cells import is_number, plain, word
from games.exchange.spreadsheet.dates import read_date
from games.exchange.spreadsheet.grid import Grid, cell_at

ROWS_SEARCHED = 50
COUNTER = "Deal"  # the column of the lines' numbers, whatever it is headed
WHIST = ("Date", "Deal", "Dealer", "Call", "Caller", "Partner", "Trump", "Tricks", "Note")
SOLO = ("Date", "Round", "Dealer", "Winner", "Caught", "Note")
OF_A_GAME = ("Date", "Game", "Scoring", "Rules", "Finished")
NAMING_ONE = ("Dealer", "Caller", "Partner", "Winner")  # their cells hold a player's name
NAMING = (*NAMING_ONE, "Caught")

_ALSO = {
    "Date": "dates day when playedon datum timestamp",
    "Game": "gameno gamenumber gameid session match evening night",
    COUNTER: "round hand no nr num number dealno roundno handno dealnumber roundnumber rd",
    "Dealer": "dealtby",
    "Call": "bid contract",
    "Caller": "declarer bidder calledby soloist",
    "Partner": "acceptor with",
    "Trump": "trumps suit",
    "Tricks": "trickstaken trickswon taken",
    "Winner": "winners whowon wonby wentout",
    "Caught": "",
    "Note": "notes comment comments remark remarks",
    "Scoring": "",
    "Rules": "",
    "Finished": "",
}
_MEANINGS = {word(one): key for key, also in _ALSO.items() for one in (key, *also.split())}
PLAYER_WORDS = {"player", "players", "name", "names", "playername", "who"}
POINTS_WORDS = ("points", "score", "pts", "result", "net", "total", "finalscore", "totalpoints")
WINS_WORDS = ("wins", "won", "gameswon", "roundswon")
RESULT_WORDS = (*POINTS_WORDS, *WINS_WORDS)  # a list of players is scored by the first that it has
_OTHER = re.compile(
    "value|worth|check|checksum|balance|stakes?|pot|kitty|venue|place|location|where|host|pub|time"
    "|start|end|duration|minutes|week|weekday|month|year|season|table|average|avg|mean|made|role"
    "|over|under|overtricks|undertricks|outcome|leader|loser|rank|position|scorer|id|money|paid"
    "|amount|diff|difference|description|details|info|type|multiplier|bonus|games|deals|rounds"
    r"|hands|wins|played|cards|cardsleft|turns|unnamed[0-9]*|column[0-9]+"
    "|draws|penalty|penalties|fines?|forfeits?|extras?|other|misc|mins|target|limit"
)
PERIODS = {"week", "month", "season", "year"}
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
_PERIOD = re.compile(rf"({_MONTHS})([ -]([0-9]{{2}}){{1,2}})?|(19|20)[0-9]{{2}}([-/][0-9]{{2}})?")
_SUM = re.compile(r"\b(totals?|subtotals?|sum|running|cumulative)\b")


def column_meant(heading: str) -> str:
    """The usual heading that this one stands for, if any."""
    return COUNTER if plain(heading) == "#" else _MEANINGS.get(word(heading), "")


def is_usual(heading: str) -> bool:
    """Whether score sheets commonly have such a column beside their players'."""
    typed = word(heading)
    return bool(
        column_meant(heading)
        or typed in PLAYER_WORDS
        or typed in POINTS_WORDS
        or _OTHER.fullmatch(typed)
        or _SUM.search(plain(heading))
    )


def has_a_usual_word(heading: str) -> bool:
    """Such as "Rounds played" or "Start time", but also "Doris Day"."""
    return any(is_usual(one) and word(one) not in PLAYER_WORDS for one in heading.split())


def exact(heading: str) -> str:
    """As WHIST and SOLO spell it, if it differs only in letter case or a colon."""
    return plain(heading).removesuffix(":").capitalize()


def exported_start(cells: Sequence[str]) -> Sequence[str]:
    """The headings before the players', if Scorepad wrote the sheet: any name may follow them."""
    typed = tuple(map(exact, cells))
    return next((one for one in (WHIST, SOLO, OF_A_GAME) if typed[: len(one)] == one), ())


def _likeness(cells: Collection[str], fewest_names: int = 4) -> tuple[int, int]:
    """How much a row is like headings: how many usual ones it has, and failing any, names."""
    words = [cell for cell in cells if cell and not is_number(cell)]
    known = {column_meant(cell) or "Player" * (word(cell) in PLAYER_WORDS) for cell in words} - {""}
    filled = sum(map(bool, cells))
    # "Date, 4 May" is a title. A sheet of points alone may have no headings but its players.
    is_a_list = known & {"Player", "Winner"} and any(word(cell) in RESULT_WORDS for cell in words)
    if len(known) > 1 or (known and filled > 2) or is_a_list:
        return len(known), 0
    return 0, len(words) if len(words) >= fewest_names else 0


def heading_row(grid: Grid) -> int:
    """The number of the row most like headings, or 0. Titles may come before it."""
    top = list(islice(grid.rows.items(), ROWS_SEARCHED))
    best, found = (0, 0), 0
    for (number, cells), (_, below) in zip(top, [*top[1:], (0, [])], strict=False):
        is_over_points = sum(map(is_number, below)) > 1 and len(below) <= len(cells)
        like = _likeness(cells, 2 if is_over_points else 4)
        if cells and word(cells[-1]) == "winner" and not any(cells[:-1]):
            like = (0, 1)
        if like > best:
            best, found = like, number
        # What follows the first scores is more scores, or a new game's headings.
        if found and found != number and sum(map(is_number, cells)) > 2:
            break
    return found


def join_heading_rows(grid: Grid, first: int) -> int:
    """Names may stand over a row such as "Round, Score, Total, Score, Total". Gives their row."""
    headings, above = grid.rows[first], grid.rows.get(first - 1, [])
    names = [index for index, cell in enumerate(above) if cell and not is_usual(cell)]
    are_over_points = all(word(cell_at(headings, index)) in POINTS_WORDS for index in names)
    if len(names) < 2 or not are_over_points or not all(map(is_usual, filter(None, headings))):
        return first
    grid.rows[first - 1] = [
        own if column_meant(own) else name
        for name, own in zip_longest(above, headings, fillvalue="")
    ]
    del grid.rows[first]
    return first - 1


def separator_of(text: str) -> str:
    """The one that makes a row of headings appear."""
    top = text[:20_000].splitlines()[:ROWS_SEARCHED]

    def merit(separator: str) -> tuple[tuple[int, int], int]:
        rows = [[cell[:100].strip(' "') for cell in line.split(separator)] for line in top]
        return max(_likeness(cells, 2) for cells in rows), sum(len(cells) > 1 for cells in rows)

    return max(",;\t", key=merit)


def is_period(text: str) -> bool:
    """A month or a year, such as "March", "Mar 2019", "2019" or "2019/20"."""
    return bool(_PERIOD.fullmatch(plain(text)))


def are_dates(cells: Iterable[str]) -> bool:
    return all(read_date(cell) and not is_number(cell) for cell in cells)
