"""A tactic as steps for the table, and the moment in a replay that shows it."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from quintain.evaluation.pages.cast import namer
from quintain.evaluation.pages.document import Cell, Replay, Steps
from quintain.evaluation.pages.words import Entry, capital, listed, lowered

ORDINARY = "Ordinary play is the obvious way: go for the objective, or close in and make the best attack."
MOST_IN_A_TURN = 8
PHRASES = {
    "the same foe": '"The same foe" is whichever this side last aimed at.',
    "the goal": '"The goal" is the unit\'s objective. In a game that has none, it is the nearest foe.',
    " doorway": 'A "doorway" is any space that nobody can pass to either side of.',
    "toward shelter": '"Shelter" is any space that no foe can see.',
}


def steps_of(player: Entry, title: str, usual_turn: str = "") -> Steps:
    """A tactic's lines are choices in order of preference, and not one thing after another."""
    words, steps = player["words"], list[str]()
    for sentence in words:
        is_own_rule = sentence.startswith(("After that", "As ", "If ", "Unless "))
        lead = "" if is_own_rule else "Otherwise, " if sentence == "End the turn." and steps else "If you can, "
        steps.append(lead + lowered(sentence) if lead else sentence)
    if not words:
        return Steps(title, ["Play the ordinary way."], [ORDINARY], [])
    steps += ["Otherwise, play the ordinary way."] * (words[-1] != "End the turn.")
    notes = [
        "The steps are in order of preference, which need not be the order of a turn.",
        "Take the first that the rules allow just now. After each action, start again from the top.",
    ][len(words) == 1 :]
    notes += [
        'A step that starts with "After that" waits for the one before it, which may have been in an earlier turn.'
    ] * any(sentence.startswith("After that") for sentence in words)
    notes += [meaning for phrase, meaning in PHRASES.items() if any(phrase in each for each in words)]
    notes += [f"{capital(name)}: “{meaning}”" for name, meaning in player.get("terms", {}).items()]
    return Steps(title, steps, [*notes, *[usual_turn] * bool(usual_turn)], player["tactic"])


def named(player: Entry) -> Cell:
    """For a cell of a table."""
    if player.get("tactic"):
        return Cell("\n".join(player["tactic"]), is_code=True)
    return Cell("ordinary play" if player.get("name", "plain") == "plain" else player["name"])


def _moves(replay: Entry) -> list[tuple[int, Entry, str]]:
    """Each decision, with its frame and its unit."""
    units = {unit["id"]: unit for unit in replay["units"]}
    told = enumerate((frame["action"].rpartition(": ") for frame in replay["frames"][1:]), 1)
    return [(number, units[actor], action) for number, (actor, _, action) in told if actor in units]


def chosen_in(replay: Entry) -> set[str]:
    """The words of the actions that the replay's own side takes."""
    return {word for _, unit, action in _moves(replay) if unit["side"] == replay["side"] for word in action.split(" ")}


def _in_words(replay: Entry, action: str) -> str:
    """With names for ids, and a number at the end as the dice that it is."""
    names, words = {unit["id"]: unit["name"] for unit in replay["units"]}, action.split(" ")
    dice = f" ({words.pop()})" if len(words) > 1 and words[-1].isdigit() and words[-1] not in names else ""
    return " ".join(names.get(word, word) for word in words) + dice


def usual_turn(replay: Entry | None, options: Sequence[str]) -> str:
    """The commonest run of actions in the replay that has one of those options in it."""
    turns = Counter[tuple[str, ...]]()
    for _, run in groupby(_moves(replay) if replay else (), key=lambda move: move[1]["id"]):
        own = [action.split(" ") for _, unit, action in run if replay and unit["side"] == replay["side"]]
        deeds = [" ".join([words[0], *(word for word in words[1:] if word in options)]) for words in own]
        if any(word in options for words in own for word in words):
            turns[tuple(deed for deed, _ in groupby(deeds))] += 1
    turn = turns.most_common(1)[0][0] if turns else ()
    return f"In the replay a usual turn goes: {', then '.join(turn)}." if 1 < len(turn) <= MOST_IN_A_TURN else ""


def replay_of(replay: Entry, title: str, whose: str, options: Sequence[str] = ()) -> Replay:
    """It opens at the turning point that was measured, or else where one of those options is first used."""
    moves, turn = _moves(replay), replay.get("turn")
    uses = [move for move in moves if move[1]["side"] == replay["side"] and set(move[2].split(" ")) & set(options)]
    turning = [move for move in moves if turn and move[0] == turn["frame"]]
    if not (moments := [move for move in turning if move in uses] or uses or turning):
        return Replay(title, replay, replay["side"], whose)
    frame, unit, action = moments[0]
    watch = f"Watch {unit['name']} choose “{_in_words(replay, action)}”"
    if turn and frame == turn["frame"]:
        watch += f", where an ordinary player would choose “{_in_words(replay, turn['instead_of'])}”"
    answers = [event for each in replay["frames"][frame:][:1] for event in each["events"] if " rolls " not in event]
    then = f" {' '.join(answers[:2])}" * bool(answers)
    watch = namer(replay["units"])(f"{watch}.{then} Then step on, to see what the foe can do.")
    return Replay(title, replay, replay["side"], whose, watch, frame)


def options_in(lines: Sequence[str]) -> list[str]:
    """The actions that a tactic's lines name."""
    actions = (line.rpartition(": ")[2].removeprefix("then ").split(" ")[0] for line in lines)
    return [action for action in dict.fromkeys(actions) if action not in ("best", "end")]


def methods_in_words(methods: Sequence[str]) -> str:
    plain = {
        "tactic search": "trying other tactics",
        "drilling": "trial and error",
        "training": "training a bot against it",
        "tree search": "looking ahead",
    }
    return listed([plain.get(method, method) for method in methods])
